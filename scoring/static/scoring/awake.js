// Keeps the screen on while a game is in play. Plain HTTP has no wake lock.

const game = document.getElementById("game");
let lock = null;
let settled = Promise.resolve();

async function settle() {
  const wanted = !document.hidden && Boolean(game.querySelector(".verdict[hidden]"));
  const held = lock !== null && !lock.released;
  if (wanted && !held) lock = await navigator.wakeLock.request("screen");
  if (held && !wanted) await lock.release();
}

// One request at a time. A phone that is saving its battery may refuse.
function check() {
  settled = settled.then(settle).catch(() => {});
}

if (game && navigator.wakeLock) {
  // The browser lets go of the lock whenever the page is hidden.
  document.addEventListener("visibilitychange", check);
  new MutationObserver(check).observe(game, { subtree: true, childList: true, attributeFilter: ["hidden"] });
  check();
}
