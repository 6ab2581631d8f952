// Helps a pointer to hit a place that is smaller than it. Lengths are in the drawing's units, and
// `scale` is how many of those make a pixel.

import { areaAround, areaOf } from "./drawing.js";

/** A place that is narrower than this is hard to hit. */
const SMALL_PIXELS = 26;
/** A tap this near such a place counts for it, and so does a click half as near. */
const REACH_PIXELS = 12;

/**
 * Whether a finger must aim at a cell with one tap, and play it with a second. A line between dots
 * has room on both sides, so only its length matters.
 * @param {BoardView} board
 * @param {Cell} cell
 * @param {number} scale
 */
export function needsAim(board, cell, scale) {
  const sides = areaOf(board, cell).slice(2);
  return (board.cell_shape === "dots" ? Math.max : Math.min)(...sides) < SMALL_PIXELS * scale;
}

/**
 * The index of the area whose centre is nearest to a point, among those within `reach` of it.
 * @param {number[][]} areas
 * @param {number[]} point
 * @param {number} reach
 */
function nearest(areas, [x, y], reach) {
  let [found, least] = [-1, Infinity];
  for (const [index, [left, top, width, height]] of areas.entries()) {
    const [across, down] = [Math.abs(x - left - width / 2), Math.abs(y - top - height / 2)];
    const gap = Math.hypot(Math.max(across - width / 2, 0), Math.max(down - height / 2, 0));
    const distance = Math.hypot(across, down);
    if (gap <= reach && distance < least) [found, least] = [index, distance];
  }
  return found;
}

/**
 * The cell that a pointer means: the one `under` it, unless a small one that can be picked is near.
 * @param {import("./ways.js").Ways} ways
 * @param {Cell | undefined} under
 * @param {number[]} point
 * @param {number} scale
 * @param {boolean} isFinger
 */
export function meant(ways, under, point, scale, isFinger) {
  const { board } = ways;
  const isDots = board.cell_shape === "dots";
  // A card or a piece that cannot be played does not stand for its neighbour.
  if (under && !isDots && (board.tokens[under[1]][under[0]] || ways.continued(under))) return under;
  const isSmall = (/** @type {Cell} */ cell) =>
    isDots || !under || Math.min(...areaOf(board, cell).slice(2)) < SMALL_PIXELS * scale;
  const cells = ways.next.filter(isSmall);
  const areas = cells.map((cell) => areaOf(board, cell));
  return cells[nearest(areas, point, (REACH_PIXELS * scale) / (isFinger ? 1 : 2))] ?? under;
}

/**
 * The wall that a pointer in a groove means: of those that cover that cell, the one whose middle is
 * nearest.
 * @param {import("./ways.js").Ways} ways
 * @param {Cell} cell
 * @param {number[]} point
 */
export function wallAt(ways, cell, point) {
  const covers = (/** @type {import("./ways.js").Way} */ { cells }) =>
    [0, 1].every(
      (axis) =>
        cells.some((end) => end[axis] <= cell[axis]) &&
        cells.some((end) => end[axis] >= cell[axis]),
    );
  const walls = ways.all.filter((way) => ways.isWall(way) && covers(way));
  const areas = walls.map(({ cells }) => areaAround(ways.board, cells));
  // At a crossing two walls have one middle, and the pointer lies along one of them.
  const lines = areas.map(([left, top, width, height]) =>
    width > height ? Math.abs(point[1] - top - height / 2) : Math.abs(point[0] - left - width / 2),
  );
  const along = [...walls.keys()].filter((index) => lines[index] === Math.min(...lines));
  const found = nearest(
    along.map((index) => areas[index]),
    point,
    Infinity,
  );
  return /** @type {import("./ways.js").Way | undefined} */ (walls[along[found]]);
}
