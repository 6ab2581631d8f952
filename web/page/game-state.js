// What is known of one game, and what follows from it. `actions.js` has the changes.

import { ROOT, follows, pathTo } from "./game-tree.js";

export const HUMAN = "human";
export const DICE = "dice";
const DEFAULT_OPPONENTS = ["level5", "engine"];
/** Separates those who took turns in one seat. */
const AND = " / ";

/** @type {Settings} */
export const DEFAULT_SETTINGS = {
  lineup: [HUMAN, DEFAULT_OPPONENTS[0]],
  time: 1000,
  clock: "",
  flipped: false,
  analysing: false,
};

/** @param {string} side */
export function sideIndex(side) {
  return side === "second" ? 1 : 0;
}

/** @param {string} game a name, with or without options */
export function nameOf(game) {
  return game.split(":")[0];
}

export function randomId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/**
 * @param {Settings} settings
 * @param {string} game
 * @returns {GameState}
 */
export function newGame({ lineup, time, clock, flipped, analysing }, game, id = randomId()) {
  return {
    ...{ lineup, time, clock, flipped, analysing },
    ...{ id, previous: "", game, start: "", isSetUp: false, players: lineup },
    ...{ seats: [], secrets: false, firstMove: null },
    ...{ nodes: [ROOT], head: 0, at: 0, end: 0, toMove: null, done: [], undone: [] },
    ...{ tags: [], names: [], seed: null, people: [], date: "" },
    ...{ timed: clock, spent: 0, since: null, paused: false, browsing: false },
    ...{ reviewed: null, retry: null, holder: null },
  };
}

/**
 * Who takes the seats of a game: those who are chosen, as far as it offers them.
 * @param {string[]} engines the ids of those that can play it
 * @param {string[]} chosen
 * @param {number} count
 */
export function seated(engines, chosen, count) {
  const offered = [HUMAN, ...engines];
  const isOpponent = (/** @type {string} */ id) => id !== HUMAN && offered.includes(id);
  const opponent = [...chosen, ...DEFAULT_OPPONENTS, ...offered].find(isOpponent) ?? HUMAN;
  return Array.from({ length: count }, (_, seat) =>
    offered.includes(chosen[seat]) ? chosen[seat] : opponent,
  );
}

/**
 * Whether there is anything in it to lose. A deal alone is nothing.
 * @param {GameState} state
 */
export function isWorthKeeping({ nodes, isSetUp, tags, names }) {
  const counts = (/** @type {GameNode} */ node, /** @type {number} */ index) =>
    (index && !node.roll) || node.comments?.length || node.result;
  return isSetUp || tags.length + names.length > 0 || nodes.some(counts);
}

/**
 * @param {GameState} state
 * @returns {PositionRef}
 */
export function positionRef({ game, start, nodes, at }, index = at) {
  return { game, start, moves: pathTo(nodes, index).map((step) => nodes[step].name) };
}

/**
 * The moves of the game, without its rolls.
 * @param {GameState} state
 */
export function movesOf({ nodes, head }) {
  return pathTo(nodes, head).flatMap((index) => (nodes[index].roll ? [] : nodes[index]));
}

/**
 * How the game ended, if it has. The list of games, a saved game and the page all ask here.
 * @param {GameState} state
 */
export function resultOf({ nodes, head }) {
  return nodes[head].result ?? undefined;
}

/**
 * @param {number[]} payoffs
 * @returns {GameResult}
 */
export function byPayoffs(payoffs) {
  // A seat that plays alone wins with any gain.
  const [best, worst] = [Math.max(...payoffs), payoffs.length > 1 ? Math.min(...payoffs) : 0];
  const winners = payoffs.flatMap((payoff, seat) => (payoff === best && best > worst ? seat : []));
  return { reason: "rules", winners, payoffs };
}

/**
 * @param {number} forfeit the seat that loses
 * @param {number} seats how many there are
 * @param {GameResult["reason"]} reason
 * @returns {GameResult}
 */
export function byForfeit(forfeit, seats, reason) {
  return { reason, winners: [...Array(seats).keys()].filter((seat) => seat !== forfeit), forfeit };
}

/**
 * A result in a few words.
 * @param {GameResult} result
 * @param {string[]} seats their names
 */
export function resultText({ reason, winners, forfeit, payoffs }, seats) {
  const won = new Intl.ListFormat("en").format(winners.map((seat) => seats[seat]));
  if (forfeit !== undefined && reason === "resignation") return `${seats[forfeit]} resigned`;
  if (forfeit !== undefined && reason === "time") {
    if (seats.length === 2 && won) return `${won} wins on time`;
    return `${seats[forfeit]} ran out of time${seats.length === 2 ? ", which is a draw" : ""}`;
  }
  if (seats.length === 1 && payoffs) return `${seats[0]} scored ${payoffs[0]}`;
  return won ? `${won} won` : "The game was drawn";
}

/** @param {GameState} state */
function humans({ players }) {
  return players.flatMap((id, seat) => (id === HUMAN ? seat : []));
}

/**
 * Whether some cards are kept from those who look at the screen.
 * @param {GameState} state
 */
export function isConcealed(state) {
  return state.secrets && !resultOf(state) && state.players.includes(HUMAN);
}

/**
 * Whose cards are shown; without a viewer, all are.
 * @param {GameState} state
 * @returns {number | "public" | undefined}
 */
export function viewerOf(state) {
  if (!isConcealed(state)) return undefined;
  const people = humans(state);
  return people.length === 1 ? people[0] : (state.holder ?? "public");
}

/**
 * The seat of the person who must take the screen before the game goes on.
 * @param {GameState} state
 */
export function handOverTo(state) {
  const { toMove, at, head, players } = state;
  const isPerson = typeof toMove === "number" && players[toMove] === HUMAN;
  return isPerson && at === head && isConcealed(state) && viewerOf(state) !== toMove
    ? toMove
    : undefined;
}

/**
 * Who may move on the board: a human, a player's id, the dice, or nobody.
 * @param {GameState} state
 */
export function moverOf(state) {
  const { toMove, at, head, retry, players } = state;
  if (toMove === null || handOverTo(state) !== undefined) return undefined;
  // Another move in an earlier position would use the cards that have been seen since.
  if (isConcealed(state) && at !== head) return undefined;
  return toMove === "chance" ? DICE : retry === at ? HUMAN : players[toMove];
}

/**
 * Whether a move on the board would be a move of the game, and not a variation. In a game against
 * an engine or a clock, it is so in an earlier position too.
 * @param {GameState} state
 */
export function isPlaying(state) {
  const { nodes, at, head, retry, timed, players } = state;
  if (resultOf(state) || retry !== null) return false;
  return follows(nodes, at, head) || Boolean(timed) || players.some((id) => id !== HUMAN);
}

/**
 * Who made each seat's moves in the game; empty if it has made none.
 * @param {GameState} state
 */
export function namesOf(state) {
  const [{ players, names, people }, moves] = [state, movesOf(state)];
  return players.map((_, seat) => {
    if (people[seat]) return people[seat];
    const own = moves.filter((move) => move.seat === seat);
    const all = [names[seat], ...own.map((move) => move.by)].flatMap((by) => by?.split(AND) ?? []);
    const known = [...new Set(all)].filter((name) => name && name !== "?");
    return known.join(AND) || (own.length || names[seat] ? "?" : "");
  });
}
