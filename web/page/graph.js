// The graph of a review. Of two seats, the first's share is drawn from below and the second's from
// above. Any other table has a line for each seat.

import { byId, shape } from "./dom.js";

const [WIDTH, HEIGHT] = [300, 70];

/**
 * @param {{ values: number[] | undefined, seat: number, mark?: number }[]} points the positions
 * @param {number} current which of them is on the board, or -1
 * @param {string[]} colours of the seats
 */
export function drawGraph(points, current, colours) {
  const x = (/** @type {number} */ index) => (WIDTH * index) / Math.max(points.length - 1, 1);
  const y = (/** @type {number} */ value) => (HEIGHT / 2) * (1 - 0.9 * value);
  const known = (/** @type {number} */ seat) =>
    points.flatMap(({ values }, i) => (values ? [[x(i), y(values[seat])]] : []));
  const right = known(0).at(-1)?.[0] ?? 0;
  const hasShares = colours.length === 2;
  const seats = colours.map((colour, seat) => {
    if (!hasShares) return shape("polyline", { points: known(seat).join(" "), stroke: colour });
    const edge = seat ? 0 : HEIGHT;
    const corners = [[0, edge], ...known(0), [right, edge]];
    return shape("polygon", { points: corners.join(" "), fill: colour });
  });
  const dots = points.flatMap(({ values, seat, mark }, index) => {
    const cy = y(values?.[hasShares ? 0 : seat] ?? 0);
    return mark ? shape("circle", { cx: x(index), cy, r: 3.5, "data-mark": mark }) : [];
  });
  byId("graph").replaceChildren(
    ...seats,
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
