// Begins a casual game on the phone alone. The outbox creates it on the server when there is signal.

import { storageIsFull, storageOf } from "./storage.js";
import { randomHex } from "./writes.js";

// Fetching a blank tally page leaves it in the service worker's cache and the browser's own.
export function keepBlank(blank) {
  fetch(blank).then((response) => response.text()).catch(() => {});
  // On a first visit the worker comes too late to see that request.
  const workers = navigator.serviceWorker;
  if (workers && !workers.controller) workers.ready.then(({ active }) => active.postMessage({ keep: blank }));
}

export const addressOf = ({ token, begunHere, blank }) => (begunHere ? `${blank}#${token}` : `/g/${token}/`);

// False if the phone has no room to remember the game.
export function begin({ game: { rules, sides, players }, blank, title }, first_dealer = 0, follows = undefined) {
  const token = randomHex();
  const game = { rules, sides, players, first_dealer, view_token: randomHex(), hosted: false, version: 0, writes: [], rounds: [] };
  storageOf(token).update({ game, blank, title, follows, begunHere: true, unborn: true, used: Date.now() });
  if (storageIsFull()) return false;
  if (follows) storageOf(follows).update({ next: token });
  location.assign(`${blank}#${token}`);
  return true;
}
