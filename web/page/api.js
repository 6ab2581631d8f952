// The page's requests, over either transport. A request that is aborted stops its search.

import { call } from "./transport.js";

/** @returns {Promise<GameChoice[]>} */
export async function games() {
  return (await call("games")).games;
}

/**
 * @param {PositionRequest} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Position>}
 */
export function position(request, signal) {
  return call("position", request, { signal });
}

/**
 * @param {string} game the game to read it as, unless it is clearly of another
 * @param {Blob | string} saved
 * @returns {Promise<Loaded>}
 */
export function load(game, saved) {
  return call("load", { game }, { data: new Blob([saved]) });
}

/**
 * @param {SaveRequest} request
 * @returns {Promise<Saved>}
 */
export function save(request) {
  return call("save", request);
}

/**
 * @param {string} game
 * @returns {Promise<LearnStatus>}
 */
export function learn(game) {
  return call("learn", { game });
}

/**
 * @param {ExploreRequest} request
 * @param {AbortSignal} signal
 * @returns {Promise<Explored>}
 */
export function explore(request, signal) {
  return call("explore", request, { signal });
}

/**
 * Calls `onReport` with each report of a search, and returns the last.
 * @param {ThinkRequest} request
 * @param {AbortSignal} signal
 * @param {(report: SearchReport) => void} [onReport]
 * @returns {Promise<SearchReport>}
 */
export async function think(request, signal, onReport = () => {}) {
  const last = await call("think", request, { signal, onReport });
  signal.throwIfAborted();
  onReport(last);
  return last;
}
