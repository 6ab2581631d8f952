// The game in progress. Every change aborts whatever was being fetched or searched for the position
// before it, so a late answer can never land on the wrong one.

import * as api from "./api.js";
import { sentence } from "./dom.js";
import * as store from "./store.js";

export const HUMAN = "human";
const ANALYSIS = { player: "engine", time: 30_000, lines: 3 };
const HINT = { player: "engine", time: 700 };
/** The engine's score stays on the bar through its own move and the answer. */
const PLIES_A_SCORE_LASTS = 2;
/** A reply comes no sooner than this, so that a person can follow it. */
const PACE_MILLISECONDS = 300;

/** @param {string} side */
export function indexOf(side) {
  return side === "second" ? 1 : 0;
}

export class Table {
  /** The position on the board. It lags behind `sitting` until the server has answered. */
  position = /** @type {Position | undefined} */ (undefined);
  isFlipped = false;
  isSettled = false;
  /** The latest report, with the side to move and the moves of the position that it is about. */
  #latest = /** @type {{ report: Thought, side: number, moves: string[] } | undefined} */ (
    undefined
  );
  /** The game before the last new start, which undo brings back. */
  #former = /** @type {Sitting | undefined} */ (undefined);
  activity = /** @type {"" | "thinking" | "hinting" | "analysing"} */ ("");
  hasHint = false;
  notice = "";
  #work = new AbortController();
  /** The last sitting that the server accepted. */
  #sound = /** @type {Sitting | undefined} */ (undefined);

  /**
   * @param {Sitting} sitting
   * @param {() => void} onChange
   */
  constructor(sitting, onChange) {
    this.sitting = sitting;
    this.onChange = onChange;
  }

  /** @returns {Place} */
  place(plies = this.sitting.shown) {
    const { game, start, line } = this.sitting;
    return { game, start, moves: line.slice(0, plies).map((ply) => ply.name) };
  }

  /** Who moves in the position on the board: a person, a player's id, the dice, or nobody. */
  get mover() {
    if (!this.position || this.position.outcome || !this.position.moves.length) return undefined;
    const { turn } = this.position;
    return turn === "chance" ? "dice" : this.sitting.players[indexOf(turn)];
  }

  /** The latest report, if it is about the position on the board or one just before it. */
  get thought() {
    const [latest, { moves }] = [this.#latest, this.place()];
    if (!latest?.moves.every((name, index) => name === moves[index])) return undefined;
    const age = moves.length - latest.moves.length;
    return age <= PLIES_A_SCORE_LASTS
      ? { ...latest, isCurrent: age === 0 && this.isSettled }
      : undefined;
  }

  get awaitsPerson() {
    return this.isSettled && this.mover === HUMAN;
  }

  /** Whether a program is to move, and is held back by a pause or by a look at earlier moves. */
  get isHeld() {
    const { paused, shown, line } = this.sitting;
    return ![undefined, HUMAN].includes(this.mover) && (paused || shown < line.length);
  }

  /**
   * Goes to another state. If the server refuses it, stays where it was and throws the cause.
   * @param {Partial<Sitting>} changes
   * @param {{ deal?: boolean, notice?: string }} how
   */
  async change(changes, { deal = false, notice = "" } = {}) {
    const signal = this.interrupt();
    const sitting = (this.sitting = { ...this.sitting, ...changes });
    Object.assign(this, { isSettled: false, hasHint: false, notice });
    this.onChange();
    try {
      const position = await api.position(
        { ...this.place(), flipped: sitting.flipped, deal },
        signal,
      );
      signal.throwIfAborted();
      this.#settle(position);
    } catch (error) {
      if (signal.aborted) return;
      if (this.#sound) Object.assign(this, { sitting: this.#sound, isSettled: true });
      if (error instanceof api.Refusal) this.carryOn();
      else this.sitting = { ...this.sitting, paused: true };
      throw error;
    }
    this.carryOn();
  }

  /**
   * The same, with any refusal shown under the board.
   * @param {Partial<Sitting>} changes
   * @param {{ deal?: boolean, notice?: string }} [how]
   */
  async attempt(changes, how) {
    try {
      await this.change(changes, how);
      return true;
    } catch (error) {
      this.#complain(error);
      return false;
    }
  }

  /**
   * What starts a game afresh, with the same players.
   * @param {string} game
   * @param {string} start
   * @returns {Partial<Sitting>}
   */
  fresh(game, start) {
    this.#latest = undefined;
    if (this.sitting.line.length) this.#former = this.sitting;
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
    const { sitting } = this;
    const { line, shown, players } = sitting;
    // People who play a game's own next move are stepping through it, and keep the rest.
    if (shown < line.length && players.every((id) => id === HUMAN)) {
      const place = this.place();
      const after = await api.position({ ...place, moves: [...place.moves, name] }).catch(() => {});
      if (this.sitting !== sitting) return false;
      if (after?.history.at(-1)?.name === line[shown].name)
        return this.attempt({ shown: shown + 1 });
    }
    const ply = { name, side: /** @type {const} */ ("first"), roll: false };
    return this.attempt({
      ...this.#cutShort(),
      line: [...line.slice(0, shown), ply],
      shown: shown + 1,
    });
  }

  /** Lets the programs play on from the position on the board. */
  resume() {
    return this.attempt(this.#cutShort());
  }

  get canUndo() {
    return this.#undoTarget >= 0 || Boolean(this.#former);
  }

  undo() {
    if (this.#undoTarget >= 0 || !this.#former) return this.goTo(this.#undoTarget);
    const former = this.#former;
    this.#former = this.sitting.line.length ? this.sitting : undefined;
    this.#latest = undefined;
    this.attempt(former, { notice: "This is the game before the last new start." });
  }

  /** Where undo leads: to a person's last choice, or one move back if no person plays. */
  get #undoTarget() {
    const { line, shown } = this.sitting;
    return line.slice(0, shown).findLastIndex((ply) => this.#isStop(ply));
  }

  /** Where redo leads: to a person's next choice, or the end. */
  get redoTarget() {
    const { line, shown } = this.sitting;
    const next = line.findIndex((ply, index) => index > shown && this.#isStop(ply));
    return next < 0 ? line.length : next;
  }

  /** @param {number} plies */
  goTo(plies) {
    const { line, shown } = this.sitting;
    if (plies >= 0 && plies <= line.length && plies !== shown) this.attempt({ shown: plies });
  }

  hint() {
    if (!this.awaitsPerson) return;
    this.hasHint = true;
    if (this.sitting.analysing) this.onChange();
    else this.#search("hinting", HINT, this.interrupt());
  }

  /** Stops any search. The signal that it returns is aborted at the next change. */
  interrupt() {
    this.#work.abort();
    this.#work = new AbortController();
    this.activity = "";
    return this.#work.signal;
  }

  /** Starts whatever the position on the board calls for. */
  async carryOn() {
    const [signal, { mover, sitting }] = [this.interrupt(), this];
    if (!mover || !this.isSettled) return this.onChange();
    if (mover === HUMAN || this.isHeld) {
      if (!sitting.analysing || mover === "dice") return this.onChange();
      return void this.#search("analysing", ANALYSIS, signal);
    }
    const question = {
      player: mover === "dice" ? "random" : mover,
      time: sitting.time,
      book: true,
    };
    const [report] = await Promise.all([
      this.#search("thinking", question, signal),
      api.sleep(PACE_MILLISECONDS),
    ]);
    if (report && !signal.aborted) this.play(report.best);
  }

  /**
   * @param {Table["activity"]} activity
   * @param {{ player: string, time: number }} question
   * @param {AbortSignal} signal
   */
  async #search(activity, question, signal) {
    const side = indexOf(this.position?.turn ?? "first");
    const { moves } = this.place();
    this.activity = activity;
    this.onChange();
    try {
      const last = await api.think({ ...this.place(), ...question }, signal, (report) => {
        if (report.lines.length) this.#latest = { report, side, moves };
        this.onChange();
      });
      if (activity !== "thinking") this.activity = "";
      this.onChange();
      return last;
    } catch (error) {
      if (signal.aborted) return undefined;
      this.activity = "";
      if (activity === "thinking") this.sitting = { ...this.sitting, paused: true };
      this.#complain(error);
      return undefined;
    }
  }

  /** @param {Position} position */
  #settle(position) {
    const history = position.history.map(({ name, side, roll }) => ({ name, side, roll }));
    const line = [...history, ...this.sitting.line.slice(history.length)];
    this.#sound = this.sitting = {
      ...this.sitting,
      game: position.game,
      start: position.start,
      line,
    };
    Object.assign(this, { position, isSettled: true, isFlipped: this.sitting.flipped });
    this.notice ||= position.warnings.map(sentence).join(" ");
    store.keep(this.sitting);
  }

  /** What drops the moves after the position on the board. */
  #cutShort() {
    const { line, shown, comments } = this.sitting;
    return {
      line: line.slice(0, shown),
      comments: comments.slice(0, shown),
      result: null,
      paused: false,
    };
  }

  /** @param {Ply} ply */
  #isStop({ side, roll }) {
    const { players } = this.sitting;
    return !roll && (players[indexOf(side)] === HUMAN || !players.includes(HUMAN));
  }

  /** @param {unknown} error */
  #complain(error) {
    this.notice = sentence(error).replace(/^Move \d+: /, "");
    this.onChange();
  }
}
