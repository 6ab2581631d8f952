// What only the static site has: weights on demand, no network, and the npm package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test as plainTest } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { suite } from "./harness.js";
import * as hosts from "./hosts.js";

const test = suite("anyply");

test(
  "weights come on demand, and the site plays on with its server gone",
  async (player, page, host) => {
    const weights = () => host.fetched.filter((name) => /weights|whole/.test(name));
    const reply = async () => {
      await player.anyMove();
      assert(await player.turn());
    };
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await player.choose("#time", "100");
    assert.deepEqual(weights(), []);
    await player.start("othello");
    await reply();
    await player.choose("#player-1", "engine");
    await reply();
    await reply();
    assert.deepEqual(weights(), ["engine/weights/othello-8.bin"]);

    host.close();
    await player.reload();
    await reply();
    assert.deepEqual([(await player.moves()).length, await page.textContent("#notice")], [8, ""]);
    await player.start("connect4", "engine");
    await player.anyMove();
    await page.locator("#notice").filter({ hasText: "plays without them" }).waitFor();
    await player.status(/Yellow played/);
    assert.match(player.errors.pop(), /ERR_FAILED/);
  },
  { only: "site", isPrivate: true, serviceWorkers: "allow" },
);

plainTest("a search to a fixed depth is the same as the native one, in every game", async (t) => {
  const server = await hosts.server("anyply");
  t.after(server.close);
  const { load } = await import(
    pathToFileURL(path.join(hosts.siteOf("anyply"), "engine/index.js"))
  );
  const engine = await load();
  for (const { game: name } of engine.games()) {
    const game = engine.newGame(name);
    const start = game.position;
    const counters = game.counters.map((counter) => counter.value);
    assert.deepEqual([game.markers, counters], [[], name === "quoridor" ? [10, 10] : []], name);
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
plainTest("a deep search fits the stack of a worker", () => {
  const index = pathToFileURL(path.join(hosts.siteOf("anyply"), "engine/index.js"));
  const program = `import { load } from "${index}";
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
  return (source) => {
    writeFileSync(path.join(cwd, "main.js"), source);
    const checks = ["--checkJs", "--noEmit", "--strict", "--module", "nodenext"];
    run(path.resolve("node_modules/.bin/tsc"), ...checks, "main.js");
    return run("node", "main.js");
  };
}

plainTest("the examples of the npm package in the manual and in its README run", (t) => {
  const run = install(t, "anyply");
  for (const page of ["../docs/browser.md", "site/engine/README.md"]) {
    const [, example] = readFileSync(page, "utf8").match(/```js\n([^]*?)```/);
    assert.match(run(example), /to move \[/, page);
  }
});

plainTest("the npm package of the tutorial's game plays a whole game", (t) => {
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

// Playwright drives only its own build of Firefox.
plainTest("Firefox plays a short game on the static site", async (t) => {
  const site = await hosts.site("anyply");
  t.after(site.close);
  const executablePath = hosts.findProgram("FIREFOX", "firefox", "firefox-esr");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const textOf = (selector) => page.$eval(selector, (element) => element.textContent);
  await page.goto(site.url);
  await page.waitForSelector(".movable");
  await page.select("#game", "tictactoe");
  await page.waitForSelector('#grid[data-size="3,3"]');
  await page.select("#player-1", "engine");
  for (let plies = 2; !/wins|Draw/.test(await textOf("#status-text")); plies += 2) {
    await page.locator(".target").click();
    await page.waitForSelector(`#moves [data-node="${plies}"]`);
  }
  assert.match(await textOf("#status-text"), /O wins/);
});
