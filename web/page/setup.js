// Choosing a game, its options and its players.

import { byId, control, make, onSubmit, sentence, setText } from "./dom.js";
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
    const seat = (/** @type {number} */ side) => () =>
      this.#setPlayers(controller.state.players.with(side, control(`player-${side}`).value));
    const changes = {
      game: () => this.#choose(control("game").value),
      "player-0": seat(0),
      "player-1": seat(1),
      time: () => controller.tryChange({ time: Number(control("time").value) }),
      clock: () => this.#setClock(control("clock").value),
    };
    for (const [id, action] of Object.entries(changes)) byId(id).addEventListener("change", action);
    byId("swap").addEventListener("click", () =>
      this.#setPlayers(controller.state.players.toReversed()),
    );
    byId("take-side").addEventListener("click", () => this.#takeSide());
    byId("reset").addEventListener("click", () => this.#reset());
    onSubmit("setup", () => this.#start(this.#withOptions()));
  }

  /**
   * Goes back to the latest game of this kind, or starts one.
   * @param {string} name
   */
  #choose(name) {
    const latest = store.list().find(({ state }) => nameOf(state.game) === name);
    const stored = latest && store.find(latest.state.id);
    if (stored) this.controller.reopen(stored);
    else this.#start(name);
  }

  /** The chosen game with the numbers in its fields, unless those are the defaults. */
  #withOptions() {
    const { game = "", fields = [] } = this.controller.info(this.#game) ?? {};
    const numbers = fields.map((field, index) => {
      const { checked, value } = control(`option-${index}`);
      return field.switch ? String(Number(checked)) : value || String(field.default ?? "");
    });
    const areDefaults = fields.every((field, i) => numbers[i] === String(field.default ?? ""));
    return areDefaults ? game : `${game}:${numbers.filter(Boolean)}`;
  }

  /** @param {string} game */
  async #start(game) {
    const { controller } = this;
    const isOffered = (/** @type {string} */ id) =>
      id === HUMAN || controller.info(game)?.players.some((player) => player.id === id);
    const players = controller.state.players.map((id) => (isOffered(id) ? id : DEFAULT_OPPONENT));
    const fresh = { ...newGame(controller.state, game), players, flipped: false };
    if ((await this.#begin(fresh, true)) && this.#wouldFlip(players)) this.#setPlayers(players);
  }

  #reset() {
    const { state } = this.controller;
    const { start, isSetUp } = state;
    this.#begin({ ...newGame(state, state.game), start, isSetUp, paused: isSetUp }, false);
  }

  /**
   * @param {GameState} fresh
   * @param {boolean} deal
   */
  async #begin(fresh, deal) {
    const { controller } = this;
    try {
      await controller.begin(fresh, { deal });
      return true;
    } catch (error) {
      controller.notice = sentence(error);
      controller.onChange();
      return false;
    }
  }

  /** Gives the human the side to move, and the engine the other. */
  #takeSide() {
    const { state, position } = this.controller;
    const side = sideIndex(position?.turn ?? "first");
    this.#setPlayers([0, 1].map((seat) => (seat === side ? HUMAN : state.players[side])));
  }

  /** @param {string[]} players */
  #setPlayers(players) {
    const { flipped, paused, isSetUp, at } = this.controller.state;
    const hasOneHuman = players.filter((id) => id === HUMAN).length === 1;
    this.controller.tryChange({
      players,
      flipped: hasOneHuman ? this.#wouldFlip(players) : flipped,
      // An engine does not give away a puzzle until it is told to.
      paused: paused && isSetUp && at === 0,
    });
  }

  /** @param {string} clock */
  #setClock(clock) {
    const { controller } = this;
    if (!clock || controller.state.nodes.length === 1)
      controller.tryChange({ clock, timed: clock });
    else controller.tryChange({ clock }, { notice: "This clock starts with the next game." });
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
    const { players, time, clock } = state;
    const game = nameOf(position.game);
    // A loaded game may have any time control.
    if (!byId("clock").querySelector(`[value="${clock}"]`))
      byId("clock").append(make("option", { value: clock }, `${clock.replace("+", " s + ")} s`));
    const values = { game, "player-0": players[0], "player-1": players[1], time, clock };
    for (const [id, value] of Object.entries(values)) {
      if (control(id).value !== String(value)) control(id).value = String(value);
    }
    control("time").disabled = isOnClock;
  }

  /** @param {Position} position */
  #showGame({ game, sides, board }) {
    const { title, rules, fields = [], players = [] } = this.controller.info(game) ?? {};
    this.#game = game;
    document.title = `${title} · anyply`;
    setText("rules-title", `How to play ${title}`);
    setText("rules-text", rules ?? "");
    byId("rules").hidden = !rules;
    const given = game.split(":")[1]?.split(",") ?? [];
    byId("options").replaceChildren(
      ...fields.map((field, index) => {
        const [id, value] = [`option-${index}`, String(given[index] ?? field.default ?? "")];
        const input = field.switch
          ? Object.assign(make("input", { id, type: "checkbox" }), { checked: value === "1" })
          : make("input", { id, type: "number", min: 0, inputmode: "numeric", value });
        const parts = field.switch ? [input, field.label] : [field.label, input];
        return make("label", { class: "switch" }, ...parts);
      }),
    );
    for (const side of [0, 1]) {
      const choices = [{ id: HUMAN, label: "Human" }, ...players];
      byId(`player-${side}`).replaceChildren(
        ...choices.map(({ id, label }) => make("option", { value: id }, label)),
      );
      byId(`swatch-${side}`).style.background = board.colours[side];
      setText(`side-${side}`, sides[side]);
    }
  }
}
