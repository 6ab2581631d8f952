// How moves are picked. These tests need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { backwards } from "../page/scene.js";
import { meant, wallAt } from "../page/touch.js";
import { Ways, inRows, neighbour } from "../page/ways.js";

/** Cells are written as two digits, the column and the row. */
const cells = (text) => text.split(" ").map((cell) => [...cell].map(Number));

/** A board of seven by seven, with moves that are named by their cells. */
function waysOf(cell_shape, names, previews = []) {
  const hasLanes = cell_shape !== "squares";
  const span = (at) =>
    hasLanes ? [72 * at - [22, 50][at % 2], [44, 100][at % 2]] : [100 * at, 100];
  const grid = (fill) =>
    [...Array(7).keys()].map((row) => [...Array(7).keys()].map((column) => fill(column, row)));
  const areas = grid((x, y) => [span(x)[0], span(y)[0], span(x)[1], span(y)[1]]);
  const moves = names.map((name) => ({ name, cells: cells(name), other_cells: [] }));
  return new Ways(moves, { cell_shape, areas, tokens: grid(() => null), previews });
}

const pick = (ways, text) => cells(text).flatMap((cell) => ways.pick(cell).map(({ name }) => name));

test("two dots draw the line between them, in either order, and no other", () => {
  const lines = () => waysOf("dots", ["10", "01", "21", "12", "30"]);
  assert.deepEqual(pick(lines(), "00 20"), ["10"]);
  assert.deepEqual(pick(lines(), "22 20"), ["21"]);
  assert.deepEqual(pick(lines(), "00 22"), []);
  assert.deepEqual(pick(lines(), "12"), ["12"]);
  // A finger that just misses a dot, and one in the middle of a line.
  assert.deepEqual(meant(lines(), [1, 0], [27, 0], 2, true), [0, 0]);
  assert.deepEqual(meant(lines(), [1, 0], [60, 0], 2, true), [1, 0]);
});

test("only a piece that hops may go straight to the end of its move", () => {
  const after = (hops) => waysOf("squares", ["00 22 44"], [{ cells: cells("00 22"), hops }]);
  assert.deepEqual(pick(after(true), "00 44"), ["00 22 44"]);
  assert.deepEqual(pick(after(false), "00 44"), []);
  for (const hops of [true, false]) {
    const ways = after(hops);
    pick(ways, "00 22");
    assert.equal(ways.canLift([2, 2]), hops);
  }
});

test("the last cell again takes a step back, or stops a move that could go on", () => {
  const ways = waysOf("squares", ["00 20 00", "00 30", "00 30 33"]);
  assert.deepEqual([pick(ways, "00 20 20"), ways.picked], [[], [[0, 0]]]);
  assert.deepEqual(pick(ways, "30"), []);
  assert.deepEqual(pick(ways, "30"), ["00 30"]);
  assert.deepEqual(pick(ways, "00 20 00"), ["00 20 00"]);
});

test("a pointer in a groove means the wall whose middle is nearest", () => {
  const ways = waysOf("grooves", ["12 32", "32 52", "21 23", "11 13"]);
  const at = (cell, x, y) => wallAt(ways, cell, [x, y])?.move.name;
  assert.deepEqual([at([3, 2], 200, 144), at([3, 2], 230, 144)], ["12 32", "32 52"]);
  assert.deepEqual([at([2, 2], 160, 146), at([2, 2], 146, 160)], ["12 32", "21 23"]);
  assert.equal(at([1, 1], 72, 72), undefined);
  assert.deepEqual(pick(ways, "12 32"), ["12 32"]);
});

test("arrow keys reach every place of a board that is no grid", () => {
  const ring = (radius) =>
    [...Array(8).keys()].map((eighth) => {
      const angle = (eighth * Math.PI) / 4;
      return [radius * Math.cos(angle), radius * Math.sin(angle), 50, 50];
    });
  const areas = [...ring(100), ...ring(300), [900, -40, 100, 200]];
  const arrows = cells("21 01 12 10").map(([x, y]) => [x - 1, y - 1]);
  for (const start of areas.keys()) {
    const reached = new Set([start]);
    for (const at of reached)
      for (const next of arrows.map((arrow) => neighbour(areas, areas[at], arrow)))
        if (next >= 0) reached.add(next);
    assert.equal(reached.size, areas.length);
  }
  assert.equal(neighbour(areas, areas[0], [1, 0]), 8);
  assert.equal(neighbour(areas, areas[16], [1, 0]), -1);
});

test("many bids form a table, and other names one row", () => {
  const rows = (text) => inRows(text.split(" ")).map((row) => row.join(" "));
  const bids = ["9x5 9x6", "10x1 10x2 10x3 10x4"];
  assert.deepEqual(rows(`${bids.join(" ")} liar`), ["liar", ...bids]);
  for (const names of ["1 2 10 11 12", "2C 3C QS TD", "fold call raise"])
    assert.deepEqual(rows(names), [names]);
});

test("a move is taken back in one slide for each piece", () => {
  const steps = [[cells("00 22")], [cells("22 44"), cells("66 55")]].map((slides) => ({ slides }));
  assert.deepEqual(backwards(steps), [cells("44 00"), cells("55 66")]);
});
