// Who has most. Throughout the engine a verdict is a side's index, NOBODY, or undefined while it is open.

import { sum } from "./cards.js";

export const NOBODY = null;

// The side strictly ahead of all others; a shared lead scores for nobody.
export function soleLeader(scores) {
  const top = Math.max(...scores);
  return scores.indexOf(top) === scores.lastIndexOf(top) ? scores.indexOf(top) : NOBODY;
}

// When all sides but one have given a count, or nothing is left, the others have the rest.
export function withRest(counts, total) {
  const rest = total - sum(counts);
  const missing = counts.filter((count) => count === undefined).length;
  return missing === 1 || rest === 0 ? counts.map((count) => count ?? rest) : counts;
}

// The leaders among these sides, or undefined if a missing count could change who they are.
export function leaders(counts, total, among) {
  const known = among.filter((side) => counts[side] !== undefined);
  const top = Math.max(-1, ...known.map((side) => counts[side]));
  if (known.length < among.length && top <= total - sum(counts)) return undefined;
  return known.filter((side) => counts[side] === top);
}

export function most(counts, total) {
  const top = Math.max(-1, ...counts.map((count) => count ?? -1));
  const shared = counts.filter((count) => count === top).length > 1;
  if (shared && top >= total - sum(counts)) return NOBODY;
  return leaders(counts, total, [...counts.keys()])?.[0];
}

// Every way in which "most" can still turn out, when each side's count lies between a low and a high.
export function outcomesOfMost(spans, total) {
  const outcomes = new Set();
  const spare = total - sum(spans.map((span) => span.low));
  const room = (among, top) => sum(among.map((span) => Math.min(span.high, top)));
  for (let top = Math.max(...spans.map((span) => span.low)); top <= total; top += 1) {
    const reaching = spans.filter((span) => span.high >= top);
    for (const span of reaching) {
      const others = spans.filter((other) => other !== span);
      const alone = others.every((other) => other.low < top) && top + room(others, top - 1) >= total;
      if (alone && top - span.low <= spare) outcomes.add(spans.indexOf(span));
    }
    const [least, next] = reaching.map((span) => top - span.low).sort((a, b) => a - b);
    if (least + next <= spare && room(spans, top) >= total) outcomes.add(NOBODY);
  }
  return outcomes;
}
