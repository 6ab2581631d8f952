// Reviews the line on the board: scores each position, marks the mistakes, and lets each be tried
// again.

import { annotate, retry, review } from "./actions.js";
import { judgesMove, signOf } from "./annotations.js";
import { byId, control, counted, make, sentence, setText } from "./dom.js";
import { positionRef } from "./game-state.js";
import { exists, pathTo } from "./game-tree.js";
import { drawGraph, pointAtClick } from "./graph.js";
import { faultAt, percent, score, valuesOf } from "./scoring.js";

const NOT_YET = "A game with hidden cards can be reviewed once it is over.";

/**
 * The nodes of a line that a review scores: the start and each move, with a deal as one step.
 * @param {GameState} state
 * @param {number} end
 */
function stepsTo({ nodes, secrets }, end) {
  const line = [0, ...pathTo(nodes, end)];
  return secrets ? line.filter((_, place) => !nodes[line[place + 1]]?.roll) : line;
}

/**
 * @param {GameState} state
 * @param {number} index
 * @param {Verdict} verdict of the position after that move
 */
function judged(state, index, verdict) {
  state = annotate(state, index, { verdict });
  const [fault, { marks = [] }] = [faultAt(state.nodes, index), state.nodes[index]];
  if (!fault || marks.some(judgesMove)) return state;
  return annotate(state, index, { marks: [fault.mark, ...marks] });
}

export class Review {
  #work = /** @type {{ id: string, stop: AbortController } | undefined} */ (undefined);
  #failure = "";
  #shown = /** @type {unknown[]} */ ([]);
  #listed = "";

  /** @param {import("./controller.js").Controller} controller */
  constructor(controller) {
    this.controller = controller;
    byId("start-review").addEventListener("click", () => {
      if (this.#work) return this.#stop();
      if (!controller.isSynced || controller.sights) return;
      controller.amend(review);
      this.#score(this.#line);
    });
    byId("graph").addEventListener("click", (event) =>
      controller.goTo(this.#line[pointAtClick(event, this.#line.length)]),
    );
  }

  /** The line that was reviewed, or else the one on the board. */
  get #line() {
    const { state } = this.controller;
    const { nodes, reviewed, end } = state;
    return stepsTo(state, reviewed !== null && exists(nodes, reviewed) ? reviewed : end);
  }

  #stop() {
    this.#work?.stop.abort();
    this.#work = undefined;
    this.controller.onChange();
  }

  /** @param {number[]} indices the nodes to score, unless they have been */
  async #score(indices) {
    const { controller } = this;
    const { state } = controller;
    const work = (this.#work = { id: state.id, stop: new AbortController() });
    this.#failure = "";
    controller.onChange();
    try {
      for (const index of indices.filter((index) => !state.nodes[index].verdict)) {
        const verdict = await score(positionRef(state, index), work.stop.signal);
        if (controller.state.id !== work.id) break;
        controller.amend((now) => judged(now, index, verdict));
        // A game gets a new id when it parts from another tab's.
        work.id = controller.state.id;
      }
    } catch (error) {
      if (!work.stop.signal.aborted) this.#failure = sentence(error);
    }
    if (this.#work === work) this.#stop();
  }

  /** What to say about a retry, if there is one. */
  get #retryText() {
    const { nodes, at, retry, seats, toMove } = this.controller.state;
    const [{ name, parent, verdict }, before] = [nodes[at], nodes[retry ?? -1]?.verdict];
    if (!before) return "";
    if (retry === at) return `Find a better move for ${seats[Number(toMove)]}.`;
    if (parent !== retry) return "";
    if (name === before.best) return `${name} is the best move.`;
    const [values, fault] = [valuesOf(nodes, at), faultAt(nodes, at)];
    if (!values) return verdict ? `The engine has no score for ${name}.` : `Looking at ${name}…`;
    const scores = `${percent(values[1])}, against ${percent(values[0])} for the best`;
    return fault
      ? `${name} is no better than ${fault.name === "inaccuracy" ? "an" : "a"} ${fault.name}: ${scores}.`
      : `${name} is good: ${scores} move, ${before.best}.`;
  }

  /** @param {Position} position */
  show({ board }) {
    const { state, sights } = this.controller;
    const { id, nodes, at, end, retry, reviewed } = state;
    if (this.#work && (this.#work.id !== id || sights)) return this.#stop();
    const isAttempt = nodes[at].parent === retry && !nodes[at].verdict;
    const now = [nodes, at, end, retry, reviewed, this.#work, Boolean(sights)];
    if (now.every((part, index) => part === this.#shown[index])) return;
    // A failure is forgotten at the next step, so that another attempt is judged.
    if (at !== this.#shown[1]) this.#failure = "";
    this.#shown = now;
    if (isAttempt && !this.#work && !this.#failure) return void this.#score([at]);

    const line = sights ? [] : this.#line;
    const done = line.filter((index) => nodes[index].verdict).length;
    const faults = line.filter((index) => faultAt(nodes, index));
    const isNew = stepsTo(state, end).some((index) => !nodes[index].verdict);
    const isOther = reviewed !== null && reviewed !== end;
    setText("start-review", this.#work ? "Stop" : "Review the game");
    control("start-review").disabled = !this.#work && (!end || !!sights || !(isNew || isOther));
    control("start-review").title = sights ? NOT_YET : "";
    byId("review-body").hidden = !done && !this.#work && !this.#failure;
    const summary = faults.length ? counted(faults.length, "weak move") : "No weak move";
    const progress =
      done < line.length ? `${done} of ${line.length} positions scored.` : `${summary}.`;
    setText("review-note", this.#failure || progress);
    setText("retry-note", this.#retryText);
    const point = (/** @type {number} */ index) => ({
      values: nodes[index].verdict?.values,
      seat: nodes[index].seat,
      mark: faultAt(nodes, index)?.mark,
    });
    drawGraph(line.map(point), line.indexOf(at), board.colours);
    if (this.#listed === (this.#listed = String([id, ...faults]))) return;
    byId("faults").replaceChildren(...faults.map((index) => this.#faultRow(state, index)));
  }

  /**
   * @param {GameState} state
   * @param {number} index
   */
  #faultRow({ nodes, seats }, index) {
    const [{ name, seat }, fault] = [nodes[index], faultAt(nodes, index)];
    const show = make(
      "button",
      { type: "button", class: "fault" },
      make("b", { "data-mark": fault?.mark ?? 0 }, name + signOf(fault?.mark ?? 0)),
      ` ${seats[seat]}'s ${fault?.name}, `,
      make("span", { class: "move" }, (valuesOf(nodes, index) ?? []).map(percent).join(" → ")),
    );
    const label = `Retry ${seats[seat]}'s ${name}`;
    const again = make("button", { type: "button", class: "quiet", "aria-label": label }, "Retry");
    show.addEventListener("click", () => this.controller.goTo(index));
    again.addEventListener("click", () => {
      this.controller.act((state) => retry(state, index));
      byId("table").scrollIntoView({ block: "nearest" });
    });
    return make("li", {}, show, again);
  }
}
