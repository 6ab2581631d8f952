// The list of moves. A row has one turn of each side, and a turn may have several moves and rolls.
// Variations follow the row of the move that they replace.

import { clockAfter, command, prose, shortTime, signOf } from "./annotations.js";
import { byId, make } from "./dom.js";
import { sideIndex } from "./game-state.js";
import { childrenOf, mainLine } from "./game-tree.js";

/** @param {string[] | undefined} comments */
function comment(comments) {
  const text = prose(comments);
  return text ? [make("span", { class: "comment" }, text)] : [];
}

/**
 * A move's button, its marks, its clock and its score.
 * @param {GameNode} node
 * @param {number} index
 */
function move(node, index) {
  const name = node.roll ? `(${node.name})` : node.name;
  const marks = (node.marks ?? []).map((mark) =>
    make("span", { class: "mark", "data-mark": mark }, signOf(mark)),
  );
  const [left, score] = [clockAfter(node), command(node, "eval")?.split(",")[0]];
  return make(
    "span",
    { class: "move" },
    make("button", { type: "button", "data-node": index }, name),
    ...marks,
    ...(score ? [make("small", { class: "score", title: "Evaluation" }, score)] : []),
    ...(left === undefined ? [] : [make("small", { title: "Time left" }, shortTime(left))]),
  );
}

/** @param {GameNode[]} nodes */
function rows(nodes) {
  const children = childrenOf(nodes);
  const startsRow = (/** @type {GameNode} */ { parent, side }) =>
    parent === 0 || (side === "first" && nodes[parent].side === "second");
  const numbers = [0];
  for (const node of nodes.slice(1)) numbers.push(numbers[node.parent] + Number(startsRow(node)));

  /** @type {(index: number) => HTMLElement[]} */
  const variationsOf = (index) => children[nodes[index].parent].slice(1).map(variation);
  /** @type {(first: number) => HTMLElement} */
  const variation = (first) => {
    const line = make("div", { class: "variation" }, ...comment(nodes[first].before));
    for (let index = first, isBroken = true; index; index = children[index][0]) {
      const node = nodes[index];
      const number = `${numbers[index]}${node.side === "first" ? "." : "…"}`;
      const shown = move(node, index);
      if (isBroken || startsRow(node)) shown.prepend(make("span", { class: "faint" }, number));
      const inner = index === first ? [] : variationsOf(index);
      line.append(shown, ...comment(node.comments), ...inner);
      isBroken = inner.length > 0;
    }
    line.append(...comment(nodes[first].after));
    return line;
  };

  const list = comment(nodes[0].comments).map((text) => make("li", { class: "aside" }, text));
  /** @type {HTMLElement | undefined} */
  let row;
  for (const index of mainLine(nodes)) {
    const node = nodes[index];
    if (!row || startsRow(node)) {
      row = make("li", {}, make("span", {}, `${numbers[index]}.`), make("div"), make("div"));
      list.push(row);
    }
    row.children[1 + sideIndex(node.side)].append(move(node, index));
    const notes = [...comment(node.before), ...comment(node.comments), ...comment(node.after)];
    const aside = [...notes, ...variationsOf(index)];
    if (!aside.length) continue;
    list.push(make("li", { class: "aside" }, ...aside));
    row = undefined;
  }
  return list;
}

export class MoveList {
  #nodes = /** @type {GameNode[]} */ ([]);
  #at = -1;
  #list = byId("moves");

  /** @param {(index: number) => void} onChoose */
  constructor(onChoose) {
    this.#list.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.node)
        onChoose(Number(target.dataset.node));
    });
  }

  /** @param {GameState} state */
  show({ nodes, at }) {
    if (nodes === this.#nodes && at === this.#at) return;
    const list = this.#list;
    const hadFocus = list.contains(document.activeElement);
    if (nodes !== this.#nodes) list.replaceChildren(...rows(nodes));
    [this.#nodes, this.#at] = [nodes, at];
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = /** @type {HTMLElement | null} */ (list.querySelector(`[data-node="${at}"]`));
    current?.setAttribute("aria-current", "true");
    // The list stays still while the move is in view.
    const [top, height] = [(current?.offsetTop ?? 0) - list.scrollTop, current?.offsetHeight ?? 0];
    if (top < 0 || top + height > list.clientHeight) list.scrollTop += top - list.clientHeight / 2;
    if (hadFocus) current?.focus({ preventScroll: true });
  }
}
