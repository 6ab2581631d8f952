// Covers the table while the screen passes from one person to the next.

import { byId, setText } from "./dom.js";

/** @param {import("./controller.js").Controller} controller */
export function listenForHandOver(controller) {
  byId("take-screen").addEventListener("click", async ({ detail }) => {
    // The second half of a double click on a card would show the next hand to the wrong person.
    if (detail < 2 && (await controller.takeScreen())) byId("table").focus();
  });
}

/**
 * @param {import("./controller.js").Controller} controller
 * @param {Position} position
 */
export function showHandOver(controller, { seats }) {
  const [seat, cover] = [controller.handOver, byId("hand-over")];
  const wasHidden = cover.hidden;
  cover.hidden = seat === undefined;
  byId("stage").inert = !cover.hidden;
  if (seat === undefined) return;
  setText("hand-over-title", `Pass to ${seats[seat]}`);
  setText("take-screen", `I am ${seats[seat]}`);
  // Not the button, which a key that is still held down would press.
  if (wasHidden) cover.focus();
}
