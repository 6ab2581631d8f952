// Pieces in motion. A scene is a copy of a drawing that lies over the board, in which tokens are
// dragged and moves take their steps. The board under it is always up to date.

import { byId, shape } from "./dom.js";
import { areaOf, centreOf, parse, turned } from "./drawing.js";
import { isSame } from "./ways.js";

const SLIDE_MILLISECONDS = 200;
const FADE_MILLISECONDS = 140;
/** The steps of one move are hurried so as to take no longer than this. */
const MOVE_MILLISECONDS = 1800;
/** If more moves than this wait to be shown, the board skips them. */
const MAX_WAITING = 3;
const SEED_RADIUS = 11;
const SEED_ARC = 45;

/**
 * @typedef {{ element: SVGElement, origin: number[], at: number[] }} Sprite
 * @typedef {{ position: Position, svg: SVGSVGElement }} Drawn
 */

/**
 * @param {Element} element
 * @param {PropertyIndexedKeyframes} frames
 * @param {number} duration
 */
function animate(element, frames, duration, easing = "ease-in-out") {
  return element.animate(frames, { duration, easing, fill: "forwards" }).finished;
}

/**
 * @param {Sprite} sprite
 * @param {number[]} point
 */
function shift({ origin }, [x, y]) {
  return `translate(${x - origin[0]}px, ${y - origin[1]}px)`;
}

export class Scene {
  #sprites = /** @type {Map<string, Sprite>} */ (new Map());

  /**
   * @param {SVGSVGElement} drawing
   * @param {BoardView} board
   */
  constructor(drawing, board) {
    this.svg = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
    this.board = board;
    for (const [cell, sprite] of this.#spritesIn(this.svg)) this.#sprites.set(cell, sprite);
  }

  /**
   * Holds the token of a cell away from its place.
   * @param {Cell} cell
   * @param {number[]} offset in the drawing's units
   */
  drag(cell, [right, down]) {
    const sprite = this.#sprites.get(String(cell));
    if (!sprite) return;
    if (sprite.element.nextSibling) this.svg.append(sprite.element);
    sprite.element.style.transform = shift(sprite, [sprite.at[0] + right, sprite.at[1] + down]);
  }

  /**
   * Shows a step. With no time for it, it is done before this returns.
   * @param {StepView} step
   * @param {number} pace the share of the usual time that it takes
   */
  async take({ slides, throws, cleared, svg }, pace = 0, colour = "#fff") {
    const [travel, fade] = [pace * SLIDE_MILLISECONDS, pace * FADE_MILLISECONDS];
    const [sprites, part] = [this.#sprites, parse(svg)];
    const arrivals = new Map(this.#spritesIn(part));
    this.svg.append(...part.querySelectorAll("defs"));
    for (const alert of this.svg.querySelectorAll(".alert")) alert.remove();
    const flights = /** @type {Promise<void>[]} */ ([]);
    const leaving = /** @type {(Sprite | undefined)[]} */ ([]);

    const lifted = slides.map(([from]) => sprites.get(String(from)));
    for (const [from] of slides) sprites.delete(String(from));
    for (const [index, [, to]] of slides.entries()) {
      const sprite = lifted[index];
      if (!sprite) continue;
      leaving.push(sprites.get(String(to)));
      sprites.set(String(to), sprite);
      flights.push(this.#fly(sprite, centreOf(this.board, to), travel));
    }
    for (const [from, to] of throws) {
      // What lands on an empty cell is seen on its way. Anything else adds to what is there.
      const sprite = sprites.has(String(to)) ? undefined : arrivals.get(String(to));
      if (sprite) {
        sprite.at = centreOf(this.board, from);
        flights.push(this.#fly(sprite, sprite.origin, 1.5 * travel, "ease-in"));
      } else if (pace) flights.push(this.#toss(from, to, travel, colour));
    }
    if (pace) await Promise.all(flights);

    const fades = [];
    for (const cell of cleared.map(String)) {
      const sprite = arrivals.get(cell);
      leaving.push(sprites.get(cell));
      sprites.delete(cell);
      if (!sprite) continue;
      sprites.set(cell, sprite);
      if (this.svg.contains(sprite.element)) continue;
      this.svg.append(sprite.element);
      if (pace && !throws.length) fades.push(animate(sprite.element, { opacity: [0, 1] }, fade));
    }
    const gone = leaving.flatMap((sprite) => sprite?.element ?? []);
    if (pace && !throws.length) {
      fades.push(...gone.map((element) => animate(element, { opacity: [1, 0] }, fade, "ease-in")));
      await Promise.all(fades);
    }
    for (const element of gone) element.remove();
  }

  /**
   * Brings tokens to where this scene has them, from where they were on an earlier board. A card
   * table needs that, since each move lays it out anew, and so does a move that is taken back.
   * @param {BoardView} earlier
   * @param {Cell[][]} slides
   */
  async gather(earlier, slides) {
    const sources = new Map(slides.map(([from, to]) => [String(to), from]));
    const flights = [...this.#sprites].map(([name, sprite]) => {
      const cell = /** @type {Cell} */ (name.split(",").map(Number));
      const from = sources.get(name) ?? cell;
      if (!earlier.tokens[from[1]]?.[from[0]] || !areaOf(earlier, from)[2]) return undefined;
      const transform = [shift(sprite, centreOf(earlier, from)), "none"];
      return animate(sprite.element, { transform }, 1.25 * SLIDE_MILLISECONDS);
    });
    await Promise.all(flights);
  }

  /**
   * @param {Element} svg
   * @returns {[string, Sprite][]}
   */
  #spritesIn(svg) {
    return [.../** @type {NodeListOf<SVGElement>} */ (svg.querySelectorAll(".token"))].map(
      (element) => {
        const shown = /** @type {Cell} */ (element.dataset.cell?.split(",").map(Number));
        const cell = turned(this.board, shown);
        const origin = centreOf(this.board, cell);
        return [String(cell), { element, origin, at: origin }];
      },
    );
  }

  /**
   * @param {Sprite} sprite
   * @param {number[]} to
   * @param {number} duration
   */
  async #fly(sprite, to, duration, easing = "ease-in-out") {
    const transform = [shift(sprite, sprite.at), shift(sprite, to)];
    [sprite.at, sprite.element.style.transform] = [to, transform[1]];
    this.svg.append(sprite.element);
    if (duration) await sprite.element.animate({ transform }, { duration, easing }).finished;
  }

  /**
   * Throws a seed in an arc.
   * @param {Cell} from
   * @param {Cell} to
   * @param {number} duration
   * @param {string} fill
   */
  async #toss(from, to, duration, fill) {
    const [[x0, y0], [x1, y1]] = [centreOf(this.board, from), centreOf(this.board, to)];
    const path = [`${x0}px ${y0}px`, `${(x0 + x1) / 2}px ${(y0 + y1) / 2 - SEED_ARC}px`];
    const seed = shape("circle", { r: SEED_RADIUS, fill, stroke: "#0009", "stroke-width": 2 });
    this.svg.append(seed);
    await animate(seed, { translate: [...path, `${x1}px ${y1}px`] }, duration);
    seed.remove();
  }
}

/**
 * Where each token that these steps move comes to rest, and where it set out.
 * @param {StepView[]} steps
 */
export function backwards(steps) {
  let trips = /** @type {Cell[][]} */ ([]);
  for (const { slides } of steps) {
    const start = (/** @type {Cell} */ from) => trips.find(([at]) => isSame(at, from))?.[1] ?? from;
    const resting = trips.filter(([at]) => !slides.some(([from]) => isSame(from, at)));
    trips = [...resting, ...slides.map(([from, to]) => [to, start(from)])];
  }
  return trips;
}

/** Shows one scene at a time: a still one, or those of the moves that have been made, in turn. */
export class Stage {
  #waiting = /** @type {(() => Promise<void>)[]} */ ([]);

  get isPlaying() {
    return this.#waiting.length > 0;
  }

  /** @param {Scene} [scene] with none, the board itself shows */
  show(scene) {
    this.#waiting = [];
    byId("scene").className = "";
    byId("scene").replaceChildren(...(scene ? [scene.svg] : []));
  }

  /**
   * Shows how the board got from one position to another, if one move lies between them and motion
   * is not reduced.
   * @param {Drawn} old
   * @param {Drawn} now
   * @param {number} done how many steps of the move the player has made by hand
   */
  change(old, now, done) {
    const [before, after] = [old.position, now.position];
    const plies = after.history.length - before.history.length;
    const isSameLine =
      Math.abs(plies) === 1 &&
      before.history.every(({ name }, ply) => name === (after.history[ply]?.name ?? name));
    const look = (/** @type {Drawn} */ { position: { game, start, board }, svg }) =>
      String([game, start, board.flipped, svg.getAttribute("viewBox")]);
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (isStill || !isSameLine || look(old) !== look(now) || this.#waiting.length > MAX_WAITING)
      return this.show();
    const { board, history } = after;
    if (plies < 0 || board.cell_shape === "cards") {
      if (plies < 0 || done) this.show();
      const slides = plies < 0 ? backwards(before.board.steps) : board.steps[0].slides;
      const scene = new Scene(now.svg, board);
      if (!done) this.#play(scene, [() => scene.gather(before.board, slides)]);
      return;
    }
    const scene = new Scene(old.svg, before.board);
    const pace = Math.min(MOVE_MILLISECONDS / SLIDE_MILLISECONDS / board.steps.length, 1);
    const colour = board.colours[history[history.length - 1].seat];
    const acts = board.steps.map(
      (step, index) => () => scene.take(step, index < done ? 0 : pace, colour),
    );
    this.#play(scene, acts);
  }

  /**
   * @param {Scene} scene
   * @param {(() => Promise<void>)[]} acts
   */
  #play(scene, acts) {
    const queue = this.#waiting;
    queue.push(async () => {
      scene.svg.querySelector(".advice")?.remove();
      byId("scene").className = "playing";
      byId("scene").replaceChildren(scene.svg);
      for (const act of acts) if (queue === this.#waiting) await act();
      if (queue !== this.#waiting) return;
      queue.shift();
      if (queue.length) queue[0]();
      else this.show();
    });
    if (queue.length === 1) queue[0]();
  }
}
