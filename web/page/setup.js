// The settings that change the game in progress: which game it is, who plays, and how fast.

import { byId, control, make, setText, setValue } from "./dom.js";
import { HUMAN, nameOf } from "./game-state.js";

export class Setup {
  #game = "";

  /** @param {import("./controller.js").Controller} controller */
  constructor(controller) {
    this.controller = controller;
    byId("game").append(
      ...controller.games.map(({ game, title }) => make("option", { value: game }, title)),
    );
    byId("game").addEventListener("change", () => controller.choose(control("game").value));
    byId("time").addEventListener("change", () =>
      controller.tryChange({ time: Number(control("time").value) }),
    );
    byId("take-side").addEventListener("click", () => this.#takeSide());
    byId("reset").addEventListener("click", () => controller.reset());
  }

  /** Gives the human the side to move, and the engine the other. */
  #takeSide() {
    const { state, position } = this.controller;
    const side = position?.seat ?? 0;
    this.setPlayers(state.players.map((_, seat) => (seat === side ? HUMAN : state.players[side])));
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
 * @param {import("./controller.js").Controller} controller
 * @param {Position} position
 * @param {Record<string, string>} attributes
 */
export function playerMenu(controller, { game, players }, attributes) {
  const engines = controller.info(game)?.players.filter(({ id }) => players.includes(id)) ?? [];
  const choices = [{ id: HUMAN, label: "Human" }, ...engines];
  const options = choices.map(({ id, label }) => make("option", { value: id }, label));
  return /** @type {HTMLSelectElement} */ (make("select", attributes, ...options));
}
