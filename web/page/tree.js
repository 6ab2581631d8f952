// A search's tree, drawn from left to right. A node's children are made when it is first opened.

import { byId, counted, make } from "./dom.js";
import { SIGNS, bestChild, signed } from "./explain.js";

const MARKS = { max: "▲", min: "▼", chance: "●" };

export class Tree {
  /** For each item, the nodes from the root to its own. */
  #paths = /** @type {WeakMap<Element, TreeNode[]>} */ (new WeakMap());
  #best = /** @type {Set<TreeNode>} */ (new Set());
  #list = byId("tree");

  /** @param {(path: TreeNode[]) => void} onSelect */
  constructor(onSelect) {
    this.onSelect = onSelect;
    this.#list.addEventListener("keydown", (event) => this.#type(event));
    this.#list.addEventListener("click", ({ target }) => {
      const item = target instanceof Element && target.closest(".chip")?.parentElement;
      if (!item) return;
      this.#expand(item, item.ariaExpanded === "false" || item.ariaSelected !== "true");
      this.#select(item).focus({ preventScroll: true });
    });
  }

  /**
   * Draws the tree with its best line open.
   * @param {TreeNode | null} root
   */
  show(root) {
    this.#best.clear();
    for (let node = root ?? undefined; node; node = bestChild(node)) this.#best.add(node);
    this.#list.replaceChildren(...(root ? [this.#item([root])] : []));
    if (this.#list.firstElementChild) this.#select(this.#list.firstElementChild);
  }

  /** @param {TreeNode[]} path */
  #item(path) {
    const node = path[path.length - 1];
    const { visits, prior, proven, source } = node;
    const name = node.move ?? "now";
    const average = visits ? signed(node.utility) : "";
    const value = visits === undefined ? SIGNS[node.bound] + node.value : average;
    const notes = [
      visits !== undefined && counted(visits, "visit"),
      typeof prior === "number" && `prior ${signed(prior)}`,
      typeof proven === "number" && `proven ${signed(proven)}`,
      ["table", "end"].includes(source) && source,
    ]
      .filter(Boolean)
      .join(", ");
    const chip = make(
      "div",
      { class: this.#best.has(node) ? "chip best" : "chip" },
      make("i", { class: node.role }, MARKS[node.role]),
      make("b", {}, name),
      value,
      ...(notes ? [make("i", { class: "faint" }, notes)] : []),
      ...(node.skipped.length ? [make("i", { class: "cut" }, "✂")] : []),
    );
    const label = [name, value, notes, node.skipped.length && "cut off"].filter(Boolean).join(", ");
    const item = this.#entry(path, label, chip);
    if (node.children.length) {
      item.ariaExpanded = "false";
      // A Monte Carlo line is long, and would push the other first moves out of sight.
      this.#expand(item, this.#best.has(node) && (visits === undefined || path.length === 1));
    }
    return item;
  }

  /**
   * @param {TreeNode[]} path
   * @param {string} label
   * @param {HTMLElement} chip
   */
  #entry(path, label, chip) {
    const item = make(
      "li",
      { role: "treeitem", "aria-label": label, "aria-selected": false, tabindex: -1 },
      chip,
    );
    this.#paths.set(item, path);
    return item;
  }

  /**
   * @param {Element} item
   * @param {boolean} isOpen
   */
  #expand(item, isOpen) {
    const path = this.#paths.get(item);
    if (!path || item.ariaExpanded === null || item.ariaExpanded === String(isOpen)) return;
    item.ariaExpanded = String(isOpen);
    if (!isOpen) return item.querySelector("ul")?.remove();
    const { children, skipped, own: [left, result] = [0, 0] } = path[path.length - 1];
    const items = children.map((child) => this.#item([...path, child]));
    if (left) {
      const text = `${counted(left, "playout")} from here, ${signed(result)}`;
      items.push(this.#entry(path, text, make("div", { class: "chip own" }, text)));
    }
    if (skipped.length) {
      const text = `${skipped.length <= 2 ? skipped.join(", ") : `${skipped.length} moves`} not searched`;
      items.push(this.#entry(path, text, make("div", { class: "chip cut" }, `✂ ${text}`)));
    }
    item.append(make("ul", { role: "group" }, ...items));
  }

  /** @param {Element} item */
  #select(item) {
    for (const other of this.#list.querySelectorAll('[aria-selected="true"]')) {
      Object.assign(other, { ariaSelected: "false", tabIndex: -1 });
    }
    this.onSelect(this.#paths.get(item) ?? []);
    return /** @type {HTMLElement} */ (Object.assign(item, { ariaSelected: "true", tabIndex: 0 }));
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const item = /** @type {Element} */ (event.target);
    if (event.key === "ArrowRight") this.#expand(item, true);
    if (event.key === "Enter") this.#expand(item, item.ariaExpanded === "false");
    /** @type {Record<string, Element | null | undefined>} */
    const neighbours = {
      ArrowRight: item.querySelector("li"),
      ArrowLeft: item.parentElement?.closest("li"),
      ArrowUp: item.previousElementSibling,
      ArrowDown: item.nextElementSibling,
    };
    if (!(event.key in neighbours)) return;
    event.preventDefault();
    const next = neighbours[event.key];
    if (!next) return;
    this.#select(next).focus({ preventScroll: true });
    next.firstElementChild?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
