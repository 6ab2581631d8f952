// The list of moves. A row has one turn of each seat, and a turn may have several moves and rolls.
// Variations follow the row of the move that they replace.

import { clockAfter, command, prose, shortTime, signOf } from "./annotations.js";
import { byId, make, swatch } from "./dom.js";
import { ROOT, childrenOf, pathTo, rowNumbers } from "./game-tree.js";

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
function move(node, index, name = node.roll ? `(${node.name})` : node.name) {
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

/**
 * The game as a viewer saw it: without the moves that it missed, variations, or anyone's notes.
 * @param {GameState} state
 * @param {Move[]} sights
 * @returns {GameNode[]}
 */
function asSeen({ nodes, head }, sights) {
  const seen = nodes.map(({ parent }) => ({ ...ROOT, parent, deleted: true }));
  for (const [ply, index] of pathTo(nodes, head).entries()) {
    const [{ parent, seat, roll, trick }, { name = "?", fact = "" }] = [
      nodes[index],
      sights[ply] ?? {},
    ];
    const notes = { left: clockAfter(nodes[index]), comments: [fact] };
    seen[index] = { parent, seat, roll, trick, name, deleted: false, ...notes };
  }
  return seen;
}

/**
 * @param {GameState} state
 * @param {string[]} colours of the seats
 */
function rows(state, colours) {
  const { nodes, head, seats, secrets } = state;
  const [children, numbers] = [childrenOf(state), rowNumbers(state)];
  // With two sides and nothing hidden each has a column. Elsewhere the lead may pass to any seat.
  const hasColumns = seats.length === 2 && !secrets;
  const isDealt = (/** @type {number} */ index) => secrets && nodes[index]?.roll;
  const isFolded = (/** @type {number} */ index) =>
    index !== head && isDealt(index) && isDealt(children[index][0]);
  /** A deal is one entry, which leads to its last card. */
  const entry = (/** @type {number} */ index) => {
    if (isFolded(index)) return [];
    const isDeal = isDealt(index) && isDealt(nodes[index].parent);
    return [move(nodes[index], index, isDeal ? "Deal" : undefined)];
  };

  /** @type {(index: number) => HTMLElement[]} */
  const variationsOf = (index) => children[nodes[index].parent].slice(1).map(variation);
  /** @type {(first: number) => HTMLElement} */
  const variation = (first) => {
    const line = make("div", { class: "variation" }, ...comment(nodes[first].before));
    for (let index = first, isBroken = true; index; index = children[index][0]) {
      const [node, number, shown] = [nodes[index], numbers[index], entry(index)];
      const startsRow = number !== numbers[node.parent];
      const isFirst = hasColumns ? node.seat === 0 : startsRow;
      if ((isBroken || startsRow) && !isDealt(index))
        shown[0].prepend(make("span", { class: "faint" }, `${number}${isFirst ? "." : "…"}`));
      const inner = index === first ? [] : variationsOf(index);
      line.append(...shown, ...comment(node.comments), ...inner);
      isBroken = inner.length > 0;
    }
    line.append(...comment(nodes[first].after));
    return line;
  };

  const list = comment(nodes[0].comments).map((text) => make("li", { class: "aside" }, text));
  /** @type {HTMLElement | undefined} */
  let row;
  for (const index of pathTo(nodes, head)) {
    const [node, shown] = [nodes[index], entry(index)];
    const before = nodes[node.parent];
    const isApart = isDealt(index) !== isDealt(node.parent);
    if (shown.length && (!row || isApart || numbers[index] !== numbers[node.parent])) {
      const number = isDealt(index) || !numbers[index] ? "" : `${numbers[index]}.`;
      const columns = hasColumns ? [make("div"), make("div")] : [make("div", { class: "round" })];
      list.push((row = make("li", {}, make("span", {}, number), ...columns)));
    }
    const cell = row?.children[hasColumns ? 1 + node.seat : 1];
    if (!hasColumns && !isDealt(index) && (!cell?.children.length || before.seat !== node.seat)) {
      const [dot, seat] = [swatch(colours[node.seat]), seats[node.seat]];
      shown[0].prepend(Object.assign(dot, { role: "img", ariaLabel: seat, title: seat }));
    }
    cell?.append(...shown);
    const notes = [...comment(node.before), ...comment(node.comments), ...comment(node.after)];
    const aside = [...notes, ...variationsOf(index)];
    if (aside.length) list.push(make("li", { class: "aside" }, ...aside));
    if (aside.length || isFolded(index)) row = undefined;
  }
  // Moves that were taken back, or tried after the end.
  const beyond = children[head].map(variation);
  return beyond.length ? [...list, make("li", { class: "aside" }, ...beyond)] : list;
}

export class MoveList {
  #listed = /** @type {unknown[]} */ ([]);
  #at = -1;
  #list = byId("moves");

  /** @param {(index: number) => void} onChoose */
  constructor(onChoose) {
    this.#list.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.node)
        onChoose(Number(target.dataset.node));
    });
  }

  /** @param {import("./controller.js").Controller} controller */
  show({ state, sights, position }) {
    const { nodes, head, at, firstMove } = state;
    const listed = [nodes, head, sights, firstMove];
    const isListed = listed.every((part, index) => part === this.#listed[index]);
    if (isListed && at === this.#at) return;
    const list = this.#list;
    const hadFocus = list.contains(document.activeElement);
    if (!isListed) {
      const visible = sights ? { ...state, nodes: asSeen(state, sights) } : state;
      list.replaceChildren(...rows(visible, position?.board.colours ?? []));
    }
    [this.#listed, this.#at] = [listed, at];
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = /** @type {HTMLElement | null} */ (list.querySelector(`[data-node="${at}"]`));
    current?.setAttribute("aria-current", "true");
    // The list stays still while the move is in view.
    const [top, height] = [(current?.offsetTop ?? 0) - list.scrollTop, current?.offsetHeight ?? 0];
    if (top < 0 || top + height > list.clientHeight) list.scrollTop += top - list.clientHeight / 2;
    if (hadFocus) current?.focus({ preventScroll: true });
  }
}
