// The start of a new game: who sits where, and which way the board is turned.

import { HUMAN, newGame, seated } from "./game-state.js";

/**
 * Seats the players, once the rules have said how many seats there are.
 * @param {GameState} state
 * @param {Position} position
 * @param {boolean} [isChosen] whether the user chose the players for this very game
 * @returns {GameState}
 */
export function seat(state, { seats, board, players: engines }, isChosen = false) {
  let players = seated(engines, state.players, seats.length);
  // Someone who comes from a larger table still plays.
  if (!isChosen && state.players.includes(HUMAN) && !players.includes(HUMAN))
    players = players.with(0, HUMAN);
  const flipped = board.turns_round && players.indexOf(HUMAN) === 1;
  return { ...state, players, flipped, lineup: isChosen ? players : state.lineup };
}

/**
 * The same game from the same start. An engine does not give away a puzzle until it is told to.
 * @param {GameState} state
 * @returns {GameState}
 */
export function again(state) {
  const { game, start, isSetUp, players, names } = state;
  const fresh = { ...newGame(state, game), start, isSetUp, paused: isSetUp };
  return names.length ? fresh : { ...fresh, players };
}

/**
 * The same game and clock, with every player one seat further. A random start is drawn again.
 * @param {GameState} state
 * @returns {GameState}
 */
export function rematch(state) {
  const fresh = again(state);
  const players = fresh.players.map((_, seat) => fresh.players.at(seat - 1) ?? HUMAN);
  const start = state.isSetUp ? state.start : "";
  return { ...fresh, start, players, paused: false };
}
