// The game clock. Each move records what its seat had left, so the clocks follow any line. Only the
// turn at the head of the game is ever charged.

import { clockAfter } from "./annotations.js";
import { DICE, movesOf, moverOf, resultOf } from "./game-state.js";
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
 * Whether the game's moves count against a clock, which ends with its result.
 * @param {GameState} state
 */
export function isOnClock(state) {
  return Boolean(state.timed) && !resultOf(state);
}

/**
 * Whether the seat to move is thinking on its own time. The first move is free.
 * @param {GameState} state
 */
export function shouldRun(state) {
  const { at, head, paused, browsing, retry } = state;
  if (!isOnClock(state) || at !== head || paused || browsing || retry !== null) return false;
  return (moverOf(state) ?? DICE) !== DICE && movesOf(state).length > 0;
}

/**
 * A seat's milliseconds in the position on the board, if they are known.
 * @param {GameState} state
 * @param {number} seat
 * @param {number} now
 */
export function timeLeft({ nodes, at, head, toMove, timed, spent, since }, seat, now) {
  const { result } = nodes[at];
  if (result?.reason === "time" && result.forfeit === seat) return 0;
  const isTimed = (/** @type {number} */ index) =>
    nodes[index].seat === seat && clockAfter(nodes[index]) !== undefined;
  const last = pathTo(nodes, at).findLast(isTimed);
  const recorded = last ? clockAfter(nodes[last]) : timed ? readControl(timed)[0] : undefined;
  if (recorded === undefined || at !== head || toMove !== seat) return recorded;
  return Math.max(0, recorded - spent - (now - (since ?? now)));
}
