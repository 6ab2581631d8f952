// Starts a program's server and a browser, and gives each test a page that may log no error.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const PROGRAMS =
  process.env.ANYPLY_PROGRAMS ?? path.join(process.env.CARGO_TARGET_DIR ?? "../target", "debug");

function findBrowser() {
  const folders = process.env.PATH.split(path.delimiter);
  const found =
    process.env.CHROMIUM ?? folders.map((folder) => path.join(folder, "chromium")).find(existsSync);
  assert(found, "chromium is not on the PATH, and CHROMIUM is not set");
  return found;
}

/** Returns a `test` whose body is given a Player at that program's page. */
export function suite(program) {
  let server, browser, url;
  before(async () => {
    server = spawn(path.join(PROGRAMS, program), ["serve", "--port", "0", "--json"], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    const ended = once(server, "exit").then(() => assert.fail(`${program} did not serve`));
    ({ url } = JSON.parse(
      await Promise.race([once(createInterface(server.stdout), "line"), ended]),
    ));
    browser = await chromium.launch({ executablePath: findBrowser() });
  });
  after(async () => {
    await browser?.close();
    server?.kill();
  });
  return (name, body, options = {}) =>
    test(name, async () => {
      const context = await browser.newContext({
        viewport: { width: 1200, height: 800 },
        ...options,
      });
      const player = new Player(await context.newPage());
      player.page.setDefaultTimeout(15_000);
      player.page.on(
        "console",
        (message) => message.type() === "error" && player.errors.push(message.text()),
      );
      player.page.on("pageerror", (error) => player.errors.push(error.stack));
      player.page.on(
        "request",
        (request) =>
          /^(data|blob):/.test(request.url()) ||
          request.url().startsWith(url) ||
          player.errors.push(request.url()),
      );
      try {
        await player.page.goto(url);
        await player.status(/to move/);
        await body(player, player.page);
        assert.deepEqual(player.errors, []);
      } finally {
        await context.close();
      }
    });
}

export class Player {
  errors = [];

  constructor(page) {
    this.page = page;
  }

  cell(name) {
    return this.page.getByRole("gridcell", { name: new RegExp(`^${name},`) });
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  status(pattern) {
    return this.page.locator("#status-text").filter({ hasText: pattern }).waitFor();
  }

  /** Does something, and waits until the page has drawn the position that it leads to. */
  async settled(action) {
    const before = await this.page.locator("#art svg").elementHandle();
    await action();
    await this.page.waitForFunction((drawing) => !drawing.isConnected, before);
  }

  choose(id, value) {
    return this.settled(() => this.page.selectOption(id, value));
  }

  async start(game, second = "level1") {
    await this.choose("#game", game);
    await this.choose("#player-1", second);
  }

  click(...cells) {
    return this.settled(async () => {
      for (const name of cells) await this.cell(name).click();
    });
  }

  async type(...moves) {
    for (const move of moves) {
      await this.page.fill("#typed", move);
      await this.settled(() => this.page.press("#typed", "Enter"));
    }
  }

  moves() {
    return this.page.locator("#moves button").allTextContents();
  }

  /** Waits until the human may move, and returns false if the game ends instead. */
  async turn() {
    const over = this.page.locator("#status-text").filter({ hasText: /wins|Draw/ });
    await this.page.locator("#hint:enabled").or(over).waitFor();
    return !(await over.count());
  }

  /** Makes some legal move with the pointer. */
  anyMove() {
    return this.settled(async () => {
      const piece = this.page.locator(".movable");
      if (await piece.count()) await piece.first().click();
      await this.page.locator(".target, #other-moves [aria-disabled=false]").first().click();
    });
  }

  /** The browser logs each 400 response as an error. */
  expectBadRequest() {
    assert.match(this.errors.pop() ?? "", /status of 400/);
  }
}
