// The buttons and keys that step through a game, and the field for typing a move.

import { byId, control, onSubmit } from "./dom.js";
import { HUMAN } from "./game-state.js";

/** @param {import("./controller.js").Controller} controller */
export function listenToControls(controller) {
  const actions = {
    undo: () => controller.undo(),
    redo: () => controller.redo(),
    hint: () => controller.hint(),
    flip: () => controller.tryChange({ flipped: !controller.state.flipped }),
    "to-start": () => controller.goTo(0),
    back: () => controller.goTo(controller.state.nodes[controller.state.at].parent),
    forward: () => controller.goTo(controller.ahead[0]),
    "to-end": () => controller.goTo(controller.state.end),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  document.addEventListener("keydown", ({ defaultPrevented, altKey, target, key }) => {
    const isInField =
      target instanceof Element && target.closest("input, select, textarea, dialog");
    if (defaultPrevented || altKey || isInField || byId("play").hidden) return;
    if (key === "ArrowLeft") actions.back();
    if (key === "ArrowRight") actions.forward();
  });
  byId("analysing").addEventListener("change", () =>
    controller.tryChange({ analysing: control("analysing").checked }),
  );
  onSubmit("typing", async () => {
    const text = control("typed").value.trim();
    if (!text || !controller.awaitsHuman) return;
    control("typed").value = "";
    if (!(await controller.play(text))) control("typed").value ||= text;
  });
}

/** @param {import("./controller.js").Controller} controller */
export function showControls(controller) {
  const { analysing, at, end } = controller.state;
  if (controller.isSynced) control("analysing").checked = analysing;
  const disabled = {
    undo: !controller.canUndo,
    redo: !controller.canRedo,
    hint: controller.mover !== HUMAN,
    flip: !controller.position?.board.can_flip,
    "to-start": at === 0,
    back: at === 0,
    forward: at === end,
    "to-end": at === end,
  };
  for (const [id, isDisabled] of Object.entries(disabled)) control(id).disabled = isDisabled;
}
