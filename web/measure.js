// Measures a static site: `node measure.js UCI_ENGINE`, on Linux, with ANYPLY_SITES set.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { Player } from "./browser-tests/harness.js";
import * as hosts from "./browser-tests/hosts.js";

const DEPTH = 15;
const LINES = ["", "e2e4 c7c5 g1f3 d7d6 d2d4 c5d4", "d2d4 d7d5 c2c4 e7e6", "e2e4 e7e5 f2f4 e5f4"];
const ROUNDS = 3;
const OTHER_GAMES = "engine/anyply.wasm";
const folder = hosts.siteOf("anyply");

/** What a browser needs until the engine has answered the first move. The other games never come. */
async function firstDownload() {
  const site = await hosts.site("anyply");
  site.intercept = (name) => name === OTHER_GAMES;
  const browser = await chromium.launch({
    executablePath: hosts.findProgram("CHROMIUM", "chromium"),
  });
  const player = new Player(await browser.newPage());
  await player.page.goto(site.url);
  await player.click("a2", "a3");
  await player.turn();
  await browser.close();
  site.close();
  const files = [...new Set(site.fetched)]
    .filter((name) => name !== OTHER_GAMES)
    .map((name) => readFileSync(path.join(folder, name)));
  const total = (pack) => files.reduce((sum, file) => sum + pack(file).length, 0);
  return {
    files: files.length,
    plain: total((file) => file),
    gzip: total(gzipSync),
    brotli: total(brotliCompressSync),
    otherGames: gzipSync(readFileSync(path.join(folder, OTHER_GAMES))).length,
  };
}

/** Nodes for each second of processor time, in turns. The first round warms both up. */
async function speeds(command) {
  const engine = await (await import(pathToFileURL(path.join(folder, "engine/index.js")))).load();
  const native = spawn(command);
  const said = createInterface(native.stdout)[Symbol.asyncIterator]();
  const seconds = (pid) => {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
    return (Number(fields[11]) + Number(fields[12])) / 100;
  };
  const searches = {
    async wasm(moves) {
      const game = engine.newGame("chess");
      for (const move of moves.split(" ").filter(Boolean)) game.play(move);
      return (await game.search({ depth: DEPTH, seed: 1 })).nodes;
    },
    async native(moves) {
      native.stdin.write(`ucinewgame\nposition startpos moves ${moves}\ngo depth ${DEPTH}\n`);
      let nodes = 0;
      for (let line = ""; !line.startsWith("bestmove"); line = (await said.next()).value)
        nodes = Number(line.match(/ nodes (\d+)/)?.[1] ?? nodes);
      return nodes;
    },
  };
  const sums = { wasm: [0, 0], native: [0, 0] };
  for (let round = 0; round <= ROUNDS; round++) {
    for (const moves of LINES) {
      for (const [name, pid] of Object.entries({ wasm: process.pid, native: native.pid })) {
        const [before, nodes] = [seconds(pid), await searches[name](moves)];
        if (round) sums[name] = [sums[name][0] + nodes, sums[name][1] + seconds(pid) - before];
      }
    }
  }
  native.stdin.end();
  const [wasm, own] = Object.values(sums).map(([nodes, time]) => Math.round(nodes / time));
  return { wasm, native: own, ratio: wasm / own };
}

console.log(await speeds(process.argv[2]), await firstDownload());
