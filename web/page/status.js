// The status line: what has just happened, and who is to move or why the game is over.

import { byId, make, setText } from "./dom.js";
import { resultText } from "./game-state.js";

const RECENT_MOVES = 8;
/** The name of a move that the viewer did not see. */
const UNSEEN = "?";

/**
 * Whether a player's move touches no cell, so that only words can show it.
 * @param {Move} move
 */
function isOffBoard(move) {
  return !move.cells.length;
}

/** @param {string} words */
function asSentence(words) {
  return `${words.replace(/\.$/, "")}. `;
}

/** @param {Position} position */
function lastMove({ history, seats, forced, secrets, board }) {
  if (board.happened) return asSentence(board.happened);
  const last = history.at(-1);
  // A deal is on the table to be seen.
  if (!last || (last.roll && secrets)) return "";
  const mover = seats[last.seat];
  if (last.name === UNSEEN) return `${mover} has chosen. `;
  if (forced && !last.roll && isOffBoard(last)) return `${mover}'s only move was ${last.name}. `;
  return `${mover} ${last.roll ? "rolled" : "played"} ${last.name}. `;
}

/**
 * How the rules ended the game. Where it is won by a margin, the caption has the count.
 * @param {Position} position
 */
export function endText({ status, board }) {
  const isCounted = /^Draw$| by \d+$/.test(status) && /\d.*\d/.test(board.caption ?? "");
  return isCounted ? `${status}. ${board.caption}` : status;
}

/**
 * @param {Position} position
 * @param {GameNode} node
 */
function standing(position, { result }) {
  const { payoffs, status, seats, moves, turn } = position;
  if (payoffs) return endText(position);
  if (result) return resultText(result, seats);
  const isForced = turn !== "chance" && moves.length === 1 && isOffBoard(moves[0]);
  return isForced ? `${status}, and the only move is ${moves[0].name}` : status;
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
  const label = position.moves.find(({ name }) => name === advice)?.label ?? advice;
  const after = isThinking ? ", thinking…" : advice ? `. Try ${label}` : "";
  setText("status-text", lastMove(position) + standing(position, node) + after);
  const { earlier } = position.board;
  setText("earlier", earlier && !node.result ? asSentence(earlier) : "");
  const recent = position.history
    .filter(({ roll }) => !roll || !position.secrets)
    .slice(-RECENT_MOVES);
  byId("recent").replaceChildren(...recent.map(({ name }) => make("span", {}, name)).reverse());
}
