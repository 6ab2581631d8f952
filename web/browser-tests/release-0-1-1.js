// A program written against the npm package of release 0.1.1, which uses all that it declares.
// It is never edited to follow a change. `site.test.js` runs it, and checks its types.

import { load } from "breakthrough";

/** @param {unknown[]} values */
const types = (...values) => console.log(values.map((value) => typeof value).join());

/** @type {import("breakthrough").Engine} */
const engine = await load();
/** @type {import("breakthrough").GameInfo} */
const { game: name, title, rules, options, players } = engine.games()[0];
types(name, title, rules, options[0], players[0].id, players[0].label);

/** @type {import("breakthrough").Game} */
const game = engine.newGame("breakthrough:3,5", engine.newGame("breakthrough:3,5").position);
/** @type {import("breakthrough").Side | "chance"} */
const turn = game.turn;
const [move] = game.legalMoves();
const [[column, row]] = game.cells(move);
types(turn, game.status, game.board[row][column], game.play(move), game.history[0], game.undo());

let reports = 0;
/** @type {import("breakthrough").SearchOptions} */
const settings = { player: "engine", time: 30_000, depth: 2, lines: 2, book: false, seed: 1 };
/** @type {import("breakthrough").Report} */
const report = await game.search({ ...settings, onReport: () => reports++ });
const [{ utility, pv, score }] = report.lines;
/** @type {import("breakthrough").Score} */
const { value, win_in: winIn, loss_in: lossIn } = score;
types(report.best, report.depth, report.nodes, report.seconds, report.proven);
types(utility, pv[0], value ?? winIn ?? lossIn, await game.bestMove(settings));
console.log(game.outcome, report.lines.length, reports > 0);
