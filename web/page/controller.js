// The game in progress. Every change aborts whatever was being fetched or searched for the position
// before it, so a late response is never applied to the wrong position.

import * as api from "./api.js";
import { sentence } from "./dom.js";
import * as store from "./store.js";

export const HUMAN = "human";
const ANALYSIS = { player: "engine", time: 30_000, lines: 3 };
const HINT = { player: "engine", time: 700 };
/** The engine's score stays on the bar through its own move and the reply. */
const MAX_SCORE_AGE_PLIES = 2;
/** A reply comes no sooner than this, so that a human can follow it. */
const MIN_REPLY_MILLISECONDS = 300;

/** @param {string} side */
export function sideIndex(side) {
  return side === "second" ? 1 : 0;
}

export class Controller {
  /** The position on the board. It lags behind `state` until the server has answered. */
  position = /** @type {Position | undefined} */ (undefined);
  isFlipped = false;
  isSynced = false;
  /** The latest report, with the side to move and the moves of the position that it is about. */
  #latest = /** @type {{ report: SearchReport, side: number, moves: string[] } | undefined} */ (
    undefined
  );
  /** The game before the last reset or new game, which undo brings back. */
  #previousGame = /** @type {GameState | undefined} */ (undefined);
  activity = /** @type {"" | "thinking" | "hinting" | "analysing"} */ ("");
  hasHint = false;
  notice = "";
  #work = new AbortController();
  /** The last state that the server accepted. */
  #lastAccepted = /** @type {GameState | undefined} */ (undefined);

  /**
   * @param {GameState} state
   * @param {() => void} onChange
   */
  constructor(state, onChange) {
    this.state = state;
    this.onChange = onChange;
  }

  /** @returns {PositionRef} */
  positionRef(plies = this.state.shown) {
    const { game, start, line } = this.state;
    return { game, start, moves: line.slice(0, plies).map((ply) => ply.name) };
  }

  /** Who moves in the position on the board: a human, a player's id, the dice, or nobody. */
  get mover() {
    if (!this.position || this.position.outcome || !this.position.moves.length) return undefined;
    const { turn } = this.position;
    return turn === "chance" ? "dice" : this.state.players[sideIndex(turn)];
  }

  /** The latest report, if it is about the position on the board or one just before it. */
  get analysis() {
    const [latest, { moves }] = [this.#latest, this.positionRef()];
    if (!latest?.moves.every((name, index) => name === moves[index])) return undefined;
    const age = moves.length - latest.moves.length;
    return age <= MAX_SCORE_AGE_PLIES
      ? { ...latest, isCurrent: age === 0 && this.isSynced }
      : undefined;
  }

  get awaitsHuman() {
    return this.isSynced && this.mover === HUMAN;
  }

  /** Whether an engine is to move, but waits because play is paused or an earlier move is shown. */
  get isEngineWaiting() {
    const { paused, shown, line } = this.state;
    return ![undefined, HUMAN].includes(this.mover) && (paused || shown < line.length);
  }

  /**
   * Applies `changes` to the state. If the server rejects them, restores the state and throws.
   * @param {Partial<GameState>} changes
   * @param {{ deal?: boolean, notice?: string }} how
   */
  async change(changes, { deal = false, notice = "" } = {}) {
    const signal = this.interrupt();
    const state = (this.state = { ...this.state, ...changes });
    Object.assign(this, { isSynced: false, hasHint: false, notice });
    this.onChange();
    try {
      const position = await api.position(
        { ...this.positionRef(), flipped: state.flipped, deal },
        signal,
      );
      signal.throwIfAborted();
      this.#accept(position);
    } catch (error) {
      if (signal.aborted) return;
      if (this.#lastAccepted) Object.assign(this, { state: this.#lastAccepted, isSynced: true });
      if (error instanceof api.ApiError) this.proceed();
      else this.state = { ...this.state, paused: true };
      throw error;
    }
    this.proceed();
  }

  /**
   * Like `change`, but shows any error under the board. Returns whether it succeeded.
   * @param {Partial<GameState>} changes
   * @param {{ deal?: boolean, notice?: string }} [how]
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
   * The changes that start a new game, with the same players.
   * @param {string} game
   * @param {string} start
   * @returns {Partial<GameState>}
   */
  newGame(game, start) {
    this.#latest = undefined;
    if (this.state.line.length) this.#previousGame = this.state;
    return {
      game,
      start,
      line: [],
      shown: 0,
      names: [],
      comments: [],
      result: null,
      paused: false,
    };
  }

  /** @param {string} name */
  async play(name) {
    const { state } = this;
    const { line, shown, players } = state;
    // If both sides are human, playing the recorded next move steps forward and keeps the rest.
    if (shown < line.length && players.every((id) => id === HUMAN)) {
      const positionRef = this.positionRef();
      const after = await api
        .position({ ...positionRef, moves: [...positionRef.moves, name] })
        .catch(() => {});
      if (this.state !== state) return false;
      if (after?.history.at(-1)?.name === line[shown].name)
        return this.tryChange({ shown: shown + 1 });
    }
    const ply = { name, side: /** @type {const} */ ("first"), roll: false };
    return this.tryChange({
      ...this.#dropLaterMoves(),
      line: [...line.slice(0, shown), ply],
      shown: shown + 1,
    });
  }

  /** Lets the engines play on from the position on the board. */
  resume() {
    return this.tryChange(this.#dropLaterMoves());
  }

  get canUndo() {
    return this.#undoTarget >= 0 || Boolean(this.#previousGame);
  }

  undo() {
    if (this.#undoTarget >= 0 || !this.#previousGame) return this.goTo(this.#undoTarget);
    const previousGame = this.#previousGame;
    this.#previousGame = this.state.line.length ? this.state : undefined;
    this.#latest = undefined;
    this.tryChange(previousGame, { notice: "This is the game before the last new start." });
  }

  /** The ply that undo goes to: the last human move, or one move back if no human plays. */
  get #undoTarget() {
    const { line, shown } = this.state;
    return line.slice(0, shown).findLastIndex((ply) => this.#isUndoStop(ply));
  }

  /** The ply that redo goes to: the next human move, or the end. */
  get redoTarget() {
    const { line, shown } = this.state;
    const next = line.findIndex((ply, index) => index > shown && this.#isUndoStop(ply));
    return next < 0 ? line.length : next;
  }

  /** @param {number} plies */
  goTo(plies) {
    const { line, shown } = this.state;
    if (plies >= 0 && plies <= line.length && plies !== shown) this.tryChange({ shown: plies });
  }

  hint() {
    if (!this.awaitsHuman) return;
    this.hasHint = true;
    if (this.state.analysing) this.onChange();
    else this.#search("hinting", HINT, this.interrupt());
  }

  /** Stops any search. The signal that it returns is aborted at the next change. */
  interrupt() {
    this.#work.abort();
    this.#work = new AbortController();
    this.activity = "";
    return this.#work.signal;
  }

  /** Starts what the position needs next: an engine's move, a roll or live analysis. */
  async proceed() {
    const [signal, { mover, state }] = [this.interrupt(), this];
    if (!mover || !this.isSynced) return this.onChange();
    if (mover === HUMAN || this.isEngineWaiting) {
      if (!state.analysing || mover === "dice") return this.onChange();
      return void this.#search("analysing", ANALYSIS, signal);
    }
    const request = {
      player: mover === "dice" ? "random" : mover,
      time: state.time,
      book: true,
    };
    const [report] = await Promise.all([
      this.#search("thinking", request, signal),
      api.sleep(MIN_REPLY_MILLISECONDS),
    ]);
    if (report && !signal.aborted) this.play(report.best);
  }

  /**
   * @param {Controller["activity"]} activity
   * @param {{ player: string, time: number }} request
   * @param {AbortSignal} signal
   */
  async #search(activity, request, signal) {
    const side = sideIndex(this.position?.turn ?? "first");
    const { moves } = this.positionRef();
    this.activity = activity;
    this.onChange();
    try {
      const last = await api.think({ ...this.positionRef(), ...request }, signal, (report) => {
        if (report.lines.length) this.#latest = { report, side, moves };
        this.onChange();
      });
      if (activity !== "thinking") this.activity = "";
      this.onChange();
      return last;
    } catch (error) {
      if (signal.aborted) return undefined;
      this.activity = "";
      if (activity === "thinking") this.state = { ...this.state, paused: true };
      this.#showError(error);
      return undefined;
    }
  }

  /** @param {Position} position */
  #accept(position) {
    const history = position.history.map(({ name, side, roll }) => ({ name, side, roll }));
    const line = [...history, ...this.state.line.slice(history.length)];
    this.#lastAccepted = this.state = {
      ...this.state,
      game: position.game,
      start: position.start,
      line,
    };
    Object.assign(this, { position, isSynced: true, isFlipped: this.state.flipped });
    this.notice ||= position.warnings.map(sentence).join(" ");
    store.save(this.state);
  }

  /** The changes that drop the moves after the position on the board. */
  #dropLaterMoves() {
    const { line, shown, comments } = this.state;
    return {
      line: line.slice(0, shown),
      comments: comments.slice(0, shown),
      result: null,
      paused: false,
    };
  }

  /** @param {Ply} ply */
  #isUndoStop({ side, roll }) {
    const { players } = this.state;
    return !roll && (players[sideIndex(side)] === HUMAN || !players.includes(HUMAN));
  }

  /** @param {unknown} error */
  #showError(error) {
    this.notice = sentence(error).replace(/^Move \d+: /, "");
    this.onChange();
  }
}
