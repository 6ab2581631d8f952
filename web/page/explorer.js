// The search explorer: each method's node count from the position on the board, and its tree.

import * as api from "./api.js";
import { byId, control, counted, image, make, setText, sentence } from "./dom.js";
import { SIGNS, explain, signed } from "./explain.js";
import { positionRef } from "./game-state.js";
import { Tree } from "./tree.js";

const NOT_EXPLORED = "The explorer is for games of two sides with nothing hidden.";

export class Explorer {
  /** Every method's count, while the depth and the playouts stay the same. */
  #counts = /** @type {MethodResult[] | undefined} */ (undefined);
  #method = /** @type {string | undefined} */ (undefined);
  #search = new AbortController();
  #boardRequest = new AbortController();
  #tree = new Tree((path) => this.#showNode(path));

  /** @param {import("./controller.js").Controller} controller */
  constructor(controller) {
    this.controller = controller;
    for (const id of ["depth", "playouts"])
      byId(id).addEventListener("input", () => {
        this.#counts = undefined;
        this.#explore();
      });
  }

  open() {
    [this.#method, this.#counts] = [undefined, undefined];
    this.#clear();
    this.#explore({ choosesDepth: true });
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
    const { sides = ["", ""], seat = 0 } = this.controller.position ?? {};
    return seat ? sides.toReversed() : sides;
  }

  async #explore({ choosesDepth = false } = {}) {
    this.close();
    const { signal } = (this.#search = new AbortController());
    if (this.controller.position?.general) return setText("explorer-note", NOT_EXPLORED);
    if (!choosesDepth && !(control("depth").value && control("depth").validity.valid))
      return setText("explorer-note", "The depth is from 1 to 12.");
    setText("explorer-note", "Searching…");
    try {
      const request = {
        ...positionRef(this.controller.state),
        playouts: Number(control("playouts").value),
        depth: choosesDepth ? undefined : Number(control("depth").value),
        method: this.#method,
      };
      const { methods, method, depth, tree } = await api.explore(
        { ...request, part: "tree" },
        signal,
      );
      if (choosesDepth) [control("depth").value, this.#method] = [String(depth), method];
      this.#showMethods(this.#counts ?? methods, method);
      this.#tree.show(tree);
      byId("forest").hidden = !tree;
      byId("forest").classList.toggle("sampled", tree?.visits !== undefined);
      const note = `Every value is for ${this.#sides[0]}. Choose a method to see its tree, and a node to see why.`;
      setText(
        "explorer-note",
        tree ? note : "This search is too large to finish here. Lower the depth.",
      );
      if (this.#counts) return;
      this.#counts = (await api.explore({ ...request, part: "counts" }, signal)).methods;
      this.#showMethods(this.#counts, method);
    } catch (error) {
      if (signal.aborted) return;
      this.#clear();
      setText("explorer-note", sentence(error));
    }
  }

  /**
   * @param {MethodResult[]} methods
   * @param {string} chosen
   */
  #showMethods(methods, chosen) {
    const [most, hadFocus] = [
      Math.max(...methods.map(({ nodes, playouts }) => (playouts === null ? (nodes ?? 0) : 0)), 1),
      byId("methods").contains(document.activeElement),
    ];
    const buttons = methods.map(({ id, label, nodes, best, value, playouts, utility }) => {
      const bar = make("i");
      // A playout is not the same work as a node, so it gets no bar.
      if (playouts === null && nodes !== null) bar.style.width = `${(100 * nodes) / most}%`;
      else bar.style.visibility = "hidden";
      const work = playouts === null ? counted(nodes ?? 0, "node") : counted(playouts, "playout");
      const count = make("b", {}, nodes === null ? "…" : `${best ? "" : "over "}${work}`);
      const found = `${best}, ${utility === null ? value : signed(utility)}`;
      const unfinished = nodes === null ? "counting" : "stopped at the limit";
      const result = make("span", { class: "faint" }, best ? found : unfinished);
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
      ...(node.visits === undefined
        ? {
            Window: `α ${node.window[0]}, β ${node.window[1]}`,
            Value: SIGNS[node.bound] + node.value,
          }
        : {
            Visits: String(node.visits),
            Average: node.visits ? `${signed(node.utility)} for ${max}` : "None yet",
          }),
      ...(typeof node.prior === "number" && { Prior: signed(node.prior) }),
      ...(node.odds && { Odds: node.odds.join(" in ") }),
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
    byId("node").scrollTop = 0;

    this.#boardRequest.abort();
    const [{ signal }, root] = [
      (this.#boardRequest = new AbortController()),
      positionRef(this.controller.state),
    ];
    try {
      const { board, position } = await api.position(
        {
          ...root,
          moves: [...root.moves, ...moves],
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
