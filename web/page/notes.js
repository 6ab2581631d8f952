// The game's players and tags, and the tools that change the move on the board.

import { judgesMove, prose, withProse } from "./annotations.js";
import { byId, control, make, setText } from "./dom.js";
import { namesOf, sideIndex } from "./game-state.js";
import { changed, endOf } from "./game-tree.js";

export class Notes {
  #shown = /** @type {GameState | undefined} */ (undefined);

  /** @param {import("./controller.js").Controller} controller */
  constructor(controller) {
    this.controller = controller;
    /** @param {(node: GameNode) => Partial<GameNode>} edit */
    const editMove = (edit) =>
      controller.amend(({ nodes, at }) => ({ nodes: changed(nodes, at, edit(nodes[at])) }));
    byId("promote").addEventListener("click", () => controller.promote());
    byId("delete").addEventListener("click", () => controller.isSynced && controller.deleteMove());
    byId("comment").addEventListener("input", () => {
      const text = control("comment").value;
      editMove(({ comments }) => ({ comments: withProse(comments, text) }));
    });
    byId("mark").addEventListener("change", () => {
      const chosen = control("mark").value ? [Number(control("mark").value)] : [];
      editMove(({ marks = [] }) => ({
        marks: [...chosen, ...marks.filter((m) => !judgesMove(m))],
      }));
    });
  }

  /** @param {Position} position */
  show({ sides }) {
    const [{ state }, before] = [this.controller, this.#shown];
    if (state === before) return;
    this.#shown = state;
    const { nodes, at, end, names, tags } = state;
    const last = endOf(nodes, 0);
    const { result } = nodes[last];
    const ending = result === "draw" ? "drawn" : result && `${sides[sideIndex(result)]} won`;
    const players = names.some((name) => name && name !== "?") && namesOf(state).join(" against ");
    setText("names", players ? [players, ending].filter(Boolean).join("; ") : "");
    byId("tags").hidden = !tags.length;
    if (tags !== before?.tags) {
      const pairs = tags.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]);
      byId("tag-list").replaceChildren(...pairs);
    }
    control("promote").disabled = end === last;
    control("delete").disabled = control("mark").disabled = at === 0;
    control("mark").value = String(nodes[at].marks?.find(judgesMove) ?? "");
    // What is being typed keeps its spaces.
    const isTyping = document.activeElement === byId("comment") && at === before?.at;
    if (!isTyping) control("comment").value = prose(nodes[at].comments);
  }
}
