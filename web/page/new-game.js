// The New game dialog. Nothing in it touches the game on the board until Start is pressed.

import * as api from "./api.js";
import { byId, control, dialog, make, onSubmit, sentence, setText, swatch } from "./dom.js";
import { nameOf, seated } from "./game-state.js";
import { playerMenu } from "./setup.js";

/** Options are tried once the typing rests, so that the 1 of 15 is not refused. */
const TYPING_MILLISECONDS = 250;

export class NewGameDialog {
  /** Who is chosen for each seat. It outlasts a smaller table, so that a larger one has them back. */
  #players = /** @type {string[]} */ ([]);
  #filledFrom = "";
  #preview = new AbortController();

  /** @param {import("./controller.js").Controller} controller */
  constructor(controller) {
    this.controller = controller;
    byId("new-kind").append(
      ...controller.games.map(({ game, title }) => make("option", { value: game }, title)),
    );
    byId("open-setup").addEventListener("click", () => {
      if (controller.position) this.#fill(controller.position);
      dialog("new-game").showModal();
    });
    byId("close-setup").addEventListener("click", () => dialog("new-game").close());
    byId("new-kind").addEventListener("change", () => {
      this.#showOptions(control("new-kind").value);
      this.#followOptions(0);
    });
    byId("options").addEventListener("input", () => this.#followOptions(TYPING_MILLISECONDS));
    byId("swap").addEventListener("click", () => {
      const menus = [...byId("new-seats").querySelectorAll("select")];
      this.#players = menus.map((_, seat) => menus.at(seat - 1)?.value ?? "");
      for (const [seat, menu] of menus.entries()) menu.value = this.#players[seat];
    });
    onSubmit("setup", () => this.#start());
  }

  /**
   * While it is closed, the dialog follows the game on the board.
   * @param {Position} position
   */
  show(position) {
    const { state, isSynced } = this.controller;
    const source = String([position.game, state.clock, state.lineup]);
    if (!isSynced || dialog("new-game").open || source === this.#filledFrom) return;
    this.#filledFrom = source;
    this.#fill(position);
  }

  /** @param {Position} position */
  #fill(position) {
    const { lineup, clock } = this.controller.state;
    this.#preview.abort();
    this.#players = [...lineup];
    control("new-kind").value = nameOf(position.game);
    // A loaded game may have any time control.
    if (![...byId("clock").querySelectorAll("option")].some(({ value }) => value === clock))
      byId("clock").append(make("option", { value: clock }, `${clock.replace("+", " s + ")} s`));
    control("clock").value = clock;
    this.#showOptions(position.game);
    this.#showSeats(position);
  }

  /** The chosen game with the numbers in its fields, unless those are the defaults. */
  get #game() {
    const { game = "", fields = [] } = this.controller.info(control("new-kind").value) ?? {};
    const numbers = fields.map((field, index) => {
      const { checked, value } = control(`option-${index}`);
      return field.switch ? String(Number(checked)) : value || String(field.default ?? "");
    });
    const areDefaults = fields.every((field, i) => numbers[i] === String(field.default ?? ""));
    return areDefaults ? game : `${game}:${numbers.filter(Boolean)}`;
  }

  /** @param {string} game */
  #showOptions(game) {
    const { fields = [], rules = "" } = this.controller.info(game) ?? {};
    const given = game.split(":")[1]?.split(",") ?? [];
    setText("new-rules", rules);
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
  }

  /**
   * Asks the rules which seats these options give, or why they are refused.
   * @param {number} delay in milliseconds
   */
  async #followOptions(delay) {
    this.#preview.abort();
    const { signal } = (this.#preview = new AbortController());
    byId("new-seats").ariaBusy = "true";
    try {
      if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
      signal.throwIfAborted();
      const position = await api.position({ game: this.#game, start: "", moves: [] }, signal);
      if (!signal.aborted) this.#showSeats(position);
    } catch (error) {
      if (!signal.aborted) this.#report(error);
    }
  }

  /** @param {Position} position */
  #showSeats(position) {
    const { seats, board, players } = position;
    const chosen = seated(players, this.#players, seats.length);
    const rows = seats.flatMap((side, seat) => {
      const menu = playerMenu(this.controller, position, { id: `seat-for-${seat}` });
      menu.value = chosen[seat];
      menu.addEventListener("change", () => (this.#players[seat] = menu.value));
      return [make("label", { for: menu.id }, swatch(board.colours[seat]), side), menu];
    });
    const focused = byId("new-seats").querySelector(":focus")?.id;
    byId("new-seats").replaceChildren(...rows);
    if (focused) document.getElementById(focused)?.focus();
    byId("swap").hidden = seats.length < 2;
    setText("swap", seats.length > 2 ? "Rotate seats" : "Swap sides");
    this.#report("");
  }

  async #start() {
    this.#preview.abort();
    try {
      await this.controller.start(this.#game, {
        players: this.#players,
        clock: control("clock").value,
      });
      dialog("new-game").close();
    } catch (error) {
      this.#report(error);
    }
  }

  /** @param {unknown} error */
  #report(error) {
    byId("new-seats").ariaBusy = "false";
    // The rules name the game as a command line would.
    const cause = error instanceof Error ? error.message.replace(`${this.#game}: `, "") : error;
    setText("setup-notice", sentence(cause));
  }
}
