// Reads a stored game of any version, and the file that holds them all.

import { DEFAULT_SETTINGS, nameOf, newGame, sideIndex } from "./game-state.js";
import { ROOT, endOf, exists } from "./game-tree.js";
import { dateTag, statedResult } from "./records.js";

export const VERSION = 3;
const EXPORT_FORMAT = "anyply games";

/**
 * @param {StateVersion1} old
 * @param {number} at
 * @param {GameChoice[]} games
 * @returns {StateVersion2}
 */
function fromVersion1({ line, shown, comments, result, ...kept }, at, games) {
  const { game, start, names, players } = kept;
  const choices = games.find((info) => info.game === nameOf(game))?.players;
  const labels = players.map((id) => choices?.find((player) => player.id === id)?.label ?? id);
  const root = { name: "", side: /** @type {SideName} */ ("second"), roll: false };
  const nodes = [root, ...line].map((ply, index) => ({
    ...ply,
    parent: index - 1,
    comments: comments[index - 1] ? [comments[index - 1]] : undefined,
    by: index && !names.length ? labels[sideIndex(ply.side)] : "",
    result: (index === line.length && result) || undefined,
  }));
  return {
    ...{ ...kept, id: `${nameOf(game)}-${at}`, nodes },
    ...{ at: shown, end: line.length, browsing: shown < line.length },
    // A start that was set up cannot be told from the usual one.
    isSetUp: !line.length && Boolean(start),
  };
}

/**
 * @param {StateVersion2} old
 * @param {number} at
 * @returns {GameState}
 */
function fromVersion2(old, at) {
  const nodes = old.nodes.map(({ side, result, reason, verdict, ...node }, index) => ({
    ...{ ...node, seat: index ? sideIndex(side) : ROOT.seat },
    ...(result && { result: statedResult(result, reason) }),
    ...(verdict && { verdict: { values: [verdict.value, -verdict.value], best: verdict.best } }),
  }));
  const head = nodes.reduce((end, _, index) => (nodes[index].parent === end ? index : end), 0);
  const isLoaded = old.names.length > 0;
  return {
    ...{ ...newGame(DEFAULT_SETTINGS, old.game), ...old, nodes, head, retry: null },
    lineup: isLoaded ? DEFAULT_SETTINGS.lineup : old.players,
    date: at && !isLoaded ? dateTag(at) : "",
    end: endOf({ nodes, head }, old.end),
    browsing: old.browsing || old.at !== head || Boolean(nodes[head].result),
  };
}

/**
 * Whether the page can show it. Storage and an exported file may hold anything.
 * @param {GameState} state
 */
function isSound(state) {
  const { nodes, head, at, end } = state;
  const fits = (/** @type {[string, unknown]} */ [key, usual]) => {
    const value = state[/** @type {keyof GameState} */ (key)];
    if (usual === null) return value !== undefined;
    return Array.isArray(usual) ? Array.isArray(value) : typeof value === typeof usual;
  };
  const isNode = (/** @type {GameNode} */ { parent, name }, /** @type {number} */ index) =>
    typeof name === "string" && parent < index && (index ? parent in nodes : parent === -1);
  return (
    Object.entries(newGame(DEFAULT_SETTINGS, "", "")).every(fits) &&
    nodes.every(isNode) &&
    [head, at, end].every((index) => index in nodes && exists(nodes, index))
  );
}

/**
 * Returns nothing, or throws, unless it is a game that this program has.
 * @param {any} found
 * @param {GameChoice[]} games
 * @returns {Stored | undefined}
 */
export function readStored(found, games) {
  let { version, state } = found;
  const { at = 0, changed = at, tab, base } = found;
  if (version === 1) [version, state] = [2, fromVersion1(found.sitting, at, games)];
  if (version === 2) [version, state] = [3, fromVersion2(state, at)];
  const isKnown = games.some(({ game }) => game === nameOf(state.game));
  const isDated = [at, changed].every((time) => typeof time === "number" && +new Date(time) >= 0);
  if (version !== VERSION || !isKnown || !isDated || !isSound(state)) return undefined;
  return { version, at, changed, state, tab, base };
}

/** @param {Stored[]} games */
export function writeExport(games) {
  const rows = games.map(({ version, at, changed, state }) => ({ version, at, changed, state }));
  return `{"format":"${EXPORT_FORMAT}","games":[\n${rows.map((row) => JSON.stringify(row)).join(",\n")}\n]}\n`;
}

/** @param {string} head the start of a file */
export function isExport(head) {
  return new RegExp(`^\\s*\\{\\s*"format":\\s*"${EXPORT_FORMAT}"`).test(head);
}

/**
 * The games of an exported file; nothing in the place of each that this program cannot show.
 * @param {string} text
 * @param {GameChoice[]} games
 * @returns {(Stored | undefined)[]}
 */
export function readExport(text, games) {
  const read = (/** @type {unknown} */ found) => {
    try {
      return readStored(found, games);
    } catch {
      return undefined;
    }
  };
  try {
    return JSON.parse(text).games.map(read);
  } catch {
    throw new Error("this file of exported games is damaged");
  }
}
