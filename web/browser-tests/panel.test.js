// What is around the board: the seats, the end of a game, the hand-over, and their places on a phone.

import assert from "node:assert/strict";
import { PHONE, suite } from "./harness.js";

const test = suite("anyply");

const texts = (page, selector) => page.locator(selector).allTextContents();

test("resigning is asked once, and a rematch changes sides", async (player, page) => {
  await player.newGame({ game: "tictactoe", players: ["human", "random"] });
  await player.click("b2");
  await player.status(/O played/);
  await player.press("Resign");
  await player.press("Keep playing");
  assert(await page.isHidden("#ending"));
  await player.press("Resign");
  await player.settled(() => player.press("Yes, resign"));
  await player.settled(() => player.press("One move back"));
  assert.deepEqual(await texts(page, "#result, #result-detail"), ["You lost", "X resigned"]);
  await player.press("Review");
  await page.locator("#graph").waitFor();
  await player.press("Rematch");
  await player.status(/X played.*O to move/);
  assert.deepEqual(await texts(page, ".who > b"), ["Random", "Human"]);
  assert(await page.isHidden("#ending"));
});

test("the seats follow the options, and nothing changes before Start", async (player, page) => {
  await player.press("New game");
  await page.selectOption("#new-kind", "pig");
  await page.locator("#options").getByLabel("Players").fill("8");
  await page.selectOption("#seat-for-7", "human");
  await page.locator("#options").getByLabel("Players").fill("9");
  await page
    .locator("#setup-notice")
    .filter({ hasText: /^[^:]*not 9\.$/ })
    .waitFor();
  player.expectBadRequest();
  await player.press("Cancel");
  assert.deepEqual(
    [await page.inputValue("#game"), await page.locator(".seat").count()],
    ["chess", 2],
  );

  const players = ["human", "human", "random", "engine", "human"];
  await player.newGame({ game: "pig", options: { Players: 5 }, players });
  const seated = (menus) => menus.map((menu) => menu.value);
  assert.deepEqual(await page.locator(".seat select").evaluateAll(seated), players);
  assert.equal(
    await page.locator(".seat[aria-current=true] select").getAttribute("id"),
    "player-0",
  );
  assert(await page.isHidden("#bar"));
});

test("the table is covered until the next person takes the screen", async (player, page) => {
  await player.newGame({ game: "kuhn", players: ["human", "human"] });
  for (const seat of [0, 1]) {
    await page.locator("#hand-over").waitFor();
    const name = await page.locator(".who p > :first-child").nth(seat).textContent();
    assert.equal(await page.textContent("#hand-over-title"), `Pass to ${name}`);
    assert.equal(await page.locator("#stage[inert]").count(), 1);
    assert((await page.isDisabled("#hint")) && (await page.isDisabled("#resign")));
    assert.deepEqual(await texts(page, "#lines li"), []);
    await player.settled(() => player.press(`I am ${name}`));
    assert((await page.isHidden("#hand-over")) && (await page.isHidden("#bar")));
    await player.press("Hint");
    await page.locator("#lines li").first().waitFor();
    await player.anyMove();
  }
});

test(
  "on a phone the last moves and the arrows are right under the board",
  async (player, page) => {
    await player.start("chess", "human");
    await player.type("e4", "e5");
    assert.deepEqual(await texts(page, "#recent span"), ["e5", "e4"]);
    for (const [width, height] of [
      [320, 640],
      [390, 750],
      [844, 390],
    ]) {
      await page.setViewportSize({ width, height });
      await page.evaluate(() => scrollTo(0, 0));
      const [board, back] = await Promise.all(
        ["#board", "#back"].map((id) => page.locator(id).boundingBox()),
      );
      const gap = back.y - board.y - board.height;
      assert(gap >= 0 && gap < 16 && back.y + back.height <= height, `${width}: ${gap}`);
      assert(back.width >= 44 && back.height >= 44 && board.width > 0.8 * Math.min(width, height));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    }
  },
  PHONE,
);
