// The end of a game: resigning, the result in words, and what can be done next.

import { byId, control, dialog, setText } from "./dom.js";
import { HUMAN, resultText } from "./game-state.js";
import { endText } from "./status.js";

const PLACES = ["second", "third", "fourth", "fifth", "sixth", "seventh"];

/**
 * What a result means for the one person at the table; empty if there is no such person.
 * @param {GameResult} result
 * @param {GameState} state
 */
function personalResult({ winners, payoffs = [] }, { players, names }) {
  const seat = players.indexOf(HUMAN);
  const isAlone = seat >= 0 && seat === players.lastIndexOf(HUMAN);
  if (!isAlone || players.length === 1 || names.length || !winners.length) return "";
  if (winners.includes(seat)) return "You won";
  const better = payoffs.filter((payoff) => payoff > payoffs[seat]).length;
  const isLast = payoffs.every((payoff) => payoff >= payoffs[seat]);
  return isLast || payoffs[seat] < 0 ? "You lost" : `You came ${PLACES[better - 1]}`;
}

export class Ending {
  /** The seat that the open question is about. */
  #resigning = 0;
  /** The rules' own words for an end, which only its position has. */
  #told = { end: "", words: "" };

  /** @param {import("./controller.js").Controller} controller */
  constructor(controller) {
    this.controller = controller;
    byId("resign").addEventListener("click", () => {
      this.#resigning = this.#ownSeat;
      setText("resigning-title", `Resign as ${controller.state.seats[this.#resigning]}?`);
      dialog("resigning").showModal();
    });
    byId("confirm-resign").addEventListener("click", async () => {
      if (await controller.resign(this.#resigning)) byId("ending").focus();
    });
    byId("rematch").addEventListener("click", async () => {
      if (await controller.rematch()) byId("table").focus();
    });
    byId("review-ended").addEventListener("click", () => {
      if (byId("start-review").textContent !== "Stop") byId("start-review").click();
      byId("review").scrollIntoView({ block: "nearest" });
    });
  }

  /** The seat of the person at the screen, or -1. Where people share it, the one to move. */
  get #ownSeat() {
    const { viewer, state } = this.controller;
    if (viewer !== undefined) return viewer === "public" ? -1 : viewer;
    const { toMove, players, at, head } = state;
    const first = players.indexOf(HUMAN);
    if (first === players.lastIndexOf(HUMAN)) return first;
    return at === head && typeof toMove === "number" && players[toMove] === HUMAN ? toMove : -1;
  }

  /** @param {Position} position */
  show(position) {
    const { payoffs, seats } = position;
    const { result, state, isSynced } = this.controller;
    if (!isSynced) return;
    const isFinal = Boolean(result) && state.at === state.head;
    control("resign").disabled = Boolean(result) || this.#ownSeat < 0;
    byId("ending").hidden = !result;
    byId("standing").classList.toggle("final", isFinal);
    if (!result) return;
    dialog("resigning").close();
    const end = `${state.id} ${state.head}`;
    if (isFinal && payoffs) this.#told = { end, words: endText(position) };
    const isTold = result.reason === "rules" && this.#told.end === end;
    const words = isTold ? this.#told.words : resultText(result, seats);
    const hasResigned = result.reason === "resignation" && seats.length === 2;
    const headline =
      personalResult(result, state) || (hasResigned ? `${seats[result.winners[0]]} wins` : "");
    setText("result", headline || words);
    setText("result-detail", headline && words);
    control("review-ended").disabled = state.head === 0;
  }
}
