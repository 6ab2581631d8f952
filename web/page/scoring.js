// Scores positions and moves for a review. A value is an expected result, from -1 to 1.

import * as api from "./api.js";

const MILLISECONDS = 400;

/** From the worst. `loss` is the least share of a win that earns the mark, as in `anyply review`. */
export const FAULTS = [
  { name: "blunder", mark: 4, loss: 0.25 },
  { name: "mistake", mark: 2, loss: 0.14 },
  { name: "inaccuracy", mark: 6, loss: 0.07 },
];

/**
 * @param {PositionRef} ref
 * @param {AbortSignal} signal
 * @returns {Promise<Verdict>}
 */
export async function score(ref, signal) {
  const request = { ...ref, player: "engine", time: MILLISECONDS, review: true };
  const { values = [], best, lines, payoffs } = await api.think(request, signal);
  const options = lines.map(({ pv, utility }) => [pv[0], Number(utility.toFixed(3))]);
  return { values, best, ...(payoffs && { options: Object.fromEntries(options) }) };
}

/**
 * The mover's value of the best move and of this one, if they are known. With hidden cards, the
 * next position's value holds luck, so a move is judged by what its maker knew.
 * @param {GameNode[]} nodes
 * @param {number} index
 */
export function valuesOf(nodes, index) {
  const { name, seat, roll, parent, verdict } = nodes[index];
  const before = nodes[parent]?.verdict;
  if (roll || !before?.best) return undefined;
  if (!before.options) return verdict && [before.values[seat], verdict.values[seat]];
  const { options, best } = before;
  return Object.hasOwn(options, name) ? [options[best], options[name]] : undefined;
}

/**
 * What was wrong with a move, if anything.
 * @param {GameNode[]} nodes
 * @param {number} index
 */
export function faultAt(nodes, index) {
  const [values, { name, parent }] = [valuesOf(nodes, index), nodes[index]];
  if (!values || nodes[parent].verdict?.best === name) return undefined;
  return FAULTS.find((fault) => (values[0] - values[1]) / 2 >= fault.loss);
}

/**
 * A value as an expected score.
 * @param {number} value
 */
export function percent(value) {
  return `${Math.round(50 + 50 * value)}%`;
}
