// Sends a game's writes through the games API, in order, until each is acknowledged or refused.
// A write is {id, number, entry, replaces}; a null entry undoes the round. A refused one gains `refusal`
// and holds up the rest until the table decides about it.

const RETRY_MS = 3000;
const TIMEOUT_MS = 10000;
const REFUSALS = [400, 403, 404, 409, 413, 422];

// Plain HTTP has no crypto.randomUUID.
export function uuid() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

export class Outbox {
  #sending = false;
  #retry;

  // `onAnswer` gets the server's game when the answer holds one.
  constructor(storage, url, onAnswer) {
    Object.assign(this, { storage, url, onAnswer });
  }

  get writes() {
    return this.storage.read().outbox;
  }

  get refused() {
    return this.writes.find((write) => write.refusal);
  }

  // `alongside` is stored in the same step, to clear the draft that the write came from.
  add(write, alongside = {}) {
    this.storage.update({ ...alongside, outbox: [...this.writes, { ...write, id: uuid() }] });
    this.send();
  }

  amend(id, changes) {
    this.storage.update({ outbox: this.writes.map((write) => (write.id === id ? { ...write, ...changes } : write)) });
  }

  // Offers a refused write as a new round; the rounds waiting behind it move along with it.
  renumber(id, number) {
    const from = this.writes.find((write) => write.id === id).number;
    const outbox = this.writes.map((write) => (write.number >= from ? { ...write, number: write.number + number - from } : write));
    this.storage.update({ outbox });
    this.amend(id, { replaces: undefined, refusal: undefined });
  }

  remove(id, alongside = {}) {
    this.storage.update({ ...alongside, outbox: this.writes.filter((write) => write.id !== id) });
  }

  // The server's rounds as they will be once the outbox is empty.
  applyTo(stored) {
    const rounds = [...stored];
    for (const { id, number, entry, replaces, refusal } of this.writes) {
      if (refusal) break;
      if (rounds[number - 1]?.id !== replaces || number > rounds.length + 1) continue;
      if (entry) rounds[number - 1] = { id, entry };
      else rounds.splice(number - 1, 1);
    }
    return rounds;
  }

  async send() {
    const [write] = this.writes;
    if (this.#sending || !write || write.refusal) return;
    clearTimeout(this.#retry);
    this.#sending = true;
    const answer = await this.#put(write).catch(() => null);
    this.#sending = false;
    if (!answer) {
      this.#retry = setTimeout(() => this.send(), RETRY_MS);
      return;
    }
    const { status, body } = answer;
    if (status === 200) this.remove(write.id);
    else this.amend(write.id, { refusal: { status, error: body.error, held: body.held } });
    this.onAnswer(body.rounds ? body : null);
    this.send();
  }

  // Null when the answer is not the API's own, such as a proxy's error or a hotspot's sign-in page.
  async #put({ id, number, entry, replaces }) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), TIMEOUT_MS);
    const response = await fetch(`${this.url}/rounds/${number}`, {
      method: "PUT",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ id, entry, replaces }),
      signal: patience.signal,
    });
    const body = await response.json();
    const final = response.status === 200 ? body.rounds : REFUSALS.includes(response.status);
    return final ? { status: response.status, body } : null;
  }
}
