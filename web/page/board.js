// The board: its drawing, under a grid that takes clicks, drags and keys.
// A move is chosen by picking its cells in order.

import { pointAt } from "./advice.js";
import { byId, dialog, image, make, setText } from "./dom.js";
import { isSmall, nearest } from "./touch.js";

/** The side of a cell in the drawing's units. */
const CELL = 100;
const LARGEST_CELL_REM = 8.5;
const DRAG_PIXELS = 4;
const CLICK_MILLISECONDS = 500;
const SLIDE_MILLISECONDS = 160;
/** @type {Record<string, Cell>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Cell | undefined} a
 * @param {Cell | undefined} b
 */
function isSame(a, b) {
  return Boolean(a) && String(a) === String(b);
}

export class Board {
  #position = /** @type {Position | undefined} */ (undefined);
  #isFlipped = false;
  #isActive = false;
  #picked = /** @type {Cell[]} */ ([]);
  /** The cell that the keyboard is on, as it is shown. */
  #cursor = /** @type {Cell} */ ([0, 0]);
  #drag = /** @type {{ from: Cell, x: number, y: number, wasPicked: boolean } | undefined} */ (
    undefined
  );
  #wasDropped = false;
  /** When a press on a piece last ended. The click that follows it has been seen to. */
  #releasedAt = -Infinity;
  #isTouched = false;
  /** The small cell that a finger has aimed at, as it is shown. */
  #aim = /** @type {Cell | undefined} */ (undefined);
  /** Each way to pick a legal move. */
  #ways = /** @type {LegalMove[]} */ ([]);
  #grid = byId("grid");

  /** @param {(name: string) => void} onMove */
  constructor(onMove) {
    this.onMove = onMove;
    this.#grid.addEventListener("pointerdown", (event) => this.#press(event));
    this.#grid.addEventListener("pointermove", (event) => this.#carry(event));
    this.#grid.addEventListener("pointerup", (event) => this.#release(event));
    this.#grid.addEventListener("pointercancel", () => this.#putBack());
    this.#grid.addEventListener("click", (event) => this.#click(event));
    this.#grid.addEventListener("focusin", ({ target }) => {
      this.#cursor = this.#cells().find(([element]) => element === target)?.[1] ?? this.#cursor;
    });
    this.#grid.addEventListener("keydown", (event) => this.#type(event));
    byId("confirm").addEventListener("click", () => this.#aim && this.#pick(this.#turn(this.#aim)));
  }

  /**
   * @param {Position} position
   * @param {boolean} isFlipped
   * @param {boolean} isActive whether a person may move
   * @param {string | undefined} advice a move to point at
   */
  show(position, isFlipped, isActive, advice) {
    if (position !== this.#position || isActive !== this.#isActive) {
      const before = this.#position;
      [this.#position, this.#isFlipped, this.#isActive] = [position, isFlipped, isActive];
      [this.#picked, this.#drag, this.#aim] = [[], undefined, undefined];
      const others = position.moves.map((move) => ({ ...move, cells: move.other_cells ?? [] }));
      this.#ways = [...position.moves, ...others].filter(({ cells }) => isActive && cells.length);
      dialog("chooser").close();
      if (position !== before) this.#draw(position, before);
      this.#mark();
    }
    const advised = position.moves.find((move) => move.name === advice)?.cells ?? [];
    pointAt(this.#svg, advised.map(this.#centre, this));
  }

  get #svg() {
    return /** @type {SVGSVGElement} */ (byId("art").firstElementChild);
  }

  get #size() {
    const tokens = this.#position?.board.tokens ?? [];
    return [tokens[0]?.length ?? 0, tokens.length];
  }

  /**
   * From the game's cell to the one that is shown, or back.
   * @param {Cell} cell
   * @returns {Cell}
   */
  #turn([column, row]) {
    const [columns, rows] = this.#size;
    return this.#isFlipped ? [columns - 1 - column, rows - 1 - row] : [column, row];
  }

  /**
   * Where one of the game's cells is in the drawing.
   * @param {Cell} cell
   */
  #centre(cell) {
    const [column, row] = this.#turn(cell);
    const [left, top, width, height] = this.#position?.board.areas[row]?.[column] ?? [0, 0, 0, 0];
    return [left + width / 2, top + height / 2];
  }

  /**
   * @param {Position} position
   * @param {Position | undefined} before
   */
  #draw(position, before) {
    const drawing = new DOMParser().parseFromString(position.board.svg, "image/svg+xml");
    const svg = /** @type {SVGSVGElement} */ (drawing.querySelector("svg"));
    byId("art").replaceChildren(svg);
    const [{ x, y, width, height }, [columns, rows]] = [svg.viewBox.baseVal, this.#size];
    byId("board").style.setProperty("--shape", String(width / height));
    byId("board").style.setProperty("--widest", `${(width / CELL) * LARGEST_CELL_REM}rem`);
    this.#grid.dataset.shape = position.board.cell_shape;
    const { caption, counter_lines } = position.board;
    this.#grid.setAttribute("aria-label", [caption ?? "Board", ...counter_lines].join(". "));
    if (this.#grid.dataset.size !== String(this.#size)) this.#build(columns, rows);
    for (const [element, [column, row]] of this.#cells()) {
      const [left, top, across, down] = position.board.areas[row][column];
      const starts = [(top - y) / height, (left - x) / width];
      const ends = [1 - starts[0] - down / height, 1 - starts[1] - across / width];
      const sides = [starts[0], ends[1], ends[0], starts[1]];
      element.style.inset = sides.map((part) => `${100 * part}%`).join(" ");
    }

    const isNextMove =
      before?.game === position.game && before.history.length + 1 === position.history.length;
    if (isNextMove && !this.#wasDropped) this.#slide(position.history.at(-1)?.cells ?? []);
    this.#wasDropped = false;
  }

  /**
   * @param {number} columns
   * @param {number} rows
   */
  #build(columns, rows) {
    const cells = () => Array.from({ length: columns }, () => make("div", { role: "gridcell" }));
    this.#grid.replaceChildren(
      ...Array.from({ length: rows }, () => make("div", { role: "row" }, ...cells())),
    );
    this.#grid.dataset.size = String(this.#size);
    this.#cursor = [0, rows - 1];
  }

  /** @param {Cell[]} cells */
  #slide(cells) {
    const [last, drops] = [cells.at(-1), this.#position?.board.drops];
    if (!last || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [x, y] = this.#centre(last);
    const path = drops ? [/** @type {Cell} */ ([last[0], 0]), last] : cells;
    const transform = path
      .map(this.#centre, this)
      .map((point) => `translate(${point[0] - x}px, ${point[1] - y}px)`);
    const duration = SLIDE_MILLISECONDS * (path.length - 1);
    this.#lift(last)?.animate({ transform }, { duration, easing: "ease-out" });
  }

  /**
   * The drawn token in a cell, brought to the front.
   * @param {Cell} cell
   */
  #lift(cell) {
    const token = /** @type {SVGElement | null} */ (
      byId("art").querySelector(`[data-cell="${this.#turn(cell)}"]`)
    );
    if (token?.nextSibling) token.parentNode?.append(token);
    return token;
  }

  /** Labels each cell, and marks those that may be picked. */
  #mark() {
    const board = this.#position?.board;
    const last = this.#position?.history.findLast((move) => move.cells.length)?.cells ?? [];
    const [firsts, nexts] = [this.#starting([]), this.#starting(this.#picked)];
    const empties = board?.tokens.flat().filter((token) => !token).length;
    this.#grid.classList.toggle("anywhere", !this.#picked.length && nexts.length >= (empties ?? 0));
    byId("confirm").hidden = !this.#aim;
    if (this.#aim) setText("confirm", `Play ${this.#nameOf(this.#turn(this.#aim))}`);
    for (const [element, shown] of this.#cells()) {
      const cell = this.#turn(shown);
      const token = board?.tokens[cell[1]][cell[0]];
      const isTarget = nexts.some(
        ({ cells }) =>
          isSame(cells[this.#picked.length], cell) && (this.#picked.length || cells.length === 1),
      );
      const isMovable = firsts.some(({ cells }) => cells.length > 1 && isSame(cells[0], cell));
      const isWinning = board?.winning.some((other) => isSame(other, cell));
      const classes = {
        winning: isWinning,
        aimed: isSame(shown, this.#aim),
        target: isTarget,
        movable: isMovable,
        taken: token,
        droppable: board?.drops && this.#isActive,
      };
      for (const [name, isOn] of Object.entries(classes))
        element.classList.toggle(name, Boolean(isOn));
      const remarks = [
        isTarget && "legal move",
        isMovable && "can move",
        last.some((other) => isSame(other, cell)) && "last move",
        board?.markers.some((other) => isSame(other, cell)) && "marked",
        board?.alerts.some((other) => isSame(other, cell)) && "in danger",
        isWinning && "winning line",
      ];
      element.ariaLabel = [this.#nameOf(cell), token ?? "empty", ...remarks]
        .filter(Boolean)
        .join(", ");
      element.ariaSelected = String(this.#picked.some((other) => isSame(other, cell)));
      element.tabIndex = isSame(shown, this.#cursor) ? 0 : -1;
    }
  }

  /** @param {Cell} cell */
  #nameOf([column, row]) {
    const board = this.#position?.board;
    const [across, down] = [board?.column_labels[column], board?.row_labels[row]];
    const name = board?.cell_names[row]?.[column];
    if (name) return name;
    if (across && down && /^[a-z]\d+$/.test(across + down)) return across + down;
    const place = across || (board?.column_labels.length ? "at the end" : column + 1);
    return `${across && Number.isNaN(Number(across)) ? across : `column ${place}`} row ${down ?? row + 1}`;
  }

  /** @returns {[HTMLElement, Cell][]} */
  #cells() {
    return [...this.#grid.children].flatMap((cells, row) =>
      [...cells.children].map(
        (cell, column) => /** @type {[HTMLElement, Cell]} */ ([cell, [column, row]]),
      ),
    );
  }

  /**
   * The legal moves whose cells begin with these.
   * @param {Cell[]} picked
   */
  #starting(picked) {
    return this.#ways.filter(({ cells }) =>
      picked.every((cell, index) => isSame(cell, cells[index])),
    );
  }

  /**
   * The cells picked so far and then `cell`, if a move goes on like that. It may also be the end
   * of a series of jumps, if only one ends there.
   * @param {Cell} cell
   */
  #continued(cell) {
    const longer = [...this.#picked, cell];
    if (this.#starting(longer).length) return longer;
    if (!this.#picked.length || isSame(cell, this.#picked.at(-1))) return undefined;
    const ending = this.#starting(this.#picked).filter(({ cells }) => isSame(cells.at(-1), cell));
    return ending.length === 1 ? ending[0].cells : undefined;
  }

  /** @param {Cell} cell */
  #pick(cell) {
    this.#aim = undefined;
    if (this.#position?.board.drops) {
      cell = this.#starting([]).find(({ cells }) => cells[0][0] === cell[0])?.cells[0] ?? cell;
    }
    const isUnpicking = isSame(cell, this.#picked.at(-1));
    const isStarting = !isUnpicking && this.#starting([cell]).length > 0;
    const picked = this.#continued(cell) ?? (isStarting ? [cell] : []);
    const moves = picked.length ? this.#starting(picked) : [];
    const isWhole = moves.some(({ cells }) => cells.length === picked.length);
    this.#picked = isWhole ? [] : picked;
    this.#mark();
    if (isWhole && moves.length === 1) this.onMove(moves[0].name);
    else if (isWhole) this.#choose(moves);
  }

  /**
   * Asks which of several moves is meant, as at a promotion.
   * @param {LegalMove[]} moves
   */
  #choose(moves) {
    const buttons = moves.map(({ name, leaves }) => {
      const button = make("button", {}, ...(leaves ? [image(leaves.svg, leaves.label)] : []), name);
      button.addEventListener("click", () => this.onMove(name));
      return button;
    });
    byId("choices").replaceChildren(...buttons, make("button", { class: "quiet" }, "Cancel"));
    dialog("chooser").showModal();
  }

  /**
   * @param {MouseEvent} event
   * @returns {Cell}
   */
  #cellAt({ clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY);
    return this.#turn(this.#cells().find(([element]) => element === under)?.[1] ?? [-1, -1]);
  }

  /** A press picks a piece up at once, so that it can be dragged. Anything else waits for the click. */
  #press(/** @type {PointerEvent} */ event) {
    this.#putBack();
    [this.#releasedAt, this.#isTouched] = [-Infinity, event.pointerType === "touch"];
    const from = this.#cellAt(event);
    const endsMove = this.#picked.length > 0 && this.#continued(from);
    if (
      event.button !== 0 ||
      endsMove ||
      !this.#starting([from]).every(({ cells }) => cells.length > 1)
    )
      return;
    if (!this.#starting([from]).length) return;
    this.#drag = {
      from,
      x: event.clientX,
      y: event.clientY,
      wasPicked: isSame(from, this.#picked[0]),
    };
    this.#picked = [from];
    this.#mark();
    this.#grid.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #carry({ clientX, clientY }) {
    if (!this.#drag || Math.hypot(clientX - this.#drag.x, clientY - this.#drag.y) < DRAG_PIXELS)
      return;
    const scale = this.#svg.viewBox.baseVal.width / this.#grid.clientWidth;
    const shift = `translate(${(clientX - this.#drag.x) * scale} ${(clientY - this.#drag.y) * scale})`;
    this.#lift(this.#drag.from)?.setAttribute("transform", shift);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const [drag, to] = [this.#drag, this.#cellAt(event)];
    this.#putBack();
    if (!drag) return;
    this.#releasedAt = event.timeStamp;
    this.#wasDropped = !isSame(drag.from, to) && Boolean(this.#continued(to));
    if (this.#wasDropped) return this.#pick(to);
    if (drag.wasPicked || !isSame(drag.from, to)) this.#picked = [];
    this.#mark();
  }

  #putBack() {
    if (this.#drag) this.#lift(this.#drag.from)?.removeAttribute("transform");
    this.#drag = undefined;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const isThin = this.#position?.board.cell_shape === "dots";
    const near = isThin && nearest([...this.#grid.querySelectorAll(".target")], event);
    const found = this.#cells().find(([element]) => element === (near || event.target));
    if (!found || event.timeStamp - this.#releasedAt < CLICK_MILLISECONDS) return;
    const [element, shown] = found;
    const needsAim = this.#isTouched && element.classList.contains("target") && isSmall(element);
    if (!needsAim || isSame(shown, this.#aim)) return this.#pick(this.#turn(shown));
    this.#aim = shown;
    this.#mark();
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const step = STEPS[event.key];
    if (step) {
      const next = /** @type {Cell} */ ([this.#cursor[0] + step[0], this.#cursor[1] + step[1]]);
      this.#cells()
        .find(([, shown]) => isSame(shown, next))?.[0]
        .focus();
    } else if (event.key === "Enter" || event.key === " ") {
      this.#pick(this.#turn(this.#cursor));
    } else if (event.key === "Escape") {
      this.#picked = [];
    } else {
      return;
    }
    event.preventDefault();
    this.#mark();
  }
}
