// The browser's storage. The list of games is shared by all tabs, and keeps each until its owner
// removes it. Each tab also has its own copy of the game that it shows. Programs with different
// games may use the same address, so each sees only the games that it has.

import { isWorthKeeping, nameOf, randomId } from "./game-state.js";
import { VERSION, readStored } from "./stored.js";

const TAB_KEY = "anyply game";
const LIST_PREFIX = "anyply record: ";
/** Version 1 kept one game of each kind, under this and its name. */
const OLD_PREFIX = "anyply game: ";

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
 * A number that changes with what was played and written, but not with how it is viewed.
 * @param {GameState} state
 */
function fingerprint({ nodes, head, tags, people }) {
  const moves = nodes.map(({ parent, name, marks, comments, deleted, result }) => [
    ...[parent, name, marks, comments],
    ...[Boolean(deleted), result?.forfeit],
  ]);
  const text = JSON.stringify([moves, head, tags, people]);
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (hash * 131 + text.charCodeAt(i)) % (2 ** 45 - 55);
  return hash;
}

export class Store {
  #tab = randomId();
  #last = /** @type {GameState | undefined} */ (undefined);
  /** What storage has refused, so that the list works until the page is closed. */
  #unstored = /** @type {Map<string, string>} */ (new Map());
  /** The fingerprint of each listed game as this tab last read or wrote it. */
  #bases = /** @type {Map<string, number | undefined>} */ (new Map());

  /**
   * @param {GameChoice[]} games
   * @param {{ localStorage: Storage, sessionStorage: Storage, Date: { now(): number } }} host
   */
  constructor(games, host) {
    this.games = games;
    this.host = host;
  }

  /** Whether some game would not outlast the page. */
  get isFull() {
    return [...this.#unstored.keys()].some((id) => {
      const stored = this.#get(id);
      return stored && isWorthKeeping(stored.state);
    });
  }

  /** Takes over what version 1 stored, and returns the game to show. */
  open() {
    const { host } = this;
    for (const key of this.games.map(({ game }) => OLD_PREFIX + game)) {
      const old = this.#read(() => host.localStorage.getItem(key));
      if (old && this.#write(old)) host.localStorage.removeItem(key);
    }
    const own = this.#read(() => host.sessionStorage.getItem(TAB_KEY));
    if (!own) return this.find(this.list()[0]?.state.id);
    const { state } = own;
    const base = own.base ?? fingerprint(state);
    this.#bases.set(state.id, base);
    if (this.#isOvertaken(state.id) && fingerprint(state) === base) return this.find(state.id);
    // A tab stops its clock as it closes, so this one is the copy of a tab that is still open.
    const paused = state.paused || state.since !== null || this.isElsewhere(state.id);
    return { ...state, paused, since: null, holder: null };
  }

  /** Every game, the latest first. */
  list() {
    const keys = ignoringErrors(() => Object.keys(this.host.localStorage)) ?? [];
    const ids = keys.flatMap((key) =>
      key.startsWith(LIST_PREFIX) ? key.slice(LIST_PREFIX.length) : [],
    );
    const all = [...new Set([...ids, ...this.#unstored.keys()])];
    return all.flatMap((id) => this.#get(id) ?? []).sort((a, b) => b.at - a.at);
  }

  /** @param {string} id */
  has(id) {
    return this.#unstored.has(id) || Boolean(ignoringErrors(() => this.#listedText(id)));
  }

  /**
   * A listed game, to go on with. Its clock waits if another tab may be playing it.
   * @param {string} id
   * @returns {GameState | undefined}
   */
  find(id) {
    const { state, tab } = this.#get(id) ?? {};
    if (!state) return undefined;
    if (!this.#unstored.has(id)) this.#bases.set(id, fingerprint(state));
    const paused = state.paused || (tab !== this.#tab && Boolean(state.timed) && state.head > 0);
    return { ...state, paused, since: null, holder: null };
  }

  /**
   * Whether another tab has changed this game, or runs its clock.
   * @param {string} id
   */
  isElsewhere(id) {
    const listed = this.#listed(id);
    if (!listed) return false;
    return (listed.tab !== this.#tab && listed.state.since !== null) || this.#isOvertaken(id);
  }

  /**
   * The game under an id of its own, if another tab has changed it.
   * @param {GameState} state
   */
  detached(state) {
    return this.#isOvertaken(state.id) ? { ...state, id: randomId() } : state;
  }

  /** @param {string} id */
  remove(id) {
    this.#unstored.delete(id);
    ignoringErrors(() => this.host.localStorage.removeItem(LIST_PREFIX + id));
    // There may now be room for what was refused.
    for (const waiting of [...this.#unstored.keys()]) this.#write(this.#get(waiting));
  }

  /**
   * Lists a game that was removed or exported. If the list has another under its id, both stay.
   * @param {Stored} stored
   */
  restore(stored) {
    const [state, listed] = [{ ...stored.state, since: null }, this.#get(stored.state.id)?.state];
    if (listed && fingerprint(listed) === fingerprint(state)) return;
    const id = listed ? `${state.id}-${fingerprint(state).toString(36)}` : state.id;
    if (!this.has(id)) this.#write({ ...stored, state: { ...state, id } });
  }

  /**
   * Returns the game as it was stored. If two tabs have changed one game, it becomes two games.
   * @param {GameState} state
   */
  save(state) {
    if (state === this.#last) return state;
    const [now, print, before] = [this.host.Date.now(), fingerprint(state), this.#get(state.id)];
    const isSame = before && fingerprint(before.state) === print;
    const isOvertaken = !isSame && this.#isOvertaken(state.id);
    const isOnlyViewed = isOvertaken && print === this.#bases.get(state.id);
    if (isOvertaken && !isOnlyViewed) state = { ...state, id: randomId() };
    const changed = isSame ? before.changed : now;
    const stored = { version: VERSION, at: now, changed, tab: this.#tab, state };
    if (!before) this.#dropEmpty(state.game);
    if (!isOnlyViewed) this.#write(stored);
    const own = JSON.stringify({ ...stored, base: this.#bases.get(state.id) });
    // An older copy would be shown after a reload, in place of the listed game.
    ignoringErrors(() => this.host.sessionStorage.removeItem(TAB_KEY));
    ignoringErrors(() => this.host.sessionStorage.setItem(TAB_KEY, own));
    return (this.#last = state);
  }

  /** @param {string} id */
  #isOvertaken(id) {
    const listed = this.#listed(id);
    return listed !== undefined && fingerprint(listed.state) !== this.#bases.get(id);
  }

  /** @param {string} game a kind, whose game without moves a new one replaces */
  #dropEmpty(game) {
    for (const { state } of this.list())
      if (!isWorthKeeping(state) && nameOf(state.game) === nameOf(game)) this.remove(state.id);
  }

  /** @param {() => string | null | undefined} text */
  #read(text) {
    return ignoringErrors(() => readStored(JSON.parse(text() ?? ""), this.games));
  }

  /** @param {string} id */
  #listedText(id) {
    return this.host.localStorage.getItem(LIST_PREFIX + id);
  }

  /** @param {string} id */
  #listed(id) {
    return this.#read(() => this.#listedText(id));
  }

  /** @param {string} id */
  #get(id) {
    return this.#read(() => this.#unstored.get(id) ?? this.#listedText(id));
  }

  /**
   * Returns whether it will outlast the page.
   * @param {Stored | undefined} stored
   */
  #write(stored) {
    if (!stored) return false;
    const [{ id }, text] = [stored.state, JSON.stringify(stored)];
    this.#unstored.set(id, text);
    return ignoringErrors(() => {
      this.host.localStorage.setItem(LIST_PREFIX + id, text);
      this.#bases.set(id, fingerprint(stored.state));
      return this.#unstored.delete(id);
    });
  }
}

/** @param {string} [choice] */
export function theme(choice) {
  if (choice) ignoringErrors(() => localStorage.setItem("anyply theme", choice));
  return choice ?? ignoringErrors(() => localStorage.getItem("anyply theme"));
}
