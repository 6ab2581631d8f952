// The buttons and menus around the board.

import { byId, control, make, onSubmit, setText } from "./dom.js";
import { HUMAN, sideIndex } from "./controller.js";

export const DEFAULT_OPPONENT = "level5";

const MAX_BUTTONS_KEPT = 6;

export class Controls {
  #game = "";
  #position = /** @type {Position | undefined} */ (undefined);

  /**
   * @param {import("./controller.js").Controller} controller
   * @param {GameInfo[]} games
   */
  constructor(controller, games) {
    this.controller = controller;
    this.games = games;
    byId("game").append(
      ...games.map(({ game, about }) => make("option", { value: game, title: about }, game)),
    );
    this.#listenToButtons();
    this.#listenToFields();
  }

  /** @param {string} game a name, with or without options */
  info(game) {
    return this.games.find((info) => info.game === game.split(":")[0]);
  }

  /** What each side is called in a saved game. */
  names() {
    const { game, names, players } = this.controller.state;
    const label = (/** @type {string} */ id) =>
      this.info(game)?.players.find((player) => player.id === id)?.label;
    return players.map((id, side) => names[side] || (label(id) ?? id));
  }

  #listenToButtons() {
    const { controller } = this;
    const actions = {
      undo: () => controller.undo(),
      redo: () => controller.goTo(controller.redoTarget),
      hint: () => controller.hint(),
      flip: () => controller.tryChange({ flipped: !controller.state.flipped }),
      reset: () =>
        controller.tryChange(controller.newGame(controller.state.game, controller.state.start)),
      pause: () =>
        controller.isEngineWaiting ? controller.resume() : controller.tryChange({ paused: true }),
      swap: () => this.#setPlayers(controller.state.players.toReversed()),
      "to-start": () => controller.goTo(0),
      back: () => controller.goTo(controller.state.shown - 1),
      forward: () => controller.goTo(controller.state.shown + 1),
      "to-end": () => controller.goTo(controller.state.line.length),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
    document.addEventListener("keydown", (event) => {
      const isTaken = event.defaultPrevented || event.altKey || byId("play").hidden;
      if (
        isTaken ||
        (event.target instanceof Element && event.target.closest("input, select, dialog"))
      )
        return;
      if (event.key === "ArrowLeft") actions.back();
      if (event.key === "ArrowRight") actions.forward();
    });
  }

  #listenToFields() {
    const { controller } = this;
    const changes = {
      game: () => this.#start(control("game").value, ""),
      "player-0": () =>
        this.#setPlayers(controller.state.players.with(0, control("player-0").value)),
      "player-1": () =>
        this.#setPlayers(controller.state.players.with(1, control("player-1").value)),
      time: () => controller.tryChange({ time: Number(control("time").value) }),
      analysing: () => controller.tryChange({ analysing: control("analysing").checked }),
    };
    for (const [id, action] of Object.entries(changes)) byId(id).addEventListener("change", action);
    onSubmit("setup", () => this.#start(control("game").value, control("options").value.trim()));
    onSubmit("typing", async () => {
      const text = control("typed").value.trim();
      if (!text || !controller.awaitsHuman) return;
      control("typed").value = "";
      if (!(await controller.play(text))) control("typed").value ||= text;
    });
  }

  /**
   * @param {string} game
   * @param {string} options
   */
  async #start(game, options) {
    const { controller } = this;
    const isOffered = (/** @type {string} */ id) =>
      this.info(game)?.players.some((player) => player.id === id);
    const players = controller.state.players.map((id) =>
      id === HUMAN || isOffered(id) ? id : DEFAULT_OPPONENT,
    );
    const changes = {
      ...controller.newGame(options ? `${game}:${options}` : game, ""),
      players,
      flipped: false,
    };
    if ((await controller.tryChange(changes, { deal: true })) && this.#wouldFlip(players))
      this.#setPlayers(players);
  }

  /** @param {string[]} players */
  #setPlayers(players) {
    const hasOneHuman = players.filter((id) => id === HUMAN).length === 1;
    const flipped = hasOneHuman ? this.#wouldFlip(players) : this.controller.state.flipped;
    this.controller.tryChange({ players, flipped, paused: false });
  }

  /** @param {string[]} players */
  #wouldFlip(players) {
    return Boolean(this.controller.position?.board.turns_round) && players.indexOf(HUMAN) === 1;
  }

  /** @param {Position} position */
  show(position) {
    const { controller } = this;
    const { players, time, analysing, shown, line } = controller.state;
    if (position.game !== this.#game) this.#showGame(position);
    if (controller.isSynced) {
      const values = {
        game: position.game.split(":")[0],
        "player-0": players[0],
        "player-1": players[1],
        time,
      };
      for (const [id, value] of Object.entries(values)) {
        if (control(id).value !== String(value)) control(id).value = String(value);
      }
      control("analysing").checked = analysing;
    }
    const [isAtStart, isAtEnd] = [shown === 0, shown === line.length];
    const disabled = {
      undo: !controller.canUndo,
      redo: isAtEnd,
      hint: controller.mover !== HUMAN,
      "to-start": isAtStart,
      back: isAtStart,
      forward: isAtEnd,
      "to-end": isAtEnd,
    };
    for (const [id, isDisabled] of Object.entries(disabled)) control(id).disabled = isDisabled;
    byId("pause").hidden =
      !controller.mover || (!controller.isEngineWaiting && players.includes(HUMAN));
    setText("pause", controller.isEngineWaiting ? "Play on" : "Pause");
    if (position !== this.#position) this.#showOtherMoves((this.#position = position));
    this.#showStatus(position);
  }

  /** @param {Position} position */
  #showGame({ game, sides, board }) {
    const { options = [], players = [] } = this.info((this.#game = game)) ?? {};
    const names = options.join(",").toLowerCase();
    Object.assign(control("options"), {
      hidden: !names,
      placeholder: `Options: ${names}`,
      value: game.split(":")[1] ?? "",
    });
    for (const side of [0, 1]) {
      const choices = [{ id: HUMAN, label: "Human" }, ...players];
      byId(`player-${side}`).replaceChildren(
        ...choices.map(({ id, label }) => make("option", { value: id }, label)),
      );
      byId(`swatch-${side}`).style.background = board.colours[side];
      setText(`side-${side}`, sides[side]);
    }
  }

  /**
   * Buttons for moves that touch no cell, such as a pass. If no move has a cell, a few buttons stay
   * while they are disabled, so that neither they nor the keyboard focus jump about.
   * @param {Position} position
   */
  #showOtherMoves({ game, moves }) {
    const isOffered = (/** @type {Move} */ move) =>
      !move.cells.length && this.controller.mover === HUMAN;
    const [row, names] = [byId("other-moves"), moves.filter(isOffered).map((move) => move.name)];
    const shown = () => [...row.children].map((button) => button.textContent);
    const mayStay = row.dataset.game === game && !moves.some((move) => move.cells.length);
    if (!mayStay || new Set([...shown(), ...names]).size > MAX_BUTTONS_KEPT) row.replaceChildren();
    row.dataset.game = game;
    for (const name of names.filter((name) => !shown().includes(name))) {
      const button = make("button", { type: "button", class: "primary" }, name);
      button.addEventListener("click", () => {
        if (this.controller.awaitsHuman && button.ariaDisabled === "false")
          this.controller.play(name);
      });
      row.append(button);
    }
    for (const button of row.children)
      button.ariaDisabled = String(!names.includes(button.textContent));
  }

  /** @param {Position} position */
  #showStatus({ status, history, turn, outcome, board, sides }) {
    const { controller } = this;
    const last = history.at(-1);
    const before = last
      ? `${sides[sideIndex(last.side)]} ${last.roll ? "rolled" : "played"} ${last.name}. `
      : "";
    const isThinking = controller.activity === "thinking" && turn !== "chance";
    const hasHint =
      controller.hasHint && controller.activity !== "hinting" && controller.analysis?.isCurrent;
    const after = isThinking
      ? ", thinking…"
      : hasHint
        ? `. Try ${controller.analysis?.report.best}`
        : "";
    setText("status-text", before + status + after);
    const side = outcome ?? turn;
    byId("swatch").hidden = side === "draw" || side === "chance";
    byId("swatch").style.background = board.colours[side === "second" ? 1 : 0];
  }
}
