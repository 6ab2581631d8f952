// Runs the game in progress: its requests, its timers and its storage. Every change aborts whatever
// was being fetched or searched for the position before it, so a late response is never applied to
// the wrong position.

import * as actions from "./actions.js";
import { timeLeft } from "./clock.js";
import { sentence } from "./dom.js";
import { ApiError } from "./errors.js";
import { DEFAULT_SETTINGS, DICE, HUMAN, isConcealed, moverOf, nameOf } from "./game-state.js";
import { newGame, resultOf, viewerOf } from "./game-state.js";
import { Searches } from "./searches.js";
import { settle } from "./settle.js";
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

export class Runner {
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
  /** The game that `position` belongs to, which comes back if a request fails. @protected */
  accepted = /** @type {GameState | undefined} */ (undefined);
  /** A move that is on its way, which a change of settings must not drop. @protected */
  pendingMove = /** @type {How["move"]} */ (undefined);
  /** Likewise, how the latest new game is to be started. */
  #starting = { id: "", how: /** @type {How} */ ({}) };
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
    const { game } = games.find((info) => info.opens_first) ?? games[0];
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

  /** Who moves in the position on the board: a human, a player's id, the dice, or nobody. */
  get mover() {
    return moverOf(this.accepted ?? this.state);
  }

  get awaitsHuman() {
    return this.isSynced && this.mover === HUMAN;
  }

  /** How the game ended, whichever position is on the board. */
  get result() {
    return resultOf(this.accepted ?? this.state);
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

  get isClockRunning() {
    return this.state.since !== null;
  }

  /**
   * A seat's milliseconds, if the game has a clock or its moves have times.
   * @param {number} seat
   */
  timeLeft(seat) {
    return timeLeft(this.accepted ?? this.state, seat, this.host.performance.now());
  }

  /**
   * Applies an action, and shows any error under the board. Returns whether it succeeded.
   * @param {Action} action
   * @param {How} [how]
   */
  act(action, how) {
    return this.reporting(this.change(action, how));
  }

  /**
   * Applies an action that leaves the position as it is, and so disturbs no search.
   * @param {Action} action
   */
  amend(action) {
    this.state = action(this.state);
    if (this.isSynced) this.#keep();
    else if (this.accepted?.id === this.state.id) this.accepted = action(this.accepted);
    this.onChange();
  }

  hint() {
    if (!this.awaitsHuman) return;
    this.hasHint = true;
    if (this.state.analysing) this.onChange();
    else this.reporting(this.#searches.advise("hinting", this.state, this.#interrupt()));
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
   * @protected
   */
  async change(action, { notice = "", ...how } = {}) {
    // A move that comes after the flag has fallen is not made.
    if (!this.#stopClock() && how.move) return;
    const signal = this.#interrupt();
    this.pendingMove = how.move;
    const { id, seats } = (this.state = action(this.state));
    if (how.prepare) this.#starting = { id, how };
    else if (id === this.#starting.id && !seats.length) how = this.#starting.how;
    Object.assign(this, { isSynced: false, hasHint: false, notice });
    this.onChange();
    try {
      const { update, ...shown } = await settle(this.api, this.state, how, signal, this.host.Date);
      // Comments may have been typed while the request was under way.
      const state = update(this.state);
      Object.assign(this, shown, {
        state,
        viewer: viewerOf(state),
        isFlipped: shown.position.board.flipped,
      });
      this.notice ||= shown.position.warnings.map(sentence).join(" ");
    } catch (error) {
      if (signal.aborted) return;
      this.pendingMove = undefined;
      if (!this.accepted) throw error;
      Object.assign(this, { state: this.accepted, isSynced: true });
      if (!(error instanceof ApiError)) this.state = actions.choose(this.state, { paused: true });
      this.#keep();
      this.#proceed();
      throw error;
    }
    this.pendingMove = undefined;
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
        this.reporting(this.#searches.advise("analysing", this.state, signal));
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
      await this.change((state) => state, how);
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

  #startClock(now = this.host.performance.now()) {
    const state = actions.startClock(this.state, now);
    if (state === this.state) return;
    this.state = state;
    this.#keep();
    const tick = () => {
      this.followOtherTabs();
      const now = this.host.performance.now();
      if (this.isClockRunning && this.#stopClock(now)) this.#startClock(now);
    };
    const left = this.timeLeft(Number(state.toMove)) ?? 0;
    this.#timer = this.host.setTimeout(tick, Math.min(Math.ceil(left), TICK_MILLISECONDS));
  }

  /** Returns whether the game goes on. If the flag has fallen, the page turns to the result. */
  #stopClock(now = this.host.performance.now()) {
    this.host.clearTimeout(this.#timer);
    if (!this.isClockRunning) return true;
    if (this.store.isElsewhere(this.state.id)) now = Number(this.state.since);
    this.state = actions.stopClock(this.state, now);
    this.#keep();
    if (!this.result) return true;
    this.act((state) => state);
    return false;
  }

  #keep() {
    this.accepted = this.state = this.store.save(this.state);
    if (this.store.isFull) this.notice = FULL;
  }

  /**
   * Shows any error under the board. Returns whether there was none.
   * @param {Promise<unknown>} work
   * @protected
   */
  async reporting(work) {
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
