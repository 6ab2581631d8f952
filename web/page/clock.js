// The game clock. Each move records what its side had left, so the clocks follow any line.

import { clockAfter, fullTime, shortTime } from "./annotations.js";
import { byId, setText } from "./dom.js";
import { sideIndex } from "./game-state.js";
import { pathTo } from "./game-tree.js";

const LOW_MILLISECONDS = 10_000;

/**
 * The time at the start and the increment, in milliseconds.
 * @param {string} control in seconds, as `180+2`
 */
export function readControl(control) {
  return control.split("+").map((seconds) => 1000 * Number(seconds));
}

/**
 * What a side had left when the position on the board arose, if that is known.
 * @param {GameState} state
 * @param {number} side
 */
function recorded({ nodes, at, timed }, side) {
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

/** @param {import("./controller.js").Controller} controller */
export function showClocks({ state, position, isSynced, isClockRunning, spent }) {
  if (!position || !isSynced) return;
  byId("clocks").hidden = !state.timed && !state.nodes.some((node) => clockAfter(node));
  const { result, reason } = state.nodes[state.at];
  for (const side of [0, 1]) {
    const isToMove = Boolean(state.timed) && position.turn === ["first", "second"][side];
    const hasLost = reason === "time" && sideIndex(result ?? "") !== side;
    const left = hasLost ? 0 : isToMove ? timeLeft(state, side, spent) : recorded(state, side);
    setText(`clock-name-${side}`, position.sides[side]);
    setText(`clock-time-${side}`, left === undefined ? "–" : shortTime(left));
    byId(`clock-${side}`).classList.toggle("running", isToMove && isClockRunning);
    byId(`clock-${side}`).classList.toggle("low", (left ?? Infinity) < LOW_MILLISECONDS);
  }
}
