// Runs the game in progress: its requests, its timers and its storage. The rules of the page are in
// `actions.js`. Every change aborts whatever was being fetched or searched for the position before
// it, so a late response is never applied to the wrong position.

import * as actions from "./actions.js";
import { isOnClock, timeLeft } from "./clock.js";
import { sentence } from "./dom.js";
import { ApiError } from "./errors.js";
import { DEFAULT_SETTINGS, DICE, HUMAN, handOverTo, isConcealed } from "./game-state.js";
import { isWorthKeeping, moverOf, nameOf, namesOf, newGame } from "./game-state.js";
import { resultOf, resultText, viewerOf } from "./game-state.js";
import { pathTo } from "./game-tree.js";
import { Searches } from "./searches.js";
import { settle } from "./settle.js";
import * as starts from "./starts.js";
import { Store } from "./store.js";

/**
 * @typedef {(state: GameState) => GameState} Action
 * @typedef {import("./settle.js").How & { notice?: string }} How
 * @typedef {Pick<typeof import("./api.js"), "position" | "think">} Api
 * @typedef {Pick<typeof globalThis, "localStorage" | "sessionStorage" | "setTimeout" |
 *   "clearTimeout" | "Date" | "performance">} Host
 */

/** A running clock is stored this often, for another tab to show. */
const TICK_MILLISECONDS = 1000;
const FULL =
  "This browser's storage is full or switched off, so games are lost when the page closes. " +
  "Export them in My games, and remove some.";
const ELSEWHERE = "This game goes on in another tab, so it is paused here.";

export class Controller {
  /** The position on the board. It lags behind `state` until the request has been answered. */
  position = /** @type {Position | undefined} */ (undefined);
  /** The seat whose cards `position` shows, or "public"; without one, all cards are open. */
  viewer = /** @type {number | "public" | undefined} */ (undefined);
  /** While there is a viewer: the whole game, as that viewer saw it. */
  sights = /** @type {Move[] | undefined} */ (undefined);
  isFlipped = false;
  isSynced = false;
  hasHint = false;
  notice = "";
  #work = new AbortController();
  /** The game that `position` belongs to, which comes back if a request fails. */
  #accepted = /** @type {GameState | undefined} */ (undefined);
  /** A move that is on its way, which a change of settings must not drop. */
  #pendingMove = /** @type {How["move"]} */ (undefined);
  #timer = 0;
  /** Why the game stands still, as while the explorer is shown. */
  #suspensions = /** @type {Set<string>} */ (new Set());
  #searches;

  /**
   * @param {GameChoice[]} games
   * @param {() => void} onChange
   * @param {Api} api
   * @param {Host} host
   */
  constructor(games, onChange, api, host = globalThis) {
    const { game } = games.find((info) => info.game === "chess") ?? games[0];
    this.state = newGame(DEFAULT_SETTINGS, game);
    this.games = games;
    this.onChange = onChange;
    this.api = api;
    this.host = host;
    this.store = new Store(games, host);
    this.#searches = new Searches(api, host, () => this.onChange());
  }

  info(game = this.state.game) {
    return this.games.find((info) => info.game === nameOf(game));
  }

  /** @param {string} id a player's */
  labelOf(id) {
    return this.info()?.players.find((player) => player.id === id)?.label ?? id;
  }

  /**
   * Who sits in a seat: as a file or an edited tag names them, or else as the menu does.
   * @param {number} seat
   */
  nameOf(seat) {
    const { names, people, players } = this.state;
    const given = people[seat] || names[seat] ? namesOf(this.state)[seat] : "";
    const name = given && given !== "?" ? given : this.labelOf(players[seat]);
    return name === HUMAN ? "Human" : name;
  }

  /** Who moves in the position on the board: a human, a player's id, the dice, or nobody. */
  get mover() {
    return moverOf(this.#accepted ?? this.state);
  }

  get awaitsHuman() {
    return this.isSynced && this.mover === HUMAN;
  }

  /** How the game ended, whichever position is on the board. */
  get result() {
    return resultOf(this.#accepted ?? this.state);
  }

  /** The seat of the person who must take the screen next, if any. */
  get handOver() {
    return handOverTo(this.#accepted ?? this.state);
  }

  get activity() {
    return this.#searches.activity;
  }

  /** The latest report, if it is about the position on the board or one just before it. */
  get analysis() {
    return this.#searches.latest(this.state, this.isSynced);
  }

  /** Whether engines, dice and clocks wait for Play on. */
  get isWaiting() {
    return this.state.paused || this.state.browsing;
  }

  get isOnClock() {
    return isOnClock(this.state);
  }

  get isClockRunning() {
    return this.state.since !== null;
  }

  /**
   * A seat's milliseconds, if the game has a clock or its moves have times.
   * @param {number} seat
   */
  timeLeft(seat) {
    return timeLeft(this.#accepted ?? this.state, seat, this.host.performance.now());
  }

  /** The nodes of the line after the position on the board. */
  get ahead() {
    const { nodes, at, end } = this.state;
    return pathTo(nodes, end).filter((index) => index > at);
  }

  get canUndo() {
    const { state } = this;
    return actions.canUndo(state) || (actions.isUndone(state) && this.store.has(state.previous));
  }

  get canRedo() {
    return actions.canRedo(this.state);
  }

  /** Shows this tab's game, or else the latest. */
  async open() {
    const fresh = this.state;
    try {
      const stored = this.store.open();
      await (stored ? this.#change(() => stored) : this.start(fresh.game));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const notice = `The last game cannot be opened here. ${sentence(error)}`;
      await this.#change(() => fresh, { notice, prepare: starts.seat });
    }
  }

  /**
   * Leaves this game for a new one, from whose start Undo leads back. Throws if it is refused.
   * @param {GameState} fresh
   * @param {How} [how]
   */
  begin(fresh, how) {
    const left = this.#accepted;
    const previous = !left ? "" : isWorthKeeping(left) ? left.id : left.previous;
    return this.#change(() => ({ ...fresh, previous }), how);
  }

  /**
   * Starts a game, or throws if it is refused.
   * @param {string} game
   * @param {{ players?: string[], clock?: string }} [chosen] what is to differ from the last
   */
  start(game, { players, clock = this.state.clock } = {}) {
    const fresh = newGame({ ...this.state, clock, lineup: players ?? this.state.lineup }, game);
    /** @type {How["prepare"]} */
    const prepare = (state, position) => starts.seat(state, position, Boolean(players));
    return this.begin(fresh, { deal: true, prepare });
  }

  /**
   * Starts from a position, or throws if it is refused.
   * @param {string} start
   */
  setUp(start) {
    const { game } = this.state;
    const fresh = { ...newGame(this.state, game), start, isSetUp: true, paused: true };
    return this.begin(fresh, { prepare: starts.seat });
  }

  /** Starts again, from the same start. */
  reset() {
    const { state } = this;
    if (state.isSetUp && state.nodes.length === 1) return this.tryChange({ paused: true });
    return this.#reporting(this.begin(starts.again(state), { prepare: starts.seat }));
  }

  /** Starts again, with every player one seat further. */
  rematch() {
    const fresh = starts.rematch(this.state);
    return this.#reporting(this.begin(fresh, { deal: true, prepare: starts.seat }));
  }

  /**
   * Goes back to the latest game of a kind, or starts one.
   * @param {string} name
   */
  choose(name) {
    const latest = this.store.list().find(({ state }) => nameOf(state.game) === name);
    return latest ? this.reopen(latest.state.id) : this.#reporting(this.start(name));
  }

  /**
   * @param {string} id a listed game's
   * @param {string} [notice]
   */
  reopen(id, notice) {
    return this.act((state) => this.store.find(id) ?? state, { notice });
  }

  /**
   * Applies an action, and shows any error under the board. Returns whether it succeeded.
   * @param {Action} action
   * @param {How} [how]
   */
  act(action, how) {
    return this.#reporting(this.#change(action, how));
  }

  /** @param {Choices} choices */
  tryChange(choices) {
    return this.act((state) => actions.choose(state, choices), { move: this.#pendingMove });
  }

  /**
   * Applies an action that leaves the position as it is, and so disturbs no search.
   * @param {Action} action
   */
  amend(action) {
    this.state = action(this.state);
    if (this.isSynced) this.#keep();
    else if (this.#accepted?.id === this.state.id) this.#accepted = action(this.#accepted);
    this.onChange();
  }

  /** @param {string} name a person's move */
  async play(name) {
    if (!this.awaitsHuman) return false;
    const { at, head, seats } = this.state;
    const result = at === head && this.result;
    const notice = result ? `${resultText(result, seats)}. This is only a variation.` : "";
    return this.act((state) => state, { move: { name, by: HUMAN }, notice });
  }

  resume() {
    return this.act((state) => actions.resume(this.store.detached(state)));
  }

  /** @param {number | undefined} index a node */
  goTo(index) {
    if (index === undefined || index < 0 || index === this.state.at) return;
    this.act((state) => actions.goTo(state, index));
  }

  /** Takes back the last move or edit, or else the new start. */
  undo() {
    if (this.#pendingMove?.by === HUMAN) return this.act((state) => state);
    if (!actions.isUndone(this.state) || !this.canUndo) return this.act(actions.undo);
    return this.reopen(this.state.previous, "This is the game before the last new start.");
  }

  redo() {
    return this.act(actions.redo);
  }

  /** @param {number} seat */
  resign(seat) {
    return this.act((state) => actions.resign(state, seat));
  }

  takeScreen() {
    return this.act(actions.takeScreen);
  }

  hint() {
    if (!this.awaitsHuman) return;
    this.hasHint = true;
    if (this.state.analysing) this.onChange();
    else this.#reporting(this.#searches.advise("hinting", this.state, this.#interrupt()));
  }

  /**
   * Makes the game stand still, or go on again.
   * @param {boolean} isSuspended
   */
  suspend(isSuspended, reason = "view") {
    this.#suspensions[isSuspended ? "add" : "delete"](reason);
    if (this.isSynced && this.#stopClock()) this.#proceed();
  }

  /** Call when another tab has written to storage. */
  followOtherTabs() {
    if (!this.isSynced || !this.store.isElsewhere(this.state.id)) return;
    if (!this.isClockRunning && this.activity !== "thinking") return;
    // The time since the last tick was spent in the other tab.
    this.state = { ...this.state, since: null, paused: true };
    this.act((state) => state, { notice: ELSEWHERE });
  }

  /**
   * Applies an action, and shows the position that it leads to. If that is refused, restores the
   * game and throws.
   * @param {Action} action
   * @param {How} how
   */
  async #change(action, { notice = "", ...how } = {}) {
    // A move that comes after the flag has fallen is not made.
    if (!this.#stopClock() && how.move) return;
    const signal = this.#interrupt();
    this.#pendingMove = how.move;
    this.state = action(this.state);
    Object.assign(this, { isSynced: false, hasHint: false, notice });
    this.onChange();
    try {
      const { update, ...shown } = await settle(this.api, this.state, how, signal, this.host.Date);
      // Comments may have been typed while the request was under way.
      const state = update(this.state);
      Object.assign(this, shown, { state, viewer: viewerOf(state), isFlipped: state.flipped });
      this.notice ||= shown.position.warnings.map(sentence).join(" ");
    } catch (error) {
      if (signal.aborted) return;
      this.#pendingMove = undefined;
      if (!this.#accepted) throw error;
      Object.assign(this, { state: this.#accepted, isSynced: true });
      if (!(error instanceof ApiError)) this.state = actions.choose(this.state, { paused: true });
      this.#keep();
      this.#proceed();
      throw error;
    }
    this.#pendingMove = undefined;
    this.isSynced = true;
    this.#keep();
    this.#proceed();
  }

  /** Starts what the position needs next: the clock, and an engine's move, a roll or analysis. */
  #proceed() {
    const [signal, { mover }] = [this.#interrupt(), this];
    if (mover && !this.#suspensions.size) {
      this.#startClock();
      const { analysing, toMove } = this.state;
      const isPrivate = isConcealed(this.state) && toMove !== this.viewer;
      if (mover !== HUMAN && !this.isWaiting) this.#move(mover, signal);
      else if (analysing && mover !== DICE && !isPrivate)
        this.#reporting(this.#searches.advise("analysing", this.state, signal));
    }
    this.onChange();
  }

  /**
   * Has an engine or the dice move.
   * @param {string} mover
   * @param {AbortSignal} signal
   */
  async #move(mover, signal) {
    const pause = this.#searches.pause(this.state);
    try {
      const name = mover === DICE ? "" : await this.#searches.choose(mover, this.state, signal);
      // The pause is for those who watch, so nobody is charged for it.
      if (signal.aborted || !this.#stopClock()) return;
      await pause;
      if (signal.aborted) return;
      const how = mover === DICE ? { roll: true } : { move: { name, by: this.labelOf(mover) } };
      await this.#change((state) => state, how);
    } catch (error) {
      const notice = sentence(error);
      if (this.isSynced && this.#stopClock()) {
        this.#interrupt();
        this.notice = notice;
        this.amend((state) => actions.choose(state, { paused: true }));
      }
    }
  }

  /** Stops any search. The signal that it returns is aborted at the next change. */
  #interrupt() {
    this.#work.abort();
    this.#work = new AbortController();
    this.#searches.activity = "";
    return this.#work.signal;
  }

  #startClock() {
    const state = actions.startClock(this.state, this.host.performance.now());
    if (state === this.state) return;
    this.state = state;
    this.#keep();
    const tick = () => {
      this.followOtherTabs();
      if (this.isClockRunning && this.#stopClock()) this.#startClock();
    };
    const left = this.timeLeft(Number(state.toMove)) ?? 0;
    this.#timer = this.host.setTimeout(tick, Math.min(Math.ceil(left), TICK_MILLISECONDS));
  }

  /** Returns whether the game goes on. If the flag has fallen, the page turns to the result. */
  #stopClock() {
    this.host.clearTimeout(this.#timer);
    if (!this.isClockRunning) return true;
    const isElsewhere = this.store.isElsewhere(this.state.id);
    const now = isElsewhere ? Number(this.state.since) : this.host.performance.now();
    this.state = actions.stopClock(this.state, now);
    this.#keep();
    if (!this.result) return true;
    this.act((state) => state);
    return false;
  }

  #keep() {
    this.#accepted = this.state = this.store.save(this.state);
    if (this.store.isFull) this.notice = FULL;
  }

  /**
   * Shows any error under the board. Returns whether there was none.
   * @param {Promise<unknown>} work
   */
  async #reporting(work) {
    try {
      await work;
      return true;
    } catch (error) {
      this.notice = sentence(error).replace(/^Move \d+: /, "");
      this.onChange();
      return false;
    }
  }
}
