// How a move is picked, cell by cell. Nothing here touches the page.

/** @typedef {{ move: LegalMove, cells: Cell[] }} Way */

/**
 * @param {Cell | undefined} a
 * @param {Cell | undefined} b
 */
export function isSame(a, b) {
  return Boolean(a && b && a[0] === b[0] && a[1] === b[1]);
}

/**
 * @param {Cell[]} cells
 * @param {Cell} cell
 */
export function has(cells, cell) {
  return cells.some((other) => isSame(other, cell));
}

/**
 * The two dots that a line joins, in both orders.
 * @param {Cell} line
 * @returns {Cell[][]}
 */
function joinings([column, row]) {
  const [across, down] = [column % 2, row % 2];
  /** @type {Cell[]} */
  const dots = [
    [column - across, row - down],
    [column + across, row + down],
  ];
  return across === down ? [] : [dots, dots.toReversed()];
}

/** The ways to make the legal moves of a position, and the cells that have been picked so far. */
export class Ways {
  picked = /** @type {Cell[]} */ ([]);
  #previews = /** @type {Map<string, Preview>} */ (new Map());
  #liftable = /** @type {Set<string>} */ (new Set());

  /**
   * @param {LegalMove[]} moves
   * @param {BoardView} board
   */
  constructor(moves, board) {
    this.board = board;
    this.#previews = new Map(board.previews.map((preview) => [String(preview.cells), preview]));
    /** @type {Way[]} */
    this.all = moves.flatMap((move) => {
      const isLine = board.cell_shape === "dots" && move.cells.length === 1;
      const lists = [move.cells, move.other_cells, ...(isLine ? joinings(move.cells[0]) : [])];
      return lists.filter((cells) => cells.length).map((cells) => ({ move, cells }));
    });
    const longer = this.all.filter((way) => way.cells.length > 1 && !this.isWall(way));
    this.#liftable = new Set(longer.map(({ cells }) => String(cells[0])));
    for (const { cells } of this.all) if (cells.length === 1) this.#liftable.delete(String(cells));
  }

  /** @param {Cell} cell */
  isGroove([column, row]) {
    return this.board.cell_shape === "grooves" && !(column % 2 && row % 2);
  }

  /** @param {{ cells: Cell[] }} way */
  isWall({ cells }) {
    return cells.every((cell) => this.isGroove(cell));
  }

  /**
   * Whether a cell holds a card that is played by picking it alone.
   * @param {Cell} cell
   */
  isCard(cell) {
    const isAlone = (/** @type {Way} */ { cells }) => cells.length === 1 && isSame(cells[0], cell);
    return this.board.cell_shape === "cards" && this.all.some(isAlone);
  }

  /**
   * Whether a drag may start at a cell: where a move of several cells does, or between two hops.
   * @param {Cell} cell
   */
  canLift(cell) {
    if (this.preview() && isSame(cell, this.picked.at(-1))) return Boolean(this.preview()?.hops);
    return this.#liftable.has(String(cell)) && !(this.preview() && isSame(cell, this.picked[0]));
  }

  /**
   * The ways that begin with these cells.
   * @param {Cell[]} first
   */
  starting(first = this.picked) {
    return this.all.filter(({ cells }) => first.every((cell, at) => isSame(cell, cells[at])));
  }

  /** The cells that may be picked next. */
  get next() {
    return this.starting().flatMap(({ cells }) => cells.slice(this.picked.length).slice(0, 1));
  }

  /** The moves that need no more cells than have been picked. */
  get complete() {
    const ways = this.starting().filter(({ cells }) => cells.length === this.picked.length);
    return [...new Set(ways.map(({ move }) => move))];
  }

  /**
   * What a move has done once these cells have been picked, if anything.
   * @param {Cell[]} first
   */
  preview(first = this.picked) {
    return this.#previews.get(String(first));
  }

  /**
   * The cells picked so far and then `cell`, if a move goes on like that. It may also be the end
   * of a series of hops, if only one ends there.
   * @param {Cell} cell
   */
  continued(cell) {
    const longer = [...this.picked, cell];
    if (this.starting(longer).length) return longer;
    if (!this.picked.length || isSame(cell, this.picked.at(-1))) return undefined;
    const ending = this.starting().filter(
      ({ cells }) => isSame(cells.at(-1), cell) && this.preview(cells.slice(0, -1))?.hops,
    );
    return ending.length === 1 ? ending[0].cells : undefined;
  }

  /**
   * Picks a cell, and returns the moves that this makes: none yet, one, or several to choose from.
   * Picking the last cell again takes it back, or stops there a move that could go on.
   * @param {Cell} cell
   */
  pick(cell) {
    if (this.board.drops)
      cell = this.all.find(({ cells }) => cells[0][0] === cell[0])?.cells[0] ?? cell;
    const continued = this.continued(cell);
    if (!continued && isSame(cell, this.picked.at(-1))) {
      const { complete } = this;
      if (!complete.length) this.picked = this.picked.slice(0, -1);
      return complete;
    }
    this.picked = continued ?? (this.starting([cell]).length ? [cell] : []);
    return this.next.length ? [] : this.complete;
  }
}

/**
 * The index of the area that an arrow key leads to from `from`, or -1. Areas are a left, a top, a
 * width and a height, and may lie anywhere. One in line is preferred to a nearer one aside.
 * @param {number[][]} areas
 * @param {number[]} from
 * @param {number[]} direction
 */
export function neighbour(areas, from, [right, down]) {
  const ASIDE = 3;
  const centre = (/** @type {number[]} */ area) => [area[0] + area[2] / 2, area[1] + area[3] / 2];
  const [x0, y0] = centre(from);
  let [found, least] = [-1, Infinity];
  for (const [index, [x, y]] of areas.map(centre).entries()) {
    const ahead = (x - x0) * right + (y - y0) * down;
    const aside = (x - x0) * down - (y - y0) * right;
    // Of two that are equally far aside, opposite keys take opposite ones.
    const cost = ahead + ASIDE * Math.abs(aside) - Math.sign(aside) / 2;
    const isAhead = ahead >= 1 && Math.abs(aside) <= 4 * ahead;
    if (isAhead && cost < least) [found, least] = [index, cost];
  }
  return found;
}

/**
 * Sorts many moves into rows by how their names begin, so that bids of `2x5` form a table. Those
 * that are a single word or number come first, in a row together.
 * @param {string[]} names
 */
export function inRows(names) {
  const groups = /** @type {Map<string, string[]>} */ (new Map());
  for (const name of names) {
    const start = /^(\d+|\p{L}+)(?=[^\p{L}\d]|(?<=\d)\p{L}|(?<=\p{L})\d)/u.exec(name)?.[0] ?? "";
    groups.set(start, [...(groups.get(start) ?? []), name]);
  }
  const singles = groups.get("") ?? [];
  groups.delete("");
  const isTable = names.length - singles.length >= 3 * groups.size;
  return isTable ? [singles, ...groups.values()].filter((row) => row.length) : [names];
}
