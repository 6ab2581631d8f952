// What only the static site has: files on demand, and a copy for when the network fails.

import assert from "node:assert/strict";
import { test as plainTest } from "node:test";
import puppeteer from "puppeteer-core";
import { suite } from "./harness.js";
import * as hosts from "./hosts.js";

const test = suite("anyply");
const OWN_SITE = { on: ["site"], isPrivate: true, serviceWorkers: "allow" };

const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test(
  "weights come on demand, and the site plays on with its server gone",
  async (player, page, host) => {
    const weights = () => host.fetched.filter((name) => /weights|whole/.test(name));
    const reply = async () => {
      await player.anyMove();
      assert(await player.turn());
    };
    await isKept(page);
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
    assert(await player.turn());
    await reply();
    assert.match(await page.textContent("#missing"), /plays without them/);
    player.errors = player.errors.filter((error) => !/ERR_FAILED/.test(error));
  },
  OWN_SITE,
);

test(
  "the first game plays before the other games have come",
  async (player, page, host) => {
    const held = [];
    host.intercept = (name, bytes, response) =>
      name === "engine/anyply.wasm" && held.push(() => response.end(bytes));
    await player.reload();
    await player.type("a3");
    assert(await player.turn());
    assert.equal((await player.moves()).length, 2);
    const started = player.start("othello");
    host.intercept = undefined;
    for (const release of held) release();
    await started;
    assert.equal(held.length, 1);
  },
  { on: ["site"], isPrivate: true },
);

test(
  "it keeps only its own files, and clears out what an older build kept",
  async (player, page, host) => {
    await isKept(page);
    let user = "Ada";
    host.intercept = (name, bytes, response) => {
      if (name.startsWith("account")) return response.end(`Private to ${user}`);
      if (name !== "offline.js") return false;
      const script = String(bytes).replace(/build-\w+/, "build-newer");
      return response.writeHead(200, { "content-type": "text/javascript" }).end(script);
    };
    const account = () => page.evaluate(async () => (await fetch("account?id=1")).text());
    const keptFiles = () =>
      page.evaluate(async () => {
        const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
        return (await Promise.all(all.map((cache) => cache.keys()))).flat().map(({ url }) => url);
      });
    assert.equal(await account(), "Private to Ada");
    user = "Grace";
    assert.equal(await account(), "Private to Grace");
    assert.doesNotMatch(String(await keptFiles()), /account/);

    await page.evaluate(async (home) => {
      await (await caches.open(`anyply ${home}`)).put("account", new Response("Private to Ada"));
      await caches.open("another app");
    }, host.url);
    host.fetched.length = 0;
    await player.reload();
    assert(host.fetched.includes("index.html"), "a newer build shows at once");
    const names = () => page.evaluate(() => caches.keys());
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    while ((await names()).includes(`anyply ${host.url}`)) await page.waitForTimeout(50);
    assert.doesNotMatch(String(await keptFiles()), /account/);
    assert((await names()).includes("another app"));
  },
  OWN_SITE,
);

test(
  "the kept copy opens when the server stalls or is unavailable",
  async (player, page, host) => {
    await isKept(page);
    for (const intercept of [() => true, (_, __, response) => response.writeHead(503).end()]) {
      host.intercept = intercept;
      await player.reload();
      await player.anyMove();
      assert(await player.turn());
    }
    player.errors = player.errors.filter((error) => !/503/.test(error));
  },
  OWN_SITE,
);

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
