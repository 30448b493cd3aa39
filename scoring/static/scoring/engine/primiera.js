// Primiera: the outcomes that the known cards leave possible, and the working when they show it.

import { SUITS, rankOf, suitOf, sum } from "./cards.js";
import { NOBODY, leaders, soleLeader } from "./lead.js";

export const BEST_FIRST = [7, 6, 1, 5, 4, 3, 2, 10, 9, 8];
export const RANKS_COUNTED = { count: BEST_FIRST, "sevens-sixes": [7, 6], sevens: [7] };

const VALUES = {
  standard: [21, 18, 16, 15, 14, 13, 12, 10, 10, 10],
  "courts-ranked": [21, 18, 16, 15, 14, 13, 12, 10, 9, 8],
  "courts-zero": [21, 18, 16, 15, 14, 13, 12, 0, 0, 0],
  face: [7, 6, 5.5, 5, 4, 3, 2, 0.5, 0.5, 0.5],
};
// More than any total, so that a suit outweighs it.
const A_SUIT = 100;
const STRENGTH = {
  out: (values) => (values.length === SUITS.length ? sum(values) : -1),
  "fewer-lose": (values) => values.length * A_SUIT + sum(values),
  zero: (values) => sum(values),
};

export const valueOf = (rules, rank) => VALUES[rules.primiera_values][BEST_FIRST.indexOf(rank)];

// The value of the best card in each suit held, highest first.
function handOf(rules, cards) {
  const values = (suit) => [...cards].filter((card) => suitOf(card) === suit).map((card) => valueOf(rules, rankOf(card)));
  return SUITS.map(values).filter((each) => each.length).map((each) => Math.max(...each)).sort((a, b) => b - a);
}

function bySum(rules, { sides, held, possible }) {
  const [worst, best] = [held, possible].map((piles) => piles.map((cards) => handOf(rules, cards)));
  const [least, most] = [worst, best].map((hands) => hands.map(STRENGTH[rules.missing_suit]));
  const outcomes = new Set(sides.filter((side) => sides.every((other) => other === side || most[side] > least[other])));
  if (most.filter((strength) => strength >= Math.max(...least)).length > 1) outcomes.add(NOBODY);
  const known = JSON.stringify(worst) === JSON.stringify(best);
  return { outcomes, working: known ? { verdict: soleLeader(least), values: worst } : {} };
}

// Sides that share the lead, and only they, go on to the next rank.
export function byCount(ranks, countsOf, sides) {
  const steps = [];
  let among = sides;
  for (const rank of ranks) {
    const counts = countsOf(rank);
    steps.push({ rank, counts, among });
    among = leaders(counts, SUITS.length, among);
    if (!among) return { steps };
    if (among.length === 1) return { verdict: among[0], steps };
  }
  return { verdict: NOBODY, steps };
}

// Every way of sharing out `left` cards within these limits.
function shares([span, ...others], left) {
  if (!span) return left ? [] : [[]];
  const counts = [...Array(left + 1).keys()].filter((count) => span.low <= count && count <= span.high);
  return counts.flatMap((count) => shares(others, left - count).map((rest) => [count, ...rest]));
}

function outcomesOfCount(ranks, holdings) {
  const outcomes = new Set();
  let races = [holdings.sides];
  for (const rank of ranks) {
    const ways = shares(holdings.counts[rank], SUITS.length);
    const found = races.flatMap((race) => ways.map((counts) => leaders(counts, SUITS.length, race)));
    for (const race of found) if (race.length === 1) outcomes.add(race[0]);
    races = [...new Map(found.filter((race) => race.length > 1).map((race) => [String(race), race])).values()];
  }
  return races.length ? outcomes.add(NOBODY) : outcomes;
}

export function primieraOf(rules, holdings) {
  if (rules.primiera === "sum") return bySum(rules, holdings);
  const ranks = RANKS_COUNTED[rules.primiera];
  return { outcomes: outcomesOfCount(ranks, holdings), working: byCount(ranks, (rank) => holdings.exact(rank), holdings.sides) };
}
