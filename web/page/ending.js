// The end of a game: resigning, the result, and what can be done next.

import { byId, control, setText } from "./dom.js";

export class Ending {
  /** @param {import("./controller.js").Controller} controller */
  constructor(controller) {
    this.controller = controller;
    byId("rematch").addEventListener("click", () => controller.rematch());
    byId("review-ended").addEventListener("click", () => {
      byId("start-review").click();
      byId("review").scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {Position} position */
  show({ outcome, status }) {
    byId("ending").hidden = !outcome;
    control("resign").hidden = true;
    setText("result", status);
  }
}
