// The row under the board: moves that touch no cell, such as a pass, and Pause or Play on. It
// keeps its height when it is empty, so that nothing below it moves.

import { byId, make, setText } from "./dom.js";
import { HUMAN } from "./game-state.js";
import { inRows } from "./ways.js";

const MAX_BUTTONS_KEPT = 6;

export class Offers {
  #position = /** @type {Position | undefined} */ (undefined);
  #clicked = "";

  /** @param {import("./controller.js").Controller} controller */
  constructor(controller) {
    this.controller = controller;
    byId("pause").addEventListener("click", () =>
      controller.isWaiting ? controller.resume() : controller.tryChange({ paused: true }),
    );
  }

  /** @param {Position} position */
  show(position) {
    const { state, mover, isWaiting, isOnClock, isSynced } = this.controller;
    if (!isSynced) return;
    const isHeld = isWaiting && (mover !== HUMAN || (isOnClock && state.paused && state.at > 0));
    const canPause = !isWaiting && ((isOnClock && state.at > 0) || !state.players.includes(HUMAN));
    byId("pause").hidden = !mover || !(isHeld || canPause);
    setText("pause", isWaiting ? "Play on" : "Pause");
    const isPuzzle = state.isSetUp && state.at === 0 && state.players.includes(HUMAN);
    byId("take-side").hidden = !(isHeld && isPuzzle && mover && mover !== "dice");
    setText("take-side", `Play as ${position.sides[position.seat]}`);
    if (position !== this.#position) this.#showOtherMoves((this.#position = position));
  }

  /**
   * In a game of a few moves that have no cells, each button keeps its place and stays while it is
   * disabled, so that neither it nor the keyboard focus jumps about. With secrets that would show
   * one seat what another could have played.
   * @param {Position} position
   */
  #showOtherMoves({ game, moves, history, secrets }) {
    const isOffered = (/** @type {Move} */ move) =>
      !move.cells.length && this.controller.mover === HUMAN;
    const [row, names] = [byId("other-moves"), moves.filter(isOffered).map((move) => move.name)];
    const buttons = () => [...row.querySelectorAll("button")];
    const shown = () => buttons().map((button) => button.value);
    const isMany = names.length > MAX_BUTTONS_KEPT;
    const touchesCells = [...moves, ...history].some((move) => !move.roll && move.cells.length);
    const hasSlots = !secrets && !touchesCells && !isMany;
    const mayStay = row.dataset.game === game && hasSlots;
    if (!mayStay || new Set([...shown(), ...names]).size > MAX_BUTTONS_KEPT) row.replaceChildren();
    row.dataset.game = game;
    row.classList.toggle("slots", hasSlots);
    row.classList.toggle("many", isMany);
    if (isMany) {
      const line = (/** @type {string[]} */ names) =>
        make("div", {}, ...names.map((name) => this.#button(name, "")));
      row.append(...inRows(names).map(line));
    } else {
      const added = names.filter((name) => !shown().includes(name));
      row.append(...added.map((name) => this.#button(name, "primary")));
    }
    for (const button of buttons()) {
      const label = moves.find((move) => move.name === button.value)?.label;
      button.ariaDisabled = String(!names.includes(button.value));
      button.classList.toggle("worded", Boolean(label));
      if (label) button.textContent = label;
    }
  }

  /**
   * @param {string} name
   * @param {string} look
   */
  #button(name, look) {
    const button = make("button", { type: "button", class: look, value: name }, name);
    button.addEventListener("click", ({ detail }) => {
      // The second half of a double click may meet another move's button.
      if (detail > 1 && name !== this.#clicked) return;
      this.#clicked = name;
      if (this.controller.awaitsHuman && button.ariaDisabled === "false")
        this.controller.play(name);
    });
    return button;
  }
}
