// Reviews the line on the board: scores each position, marks the mistakes, and lets each be tried
// again.

import { judgesMove, signOf } from "./annotations.js";
import { byId, control, counted, make, sentence, setText } from "./dom.js";
import { positionRef, showing, sideIndex } from "./game-state.js";
import { changed, pathTo } from "./game-tree.js";
import { drawGraph, pointAtClick } from "./graph.js";
import { faultOf, percent, score } from "./scoring.js";

/**
 * @param {GameNode[]} nodes
 * @param {number} index
 */
function faultAt(nodes, index) {
  const node = nodes[index];
  return faultOf(node, nodes[node.parent]?.verdict, node.verdict);
}

/**
 * The nodes that these moves lead through, after the start. They may have moved or gone since.
 * @param {GameNode[]} nodes
 * @param {string[]} moves
 */
function follow(nodes, moves) {
  let ends = [0];
  for (const name of moves) {
    ends = nodes.flatMap((node, i) => (node.name === name && ends.includes(node.parent) ? i : []));
  }
  return ends;
}

export class Review {
  #work = /** @type {{ id: string, stop: AbortController } | undefined} */ (undefined);
  /** The game whose review is open, and the moves of the line that was reviewed. */
  #reviewed = { id: "", moves: /** @type {string[]} */ ([]) };
  #failure = "";
  #shown = /** @type {unknown[]} */ ([]);
  #listed = "";

  /** @param {import("./controller.js").Controller} controller */
  constructor(controller) {
    this.controller = controller;
    byId("start-review").addEventListener("click", () => {
      const { state } = controller;
      if (this.#work) return this.#stop();
      this.#reviewed = { id: state.id, moves: positionRef(state, state.end).moves };
      this.#score(this.#line);
    });
    byId("graph").addEventListener("click", (event) =>
      controller.goTo(this.#line[pointAtClick(event, this.#line.length)]),
    );
  }

  /** The nodes of the reviewed line, from the start. After a reload, that is the line shown. */
  get #line() {
    const { id, nodes, end } = this.controller.state;
    const own = this.#reviewed.id === id ? follow(nodes, this.#reviewed.moves)[0] : undefined;
    return [0, ...pathTo(nodes, own ?? end)];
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
        const ref = positionRef(state, index);
        const verdict = await score(ref, work.stop.signal);
        if (controller.state.id !== work.id) break;
        controller.amend(({ nodes }) => ({ nodes: this.#judged(nodes, ref.moves, verdict) }));
      }
    } catch (error) {
      if (!work.stop.signal.aborted) this.#failure = sentence(error);
    }
    if (this.#work === work) this.#stop();
  }

  /**
   * @param {GameNode[]} nodes
   * @param {string[]} moves
   * @param {Verdict} verdict of the position that they lead to
   */
  #judged(nodes, moves, verdict) {
    for (const index of follow(nodes, moves)) {
      nodes = changed(nodes, index, { verdict });
      const [fault, { marks = [] }] = [faultAt(nodes, index), nodes[index]];
      if (fault && !marks.some(judgesMove))
        nodes = changed(nodes, index, { marks: [fault.mark, ...marks] });
    }
    return nodes;
  }

  /** @param {number} index a mistake */
  #retry(index) {
    const { state } = this.controller;
    this.#reviewed = { id: state.id, moves: positionRef(state, this.#line.at(-1)).moves };
    const { parent } = state.nodes[index];
    this.controller.tryChange({ ...showing(state, parent), retry: parent, analysing: false });
    byId("table").scrollIntoView({ block: "nearest" });
  }

  /**
   * What to say about a retry, if there is one.
   * @param {string[]} sides
   */
  #retryText(sides) {
    const { nodes, at, retry } = this.controller.state;
    const [node, before] = [nodes[at], nodes[retry ?? -1]?.verdict];
    if (!before) return "";
    if (retry === at) {
      const side = sideIndex(this.controller.position?.turn ?? "first");
      return `Find a better move for ${sides[side]}.`;
    }
    if (node.parent !== retry) return "";
    if (node.name === before.best) return `${node.name} is the best move.`;
    if (!node.verdict) return `Looking at ${node.name}…`;
    const fault = faultAt(nodes, at);
    const scores = `${percent(node.verdict, node.side)}, against ${percent(before, node.side)} for the best`;
    return fault
      ? `${node.name} is no better than ${fault.name === "inaccuracy" ? "an" : "a"} ${fault.name}: ${scores}.`
      : `${node.name} is good: ${scores} move, ${before.best}.`;
  }

  /** @param {Position} position */
  show({ sides, board }) {
    const { id, nodes, at, end, retry } = this.controller.state;
    if (this.#work && this.#work.id !== id) return this.#stop();
    const isAttempt = nodes[at].parent === retry && !nodes[at].verdict;
    if (isAttempt && !this.#work && !this.#failure) return void this.#score([at]);
    const now = [nodes, at, end, retry, this.#work];
    if (now.every((part, index) => part === this.#shown[index])) return;
    this.#shown = now;

    const line = this.#line;
    const done = line.filter((index) => nodes[index].verdict).length;
    const faults = line.flatMap((index) => (faultAt(nodes, index) ? index : []));
    setText("start-review", this.#work ? "Stop" : "Review the game");
    const isNew = [0, ...pathTo(nodes, end)].some((index) => !nodes[index].verdict);
    control("start-review").disabled = !this.#work && (end === 0 || !isNew);
    byId("review-body").hidden = !done && !this.#work && !this.#failure;
    const summary = faults.length ? counted(faults.length, "weak move") : "No weak move";
    const progress =
      done < line.length ? `${done} of ${line.length} positions scored.` : `${summary}.`;
    setText("review-note", this.#failure || progress);
    setText("retry-note", this.#retryText(sides));
    const point = (/** @type {number} */ index) => ({
      value: nodes[index].verdict?.value,
      mark: faultAt(nodes, index)?.mark,
    });
    drawGraph(line.map(point), line.indexOf(at), board.colours);
    if (this.#listed === (this.#listed = String([id, ...faults]))) return;
    byId("faults").replaceChildren(...faults.map((index) => this.#faultRow(nodes, index, sides)));
  }

  /**
   * @param {GameNode[]} nodes
   * @param {number} index
   * @param {string[]} sides
   */
  #faultRow(nodes, index, sides) {
    const [node, fault] = [nodes[index], faultAt(nodes, index)];
    const scores = [nodes[node.parent], node].map(({ verdict }) =>
      verdict ? percent(verdict, node.side) : "",
    );
    const mover = sides[sideIndex(node.side)];
    const show = make(
      "button",
      { type: "button", class: "fault" },
      make("b", { "data-mark": fault?.mark ?? 0 }, node.name + signOf(fault?.mark ?? 0)),
      ` ${mover}'s ${fault?.name}, `,
      make("span", { class: "move" }, scores.join(" → ")),
    );
    const label = `Retry ${mover}'s ${node.name}`;
    const retry = make("button", { type: "button", class: "quiet", "aria-label": label }, "Retry");
    show.addEventListener("click", () => this.controller.goTo(index));
    retry.addEventListener("click", () => this.#retry(index));
    return make("li", {}, show, retry);
  }
}
