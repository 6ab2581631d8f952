// The two clocks above the board.

import { clockAfter, shortTime } from "./annotations.js";
import { recorded, timeLeft } from "./clock.js";
import { byId, setText } from "./dom.js";
import { sideIndex } from "./game-state.js";

const LOW_MILLISECONDS = 10_000;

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
