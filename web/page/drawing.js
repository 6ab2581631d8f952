// Where a board's cells are in its drawing. A cell is always the game's own, however the board is turned.

/**
 * From the game's cell to the one that is shown, or back.
 * @param {BoardView} board
 * @param {Cell} cell
 * @returns {Cell}
 */
export function turned({ flipped, areas }, [column, row]) {
  return flipped ? [areas[0].length - 1 - column, areas.length - 1 - row] : [column, row];
}

/**
 * The left, top, width and height of a cell. One that is no place has no size.
 * @param {BoardView} board
 * @param {Cell} cell
 */
export function areaOf(board, cell) {
  const [column, row] = turned(board, cell);
  return board.areas[row]?.[column] ?? [0, 0, 0, 0];
}

/**
 * @param {BoardView} board
 * @param {Cell} cell
 */
export function centreOf(board, cell) {
  const [left, top, width, height] = areaOf(board, cell);
  return [left + width / 2, top + height / 2];
}

/**
 * The rectangle around several cells.
 * @param {BoardView} board
 * @param {Cell[]} cells
 */
export function areaAround(board, cells) {
  const areas = cells.map((cell) => areaOf(board, cell));
  const starts = [0, 1].map((axis) => Math.min(...areas.map((area) => area[axis])));
  const ends = [0, 1].map((axis) => Math.max(...areas.map((area) => area[axis] + area[axis + 2])));
  return [...starts, ends[0] - starts[0], ends[1] - starts[1]];
}

/** @param {string} text an SVG file, or a part of one */
export function parse(text) {
  const file = text.startsWith("<svg")
    ? text
    : `<svg xmlns="http://www.w3.org/2000/svg">${text}</svg>`;
  const parsed = new DOMParser().parseFromString(file, "image/svg+xml");
  return /** @type {SVGSVGElement} */ (parsed.querySelector("svg"));
}
