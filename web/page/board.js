// The board: its drawing, under a grid that takes clicks, drags and keys.
// A move is chosen by picking its cells in order.

import { pointAt } from "./advice.js";
import { byId, dialog, image, make, setText, shape } from "./dom.js";
import { areaAround, areaOf, centreOf, parse } from "./drawing.js";
import { Grid, nameOf } from "./grid.js";
import { Scene, Stage } from "./scene.js";
import { meant, needsAim, wallAt } from "./touch.js";
import { Ways, isSame } from "./ways.js";

/** The side of a cell in the drawing's units. */
const CELL = 100;
const LARGEST_CELL_REM = 8.5;
const DRAG_PIXELS = 4;
const CLICK_MILLISECONDS = 500;
/** A card that is dragged this share of its height up or down is played. */
const CARD_THROW = 0.5;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {{ position: Position, svg: SVGSVGElement, ways: Ways }} Shown
 * @typedef {{ from: Cell, point: number[], wasPicked: boolean, scene?: Scene }} Drag
 */

export class Board {
  #shown = /** @type {Shown} */ (/** @type {unknown} */ (undefined));
  #isActive = false;
  #grid = new Grid();
  #stage = new Stage();
  #drag = /** @type {Drag | undefined} */ (undefined);
  /** The move that is on its way, and how many of its steps the player has already seen. */
  #sent = /** @type {{ name: string, done: number } | undefined} */ (undefined);
  /** When a press on a piece last ended. The click that follows it has been seen to. */
  #releasedAt = -Infinity;
  /** Whether the first click of what may become a double click made a move. */
  #hasClickMoved = false;
  #isTouched = false;
  /** The small cell or the wall that a finger has aimed at. */
  #aim = /** @type {{ cell?: Cell, wall?: import("./ways.js").Way } | undefined} */ (undefined);

  /** @param {(name: string) => void} onMove */
  constructor(onMove) {
    this.onMove = onMove;
    const grid = this.#grid.element;
    grid.addEventListener("pointerdown", (event) => this.#press(event));
    grid.addEventListener("pointermove", (event) => this.#carry(event));
    grid.addEventListener("pointerup", (event) => this.#release(event));
    grid.addEventListener("pointercancel", () => this.#drag && this.#update());
    grid.addEventListener("pointerleave", () => this.#showWall(this.#aim?.wall));
    grid.addEventListener("click", (event) => this.#click(event));
    grid.addEventListener("keydown", (event) => this.#type(event));
    byId("confirm").addEventListener("click", () => this.#confirm());
    dialog("chooser").addEventListener("close", () => this.#isActive && this.#startOver());
  }

  /**
   * @param {Position} position
   * @param {boolean} isActive whether a person may move
   * @param {string | undefined} advice a move to point at
   */
  show(position, isActive, advice) {
    const before = this.#shown;
    if (position !== before?.position || isActive !== this.#isActive) {
      const isNew = position !== before?.position;
      const ways = new Ways(isActive ? position.moves : [], position.board);
      this.#shown = { position, ways, svg: isNew ? this.#draw(position) : before.svg };
      [this.#isActive, this.#drag, this.#aim] = [isActive, undefined, undefined];
      dialog("chooser").close();
      const sent = this.#sent?.name === position.history.at(-1)?.name ? this.#sent : undefined;
      if (isNew && before) this.#stage.change(before, this.#shown, sent?.done ?? 0);
      // A piece that was dropped stays where it is until its move has been answered.
      else if ((isActive || !this.#sent) && !this.#stage.isPlaying) this.#stage.show();
      if (isNew || isActive) this.#sent = undefined;
      this.#mark();
    }
    const advised = position.moves.find((move) => move.name === advice)?.cells ?? [];
    const centres = advised.map((cell) => centreOf(position.board, cell));
    pointAt(this.#shown.svg, centres);
  }

  /** @param {Position} position */
  #draw({ board }) {
    const svg = parse(board.svg);
    byId("art").replaceChildren(svg);
    // A game with no picture would show only the frame.
    const isEmpty = !board.areas.length && !board.caption && !board.counter_lines.length;
    byId("art").style.visibility = isEmpty ? "hidden" : "";
    const view = svg.viewBox.baseVal;
    byId("board").style.setProperty("--shape", String(view.width / view.height));
    byId("board").style.setProperty("--widest", `${(view.width / CELL) * LARGEST_CELL_REM}rem`);
    this.#grid.layOut(board, view);
    return svg;
  }

  #mark() {
    const [{ position, ways }, aim] = [this.#shown, this.#aim];
    this.#grid.mark(position, ways, aim?.cell);
    this.#showWall(aim?.wall);
    const [aimed] = aim?.cell ? ways.starting([...ways.picked, aim.cell]) : [];
    const stop = ways.next.length ? ways.complete[0] : undefined;
    const name = (aim?.wall ?? aimed)?.move.name ?? stop?.name;
    byId("confirm").hidden = !name;
    const isPart = aim?.cell && aimed && aimed.cells.length > ways.picked.length + 1;
    setText(
      "confirm",
      isPart && aim.cell ? `Pick ${nameOf(position.board, aim.cell)}` : `Play ${name}`,
    );
  }

  /** @param {import("./ways.js").Way | undefined} wall */
  #showWall(wall) {
    byId("wall").hidden = !wall;
    if (wall) this.#grid.place(byId("wall"), areaAround(this.#shown.position.board, wall.cells));
  }

  /** The board after the steps that have been picked so far. */
  #scene(picked = this.#shown.ways.picked) {
    const { position, svg, ways } = this.#shown;
    const scene = new Scene(svg, position.board);
    for (const step of ways.preview(picked)?.steps ?? []) scene.take(step);
    return scene;
  }

  /** Shows what has been picked, with no piece in the air. */
  #update() {
    this.#drag = undefined;
    this.#stage.show(this.#shown.ways.preview() && this.#scene());
    this.#mark();
  }

  #startOver() {
    [this.#shown.ways.picked, this.#aim] = [[], undefined];
    this.#update();
  }

  /**
   * @param {Cell} cell
   * @param {boolean} isDropped whether a piece was dragged there
   */
  #pick(cell, isDropped = false) {
    const { ways } = this.#shown;
    const [seen, hadPicked] = [ways.preview()?.steps.length ?? 0, ways.picked.length > 0];
    this.#aim = undefined;
    const moves = ways.pick(cell);
    if (!moves.length) {
      this.#update();
      if (!hadPicked && !ways.picked.length) this.#pointOutMovable();
      return;
    }
    const done = isDropped ? Math.max(ways.picked.length - 1, 1) : seen;
    if (moves.length === 1) this.#send(moves[0].name, done);
    else this.#choose(moves, done);
  }

  /** Answers a pick that starts no move. */
  #pointOutMovable() {
    for (const element of this.#grid.element.querySelectorAll(".movable"))
      element.animate({ backgroundColor: ["#12a37f99", "#12a37f00"] }, 700);
  }

  /**
   * @param {string} name
   * @param {number} done
   */
  #send(name, done = 0) {
    [this.#sent, this.#hasClickMoved] = [{ name, done }, true];
    this.onMove(name);
  }

  #confirm() {
    const cell = this.#aim?.cell ?? this.#shown.ways.picked.at(-1);
    if (this.#aim?.wall) this.#send(this.#aim.wall.move.name);
    else if (cell) this.#pick(cell);
  }

  /**
   * Asks which of several moves is meant, as at a promotion.
   * @param {LegalMove[]} moves
   * @param {number} done
   */
  #choose(moves, done) {
    const buttons = moves.map(({ name, leaves }) => {
      const button = make("button", {}, ...(leaves ? [image(leaves.svg, leaves.label)] : []), name);
      button.addEventListener("click", () => this.#send(name, done));
      return button;
    });
    byId("choices").replaceChildren(...buttons, make("button", { class: "quiet" }, "Cancel"));
    dialog("chooser").showModal();
  }

  /** @param {MouseEvent} event */
  #cellAt(event) {
    const [grid, { ways }] = [this.#grid, this.#shown];
    const element = document.elementFromPoint(event.clientX, event.clientY);
    const under = grid.cells.get(/** @type {HTMLElement} */ (element));
    return meant(ways, under, grid.pointOf(event), grid.scale, this.#isTouched);
  }

  /** @param {MouseEvent} event */
  #wallAt(event) {
    const [{ position, ways }, point] = [this.#shown, this.#grid.pointOf(event)];
    const cell = position.board.cell_shape === "grooves" && this.#cellAt(event);
    return cell ? wallAt(ways, cell, point) : undefined;
  }

  /**
   * A press picks a piece up at once, so that it can be dragged. Anything else waits for the click.
   * @param {PointerEvent} event
   */
  #press(event) {
    if (!this.#shown || !event.isPrimary) return;
    [this.#releasedAt, this.#isTouched] = [-Infinity, event.pointerType === "touch"];
    const [{ ways }, from] = [this.#shown, this.#cellAt(event)];
    if (event.button !== 0 || !from) return;
    const wasPicked = isSame(from, ways.picked.at(-1));
    const goesOn = ways.picked.length > 0 && ways.continued(from);
    const isCard = ways.isCard(from);
    if (goesOn || !(isCard || ways.canLift(from))) return;
    if (!wasPicked) ways.picked = isCard ? [] : [from];
    if (!isCard) this.#aim = undefined;
    this.#update();
    this.#drag = { from, point: this.#grid.pointOf(event), wasPicked };
    this.#grid.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    if (!this.#shown || !event.isPrimary) return;
    const [drag, [x, y], { board }] = [this.#drag, this.#grid.pointOf(event), this.#shown.position];
    if (!drag) return this.#showWall(this.#aim?.wall ?? this.#wallAt(event));
    const offset = [x - drag.point[0], y - drag.point[1]];
    if (!drag.scene && Math.hypot(...offset) < DRAG_PIXELS * this.#grid.scale) return;
    if (!drag.scene) this.#stage.show((drag.scene = this.#scene()));
    drag.scene.drag(drag.from, offset);
    if (board.cell_shape !== "dots") return;
    const [x1, y1] = centreOf(board, drag.from);
    drag.scene.svg.querySelector(".pencil")?.remove();
    drag.scene.svg.append(shape("line", { class: "pencil", x1, y1, x2: x, y2: y }));
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#drag || !event.isPrimary) return;
    const [{ from, point, wasPicked }, { position, ways }] = [this.#drag, this.#shown];
    const to = this.#cellAt(event);
    [this.#drag, this.#releasedAt] = [undefined, event.timeStamp];
    if (ways.isCard(from)) {
      const distance = Math.abs(this.#grid.pointOf(event)[1] - point[1]);
      if (distance > CARD_THROW * areaOf(position.board, from)[3]) return this.#pick(from, true);
      if (isSame(from, to)) this.#releasedAt = -Infinity;
    } else if (to && isSame(from, to)) {
      if (wasPicked) return this.#pick(to);
    } else if (to && ways.continued(to)) {
      return this.#pick(to, true);
    } else if (ways.picked.length === 1) ways.picked = [];
    this.#update();
  }

  /** @param {MouseEvent} event */
  #click(event) {
    // The second half of a double click would make a move in the next position.
    this.#hasClickMoved &&= event.detail > 1;
    if (!this.#shown || this.#hasClickMoved) return;
    if (event.timeStamp - this.#releasedAt < CLICK_MILLISECONDS) return;
    const [{ position, ways }, aim] = [this.#shown, this.#aim];
    // A screen reader's click has no point.
    const named = !event.detail && this.#grid.cells.get(/** @type {HTMLElement} */ (event.target));
    const [cell, wall] = named ? [named] : [this.#cellAt(event), this.#wallAt(event)];
    if (!cell) return;
    const onward = ways.starting([...ways.picked, cell]);
    // Not every browser counts taps, so a second way to move, as by a stone just placed, is aimed.
    const isOther = onward.some(({ move }) => String(move.other_cells) === String(cell));
    const isSmall = onward.length > 0 && needsAim(position.board, cell, this.#grid.scale);
    const isDot = position.board.cell_shape === "dots" && !((cell[0] + cell[1]) % 2);
    const isAimed = wall ? wall.move === aim?.wall?.move : isSame(cell, aim?.cell);
    if (this.#isTouched && !named && !isAimed && (wall || isOther || (isSmall && !isDot))) {
      this.#aim = wall ? { wall } : { cell };
      this.#mark();
    } else if (wall) this.#send(wall.move.name);
    else if (named || !ways.isGroove(cell)) this.#pick(cell);
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const { cursor } = this.#grid;
    if (event.key in ARROWS) this.#grid.step(this.#shown.position.board, ARROWS[event.key]);
    else if (cursor && (event.key === "Enter" || event.key === " ")) this.#pick(cursor);
    else if (event.key === "Escape") this.#startOver();
    else return;
    event.preventDefault();
  }
}
