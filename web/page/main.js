// Puts the page together.

import { showAnalysis } from "./analysis.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { Controls, USUAL_OPPONENT } from "./controls.js";
import { byId, say, sentence } from "./dom.js";
import { Explorer } from "./explorer.js";
import { listenForFiles } from "./files.js";
import { showMoves } from "./moves.js";
import * as store from "./store.js";
import { HUMAN, Table } from "./table.js";

const BUSY = "The server is busy. Trying again…";

/** @param {string | null | undefined} choice */
function applyTheme(choice) {
  if (choice) document.documentElement.dataset.theme = choice;
  const isDark = choice ? choice === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  byId("theme").ariaPressed = String(isDark);
}

/**
 * @param {Table} table
 * @param {Explorer} explorer
 * @param {boolean} isExploring
 */
function switchView(table, explorer, isExploring) {
  if (!table.isSettled) return;
  [byId("play").hidden, byId("explorer").hidden] = [isExploring, !isExploring];
  byId("show-play").ariaPressed = String(!isExploring);
  byId("show-explorer").ariaPressed = String(isExploring);
  // The game stands still while its position is explored.
  table.interrupt();
  explorer.close();
  if (isExploring) explorer.open();
  else table.carryOn();
}

/**
 * @param {GameInfo[]} games
 * @returns {Sitting}
 */
function firstSitting(games) {
  const { game } = games.find((info) => info.game === "chess") ?? games[0];
  const record = { game, start: "", line: [], shown: 0, names: [], comments: [], result: null };
  return {
    ...record,
    players: [HUMAN, USUAL_OPPONENT],
    time: 1000,
    flipped: false,
    paused: false,
    analysing: false,
  };
}

async function start() {
  const games = await api.games();
  const table = new Table(firstSitting(games), render);
  const board = new Board((name) => table.play(name));
  const controls = new Controls(table, games);
  const explorer = new Explorer(table);
  let isBusy = false;

  function render() {
    say("notice", isBusy ? BUSY : table.notice);
    if (!table.position) return;
    controls.show(table.position);
    showMoves(table);
    board.show(
      table.position,
      table.isFlipped,
      table.awaitsPerson,
      showAnalysis(table, table.position),
    );
  }

  api.listeners.onBusy = (now) => {
    if (now === isBusy) return;
    isBusy = now;
    if (isBusy) say("explorer-note", BUSY);
    render();
  };
  listenForFiles(table, () => controls.names());
  byId("show-play").addEventListener("click", () => switchView(table, explorer, false));
  byId("show-explorer").addEventListener("click", () => switchView(table, explorer, true));

  try {
    await table.change(store.recall(games.map((info) => info.game)) ?? {});
  } catch (error) {
    if (!(error instanceof api.Refusal)) throw error;
    await table.change(firstSitting(games), {
      notice: `The last game cannot be opened here. ${sentence(error)}`,
    });
  }
}

applyTheme(store.theme());
byId("theme").addEventListener("click", () =>
  applyTheme(store.theme(byId("theme").ariaPressed === "true" ? "light" : "dark")),
);
start().catch((error) => say("notice", sentence(error)));
