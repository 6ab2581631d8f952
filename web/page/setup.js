// Starting a game, going back to one, and seating its players.

import { byId, control, make, sentence, setText, setValue } from "./dom.js";
import { DEFAULT_OPPONENT, HUMAN, nameOf, newGame, sideIndex } from "./game-state.js";
import * as store from "./store.js";

export class Setup {
  #game = "";

  /** @param {import("./controller.js").Controller} controller */
  constructor(controller) {
    this.controller = controller;
    byId("game").append(
      ...controller.games.map(({ game, title }) => make("option", { value: game }, title)),
    );
    byId("game").addEventListener("change", () => this.#choose(control("game").value));
    byId("time").addEventListener("change", () =>
      controller.tryChange({ time: Number(control("time").value) }),
    );
    byId("take-side").addEventListener("click", () => this.#takeSide());
    byId("reset").addEventListener("click", () => this.#reset());
  }

  /**
   * Goes back to the latest game of this kind, or starts one.
   * @param {string} name
   */
  #choose(name) {
    const latest = store.list().find(({ state }) => nameOf(state.game) === name);
    const stored = latest && store.find(latest.state.id);
    if (stored) this.controller.reopen(stored);
    else this.start(name).catch((error) => this.#report(error));
  }

  /**
   * Who takes the seats of a game: those who are chosen, as far as it offers them.
   * @param {string} game
   * @param {string[]} chosen
   * @param {number} count
   */
  seated(game, chosen, count) {
    const offered = [HUMAN, ...(this.controller.info(game)?.players ?? []).map(({ id }) => id)];
    const opponent = offered.includes(DEFAULT_OPPONENT) ? DEFAULT_OPPONENT : offered[1];
    return Array.from({ length: count }, (_, seat) =>
      offered.includes(chosen[seat]) ? chosen[seat] : opponent,
    );
  }

  /**
   * Starts a game, or throws if it is refused.
   * @param {string} game
   * @param {Partial<Settings>} [settings] those that are to differ from the last game's
   */
  async start(game, settings) {
    const { controller } = this;
    const chosen = { ...controller.state, ...settings };
    const players = this.seated(game, chosen.players, 2);
    await controller.begin({ ...newGame(chosen, game), players, flipped: false }, { deal: true });
    if (this.#wouldFlip(players)) this.setPlayers(players);
  }

  #reset() {
    const { state } = this.controller;
    const { start, isSetUp } = state;
    this.controller
      .begin({ ...newGame(state, state.game), start, isSetUp, paused: isSetUp })
      .catch((error) => this.#report(error));
  }

  /** @param {unknown} error */
  #report(error) {
    this.controller.notice = sentence(error);
    this.controller.onChange();
  }

  /** Gives the human the side to move, and the engine the other. */
  #takeSide() {
    const { state, position } = this.controller;
    const side = sideIndex(position?.turn ?? "first");
    this.setPlayers([0, 1].map((seat) => (seat === side ? HUMAN : state.players[side])));
  }

  /** @param {string[]} players */
  setPlayers(players) {
    const { flipped, paused, isSetUp, at } = this.controller.state;
    const hasOneHuman = players.filter((id) => id === HUMAN).length === 1;
    this.controller.tryChange({
      players,
      flipped: hasOneHuman ? this.#wouldFlip(players) : flipped,
      // An engine does not give away a puzzle until it is told to.
      paused: paused && isSetUp && at === 0,
    });
  }

  /** @param {string[]} players */
  #wouldFlip(players) {
    return Boolean(this.controller.position?.board.turns_round) && players.indexOf(HUMAN) === 1;
  }

  /** @param {Position} position */
  show(position) {
    const { state, isSynced, isOnClock } = this.controller;
    if (position.game !== this.#game) this.#showGame(position);
    if (!isSynced) return;
    setValue("game", nameOf(position.game));
    setValue("time", String(state.time));
    control("time").disabled = isOnClock;
  }

  /** @param {Position} position */
  #showGame({ game }) {
    const { title, rules } = this.controller.info(game) ?? {};
    this.#game = game;
    document.title = `${title} · anyply`;
    setText("rules-title", `How to play ${title}`);
    setText("rules-text", rules ?? "");
    byId("rules").hidden = !rules;
  }
}

/**
 * A menu of those who can take a seat.
 * @param {GameChoice | undefined} info
 * @param {Record<string, string>} attributes
 */
export function playerMenu(info, attributes) {
  const choices = [{ id: HUMAN, label: "Human" }, ...(info?.players ?? [])];
  const options = choices.map(({ id, label }) => make("option", { value: id }, label));
  return /** @type {HTMLSelectElement} */ (make("select", attributes, ...options));
}
