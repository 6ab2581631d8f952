// The game in progress. Every change aborts whatever was being fetched or searched for the position
// before it, so a late response is never applied to the wrong position.

import * as api from "./api.js";
import { clockComment, readControl, timeLeft } from "./clock.js";
import { sentence } from "./dom.js";
import { ApiError } from "./errors.js";
import { HUMAN, isWorthKeeping, nameOf } from "./game-state.js";
import { playing, positionRef, showing, sideIndex } from "./game-state.js";
import { changed, pathTo, promoted, without } from "./game-tree.js";
import * as store from "./store.js";

/** @typedef {{ deal?: boolean, notice?: string, move?: { name: string, by?: string } }} How */

const ANALYSIS = { player: "engine", time: 30_000, lines: 3 };
const HINT = { player: "engine", time: 700 };
/** The engine's score stays on the bar through its own move and the reply. */
const MAX_SCORE_AGE_PLIES = 2;
/** Without a clock, a reply comes no sooner than this, so that a human can follow it. */
const MIN_REPLY_MILLISECONDS = 300;

export class Controller {
  /** The position on the board. It lags behind `state` until the request has been answered. */
  position = /** @type {Position | undefined} */ (undefined);
  isFlipped = false;
  isSynced = false;
  activity = /** @type {"" | "thinking" | "hinting" | "analysing"} */ ("");
  hasHint = false;
  notice = "";
  /** The latest report, with the game, the side to move and the moves that it is about. */
  #latest =
    /** @type {{ report: SearchReport, id: string, side: number, moves: string[] } | undefined} */ (
      undefined
    );
  #work = new AbortController();
  #lastAccepted = /** @type {GameState | undefined} */ (undefined);
  /** A move that is on its way, which a change of settings must not drop. */
  #pendingMove = /** @type {How["move"]} */ (undefined);
  /** The state before the last deletion, and the nodes after it. */
  #deletion = /** @type {{ before: GameState, nodes: GameNode[] } | undefined} */ (undefined);
  /** While the clock runs: since when, and the timer that ends the game. */
  #running = /** @type {{ since: number, timer: number } | undefined} */ (undefined);
  /** Whether the game stands still, as while the explorer is shown. */
  #isSuspended = false;

  /**
   * @param {GameState} state
   * @param {GameChoice[]} games
   * @param {() => void} onChange
   */
  constructor(state, games, onChange) {
    this.state = state;
    this.games = games;
    this.onChange = onChange;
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
    if (!this.position || this.position.outcome || !this.position.moves.length) return undefined;
    const [{ turn }, { players, retry, at }] = [this.position, this.state];
    return turn === "chance" ? "dice" : retry === at ? HUMAN : players[sideIndex(turn)];
  }

  /** The latest report, if it is about the position on the board or one just before it. */
  get analysis() {
    const [latest, { moves }] = [this.#latest, positionRef(this.state)];
    if (latest?.id !== this.state.id) return undefined;
    if (!latest.moves.every((name, index) => name === moves[index])) return undefined;
    const age = moves.length - latest.moves.length;
    return age <= MAX_SCORE_AGE_PLIES
      ? { ...latest, isCurrent: age === 0 && this.isSynced }
      : undefined;
  }

  get awaitsHuman() {
    return this.isSynced && this.mover === HUMAN;
  }

  /** Whether engines, dice and clocks wait for Play on. */
  get isWaiting() {
    const { paused, browsing, nodes, at } = this.state;
    return paused || browsing || Boolean(nodes[at].result);
  }

  /** Whether moves count against a clock, which ends with the game's first result. */
  get isOnClock() {
    return Boolean(this.state.timed) && !this.state.nodes.some((node) => node.result);
  }

  get isClockRunning() {
    return Boolean(this.#running);
  }

  /** The milliseconds that this move has taken so far. */
  get spent() {
    return this.state.spent + (this.#running ? performance.now() - this.#running.since : 0);
  }

  /**
   * Applies `changes` to the state. If they are refused, restores the state and throws.
   * @param {Partial<GameState>} changes
   * @param {How} how
   */
  async change(changes, { deal = false, notice = "", move } = {}) {
    this.#stopClock();
    const signal = this.#interrupt();
    move = this.#pendingMove = move ?? ("at" in changes ? undefined : this.#pendingMove);
    const state = (this.state = { ...this.state, ...changes });
    Object.assign(this, { isSynced: false, hasHint: false, notice });
    this.onChange();
    try {
      const request = { ...positionRef(state), flipped: state.flipped, deal };
      if (move) request.moves.push(move.name);
      const position = await api.position(request, signal);
      signal.throwIfAborted();
      this.#pendingMove = undefined;
      this.#accept(position, move);
    } catch (error) {
      if (signal.aborted) return;
      this.#pendingMove = undefined;
      if (this.#lastAccepted) Object.assign(this, { state: this.#lastAccepted, isSynced: true });
      if (error instanceof ApiError) this.proceed();
      else this.state = { ...this.state, paused: true };
      throw error;
    }
    this.proceed();
  }

  /**
   * Like `change`, but shows any error under the board. Returns whether it succeeded.
   * @param {Partial<GameState>} changes
   * @param {How} [how]
   */
  async tryChange(changes, how) {
    try {
      await this.change(changes, how);
      return true;
    } catch (error) {
      this.#showError(error);
      return false;
    }
  }

  /**
   * Makes a change that leaves the position as it is, and so disturbs no search.
   * @param {(state: GameState) => Partial<GameState>} edit
   */
  amend(edit) {
    const amended = (/** @type {GameState} */ state) => ({ ...state, ...edit(state) });
    this.state = amended(this.state);
    if (this.isSynced) this.#keep();
    else if (this.#lastAccepted?.id === this.state.id)
      this.#lastAccepted = amended(this.#lastAccepted);
    this.onChange();
  }

  /**
   * Leaves this game for a new one, from whose start Undo leads back.
   * @param {GameState} fresh
   * @param {How} [how]
   */
  begin(fresh, how) {
    const left = this.#lastAccepted ?? this.state;
    const previous = isWorthKeeping(left) ? left.id : left.previous;
    return this.change({ ...fresh, previous, retry: undefined }, how);
  }

  /**
   * @param {GameState} stored
   * @param {string} [notice]
   */
  reopen(stored, notice) {
    return this.tryChange({ ...stored, retry: undefined }, { notice });
  }

  /** @param {string} name */
  play(name, mover = HUMAN) {
    const by = mover === "dice" ? undefined : this.labelOf(mover);
    return this.tryChange({ paused: this.state.retry === this.state.at }, { move: { name, by } });
  }

  /** Lets the engines play on from the position on the board. */
  async resume() {
    const { nodes, at } = this.state;
    const isSent = await this.tryChange({ paused: false, browsing: false, retry: undefined });
    if (isSent && nodes[at].result && this.mover !== HUMAN) this.#move(this.#interrupt());
  }

  /** @param {number | undefined} index a node */
  goTo(index) {
    if (index === undefined || index < 0 || index === this.state.at) return;
    this.tryChange({ ...showing(this.state, index), retry: undefined });
  }

  /** The nodes of the line after the position on the board. */
  get ahead() {
    const { nodes, at, end } = this.state;
    const line = pathTo(nodes, end);
    return line.slice(line.indexOf(at) + 1);
  }

  get canUndo() {
    return Boolean(this.#lastOwnMove || this.#restorable || store.has(this.state.previous));
  }

  /** Takes back a deletion, or else the last move of a human, or else the new start. */
  undo() {
    const [move, restored] = [this.#lastOwnMove, this.#restorable];
    if (restored) return void this.tryChange(restored);
    if (move) return this.goTo(this.state.nodes[move].parent);
    const previous = store.find(this.state.previous);
    if (previous) this.reopen(previous, "This is the game before the last new start.");
  }

  /** Goes to the position before the next move of a human, or to the end. */
  redo() {
    const { nodes, end } = this.state;
    const next = this.ahead.slice(1).find((index) => this.#isUndoStop(nodes[index]));
    this.goTo(next ? nodes[next].parent : end);
  }

  /** Makes the line on the board the main line. */
  promote() {
    this.amend((state) => {
      const { nodes, placeOf } = promoted(state.nodes, state.end);
      return { nodes, at: placeOf(state.at), end: placeOf(state.end), retry: undefined };
    });
  }

  /** Deletes the move on the board, and all that follows it. */
  deleteMove() {
    const before = this.state;
    const { nodes, placeOf } = without(before.nodes, before.at);
    const shown = showing({ ...before, nodes, end: 0 }, placeOf(before.nodes[before.at].parent));
    this.#deletion = { before, nodes };
    const notice = "Deleted. Undo brings it back.";
    this.tryChange({ nodes, ...shown, paused: true, retry: undefined }, { notice });
  }

  hint() {
    if (!this.awaitsHuman) return;
    this.hasHint = true;
    if (this.state.analysing) this.onChange();
    else this.#search("hinting", HINT, this.#interrupt());
  }

  /**
   * Makes the game stand still, or go on again.
   * @param {boolean} isSuspended
   */
  suspend(isSuspended) {
    this.#isSuspended = isSuspended;
    if (this.isSynced) this.proceed();
  }

  /** Starts what the position needs next: the clock, and an engine's move, a roll or analysis. */
  proceed() {
    this.#stopClock();
    const [signal, { mover, state }] = [this.#interrupt(), this];
    if (!mover || !this.isSynced || this.#isSuspended) return this.onChange();
    if (this.isOnClock && state.at > 0 && mover !== "dice" && !this.isWaiting) this.#startClock();
    if (mover !== HUMAN && !this.isWaiting) return void this.#move(signal);
    if (!state.analysing || mover === "dice") return this.onChange();
    this.#search("analysing", ANALYSIS, signal);
  }

  get #side() {
    return sideIndex(this.position?.turn ?? "first");
  }

  get #lastOwnMove() {
    const { nodes, at } = this.state;
    return pathTo(nodes, at).findLast((index) => this.#isUndoStop(nodes[index]));
  }

  get #restorable() {
    if (this.#deletion?.nodes !== this.state.nodes) return undefined;
    const { nodes, at, end, browsing, paused } = this.#deletion.before;
    return { nodes, at, end, browsing, paused };
  }

  /** @param {Ply} ply */
  #isUndoStop({ side, roll }) {
    const { players } = this.state;
    return !roll && (players[sideIndex(side)] === HUMAN || !players.includes(HUMAN));
  }

  /** Stops any search. The signal that it returns is aborted at the next change. */
  #interrupt() {
    this.#work.abort();
    this.#work = new AbortController();
    this.activity = "";
    return this.#work.signal;
  }

  #startClock() {
    const flag = () => {
      this.#stopClock();
      const { nodes, at } = this.state;
      const result = this.#side ? "first" : "second";
      this.tryChange({ nodes: changed(nodes, at, { result, reason: "time" }) });
    };
    const timer = setTimeout(flag, timeLeft(this.state, this.#side));
    this.#running = { since: performance.now(), timer };
  }

  #stopClock() {
    if (!this.#running) return;
    this.state = { ...this.state, spent: this.spent };
    clearTimeout(this.#running.timer);
    this.#running = undefined;
    this.#keep();
  }

  /**
   * Has the engine or the dice move.
   * @param {AbortSignal} signal
   */
  async #move(signal) {
    const { mover, state } = this;
    if (!mover) return;
    const isTimed = this.isOnClock && mover !== "dice";
    /** @type {[number, number]} */
    const clock = [Math.floor(timeLeft(state, this.#side)), readControl(state.timed)[1]];
    const limit = isTimed ? { clock } : { time: state.time };
    const request = { player: mover === "dice" ? "random" : mover, book: true, ...limit };
    const [report] = await Promise.all([
      this.#search("thinking", request, signal),
      new Promise((resolve) => setTimeout(resolve, isTimed ? 0 : MIN_REPLY_MILLISECONDS)),
    ]);
    if (report && !signal.aborted) this.play(report.best, mover);
  }

  /**
   * @param {Controller["activity"]} activity
   * @param {Omit<ThinkRequest, keyof PositionRef>} request
   * @param {AbortSignal} signal
   */
  async #search(activity, request, signal) {
    const [position, side, { id }] = [positionRef(this.state), this.#side, this.state];
    this.activity = activity;
    this.onChange();
    try {
      const last = await api.think({ ...position, ...request }, signal, (report) => {
        if (report.lines.length) this.#latest = { report, id, side, moves: position.moves };
        this.onChange();
      });
      if (activity !== "thinking") this.activity = "";
      this.onChange();
      return last;
    } catch (error) {
      if (signal.aborted) return undefined;
      this.activity = "";
      if (activity === "thinking") {
        this.#stopClock();
        this.state = { ...this.state, paused: true };
      }
      this.#showError(error);
      return undefined;
    }
  }

  /**
   * @param {Position} position
   * @param {How["move"]} move
   */
  #accept(position, move) {
    const { game, start, outcome, history } = position;
    let state = { ...this.state, game, start };
    if (move) {
      const { name, side, roll } = history[history.length - 1];
      const comments = this.isOnClock && !roll ? [clockComment(state, sideIndex(side))] : undefined;
      state = { ...state, ...playing(state, { name, side, roll, by: move.by, comments }) };
    }
    if (outcome && !state.nodes[state.at].result)
      state.nodes = changed(state.nodes, state.at, { result: outcome, reason: "rules" });
    Object.assign(this, { state, position, isSynced: true, isFlipped: state.flipped });
    this.notice ||= position.warnings.map(sentence).join(" ");
    this.#keep();
  }

  #keep() {
    this.#lastAccepted = this.state = store.save(this.state);
  }

  /** @param {unknown} error */
  #showError(error) {
    this.notice = sentence(error).replace(/^Move \d+: /, "");
    this.onChange();
  }
}
