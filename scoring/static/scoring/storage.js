// What this phone keeps. The format's number is in each key, so that a later release can convert
// old records and an older one leaves new ones alone.

const FORMAT = 1;

class Shelf {
  constructor(name, defaults) {
    this.key = `scopa.v${FORMAT}.${name}`;
    this.defaults = defaults;
  }

  // Read afresh every time: another tab may hold the same game.
  read() {
    return { ...this.defaults, ...JSON.parse(localStorage.getItem(this.key)) };
  }

  // One write, so that a round is never both a draft and in the outbox, or neither.
  update(changes) {
    localStorage.setItem(this.key, JSON.stringify({ ...this.read(), ...changes }));
  }
}

export const habits = new Shelf("habits", { totalsOnly: false });

// A draft and a correction are {number, replaces, entry, totals, counting}; outbox.js describes the outbox.
export const storageOf = (token) => new Shelf(`game.${token}`, { draft: null, correction: null, outbox: [] });
