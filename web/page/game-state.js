// What is known of one game, and the changes that can be made to it.

import { clockAfter } from "./annotations.js";
import { ROOT, endOf, mainLine, pathTo } from "./game-tree.js";

export const HUMAN = "human";
export const DEFAULT_OPPONENT = "level5";
/** Separates those who took turns at one side. */
const AND = " / ";
const TIME_FORFEIT = "time forfeit";
/** The time controls that the page can run: one period, with or without an increment. */
const TIME_CONTROL = /^\d+(\.\d+)?(\+\d+(\.\d+)?)?$/;
/** Longer games are by correspondence, and an engine takes no such clock. */
const MAX_CLOCK_SECONDS = 43_200;

/** @type {Settings} */
export const DEFAULT_SETTINGS = {
  players: [HUMAN, DEFAULT_OPPONENT],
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
export function newGame({ players, time, clock, flipped, analysing }, game) {
  return {
    ...{ players, time, clock, flipped, analysing },
    ...{ id: randomId(), previous: "", game, start: "", isSetUp: false },
    ...{ nodes: [ROOT], at: 0, end: 0, tags: [], names: [], seed: null },
    ...{ timed: clock, spent: 0, paused: false, browsing: false },
  };
}

/**
 * Whether there is anything in it to lose.
 * @param {GameState} state
 */
export function isWorthKeeping({ nodes, isSetUp, tags, names }) {
  return isSetUp || nodes.length + tags.length + names.length > 1 || !!nodes[0].comments?.length;
}

/**
 * @param {GameState} state
 * @returns {PositionRef}
 */
export function positionRef({ game, start, nodes, at }, index = at) {
  return { game, start, moves: pathTo(nodes, index).map((step) => nodes[step].name) };
}

/**
 * The changes that show a node. Going back keeps the line, so that it can be followed again.
 * @param {GameState} state
 * @param {number} at
 */
export function showing({ nodes, end }, at) {
  const isOnLine = at === 0 || pathTo(nodes, end).includes(at);
  const last = endOf(nodes, isOnLine ? end : at);
  // Play goes on by itself only from the move that was made last.
  return { at, end: last, browsing: at !== last || at !== nodes.length - 1 };
}

/**
 * The changes that play a move: into its line if it has one, and otherwise as a new one.
 * @param {GameState} state
 * @param {Omit<GameNode, "parent">} move
 */
export function playing(state, move) {
  let { nodes, at } = state;
  // A game that was resigned or lost on time keeps its ending: going on is a variation.
  if (at > 0 && nodes[at].result && endOf(nodes, at) === at) {
    const { parent, name, side, roll, by } = nodes[at];
    const twin = nodes.findIndex((n) => n.parent === parent && n.name === name && !n.result);
    if (twin < 0) nodes = [...nodes, { parent, name, side, roll, by }];
    at = twin < 0 ? nodes.length - 1 : twin;
  }
  const known = nodes.findIndex((node) => node.parent === at && node.name === move.name);
  if (known < 0) nodes = [...nodes, { ...move, parent: at }];
  const shown = showing({ ...state, nodes }, known < 0 ? nodes.length - 1 : known);
  return { nodes, ...shown, spent: 0, browsing: false };
}

/**
 * Who made each side's moves in the main line; empty if it has made none.
 * @param {GameState} state
 */
export function namesOf({ nodes, names }) {
  const moves = mainLine(nodes).flatMap((index) => (nodes[index].roll ? [] : nodes[index]));
  return [0, 1].map((side) => {
    const own = moves.filter((move) => sideIndex(move.side) === side);
    const all = [names[side], ...own.map((move) => move.by)].flatMap((by) => by?.split(AND) ?? []);
    const known = [...new Set(all)].filter((name) => name && name !== "?");
    return known.join(AND) || (own.length || names[side] ? "?" : "");
  });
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

/**
 * @param {Settings} settings
 * @param {Loaded} loaded
 * @returns {GameState}
 */
export function fromLoaded(settings, { game, start, tree, names, players, result, seed }) {
  const moves = tree.nodes.map((node) => ({ ...node, parent: (node.parent ?? -1) + 1 }));
  /** @type {GameNode[]} */
  const nodes = [{ ...ROOT, comments: tree.comments }, ...moves];
  const end = endOf(nodes, 0);
  if (result) nodes[end].result = result;
  const isForfeit = tagValue(tree.tags, "Termination").toLowerCase() === TIME_FORFEIT;
  if (isForfeit && result && result !== "draw") nodes[end].reason = "time";
  const timed = timeControlOf(tree.tags, nodes);
  // The menu shows a clock that is to run, so that it can be switched off there.
  const clock = timed && !result ? timed : settings.clock;
  return {
    ...newGame(settings, game),
    ...{ start, isSetUp: true, nodes, at: end, end, tags: tree.tags, names, seed },
    ...{ players: players.map((id) => id ?? HUMAN), timed, clock, paused: true },
  };
}

/**
 * @param {GameState} state
 * @param {string[]} seated who is at each side now, for one that has not moved
 * @returns {SaveRequest}
 */
export function toSaved(state, seated) {
  const { game, start, seed, timed, nodes } = state;
  const { result, reason } = nodes[endOf(nodes, 0)];
  const names = namesOf(state).map((name, side) => (name === "?" ? "" : name || seated[side]));
  const termination = reason === "time" ? TIME_FORFEIT : "";
  const tags = withTag(withTag(state.tags, "TimeControl", timed), "Termination", termination);
  const moves = nodes.slice(1).map(({ parent, name, marks, comments, before, after }) => ({
    ...{ parent: parent ? parent - 1 : null, name },
    ...{ marks, comments, before, after },
  }));
  return {
    ...{
      game,
      start,
      moves: [],
      seed: seed ?? undefined,
      result: reason === "rules" ? undefined : result,
    },
    names: [names[0], names[1]],
    tree: { tags, comments: nodes[0].comments ?? [], nodes: moves },
  };
}
