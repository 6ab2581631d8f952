// The cells that lie over the drawing, for the pointer, the keyboard and screen readers.

import { byId, make } from "./dom.js";
import { areaOf, turned } from "./drawing.js";
import { has, isSame, neighbour } from "./ways.js";

/**
 * @param {BoardView} board
 * @param {Cell} cell
 */
export function nameOf({ cell_names, column_labels, row_labels }, [column, row]) {
  const [across, down] = [column_labels[column], row_labels[row]];
  const name = cell_names[row]?.[column];
  if (name) return name;
  if (across && down && /^[a-z]\d+$/.test(across + down)) return across + down;
  const place = across || (column_labels.length ? "at the end" : column + 1);
  return `${across && Number.isNaN(Number(across)) ? across : `column ${place}`} row ${down || row + 1}`;
}

export class Grid {
  element = byId("grid");
  /** The game's cell for each element that is a place. */
  cells = /** @type {Map<HTMLElement, Cell>} */ (new Map());
  /** The element that the keyboard is on. */
  #cursor = /** @type {HTMLElement | undefined} */ (undefined);
  #view = new DOMRect();

  constructor() {
    this.element.addEventListener("focusin", ({ target }) => {
      this.#moveCursor(/** @type {HTMLElement} */ (target));
    });
  }

  /**
   * Lays the cells over a new drawing. They keep their elements, and so the focus, if they can.
   * @param {BoardView} board
   * @param {DOMRect} view the drawing's box
   */
  layOut(board, view) {
    const { element } = this;
    const [rows, columns] = [board.areas.length, board.areas[0]?.length ?? 0];
    if (element.dataset.size !== `${columns},${rows}`) {
      const cells = () => Array.from({ length: columns }, () => make("div", { role: "gridcell" }));
      element.replaceChildren(...board.areas.map(() => make("div", { role: "row" }, ...cells())));
    }
    Object.assign(element.dataset, { size: `${columns},${rows}`, shape: board.cell_shape });
    element.ariaLabel = [board.caption ?? "Board", ...board.counter_lines].join(". ");
    const hadFocus = Boolean(this.#cursor) && document.activeElement === this.#cursor;
    [this.#view, this.cells] = [view, new Map()];
    for (const [row, line] of [...element.children].entries()) {
      for (const [column, child] of [...line.children].entries()) {
        const [cell, area] = [/** @type {HTMLElement} */ (child), board.areas[row][column]];
        [cell.hidden, cell.tabIndex] = [!area[2], -1];
        this.place(cell, area);
        if (area[2]) this.cells.set(cell, turned(board, [column, row]));
        else cell.className = "";
      }
    }
    const lowest = [...this.cells.keys()].at(-1)?.parentElement;
    const first = [...this.cells.keys()].find((cell) => cell.parentElement === lowest);
    this.#moveCursor(this.#cursor && this.cells.has(this.#cursor) ? this.#cursor : first);
    if (hadFocus) this.#cursor?.focus({ preventScroll: true });
  }

  /**
   * Puts an element over an area of the drawing.
   * @param {HTMLElement} element
   * @param {number[]} area
   */
  place(element, [left, top, across, down]) {
    const { x, y, width, height } = this.#view;
    const starts = [(top - y) / height, (left - x) / width];
    const ends = [1 - starts[0] - down / height, 1 - starts[1] - across / width];
    const sides = [starts[0], ends[1], ends[0], starts[1]];
    element.style.inset = sides.map((part) => `${100 * part}%`).join(" ");
  }

  /**
   * Where a pointer is, in the drawing's units.
   * @param {MouseEvent} event
   */
  pointOf({ clientX, clientY }) {
    const [box, { x, y, width }] = [this.element.getBoundingClientRect(), this.#view];
    return [
      x + ((clientX - box.x) * width) / box.width,
      y + ((clientY - box.y) * width) / box.width,
    ];
  }

  /** The drawing's units in a pixel. */
  get scale() {
    return this.#view.width / this.element.clientWidth;
  }

  /** The cell that the keyboard is on. */
  get cursor() {
    return this.#cursor && this.cells.get(this.#cursor);
  }

  /**
   * Moves the keyboard to the next place in a direction.
   * @param {BoardView} board
   * @param {number[]} direction
   */
  step(board, direction) {
    if (!this.cursor) return;
    // No hexagon is straight above another, so there the keys follow the columns.
    const area = (/** @type {Cell} */ cell) =>
      board.cell_shape === "hexagons" ? [...turned(board, cell), 0, 0] : areaOf(board, cell);
    const areas = [...this.cells.values()].map(area);
    [...this.cells.keys()][neighbour(areas, area(this.cursor), direction)]?.focus();
  }

  /**
   * Labels each cell, and marks those that may be picked.
   * @param {Position} position
   * @param {import("./ways.js").Ways} ways
   * @param {Cell | undefined} aim
   */
  mark({ board, history }, ways, aim) {
    const last = history.findLast((move) => move.cells.length)?.cells ?? [];
    const { picked, all } = ways;
    const wholes = all.filter((way) => way.cells.length === 1 || ways.isWall(way));
    const targets = new Set(
      (picked.length ? ways.next : wholes.map((way) => way.cells[0])).map(String),
    );
    const empties = [...this.cells.values()].filter(([column, row]) => !board.tokens[row][column]);
    this.element.classList.toggle("anywhere", !picked.length && targets.size >= empties.length);
    // Where something is in danger, few pieces may move.
    this.element.classList.toggle("forced", board.alerts.length > 0 && !picked.length);
    for (const [element, cell] of this.cells) {
      const token = board.tokens[cell[1]][cell[0]];
      const [isTarget, isMovable] = [targets.has(String(cell)), ways.canLift(cell)];
      const isWinning = has(board.winning, cell);
      const classes = {
        winning: isWinning,
        aimed: isSame(cell, aim),
        target: isTarget,
        movable: isMovable,
        taken: token && !has(picked, cell),
        droppable: board.drops && all.length,
        groove: ways.isGroove(cell),
      };
      for (const [name, isOn] of Object.entries(classes))
        element.classList.toggle(name, Boolean(isOn));
      const remarks = [
        isTarget && "legal move",
        isMovable && "can move",
        has(last, cell) && "last move",
        has(board.markers, cell) && "marked",
        has(board.alerts, cell) && "in danger",
        isWinning && "winning line",
      ];
      element.ariaLabel = [nameOf(board, cell), token ?? "empty", ...remarks]
        .filter(Boolean)
        .join(", ");
      element.ariaSelected = String(has(picked, cell));
    }
  }

  /** @param {HTMLElement | undefined} cell */
  #moveCursor(cell) {
    if (this.#cursor) this.#cursor.tabIndex = -1;
    this.#cursor = cell;
    if (cell) cell.tabIndex = 0;
  }
}
