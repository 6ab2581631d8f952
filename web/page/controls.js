// The buttons and menus around the board.

import { byId, control, make, onSubmit, say } from "./dom.js";
import { HUMAN, indexOf } from "./table.js";

export const USUAL_OPPONENT = "level5";

const MOST_BUTTONS_KEPT = 6;

export class Controls {
  #game = "";
  #position = /** @type {Position | undefined} */ (undefined);

  /**
   * @param {import("./table.js").Table} table
   * @param {GameInfo[]} games
   */
  constructor(table, games) {
    this.table = table;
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
    const { game, names, players } = this.table.sitting;
    const label = (/** @type {string} */ id) =>
      this.info(game)?.players.find((player) => player.id === id)?.label;
    return players.map((id, side) => names[side] || (label(id) ?? id));
  }

  #listenToButtons() {
    const { table } = this;
    const actions = {
      undo: () => table.undo(),
      redo: () => table.goTo(table.redoTarget),
      hint: () => table.hint(),
      flip: () => table.attempt({ flipped: !table.sitting.flipped }),
      reset: () => table.attempt(table.fresh(table.sitting.game, table.sitting.start)),
      pause: () => (table.isHeld ? table.resume() : table.attempt({ paused: true })),
      swap: () => this.#seat(table.sitting.players.toReversed()),
      "to-start": () => table.goTo(0),
      back: () => table.goTo(table.sitting.shown - 1),
      forward: () => table.goTo(table.sitting.shown + 1),
      "to-end": () => table.goTo(table.sitting.line.length),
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
    const { table } = this;
    const changes = {
      game: () => this.#start(control("game").value, ""),
      "player-0": () => this.#seat(table.sitting.players.with(0, control("player-0").value)),
      "player-1": () => this.#seat(table.sitting.players.with(1, control("player-1").value)),
      time: () => table.attempt({ time: Number(control("time").value) }),
      analysing: () => table.attempt({ analysing: control("analysing").checked }),
    };
    for (const [id, action] of Object.entries(changes)) byId(id).addEventListener("change", action);
    onSubmit("setup", () => this.#start(control("game").value, control("options").value.trim()));
    onSubmit("typing", async () => {
      const text = control("typed").value.trim();
      if (!text || !table.awaitsPerson) return;
      control("typed").value = "";
      if (!(await table.play(text))) control("typed").value ||= text;
    });
  }

  /**
   * @param {string} game
   * @param {string} options
   */
  async #start(game, options) {
    const { table } = this;
    const isOffered = (/** @type {string} */ id) =>
      this.info(game)?.players.some((player) => player.id === id);
    const players = table.sitting.players.map((id) =>
      id === HUMAN || isOffered(id) ? id : USUAL_OPPONENT,
    );
    const changes = {
      ...table.fresh(options ? `${game}:${options}` : game, ""),
      players,
      flipped: false,
    };
    if ((await table.attempt(changes, { deal: true })) && this.#wouldFlip(players))
      this.#seat(players);
  }

  /** @param {string[]} players */
  #seat(players) {
    const hasOnePerson = players.filter((id) => id === HUMAN).length === 1;
    const flipped = hasOnePerson ? this.#wouldFlip(players) : this.table.sitting.flipped;
    this.table.attempt({ players, flipped, paused: false });
  }

  /** @param {string[]} players */
  #wouldFlip(players) {
    return Boolean(this.table.position?.board.turns_round) && players.indexOf(HUMAN) === 1;
  }

  /** @param {Position} position */
  show(position) {
    const { table } = this;
    const { players, time, analysing, shown, line } = table.sitting;
    if (position.game !== this.#game) this.#showGame(position);
    if (table.isSettled) {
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
      undo: !table.canUndo,
      redo: isAtEnd,
      hint: table.mover !== HUMAN,
      "to-start": isAtStart,
      back: isAtStart,
      forward: isAtEnd,
      "to-end": isAtEnd,
    };
    for (const [id, isDisabled] of Object.entries(disabled)) control(id).disabled = isDisabled;
    byId("pause").hidden = !table.mover || (!table.isHeld && players.includes(HUMAN));
    say("pause", table.isHeld ? "Play on" : "Pause");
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
      const offers = [{ id: HUMAN, label: "Human" }, ...players];
      byId(`player-${side}`).replaceChildren(
        ...offers.map(({ id, label }) => make("option", { value: id }, label)),
      );
      byId(`swatch-${side}`).style.background = board.colours[side];
      say(`side-${side}`, sides[side]);
    }
  }

  /**
   * Buttons for moves that are about no cell, such as a pass. Where no move has a cell, a few stay
   * when they cannot be played, so that neither they nor the keyboard's place jump about.
   * @param {Position} position
   */
  #showOtherMoves({ game, moves }) {
    const isOffered = (/** @type {Move} */ move) =>
      !move.cells.length && this.table.mover === HUMAN;
    const [row, names] = [byId("other-moves"), moves.filter(isOffered).map((move) => move.name)];
    const shown = () => [...row.children].map((button) => button.textContent);
    const mayStay = row.dataset.game === game && !moves.some((move) => move.cells.length);
    if (!mayStay || new Set([...shown(), ...names]).size > MOST_BUTTONS_KEPT) row.replaceChildren();
    row.dataset.game = game;
    for (const name of names.filter((name) => !shown().includes(name))) {
      const button = make("button", { type: "button", class: "primary" }, name);
      button.addEventListener("click", () => {
        if (this.table.awaitsPerson && button.ariaDisabled === "false") this.table.play(name);
      });
      row.append(button);
    }
    for (const button of row.children)
      button.ariaDisabled = String(!names.includes(button.textContent));
  }

  /** @param {Position} position */
  #showStatus({ status, history, turn, outcome, board, sides }) {
    const { table } = this;
    const last = history.at(-1);
    const before = last
      ? `${sides[indexOf(last.side)]} ${last.roll ? "rolled" : "played"} ${last.name}. `
      : "";
    const isThinking = table.activity === "thinking" && turn !== "chance";
    const hasHint = table.hasHint && table.activity !== "hinting" && table.thought?.isCurrent;
    const after = isThinking ? ", thinking…" : hasHint ? `. Try ${table.thought?.report.best}` : "";
    say("status-text", before + status + after);
    const side = outcome ?? turn;
    byId("swatch").hidden = side === "draw" || side === "chance";
    byId("swatch").style.background = board.colours[side === "second" ? 1 : 0];
  }
}
