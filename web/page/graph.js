// The graph of a review: the first side's share from below, and the second's from above.

import { byId, shape } from "./dom.js";

const [WIDTH, HEIGHT] = [300, 70];

/**
 * @param {{ value: number | undefined, mark?: number }[]} points one for each position
 * @param {number} current which of them is on the board, or -1
 * @param {string[]} colours of the sides
 */
export function drawGraph(points, current, colours) {
  const x = (/** @type {number} */ index) => (WIDTH * index) / Math.max(points.length - 1, 1);
  const y = (/** @type {number} */ value) => (HEIGHT / 2) * (1 - 0.9 * value);
  const known = points.flatMap(({ value }, i) => (value === undefined ? [] : [[x(i), y(value)]]));
  const right = known.at(-1)?.[0] ?? 0;
  /** @type {(edge: number, fill: string) => Element} */
  const area = (edge, fill) =>
    shape("polygon", { points: [[0, edge], ...known, [right, edge]].join(" "), fill });
  const dots = points.flatMap(({ value, mark }, index) =>
    mark ? shape("circle", { cx: x(index), cy: y(value ?? 0), r: 3.5, "data-mark": mark }) : [],
  );
  byId("graph").replaceChildren(
    area(HEIGHT, colours[0]),
    area(0, colours[1]),
    shape("path", { class: "level", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    ...(current < 0 ? [] : [shape("path", { class: "now", d: `M${x(current)} 0V${HEIGHT}` })]),
    ...dots,
  );
}

/**
 * The position that a click on the graph means.
 * @param {MouseEvent} event
 * @param {number} count
 */
export function pointAtClick({ clientX }, count) {
  const { left, width } = byId("graph").getBoundingClientRect();
  return Math.round(((clientX - left) / width) * (count - 1));
}
