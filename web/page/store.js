// The browser's storage. The list of games is shared by all tabs. Each tab also has its own copy
// of the game that it shows, and a new tab starts from the latest. Programs with different games
// may use the same address, so each sees only the games that it has.

import { listeners } from "./errors.js";
import { isWorthKeeping, nameOf, newGame, randomId } from "./game-state.js";
import { ROOT } from "./game-tree.js";

/** @typedef {{ version: number, at: number, state: GameState }} Stored */

const VERSION = 2;
const TAB_KEY = "anyply game";
const LIST_PREFIX = "anyply record: ";
/** Version 1 kept one game of each kind, under this and its name. */
const OLD_PREFIX = "anyply game: ";
const MAX_GAMES = 50;
const NOT_STORED = "This browser could not store the game. Download it before you close the page.";

/** The names of this program's games. */
let known = /** @type {string[]} */ ([]);
/** What storage has refused, so that the list works until the page is closed. */
const unstored = /** @type {Map<string, string>} */ (new Map());
/** The nodes of each game as this tab last read or wrote them, to notice another tab's changes. */
const seen = /** @type {Map<string, string>} */ (new Map());

/**
 * Storage may be switched off, full, or hold something else; the page then works without it.
 * @template T
 * @param {() => T} use
 */
function ignoringErrors(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * @param {{ at?: number, sitting: StateVersion1 }} old
 * @returns {Stored}
 */
function upgraded({ at = 0, sitting }) {
  const { game, start, line, shown, names, comments, result, paused } = sitting;
  /** @type {GameNode[]} */
  const nodes = [ROOT, ...line].map((ply, index) => ({
    ...ply,
    parent: index - 1,
    comments: comments[index - 1] ? [comments[index - 1]] : undefined,
    by: index && !names.length ? labelIn(game, sitting.players[Number(ply.side === "second")]) : "",
  }));
  nodes[line.length].result = result ?? undefined;
  const state = {
    ...newGame({ ...sitting, clock: "" }, game),
    ...{ id: `${nameOf(game)}-${at}`, start, nodes, names, paused },
    ...{ at: shown, end: line.length, browsing: shown < line.length },
    // A start that was set up cannot be told from the usual one.
    isSetUp: !line.length && Boolean(start),
  };
  return { version: VERSION, at, state };
}

/** @type {(game: string, id: string) => string} */
let labelIn = (_, id) => id;

/**
 * @param {() => string | null} text
 * @returns {Stored | undefined}
 */
function read(text) {
  return ignoringErrors(() => {
    const found = JSON.parse(text() ?? "");
    const stored = found.version === 1 ? upgraded(found) : found;
    const { game, nodes, at, end } = stored.state;
    const isSound = stored.version === VERSION && nodes[at] && nodes[end];
    return isSound && known.includes(nameOf(game)) ? stored : undefined;
  });
}

/** @param {string} id */
function textOf(id) {
  return unstored.get(id) ?? ignoringErrors(() => localStorage.getItem(LIST_PREFIX + id)) ?? null;
}

/**
 * Returns whether it will outlast the page.
 * @param {Stored} stored
 */
function write(stored) {
  const [{ id }, text] = [stored.state, JSON.stringify(stored)];
  unstored.set(id, text);
  return ignoringErrors(() => (localStorage.setItem(LIST_PREFIX + id, text), unstored.delete(id)));
}

/** @param {GameState} state */
function remember(state) {
  seen.set(state.id, JSON.stringify(state.nodes));
  return state;
}

/**
 * Takes over what version 1 stored, and returns the game to show.
 * @param {GameChoice[]} games
 */
export function open(games) {
  known = games.map((info) => info.game);
  labelIn = (game, id) =>
    games[known.indexOf(nameOf(game))]?.players.find((player) => player.id === id)?.label ?? id;
  for (const key of known.map((game) => OLD_PREFIX + game)) {
    const old = read(() => localStorage.getItem(key));
    if (old && write(old)) localStorage.removeItem(key);
  }
  const latest = read(() => sessionStorage.getItem(TAB_KEY)) ?? list()[0];
  return latest && remember(latest.state);
}

/** Every game, the latest first. */
export function list() {
  const keys = ignoringErrors(() => Object.keys(localStorage)) ?? [];
  const ids = keys.flatMap((key) =>
    key.startsWith(LIST_PREFIX) ? key.slice(LIST_PREFIX.length) : [],
  );
  const all = [...new Set([...ids, ...unstored.keys()])].flatMap(
    (id) => read(() => textOf(id)) ?? [],
  );
  return all.sort((a, b) => b.at - a.at);
}

/** @param {string} id */
export function has(id) {
  return Boolean(textOf(id));
}

/** @param {string} id */
export function find(id) {
  const stored = read(() => textOf(id));
  return stored && remember(stored.state);
}

/** @param {string} id */
export function remove(id) {
  unstored.delete(id);
  ignoringErrors(() => localStorage.removeItem(LIST_PREFIX + id));
}

/**
 * Returns the state as it was stored. If two tabs have changed one game, it becomes two games.
 * @param {GameState} state
 */
export function save(state) {
  const theirs = JSON.stringify(read(() => textOf(state.id))?.state.nodes);
  const [ours, before] = [JSON.stringify(state.nodes), seen.get(state.id)];
  const isOvertaken = theirs !== undefined && theirs !== before && theirs !== ours;
  const isOnlyViewed = isOvertaken && ours === before;
  if (isOvertaken && !isOnlyViewed) state = { ...state, id: randomId() };
  const stored = { version: VERSION, at: Date.now(), state: remember(state) };
  ignoringErrors(() => sessionStorage.setItem(TAB_KEY, JSON.stringify(stored)));
  if (isOnlyViewed) return state;
  if (!has(state.id)) makeRoom(state);
  if (!write(stored) && isWorthKeeping(state)) listeners.onWarning(NOT_STORED);
  return state;
}

/**
 * Drops the empty game that a new one replaces, and the oldest beyond the limit.
 * @param {GameState} fresh
 */
function makeRoom(fresh) {
  const all = list().map(({ state }) => state);
  const isReplaced = (/** @type {GameState} */ state) =>
    !isWorthKeeping(state) && nameOf(state.game) === nameOf(fresh.game);
  const oldest = all.filter(isWorthKeeping).slice(MAX_GAMES - 1);
  for (const { id } of [...all.filter(isReplaced), ...oldest]) remove(id);
}

/** @param {string} [choice] */
export function theme(choice) {
  if (choice) ignoringErrors(() => localStorage.setItem("anyply theme", choice));
  return choice ?? ignoringErrors(() => localStorage.getItem("anyply theme"));
}
