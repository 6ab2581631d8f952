// Helps a finger to hit a cell that is smaller than it.

/** A cell whose longer side is under this takes one tap to aim at, and a second to play. */
const SMALL_PIXELS = 26;
/** A tap this near a cell that can be played counts for it. */
const REACH_PIXELS = 14;

/** @param {Element} cell */
export function isSmall(cell) {
  const { width, height } = cell.getBoundingClientRect();
  return Math.max(width, height) < SMALL_PIXELS;
}

/**
 * The nearest of these cells, if any is within reach.
 * @param {Element[]} cells
 * @param {MouseEvent} event
 */
export function nearest(cells, { clientX, clientY }) {
  let [found, least] = [/** @type {Element | undefined} */ (undefined), REACH_PIXELS];
  for (const cell of cells) {
    const { left, right, top, bottom } = cell.getBoundingClientRect();
    const gaps = [
      Math.max(left - clientX, clientX - right, 0),
      Math.max(top - clientY, clientY - bottom, 0),
    ];
    if (Math.hypot(...gaps) < least) [found, least] = [cell, Math.hypot(...gaps)];
  }
  return found;
}
