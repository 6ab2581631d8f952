// What the page's buttons can do to the game. The rules for that are in `actions.js`.

import * as actions from "./actions.js";
import { isOnClock } from "./clock.js";
import { sentence } from "./dom.js";
import { ApiError } from "./errors.js";
import { HUMAN, handOverTo, isWorthKeeping, nameOf, namesOf } from "./game-state.js";
import { newGame, resultText } from "./game-state.js";
import { pathTo } from "./game-tree.js";
import { Runner } from "./runner.js";
import * as starts from "./starts.js";

/** @typedef {import("./runner.js").How} How */

const NEW_DEAL = "A person who takes a seat gets a new deal. The last one is in My games.";

export class Controller extends Runner {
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

  /** The seat of the person who must take the screen next, if any. */
  get handOver() {
    return handOverTo(this.accepted ?? this.state);
  }

  get isOnClock() {
    return isOnClock(this.state);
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
      await (stored ? this.change(() => stored) : this.start(fresh.game));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const notice = `The last game cannot be opened here. ${sentence(error)}`;
      await this.change(() => fresh, { notice, prepare: starts.seat });
    }
  }

  /**
   * Leaves this game for a new one, from whose start Undo leads back. Throws if it is refused.
   * @param {GameState} fresh
   * @param {How} [how]
   */
  begin(fresh, how) {
    const left = this.accepted;
    const previous = !left ? "" : isWorthKeeping(left) ? left.id : left.previous;
    return this.change(() => ({ ...fresh, previous }), how);
  }

  /**
   * Starts a game, or throws if it is refused.
   * @param {string} game
   * @param {{ players?: string[], clock?: string, notice?: string }} [chosen] what is to differ from the last
   */
  start(game, { players, clock = this.state.clock, notice } = {}) {
    const fresh = newGame({ ...this.state, clock, lineup: players ?? this.state.lineup }, game);
    /** @type {How["prepare"]} */
    const prepare = (state, position) => starts.seat(state, position, Boolean(players));
    return this.begin(fresh, { deal: true, prepare, notice });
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
    return this.reporting(this.begin(starts.again(state), { prepare: starts.seat }));
  }

  /** Starts again, with every player one seat further. */
  rematch() {
    const fresh = starts.rematch(this.state);
    return this.reporting(this.begin(fresh, { deal: true, prepare: starts.seat }));
  }

  /**
   * Goes back to the latest game of a kind, or starts one.
   * @param {string} name
   */
  choose(name) {
    const latest = this.store.list().find(({ state }) => nameOf(state.game) === name);
    return latest ? this.reopen(latest.state.id) : this.reporting(this.start(name));
  }

  /**
   * @param {string} id a listed game's
   * @param {string} [notice]
   */
  reopen(id, notice) {
    return this.act((state) => this.store.find(id) ?? state, { notice });
  }

  /** @param {Choices} choices */
  tryChange(choices) {
    const { game, secrets, players } = this.state;
    const takesSeat = choices.players?.some((id, seat) => id === HUMAN && players[seat] !== HUMAN);
    // They would see an engine's cards, or have seen everyone's.
    if (takesSeat && secrets && !this.result)
      return this.reporting(this.start(game, { players: choices.players, notice: NEW_DEAL }));
    return this.act((state) => actions.choose(state, choices), { move: this.pendingMove });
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
    if (this.pendingMove?.by === HUMAN) return this.act((state) => state);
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
}
