// The game's players and tags, and the tools that change the move on the board.

import { annotate, canDelete, canPromote, deleteMove, promote } from "./actions.js";
import { judgesMove, prose, withProse } from "./annotations.js";
import { byId, control, make, setText, setValue } from "./dom.js";
import { HUMAN, namesOf, resultOf, resultText } from "./game-state.js";
import { follows } from "./game-tree.js";

const FIELDS = ["comment", "mark"];

export class Notes {
  #shown = /** @type {GameState | undefined} */ (undefined);
  /** The node that the fields are about. While one is in use, an engine's reply leaves it alone. */
  #noted = 0;

  /** @param {import("./controller.js").Controller} controller */
  constructor(controller) {
    this.controller = controller;
    /** @param {(node: GameNode) => Partial<GameNode>} edit */
    const editMove = (edit) => {
      const [index, id] = [this.#noted, this.#shown?.id];
      controller.amend((state) =>
        state.id === id ? annotate(state, index, edit(state.nodes[index])) : state,
      );
    };
    byId("promote").addEventListener("click", () => controller.act(promote));
    byId("delete").addEventListener("click", () => {
      if (controller.isSynced)
        controller.act(deleteMove, { notice: "Deleted. Undo brings it back." });
    });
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
    // The next element has the focus only after this event.
    for (const id of FIELDS)
      byId(id).addEventListener("blur", () => setTimeout(() => controller.onChange()));
  }

  /**
   * Whether a field is in use, and only engines or dice have moved since it was last shown.
   * @param {GameState} state
   * @param {GameState | undefined} before
   */
  #isHeld(state, before) {
    if (!before || !FIELDS.includes(document.activeElement?.id ?? "")) return false;
    const { nodes, at, browsing } = state;
    if (nodes[this.#noted]?.name !== before.nodes[this.#noted].name) return false;
    if (at === before.at) return true;
    return !browsing && follows(nodes, at, before.at) && nodes[at].by !== HUMAN;
  }

  show() {
    const [{ state, sights }, before] = [this.controller, this.#shown];
    const { nodes, at, names, people, seats } = state;
    const isHeld = this.#isHeld(state, before);
    if (state === before && (isHeld || this.#noted === at)) return;
    this.#shown = state;
    if (!isHeld) this.#noted = at;

    const result = resultOf(state);
    const isNamed = [...names, ...people].some((name) => name && name !== "?");
    const players = namesOf(state).map((name) => name || "?");
    const summary = [
      isNamed && players.join(seats.length === 2 ? " against " : ", "),
      isNamed && result && resultText(result, seats),
    ];
    setText("names", summary.filter(Boolean).join("; "));
    // What someone wrote may tell of cards that are still hidden.
    const [tags, node] = sights ? [[], undefined] : [state.tags, nodes[this.#noted]];
    byId("tags").hidden = !tags.length;
    const pairs = tags.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]);
    if (byId("tag-list").textContent !== tags.flat().join(""))
      byId("tag-list").replaceChildren(...pairs);
    control("promote").disabled = !canPromote(state);
    control("delete").disabled = !canDelete(state);
    control("mark").disabled = !node || !this.#noted;
    setValue("mark", String(node?.marks?.find(judgesMove) ?? ""));
    control("comment").disabled = !node;
    control("comment").placeholder = node
      ? `Comment on ${node.name || "the game"}`
      : "Comments wait until the cards are open";
    // What is being typed keeps its spaces.
    const text = prose(node?.comments);
    if (!isHeld || !node || prose([control("comment").value]) !== text) setValue("comment", text);
  }
}
