// A game as a file has it, and as the list of games sums it up.

import { clockAfter, commentsWithClock } from "./annotations.js";
import { HUMAN, byForfeit, byPayoffs, movesOf, nameOf, namesOf } from "./game-state.js";
import { newGame, resultOf, resultText, sideIndex } from "./game-state.js";
import { ROOT, childrenOf, endOf, pathTo, rowNumbers } from "./game-tree.js";

const TIME_FORFEIT = "time forfeit";
/** The time controls that the page can run: one period, with or without an increment. */
const TIME_CONTROL = /^\d+(\.\d+)?(\+\d+(\.\d+)?)?$/;
/** Longer games are by correspondence, and an engine takes no such clock. */
const MAX_CLOCK_SECONDS = 43_200;
const MAX_NAME_LETTERS = 24;

/**
 * A day as PGN writes it.
 * @param {number} time
 */
export function dateTag(time) {
  const day = new Date(time);
  const parts = [day.getFullYear(), day.getMonth() + 1, day.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join(".");
}

/**
 * @param {Outcome} outcome of a game of two sides
 * @param {GameResult["reason"]} [reason]
 * @returns {GameResult}
 */
export function statedResult(outcome, reason) {
  if (outcome === "draw") return { reason, winners: [] };
  const winner = sideIndex(outcome);
  return reason === "rules" ? { reason, winners: [winner] } : byForfeit(1 - winner, 2, reason);
}

/**
 * @param {Tag[]} tags
 * @param {string} name
 */
function tagValue(tags, name) {
  return tags.find(([other]) => other === name)?.[1] ?? "";
}

/**
 * The tags with one of them set, unless `value` is empty.
 * @param {Tag[]} tags
 * @param {string} name
 * @param {string} value
 * @returns {Tag[]}
 */
function withTag(tags, name, value) {
  if (!value || tagValue(tags, name).toLowerCase() === value) return tags;
  return [...tags.filter(([other]) => other !== name), [name, value]];
}

/** @param {Tag} tag */
function saysTimeForfeit([name, value]) {
  return name === "Termination" && value.toLowerCase() === TIME_FORFEIT;
}

/**
 * The day of the game, if it is known.
 * @param {GameState} state
 */
function dateOf({ tags, date }) {
  return /^\d/.test(tagValue(tags, "Date")) ? tagValue(tags, "Date") : date;
}

/**
 * The time control of a loaded game, if the page can run it and the moves have their times.
 * @param {Tag[]} tags
 * @param {GameNode[]} nodes
 */
function timeControlOf(tags, nodes) {
  const [control, moves] = [tagValue(tags, "TimeControl"), nodes.slice(1).filter((n) => !n.roll)];
  const seconds = TIME_CONTROL.test(control) ? parseFloat(control) : 0;
  const hasTimes = !moves.length || moves.some((move) => clockAfter(move) !== undefined);
  return seconds > 0 && seconds <= MAX_CLOCK_SECONDS && hasTimes ? control : "";
}

/** @param {Loaded} loaded */
function loadedResult({ result, forfeit, payoffs, names, tree }) {
  const isOnTime = tree.tags.some(saysTimeForfeit);
  if (payoffs) return byPayoffs(payoffs);
  if (result) return statedResult(result, isOnTime && result !== "draw" ? "time" : undefined);
  if (forfeit === null) return undefined;
  return byForfeit(forfeit, names.length, isOnTime ? "time" : "resignation");
}

/**
 * @param {Settings} settings
 * @param {Loaded} loaded
 * @returns {GameState}
 */
export function fromLoaded(settings, loaded) {
  const { game, start, tree, names, players, seed } = loaded;
  const moves = tree.nodes.map(({ parent, name, seat, roll, trick, ...notes }) => {
    const { marks, comments, before, after } = notes;
    const ply = { parent: (parent ?? -1) + 1, name, seat, roll, trick: trick ?? undefined };
    return { ...ply, marks, comments, before, after };
  });
  /** @type {GameNode[]} */
  const nodes = [{ ...ROOT, comments: tree.comments }, ...moves];
  const head = endOf({ nodes, head: 0 }, 0);
  nodes[head].result = loadedResult(loaded);
  return {
    ...newGame(settings, game),
    ...{ start, isSetUp: true, nodes, head, at: head, end: head, tags: tree.tags, names, seed },
    ...{ players: players.map((id) => id ?? HUMAN), timed: timeControlOf(tree.tags, nodes) },
    ...{ paused: true, browsing: Boolean(nodes[head].result) },
  };
}

/**
 * The new name of each seat, if `edited` differs from `original` only in its tags and names.
 * @param {Loaded} original
 * @param {Loaded} edited
 */
export function renamedIn(original, edited) {
  const essence = (/** @type {Loaded} */ { game, start, tree, result, forfeit, seed }) =>
    JSON.stringify([game, start, tree.nodes, tree.comments, result, forfeit, seed]);
  if (essence(original) !== essence(edited)) return undefined;
  return edited.names.map((name, seat) => (name === original.names[seat] ? "" : name));
}

/**
 * The moves in the order of a file, where the first child of each is the game's. What follows the
 * end of the game hangs from a second copy of its last move, and so is a variation.
 * @param {GameState} state
 */
function savedNodes(state) {
  const [{ nodes, head }, children] = [state, childrenOf(state)];
  /** @type {NodeRequest[]} */
  const saved = [];
  /** @type {[index: number, parent: number | null][]} */
  const due = head ? children[0].map((index) => [index, null]) : [];
  for (const [index, parent] of due) {
    const { name, marks, before, after } = nodes[index];
    saved.push({ parent, name, marks, comments: commentsWithClock(nodes[index]), before, after });
    if (index === head && children[index].length) saved.push({ parent, name });
    for (const child of children[index]) due.push([child, saved.length - 1]);
  }
  return saved;
}

/**
 * @param {GameState} state
 * @param {string[]} seated who is in each seat now, for one that has not moved
 * @returns {SaveRequest}
 */
export function toSaved(state, seated) {
  const { game, start, seed, timed, nodes, head } = state;
  const { reason = "", forfeit, winners } = resultOf(state) ?? {};
  const names = namesOf(state).map((name, seat) => (name === "?" ? "" : name || seated[seat]));
  const isStale = (/** @type {Tag} */ tag) =>
    saysTimeForfeit(tag) && reason !== "time" && winners?.length !== 0;
  let tags = state.tags.filter((tag) => !isStale(tag));
  tags = withTag(withTag(tags, "Date", dateOf(state)), "TimeControl", timed);
  tags = withTag(tags, "Termination", reason === "time" ? TIME_FORFEIT : "");
  const isDrawnOnTime = reason === "time" && nodes[head].timeoutIsDraw;
  const result =
    isDrawnOnTime || (winners && !reason && forfeit === undefined) ? "draw" : undefined;
  return {
    ...{ game, start, moves: [], seed: seed ?? undefined, names, result, forfeit },
    tree: { tags, comments: nodes[0].comments ?? [], nodes: savedNodes(state) },
  };
}

/**
 * Such as `chess_2026-03-14_ana_vs_ben`.
 * @param {GameState} state
 */
export function fileName(state) {
  const word = (/** @type {string} */ text) =>
    (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
  const short = (/** @type {string} */ text) => word([...text].slice(0, MAX_NAME_LETTERS).join(""));
  const names = namesOf(state).map(short);
  const players = names.length > 2 ? [...new Set(names)].slice(0, 3) : names;
  const who = players.filter(Boolean).join("_vs_");
  return [word(nameOf(state.game)), short(dateOf(state)), who].filter(Boolean).join("_");
}

/**
 * The number of moves, as the game counts them. A roll or a deal is no move.
 * @param {GameState} state
 */
export function moveCount(state) {
  const { nodes, head, firstMove } = state;
  if (firstMove === null) return movesOf(state).length;
  const numbers = rowNumbers(state);
  return new Set(pathTo(nodes, head).map((index) => numbers[index])).size;
}

/**
 * The result as a list gives it, if there is one.
 * @param {GameState} state
 */
export function scoreOf(state) {
  const result = resultOf(state);
  if (!result) return "";
  if (state.players.length !== 2) return resultText(result, state.seats);
  return ["1–0", "0–1"][result.winners[0]] ?? "½–½";
}
