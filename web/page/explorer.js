// The search explorer: each method's node count from the position on the board, and its tree.

import * as api from "./api.js";
import { byId, control, counted, image, make, setText, sentence } from "./dom.js";
import { sideIndex } from "./controller.js";
import { SIGNS, Tree, bestChild } from "./tree.js";

/**
 * Why a node has its value, in words.
 * @param {TreeNode[]} path the nodes from the root to it
 * @param {string} max the side that values are for
 * @param {string} min
 */
function explain(path, max, min) {
  const node = path[path.length - 1];
  const { source, role, bound, skipped, value } = node;
  if (source === "end") return "The game is over, so the rules give the value.";
  if (source === "horizon") return "The depth is used up, so the evaluator gives the value.";
  if (source === "table")
    return "Other moves have led here before, so the table gives the value and nothing is searched.";
  const [mover, best] = [role === "max" ? max : min, bestChild(node)?.move];
  const [alpha, beta] = node.window;
  let elsewhere =
    bound === "lower"
      ? `${min} can already hold the value to ${beta} by another move, and need not come here`
      : `${max} can already get ${alpha} by another move, and need not come here`;
  // Below a roll, the window may come from what an average still needs, and not from any move.
  if (path.slice(0, -1).some((earlier) => earlier.role === "chance")) {
    elsewhere = `only a value ${bound === "lower" ? `below ${beta}` : `above ${alpha}`} could change an earlier choice`;
  }
  if (skipped.length) {
    const found =
      role === "chance"
        ? `Whatever the other rolls bring, the average is ${SIGNS[bound]}${value}`
        : `${mover} gets ${value} with ${best ?? "the last move tried"}`;
    return `Cut off. ${found}. But ${elsewhere}. So there is no need to search ${skipped.join(", ")}.`;
  }
  const choice =
    role === "chance"
      ? "The value is the average over the rolls."
      : `${mover} takes the ${role === "max" ? "highest" : "lowest"} value${best ? `, with ${best}` : ""}.`;
  return bound === "exact"
    ? choice
    : `${choice} It is only a bound, which is enough: ${elsewhere}.`;
}

export class Explorer {
  #method = /** @type {string | undefined} */ (undefined);
  #search = new AbortController();
  #boardRequest = new AbortController();
  #tree = new Tree((path) => this.#showNode(path));

  /** @param {import("./controller.js").Controller} controller */
  constructor(controller) {
    this.controller = controller;
    byId("depth").addEventListener("input", () => this.#explore());
  }

  open() {
    this.#method = undefined;
    this.#clear();
    this.#explore();
  }

  close() {
    this.#search.abort();
  }

  #clear() {
    byId("methods").replaceChildren();
    byId("forest").hidden = true;
  }

  /** The side that values are for, and the other. */
  get #sides() {
    const { sides = ["", ""], turn = "first" } = this.controller.position ?? {};
    return sideIndex(turn) ? sides.toReversed() : sides;
  }

  async #explore() {
    this.close();
    const { signal } = (this.#search = new AbortController());
    if (!control("depth").value || !control("depth").validity.valid)
      return setText("explorer-note", "The depth is from 1 to 12.");
    setText("explorer-note", "Searching…");
    try {
      const request = {
        ...this.controller.positionRef(),
        depth: Number(control("depth").value),
        method: this.#method,
      };
      const { methods, method, tree } = await api.explore(request, signal);
      this.#showMethods(methods, method);
      this.#tree.show(tree);
      byId("forest").hidden = !tree;
      const note = `Every value is for ${this.#sides[0]}. Choose a method to see its tree, and a node to see why.`;
      setText(
        "explorer-note",
        tree ? note : "This search is too large to finish here. Lower the depth.",
      );
    } catch (error) {
      if (signal.aborted) return;
      this.#clear();
      setText("explorer-note", sentence(error));
    }
  }

  /**
   * @param {Exploration["methods"]} methods
   * @param {string} chosen
   */
  #showMethods(methods, chosen) {
    const [most, hadFocus] = [
      Math.max(...methods.map(({ nodes }) => nodes)),
      byId("methods").contains(document.activeElement),
    ];
    const buttons = methods.map(({ id, label, nodes, best, value }) => {
      const bar = make("i");
      bar.style.width = `${(100 * nodes) / most}%`;
      const count = make("b", {}, `${best ? "" : "over "}${counted(nodes, "node")}`);
      const result = make("span", { class: "faint" }, best ? `${best}, ${value}` : "not finished");
      const button = make(
        "button",
        { type: "button", "aria-pressed": id === chosen },
        make("span", {}, label),
        count,
        bar,
        result,
      );
      button.addEventListener("click", () => {
        this.#method = id;
        this.#explore();
      });
      return button;
    });
    byId("methods").replaceChildren(...buttons);
    if (hadFocus) buttons.find((button) => button.ariaPressed === "true")?.focus();
  }

  /** @param {TreeNode[]} path */
  async #showNode(path) {
    const [node, [max, min]] = [path[path.length - 1], this.#sides];
    const moves = path.flatMap(({ move }) => move ?? []);
    const isHidden = node.nodes > 0 && !node.children.length;
    const facts = {
      "To move": { max: `${max} (max)`, min: `${min} (min)`, chance: "The dice" }[node.role],
      Window: `α ${node.window[0]}, β ${node.window[1]}`,
      Value: SIGNS[node.bound] + node.value,
      Below: `${counted(node.nodes, "node")}${isHidden ? ", too many to draw" : ""}`,
    };
    setText("node-title", moves.length ? `After ${moves.join(" ")}` : "The position now");
    byId("node-facts").replaceChildren(
      ...Object.entries(facts).flatMap(([name, fact]) => [
        make("dt", {}, name),
        make("dd", {}, fact),
      ]),
    );
    setText("node-why", explain(path, max, min));

    this.#boardRequest.abort();
    const [{ signal }, positionRef] = [
      (this.#boardRequest = new AbortController()),
      this.controller.positionRef(),
    ];
    try {
      const { board, position } = await api.position(
        {
          ...positionRef,
          moves: [...positionRef.moves, ...moves],
          flipped: this.controller.isFlipped,
        },
        signal,
      );
      byId("node-board").replaceChildren(image(board.svg, `The board: ${position || "the start"}`));
    } catch (error) {
      if (!signal.aborted) byId("node-board").replaceChildren(sentence(error));
    }
  }
}
