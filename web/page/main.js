// Puts the page together.

import { showAnalysis } from "./analysis.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { Controls, DEFAULT_OPPONENT } from "./controls.js";
import { byId, setText, sentence } from "./dom.js";
import { Explorer } from "./explorer.js";
import { listenForFiles } from "./files.js";
import { showMoves } from "./moves.js";
import * as store from "./store.js";
import { Controller, HUMAN } from "./controller.js";

const BUSY = "The server is busy. Trying again…";

/** @param {string | null | undefined} choice */
function applyTheme(choice) {
  if (choice) document.documentElement.dataset.theme = choice;
  const isDark = choice ? choice === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  byId("theme").ariaPressed = String(isDark);
}

/**
 * @param {Controller} controller
 * @param {Explorer} explorer
 * @param {boolean} isExploring
 */
function switchView(controller, explorer, isExploring) {
  if (!controller.isSynced) return;
  [byId("play").hidden, byId("explorer").hidden] = [isExploring, !isExploring];
  byId("show-play").ariaPressed = String(!isExploring);
  byId("show-explorer").ariaPressed = String(isExploring);
  // The game stands still while its position is explored.
  controller.interrupt();
  explorer.close();
  if (isExploring) explorer.open();
  else controller.proceed();
}

/**
 * @param {GameInfo[]} games
 * @returns {GameState}
 */
function initialState(games) {
  const { game } = games.find((info) => info.game === "chess") ?? games[0];
  const record = { game, start: "", line: [], shown: 0, names: [], comments: [], result: null };
  return {
    ...record,
    players: [HUMAN, DEFAULT_OPPONENT],
    time: 1000,
    flipped: false,
    paused: false,
    analysing: false,
  };
}

async function start() {
  const games = await api.games();
  const controller = new Controller(initialState(games), render);
  const board = new Board((name) => controller.play(name));
  const controls = new Controls(controller, games);
  const explorer = new Explorer(controller);
  let isBusy = false;

  function render() {
    setText("notice", isBusy ? BUSY : controller.notice);
    if (!controller.position) return;
    controls.show(controller.position);
    showMoves(controller);
    board.show(
      controller.position,
      controller.isFlipped,
      controller.awaitsHuman,
      showAnalysis(controller, controller.position),
    );
  }

  api.listeners.onBusy = (now) => {
    if (now === isBusy) return;
    isBusy = now;
    if (isBusy) setText("explorer-note", BUSY);
    render();
  };
  listenForFiles(controller, () => controls.names());
  byId("show-play").addEventListener("click", () => switchView(controller, explorer, false));
  byId("show-explorer").addEventListener("click", () => switchView(controller, explorer, true));

  try {
    await controller.change(store.load(games.map((info) => info.game)) ?? {});
  } catch (error) {
    if (!(error instanceof api.ApiError)) throw error;
    await controller.change(initialState(games), {
      notice: `The last game cannot be opened here. ${sentence(error)}`,
    });
  }
}

applyTheme(store.theme());
byId("theme").addEventListener("click", () =>
  applyTheme(store.theme(byId("theme").ariaPressed === "true" ? "light" : "dark")),
);
start().catch((error) => setText("notice", sentence(error)));
