// Puts the page together.

import { showAnalysis } from "./analysis.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { Controller } from "./controller.js";
import { listenToControls, showControls } from "./controls.js";
import { byId, setText, sentence } from "./dom.js";
import { Ending } from "./ending.js";
import { listeners } from "./errors.js";
import { Explorer } from "./explorer.js";
import { listenForFiles } from "./files.js";
import { fitBoard } from "./fit.js";
import { listenForGameList } from "./game-list.js";
import { listenForHandOver, showHandOver } from "./hand-over.js";
import { showLearning } from "./learning.js";
import { MoveList } from "./moves.js";
import { NewGameDialog } from "./new-game.js";
import { Notes } from "./notes.js";
import { Offers } from "./offers.js";
import { Review } from "./review.js";
import { Seats } from "./seats.js";
import { Setup } from "./setup.js";
import { showStatus } from "./status.js";
import * as store from "./store.js";

const TICK_MILLISECONDS = 100;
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
  // A move that is on its way is part of the position to explore.
  if (!controller.isSynced)
    return void setTimeout(() => switchView(controller, explorer, isExploring), TICK_MILLISECONDS);
  [byId("play").hidden, byId("explorer").hidden] = [isExploring, !isExploring];
  byId("show-play").ariaPressed = String(!isExploring);
  byId("show-explorer").ariaPressed = String(isExploring);
  controller.suspend(isExploring);
  explorer.close();
  if (isExploring) explorer.open();
}

async function start() {
  const games = await api.games();
  const controller = new Controller(games, render, api);
  const board = new Board((name) => controller.play(name));
  const moves = new MoveList((index) => controller.goTo(index));
  const [setup, offers] = [new Setup(controller), new Offers(controller)];
  const [notes, review] = [new Notes(controller), new Review(controller)];
  const [seats, ending] = [new Seats(controller, setup), new Ending(controller)];
  const newGameDialog = new NewGameDialog(controller);
  const explorer = new Explorer(controller);
  let isBusy = false;

  function render() {
    const { position, notice, awaitsHuman } = controller;
    setText("notice", isBusy ? BUSY : notice);
    if (!position) return;
    setup.show(position);
    newGameDialog.show(position);
    offers.show(position);
    showControls(controller);
    showStatus(controller, position);
    seats.show(position);
    ending.show(position);
    showHandOver(controller, position);
    showLearning(position);
    board.show(position, awaitsHuman, showAnalysis(controller, position));
    fitBoard(position);
    if (!controller.isSynced) return;
    moves.show(controller);
    notes.show();
    review.show(position);
  }

  listeners.onBusy = (now) => {
    if (now === isBusy) return;
    isBusy = now;
    if (isBusy) setText("explorer-note", BUSY);
    render();
  };
  listeners.onWarning = (text) => setText("notice", (controller.notice = text));
  listeners.onMissing = (text) => setText("missing", text);
  byId("notice").addEventListener("click", () => listeners.onWarning(""));
  listenToControls(controller);
  listenForHandOver(controller);
  listenForFiles(controller);
  listenForGameList(controller);
  byId("show-play").addEventListener("click", () => switchView(controller, explorer, false));
  byId("show-explorer").addEventListener("click", () => switchView(controller, explorer, true));
  // What changes the game leads back to its board.
  const leaveExplorer = () => byId("play").hidden && switchView(controller, explorer, false);
  byId("game").addEventListener("change", leaveExplorer);
  for (const id of ["open-setup", "open-games", "open-files"])
    byId(id).addEventListener("click", leaveExplorer);
  byId("menu").addEventListener("click", () => byId("menu").togglePopover(false));
  // Suspending stores what the running clock has used.
  addEventListener("pagehide", () => controller.suspend(true));
  addEventListener(
    "pageshow",
    ({ persisted }) => persisted && controller.suspend(Boolean(byId("play").hidden)),
  );
  addEventListener("storage", () => controller.followOtherTabs());
  setInterval(() => controller.isClockRunning && seats.showClocks(), TICK_MILLISECONDS);

  await controller.open();
}

applyTheme(store.theme());
byId("theme").addEventListener("click", () =>
  applyTheme(store.theme(byId("theme").ariaPressed === "true" ? "light" : "dark")),
);
start().catch((error) => setText("notice", sentence(error)));
