// Has the server learn the game that is open, and shows how that goes.

import * as api from "./api.js";
import { byId, setText } from "./dom.js";

const POLL_MILLISECONDS = 500;

let game = "";
let following = new AbortController();

/** @param {Position} position */
export function showLearning(position) {
  if (position.game === game) return;
  game = position.game;
  following.abort();
  following = new AbortController();
  show({ progress: null, text: "" });
  follow(following.signal);
}

/** @param {AbortSignal} signal */
async function follow(signal) {
  // The game's own requests report a server that is down.
  const status = await api.learn(game).catch(() => ({ progress: null, text: "" }));
  if (signal.aborted) return;
  show(status);
  if (status.progress !== null)
    setTimeout(() => signal.aborted || follow(signal), POLL_MILLISECONDS);
}

/** @param {LearnStatus} status */
function show({ progress, text }) {
  byId("learning").hidden = !text;
  setText("learning-text", text);
  byId("learning-progress").hidden = progress === null;
  byId("learning-progress").setAttribute("value", String(progress ?? 0));
}
