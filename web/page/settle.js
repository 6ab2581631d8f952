// Asks the rules for the position that a change leads to, as those at the screen may see it.

import { arrive, play } from "./actions.js";
import { HUMAN, positionRef, viewerOf } from "./game-state.js";
import { dateTag } from "./records.js";

/**
 * @typedef {object} How
 * @property {{ name: string, by: string }} [move] a move to make
 * @property {boolean} [roll] whether to make the rolls that are due
 * @property {boolean} [deal] whether to draw a random start
 * @property {(state: GameState, position: Position) => GameState} [prepare] seats a new game
 */

const UNSEEN = "?";

/**
 * Returns the position, and the action that brings the game to it.
 * @param {import("./runner.js").Api} api
 * @param {GameState} state
 * @param {How} how
 * @param {AbortSignal} signal
 * @param {{ now(): number }} calendar
 */
export async function settle(api, state, { move, roll, deal, prepare }, signal, calendar) {
  /** @type {(game: GameState, more?: Partial<PositionRequest>) => Promise<Position>} */
  const ask = async (game, more) => {
    const viewer = viewerOf(game);
    // A card table does not turn when its cards are opened.
    const near = typeof viewer === "number" ? viewer : Math.max(game.players.indexOf(HUMAN), 0);
    const view = { flipped: game.flipped, viewer, ...(game.seats.length && { near }) };
    const position = await api.position({ ...positionRef(game), ...view, ...more }, signal);
    signal.throwIfAborted();
    return position;
  };
  const moves = [...positionRef(state).moves, ...(move ? [move.name] : [])];
  const first = await ask(state, { moves, roll, deal });

  /** @type {Parameters<typeof play>[1][]} */
  const plies = first.added.map(({ name, seat, roll }) => ({ name, seat, roll }));
  if (move) {
    const { name, seat, roll, fact } = first.history[moves.length - 1];
    const made = { name: name === UNSEEN ? move.name : name, seat, roll, by: move.by };
    plies.push({ ...made, trick: first.trick ?? undefined, ...(fact && { reveals: true }) });
  }
  const today = dateTag(calendar.now());
  const update = (/** @type {GameState} */ game) => {
    const played = plies.reduce((game, ply) => play(game, ply, today), game);
    return arrive(prepare?.(played, first) ?? played, first);
  };

  // Who may see what, and from which side, is known only from the answer.
  const after = update(state);
  const viewer = viewerOf(after);
  const isRight = viewer === viewerOf(state) && after.flipped === state.flipped;
  const position = isRight ? first : { ...(await ask(after)), warnings: first.warnings };
  if (viewer === undefined) return { update, position, sights: undefined };
  const whole = after.at === after.head ? position : await ask({ ...after, at: after.head });
  return { update, position, sights: whole.history };
}
