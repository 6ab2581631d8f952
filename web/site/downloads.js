// Fetches the site's files, and gives up on a network that stalls.

import { HOSTED } from "./engine/files.js";
import { listeners } from "./errors.js";

/** A download may take any time, but not this long between two of its parts. */
const STALL_MILLISECONDS = 8000;
const NO_WEIGHTS = "The learned weights could not be fetched, so the engine plays without them.";
const NO_FONT = "The font could not be fetched, so some of the board's text is missing.";

/** @param {string | URL} url */
export async function download(url) {
  const stall = new AbortController();
  /** @type {BlobPart[]} */
  const parts = [];
  const wait = () => setTimeout(() => stall.abort(), STALL_MILLISECONDS);
  let timer = wait();
  try {
    const response = await fetch(url, { signal: stall.signal });
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    for (const reader = response.body.getReader(); ; timer = wait()) {
      const { done, value } = await reader.read();
      clearTimeout(timer);
      if (done) return new Blob(parts);
      parts.push(value);
    }
  } catch (cause) {
    throw new Error("a part of this site could not be fetched; check the network", { cause });
  } finally {
    clearTimeout(timer);
  }
}

/** @type {Map<string, Uint8Array>} */
const fetched = new Map();
/** The files that could not be fetched, each with whether it is being tried again now. */
const missing = /** @type {Map<string, boolean>} */ (new Map());

/**
 * @param {string} name
 * @param {URL} url
 */
async function fetchHosted(name, url) {
  try {
    fetched.set(name, new Uint8Array(await (await download(url)).arrayBuffer()));
    missing.delete(name);
  } catch {
    missing.set(name, false);
  }
  const notice = (/** @type {string} */ file) => (/^weights\//.test(file) ? NO_WEIGHTS : NO_FONT);
  listeners.onMissing([...new Set([...missing.keys()].map(notice))].join(" "));
}

/**
 * Weights or a font: an empty file if the site has none, or nothing if it cannot be fetched now.
 * Only the first try is waited for.
 * @param {string} name
 */
export async function hostedFile(name) {
  const url = HOSTED.get(name);
  if (!url) return new Uint8Array();
  if (missing.get(name) === false) {
    missing.set(name, true);
    fetchHosted(name, url);
  } else if (!fetched.has(name) && !missing.has(name)) await fetchHosted(name, url);
  return fetched.get(name);
}
