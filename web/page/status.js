// The line above the board: what has just happened, and who is to move or why the game is over.

import { byId, setText } from "./dom.js";
import { sideIndex } from "./game-state.js";

/** @param {Move | undefined} move */
function isPass(move) {
  return move?.name.toLowerCase() === "pass" && !move.cells.length;
}

/** @param {Position} position */
function lastMove({ history, sides, forced }) {
  const last = history.at(-1);
  if (!last) return "";
  const mover = sides[sideIndex(last.side)];
  if (forced && isPass(last)) return `${mover} had no move, and passed. `;
  return `${mover} ${last.roll ? "rolled" : "played"} ${last.name}. `;
}

/**
 * @param {Position} position
 * @param {GameNode} node
 */
function standing({ outcome, status, sides, moves, turn, board }, { result, reason }) {
  // Where a game is won by a margin, the caption has the count.
  const isCounted = /^Draw$| by \d+$/.test(status) && /\d.*\d/.test(board.caption ?? "");
  if (outcome) return isCounted ? `${status}. ${board.caption}` : status;
  if (result === "draw") return "The game was drawn";
  if (result) return `${sides[sideIndex(result)]} ${reason === "time" ? "wins on time" : "won"}`;
  const mustPass = moves.length === 1 && isPass(moves[0]);
  return mustPass ? `${sides[sideIndex(turn)]} has no move, and must pass` : status;
}

/**
 * @param {import("./controller.js").Controller} controller
 * @param {Position} position
 */
export function showStatus({ state, isSynced, activity, hasHint, analysis }, position) {
  if (!isSynced) return;
  const node = state.nodes[state.at];
  const isThinking = activity === "thinking" && position.turn !== "chance";
  const advice = hasHint && activity !== "hinting" && analysis?.isCurrent && analysis.report.best;
  const after = isThinking ? ", thinking…" : advice ? `. Try ${advice}` : "";
  setText("status-text", lastMove(position) + standing(position, node) + after);
  const side = position.outcome ?? node.result ?? position.turn;
  byId("swatch").hidden = side === "draw" || side === "chance";
  byId("swatch").style.background = position.board.colours[sideIndex(side)];
}
