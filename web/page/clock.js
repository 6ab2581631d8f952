// The game clock. Each move records what its side had left, so the clocks follow any line.

import { clockAfter, fullTime } from "./annotations.js";
import { sideIndex } from "./game-state.js";
import { pathTo } from "./game-tree.js";

/**
 * The time at the start and the increment, in milliseconds.
 * @param {string} control in seconds, as `180+2` or `180`
 */
export function readControl(control) {
  const [start, increment = 0] = control.split("+");
  return [start, increment].map((seconds) => Math.round(1000 * Number(seconds)));
}

/**
 * What a side had left when the position on the board arose, if that is known.
 * @param {GameState} state
 * @param {number} side
 */
export function recorded({ nodes, at, timed }, side) {
  const isTimed = (/** @type {number} */ index) =>
    sideIndex(nodes[index].side) === side && clockAfter(nodes[index]) !== undefined;
  const last = pathTo(nodes, at).findLast(isTimed);
  return last ? clockAfter(nodes[last]) : timed ? readControl(timed)[0] : undefined;
}

/**
 * What the side to move has left.
 * @param {GameState} state
 * @param {number} side
 */
export function timeLeft(state, side, spent = state.spent) {
  return Math.max(0, (recorded(state, side) ?? 0) - (state.browsing ? 0 : spent));
}

/**
 * The comment that records the clock of a side that has just moved.
 * @param {GameState} state as it was before the move
 * @param {number} side
 */
export function clockComment(state, side) {
  return `[%clk ${fullTime(timeLeft(state, side) + readControl(state.timed)[1])}]`;
}
