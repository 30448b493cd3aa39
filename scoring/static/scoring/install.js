// Starts the service worker. Plain HTTP has none, and the site works without.

const workers = navigator.serviceWorker;

if (workers) {
  const firstVisit = !workers.controller;
  const keep = async (address) => (await workers.ready).active.postMessage({ keep: address });
  addEventListener("appinstalled", () => keep("/"));
  // After the page's own files have arrived, so that the worker finds them in the browser's cache.
  addEventListener("load", async () => {
    await workers.register("/sw.js").catch(() => {}); // no signal: the next page tries again
    if (firstVisit) keep(location.href);
  });
}
