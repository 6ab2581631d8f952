// The npm package in a site's folder `engine`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { createServer } from "vite";
import * as hosts from "./hosts.js";

/** These take no depth. */
const OF_SEATS = ["kuhn", "leduc", "liars-dice", "goofspiel", "hearts", "euchre"];

const indexOf = (program) => pathToFileURL(path.join(hosts.siteOf(program), "engine/index.js"));
const loadEngine = async (program) => (await import(indexOf(program))).load();

test("games of seats play to their end, and poker by its equilibrium", async () => {
  const engine = await loadEngine("anyply");
  for (const name of [...OF_SEATS, "pig:20,players=3"]) {
    const game = engine.newGame(name);
    for (let seed = 0; !game.outcome; seed++) game.play(await game.bestMove({ time: 1, seed }));
    assert(game.payoffs.length >= 2, name);
  }
  // With a queen, the second seat calls a bet one time in three. A search would not find that.
  const poker = engine.newGame("kuhn");
  for (const move of ["K", "Q", "bet"]) poker.play(move);
  const { lines } = await poker.search({ time: 1, lines: 2 });
  assert(Math.abs(Math.min(...lines.map((line) => line.probability)) - 1 / 3) < 0.01);
});

test("a search to a fixed depth is the same as the native one, in every game", async (t) => {
  const server = await hosts.server("anyply");
  t.after(server.close);
  const engine = await loadEngine("anyply");
  for (const { game: name } of engine.games()) {
    const game = engine.newGame(name);
    if (OF_SEATS.includes(name)) continue;
    const start = game.position;
    if (name === "quoridor")
      assert.deepEqual([game.markers, game.counters.map(({ value }) => value)], [[], [10, 10]]);
    for (const index of [1, 0, 2]) game.play(game.legalMoves().at(index) ?? game.legalMoves()[0]);
    while (game.turn === "chance") game.play(game.legalMoves().at(-1));
    const limits = { depth: game.legalMoves().length > 50 ? 2 : name === "chess" ? 8 : 5, seed: 1 };
    const body = JSON.stringify({ game: name, start, moves: game.history, ...limits });
    const headers = { "content-type": "application/json" };
    const answer = await fetch(`${server.url}api/think`, { method: "POST", headers, body });
    const native = JSON.parse((await answer.text()).trim().split("\n").at(-1));
    const own = await game.search(limits);
    assert(own.nodes > 0, name);
    assert.deepEqual(
      [own.best, own.nodes, own.lines],
      [native.best, native.nodes, native.lines],
      name,
    );
  }
});

// A browser starts with quickly compiled code, whose frames are large, and a worker has little stack.
test("a deep search fits the stack of a worker", () => {
  const program = `import { load } from "${indexOf("anyply")}";
    const game = (await load()).newGame("chess", "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1");
    console.log((await game.search({ depth: 22, time: 30_000 })).depth);`;
  const flags = ["--no-wasm-tier-up", "--no-wasm-dynamic-tiering", "--stack-size=450"];
  const words = [...flags, "--input-type=module", "--eval", program];
  assert.equal(execFileSync("node", words, { encoding: "utf8" }), "22\n");
});

/** Installs a site's package into a fresh project, where the result runs a module and checks its types. */
function install(t, program) {
  const cwd = mkdtempSync(path.join(tmpdir(), "anyply-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  const run = (program, ...words) => execFileSync(program, words, { cwd, encoding: "utf8" }).trim();
  writeFileSync(path.join(cwd, "package.json"), '{ "type": "module" }');
  const packed = run("npm", "pack", "--silent", path.join(hosts.siteOf(program), "engine"));
  run("npm", "install", "--offline", "--no-audit", "--no-fund", packed);
  const notices = readFileSync(path.join(cwd, "node_modules", program, "LICENSES.txt"), "utf8");
  assert.match(notices, /Bitstream Vera/);
  const runModule = (source) => {
    writeFileSync(path.join(cwd, "main.js"), source);
    const checks = ["--checkJs", "--noEmit", "--strict", "--module", "nodenext"];
    run(path.resolve("node_modules/.bin/tsc"), ...checks, "main.js");
    return run("node", "main.js");
  };
  return Object.assign(runModule, { cwd });
}

test("the examples of the npm package in the manual and in its README run", (t) => {
  const run = install(t, "anyply");
  for (const page of ["../docs/browser.md", "site/engine/README.md"]) {
    const [, example] = readFileSync(page, "utf8").match(/```js\n([^]*?)```/);
    assert.match(run(example), /to move \[/, page);
  }
});

test("the npm package of the tutorial's game plays a whole game", (t) => {
  const run = install(t, "breakthrough");
  const program = `import { load } from "breakthrough";
    const game = (await load()).newGame("breakthrough:3,5");
    const first = game.legalMoves().length;
    try { game.play("a1a5"); } catch { console.log("refused"); }
    while (!game.outcome) game.play(await game.bestMove({ player: game.turn === "first" ? "random" : "engine", depth: game.turn === "first" ? undefined : 6, seed: 1 }));
    // @ts-expect-error: a move is text
    const typed = () => game.play(4);
    console.log(first, game.legalMoves().length, game.undo() === undefined, game.outcome);`;
  assert.equal(run(program), "refused\n7 0 false null");
});

test("an error in onReport rejects that search alone, and a time may have a fraction", async () => {
  const engine = await loadEngine("breakthrough");
  const [game, other] = [engine.newGame("breakthrough"), engine.newGame("breakthrough")];
  const own = new RangeError("mine");
  let reports = 0;
  const onReport = () => {
    reports++;
    throw own;
  };
  await assert.rejects(game.search({ depth: 40, onReport }), (error) => error === own);
  assert.equal(reports, 1);
  const meddle = () => other.play(other.legalMoves()[0]);
  await assert.rejects(game.search({ depth: 3, onReport: meddle }), /must not use the engine/);
  for (const each of [game, other]) each.play(await each.bestMove({ time: 1000 / 60 }));
  assert.deepEqual([game.history.length, other.history.length], [1, 1]);
});

test("the package loads under Vite's development server", async (t) => {
  const { cwd } = install(t, "breakthrough");
  const script = `import { load } from "breakthrough";
    load().then((engine) => engine.games()[0].game, String).then((text) => (document.title = text));`;
  writeFileSync(path.join(cwd, "index.html"), `<script type="module">${script}</script>`);
  const vite = await createServer({ root: cwd, logLevel: "silent", server: { host: "127.0.0.1" } });
  await vite.listen(0);
  const executablePath = hosts.findProgram("CHROMIUM", "chromium");
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    await page.goto(vite.resolvedUrls.local[0]);
    await page.waitForFunction(() => document.title);
    assert.equal(await page.title(), "breakthrough");
  } finally {
    await Promise.all([browser.close(), vite.close()]);
  }
});
