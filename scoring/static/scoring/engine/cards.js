export const SUITS = ["D", "C", "S", "B"];
export const RANKS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
export const DECK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));
export const COINS = DECK.slice(0, RANKS.length);
export const SHORTEST_RUN = 3;

export const readCard = (text) => text.trim().toUpperCase();
export const rankOf = (card) => parseInt(card, 10);
export const suitOf = (card) => card.slice(-1);
export const sum = (numbers) => numbers.reduce((total, number) => total + (number ?? 0), 0);

// The length of the unbroken run of coins from the ace in a set of cards, or 0 if it is too short to be one.
export function runIn(cards) {
  const gap = COINS.findIndex((coin) => !cards.has(coin));
  return gap < 0 ? COINS.length : gap >= SHORTEST_RUN ? gap : 0;
}
