// Starts a browser, and gives each test a page that may log no error.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import * as hosts from "./hosts.js";

/** For a test of what differs between them: requests, searches and files. */
export const BOTH = { on: ["server", "site"] };
export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };

/**
 * Returns a `test` whose body is given a Player at that program's page. The option `on` lists where
 * the page comes from: by default its server, or its static site too. The rest are Playwright's.
 */
export function suite(program) {
  let browser;
  const started = {};
  before(async () => {
    browser = await chromium.launch({ executablePath: hosts.findProgram("CHROMIUM", "chromium") });
  });
  after(async () => {
    await browser?.close();
    for (const host of Object.values(started)) host.close();
  });
  async function run(kind, body, { isPrivate, ...options }) {
    const host = isPrivate
      ? await hosts[kind](program)
      : (started[kind] ??= await hosts[kind](program));
    const context = await browser.newContext({
      viewport: { width: 1200, height: 800 },
      serviceWorkers: "block",
      reducedMotion: "reduce",
      ...options,
    });
    context.setDefaultTimeout(30_000);
    const player = new Player(await context.newPage(), kind);
    context.on(
      "console",
      (message) => message.type() === "error" && player.errors.push(message.text()),
    );
    context.on("weberror", (error) => player.errors.push(error.error().stack));
    context.on("request", (request) => {
      const url = request.url();
      if (!/^(data|blob):/.test(url) && !url.startsWith(host.url)) player.errors.push(url);
    });
    try {
      await player.page.goto(host.url);
      await player.status(/to move/);
      await body(player, player.page, host);
      assert.deepEqual(player.errors, []);
    } catch (error) {
      // A wait that times out says nothing of what the page showed instead.
      const shown = await player.page.locator("#status-text, #notice, #moves").allTextContents();
      error.message += `\nThe page showed: ${JSON.stringify([...shown, ...player.errors])}`;
      throw error;
    } finally {
      await context.close();
      if (isPrivate) host.close();
    }
  }
  return (name, body, { on = ["server"], ...options } = {}) => {
    for (const kind of on) test(`${kind}: ${name}`, () => run(kind, body, options));
  };
}

export class Player {
  errors = [];

  constructor(page, kind) {
    this.page = page;
    this.kind = kind;
  }

  cell(name) {
    return this.page.getByRole("gridcell", { name: new RegExp(`^${name},`) });
  }

  /** Presses a button, after opening the menu if a narrow screen keeps it there. */
  async press(name) {
    const named = { name, exact: true };
    const inMenu = this.page
      .locator("#menu")
      .getByRole("button", { ...named, includeHidden: true });
    if ((await inMenu.count()) && !(await inMenu.isVisible())) await this.page.click("#open-menu");
    await this.page.getByRole("button", named).click();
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

  /** Starts a game from the dialog. `options` are by label, and what is left out stays as it is. */
  async newGame({ game, options = {}, players = [], clock } = {}) {
    await this.press("New game");
    if (game) await this.page.selectOption("#new-kind", game);
    for (const [label, value] of Object.entries(options)) {
      const field = this.page.locator("#options").getByLabel(label);
      await (typeof value === "boolean" ? field.setChecked(value) : field.fill(String(value)));
    }
    await this.page.locator("#new-seats:not([aria-busy=true])").waitFor({ state: "attached" });
    for (const [seat, id] of players.entries())
      await this.page.selectOption(`#seat-for-${seat}`, id);
    if (clock !== undefined) await this.page.selectOption("#clock", clock);
    await this.settled(() => this.press("Start"));
    await this.page.locator("#new-game").waitFor({ state: "hidden" });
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

  /** The moves outside any variation. */
  mainLine() {
    return this.page.locator("#moves > :not(.aside) button").allTextContents();
  }

  async openFiles() {
    await this.press("Load or save");
    await this.page.locator("#files[open]").waitFor();
  }

  async load(text) {
    await this.openFiles();
    await this.page.fill("#game-text", text);
    await this.settled(() => this.press("Load this text"));
  }

  async setUp(position) {
    await this.openFiles();
    await this.page.fill("#position-text", position);
    await this.settled(() => this.press("Set up"));
  }

  async download() {
    await this.openFiles();
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press("Download")]);
    await this.press("Close");
    return readFile(await file.path(), "utf8");
  }

  async reload() {
    await this.page.reload();
    await this.page.locator("#art svg").waitFor();
  }

  /** Resolves once a search is broken off. */
  searchStops() {
    if (this.kind === "server")
      return this.page.waitForEvent("requestfailed", (request) => request.url().endsWith("think"));
    return Promise.any(this.page.workers().map((worker) => once(worker, "close")));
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
    if (this.kind === "server") assert.match(this.errors.pop() ?? "", /status of 400/);
  }
}
