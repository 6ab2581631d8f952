// The mark that points at a move on the board's drawing.

import { shape } from "./dom.js";

const HEAD_LENGTH = 36;
const HEAD_WING = 22;
const SHAFT_WIDTH = 14;
const RING_RADIUS = 43;

/**
 * Replaces the mark by an arrow through these points, a ring around a single one, or nothing.
 * @param {Element} svg
 * @param {number[][]} points
 */
export function pointAt(svg, points) {
  svg.querySelector(".advice")?.remove();
  if (!points.length) return;
  const [[x0, y0], [x, y]] = [points[Math.max(points.length - 2, 0)], points[points.length - 1]];
  const length = Math.hypot(x - x0, y - y0);
  const mark = shape("g", { class: "advice" });
  if (length) {
    const [alongX, alongY] = [(x - x0) / length, (y - y0) / length];
    const base = (/** @type {number} */ across) => [
      x - HEAD_LENGTH * alongX - across * alongY,
      y - HEAD_LENGTH * alongY + across * alongX,
    ];
    const shaft = [...points.slice(0, -1), base(0)].join(" ");
    mark.append(
      shape("polyline", { points: shaft, fill: "none", "stroke-width": SHAFT_WIDTH }),
      shape("polygon", { points: [[x, y], base(HEAD_WING), base(-HEAD_WING)].join(" ") }),
    );
  } else {
    const look = { r: RING_RADIUS, "fill-opacity": 0.25, "stroke-width": 9 };
    mark.append(shape("circle", { cx: x, cy: y, ...look }));
  }
  svg.append(mark);
}
