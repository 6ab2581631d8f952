// A card for each seat: who sits there, their colour, their counters and their clock.

import { shortTime } from "./annotations.js";
import { byId, image, make, setText, setValue, swatch } from "./dom.js";
import { HUMAN } from "./game-state.js";
import { playerMenu } from "./setup.js";

const LOW_MILLISECONDS = 10_000;

/**
 * A score, or captured pieces with the lead that they give.
 * @param {CounterView} counter
 */
function counterOf({ name, value, pieces }) {
  if (!pieces.length) return make("span", {}, `${name} `, make("b", {}, String(value)));
  const lead = make("b", {}, value > 0 ? ` +${value}` : "");
  return make("span", { title: name }, ...pieces.map(({ svg, label }) => image(svg, label)), lead);
}

export class Seats {
  #position = /** @type {Position | undefined} */ (undefined);

  /**
   * @param {import("./controller.js").Controller} controller
   * @param {import("./setup.js").Setup} setup
   */
  constructor(controller, setup) {
    this.controller = controller;
    this.setup = setup;
  }

  /** @param {Position} position */
  show(position) {
    const { controller } = this;
    const { state, isSynced, viewer, activity } = controller;
    if (!isSynced) return;
    if (position.game !== this.#position?.game) this.#build(position);
    const { seats, board, turn } = position;
    const winners = state.nodes[state.at].result?.winners ?? [];
    // The seat that is drawn at the bottom, or else the person's own.
    const own = typeof viewer === "number" ? viewer : Math.max(state.players.indexOf(HUMAN), 0);
    const near = board.turns_round || board.flipped ? Number(board.flipped) : own;
    for (const [seat, card] of [...byId("seats").children].entries()) {
      const isToMove = !state.nodes[state.at].result && turn !== "chance" && position.seat === seat;
      const id = state.players[seat];
      card.classList.toggle("far", seats.length === 2 && seat !== near);
      card.classList.toggle("thinking", isToMove && activity === "thinking");
      byId(`winner-${seat}`).hidden = !winners.includes(seat);
      card.ariaCurrent = String(isToMove);
      setText(`name-${seat}`, controller.nameOf(seat));
      setValue(`player-${seat}`, id);
      const counters = board.counters.filter((counter) => counter.seat === seat);
      if (position !== this.#position)
        byId(`counters-${seat}`).replaceChildren(...counters.map(counterOf));
    }
    this.#position = position;
    this.showClocks();
  }

  showClocks() {
    const { position, isSynced, isClockRunning } = this.controller;
    if (!position || !isSynced) return;
    const times = position.seats.map((_, seat) => this.controller.timeLeft(seat));
    const hasClocks = times.some((left) => left !== undefined);
    for (const [seat, left] of times.entries()) {
      const isToMove = position.seat === seat;
      const clock = byId(`clock-${seat}`);
      clock.hidden = !hasClocks;
      setText(`clock-time-${seat}`, left === undefined ? "–" : shortTime(left));
      clock.classList.toggle("running", isToMove && isClockRunning);
      clock.classList.toggle("low", (left ?? Infinity) < LOW_MILLISECONDS);
    }
  }

  /** @param {Position} position */
  #build(position) {
    const { seats, board } = position;
    const cards = seats.map((side, seat) => {
      const menu = playerMenu(this.controller, position, {
        id: `player-${seat}`,
        "aria-label": `Who plays ${side}`,
      });
      menu.addEventListener("change", () =>
        this.setup.setPlayers(this.controller.state.players.with(seat, menu.value)),
      );
      const clock = { id: `clock-${seat}`, role: "timer", "aria-label": `${side}'s clock` };
      return make(
        "li",
        { class: "seat" },
        swatch(board.colours[seat]),
        make(
          "div",
          { class: "who" },
          make("b", { id: `name-${seat}` }),
          make("p", {}, make("span", {}, side), make("span", { id: `counters-${seat}` })),
          menu,
        ),
        make("span", { id: `winner-${seat}`, class: "winner" }, "Won"),
        make("p", clock, make("b", { id: `clock-time-${seat}` })),
      );
    });
    byId("seats").replaceChildren(...cards);
    byId("seats").classList.toggle("many", seats.length > 2);
  }
}
