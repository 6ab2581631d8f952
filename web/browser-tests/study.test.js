import assert from "node:assert/strict";
import { BOTH, suite } from "./harness.js";

const test = suite("anyply");

const reviewed = (page) =>
  page
    .locator("#review-note")
    .filter({ hasText: /weak move/ })
    .waitFor();

test("a clock gains its increment, stops for a pause, and ends the game", async (player, page) => {
  await page.clock.install();
  await player.reload();
  await player.start("tictactoe", "human");
  await player.newGame({ clock: "180+2" });
  await page.clock.pauseAt(Date.now() + 3_600_000);
  // The page's timers stand still, so the test waits on the page's text.
  const play = async (cell) => {
    await player.cell(cell).dispatchEvent("click");
    await player.status(new RegExp(`played ${cell}`));
  };
  await play("b2");
  await page.clock.fastForward(30_000);
  await play("a1");
  assert.deepEqual(await page.locator("[role=timer]").allTextContents(), ["3:02", "2:32"]);
  await page.locator("#pause").dispatchEvent("click");
  await page.getByRole("button", { name: "Play on" }).waitFor();
  await page.clock.fastForward(600_000);
  await page.locator("#pause").dispatchEvent("click");
  await page.locator("#clock-0.running").waitFor();
  await page.clock.fastForward(181_000);
  await player.status(/X to move/);
  await page.clock.fastForward(2_000);
  await player.status(/O wins on time/);
  await page.clock.resume();
  const saved = await player.download();
  assert.match(saved, /result: second[^]*TimeControl 180\+2[^]*a1 {\[%clk 0:02:32.0\]}/);
  await player.load(saved);
  await player.status(/O wins on time/);
  assert.equal(await player.download(), saved);
});

test("a loaded game goes on with its clocks", async (player, page) => {
  await page.clock.install();
  await player.reload();
  await player.load('[TimeControl "45+7"]\n\n1. e4 {[%clk 0:00:52]} e5 {[%clk 0:00:38.5]} *');
  assert.deepEqual(await page.locator("[role=timer]").allTextContents(), ["0:52", "0:38"]);
  assert.equal(await page.inputValue("#comment"), "");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.locator("#pause").dispatchEvent("click");
  await page.locator("#clock-0.running").waitFor();
  await page.clock.fastForward(10_000);
  await page.fill("#typed", "Nf3");
  await page.press("#typed", "Enter");
  await page.locator("#clock-1.running").waitFor();
  await page.clock.resume();
  const saved = await player.download();
  assert.match(saved, /Nf3\s{\[%clk\s0:00:49.0\]}/);
  assert.deepEqual(saved.match(/TimeControl.*/g), ['TimeControl "45+7"]']);
});

test(
  "an engine plays on the clock",
  async (player, page) => {
    await player.start("tictactoe", "engine");
    await player.newGame({ clock: "600+5" });
    while (await player.turn()) await player.anyMove();
    await player.status(/O wins$/);
    assert.equal(await page.locator("#moves small").count(), (await player.moves()).length);
  },
  BOTH,
);

test(
  "a review finds the losing move, and judges each retry",
  async (player, page) => {
    await player.load("anyply game 1\ngame: tictactoe\nmoves: b2 b1 a1 c3 a3 a2 c1");
    await player.press("Review the game");
    await reviewed(page);
    assert.deepEqual(await page.locator(".fault").allTextContents(), [
      "b1?? O's blunder, 50% → 0%",
    ]);
    assert.equal(await page.locator("#graph circle").count(), 1);
    assert.equal(await page.textContent("#moves .mark"), "??");
    for (const [move, verdict] of [
      ["a2", /a2 is no better than a blunder/],
      ["c3", /c3 is (good|the best)/],
    ]) {
      await player.settled(() => player.press("Retry O's b1"));
      await player.click(move);
      await page.locator("#retry-note").filter({ hasText: verdict }).waitFor();
    }
    await player.settled(() => player.press("Undo"));
    await player.click("c1");
    await page
      .locator("#retry-note")
      .filter({ hasText: /c1 is (good|the best)/ })
      .waitFor();
    await player.reload();
    assert.deepEqual(await page.locator(".fault").allTextContents(), [
      "b1?? O's blunder, 50% → 0%",
    ]);
    assert.equal((await player.mainLine()).join(" "), "b2 b1 a1 c3 a3 a2 c1");
  },
  BOTH,
);

test("a review of a game with dice blames no roll", async (player, page) => {
  await player.load("anyply game 1\ngame: pig:10\nmoves: roll 1 roll 6 hold");
  await player.press("Review the game");
  await reviewed(page);
  for (const fault of await page.locator(".fault").allTextContents())
    assert.match(fault, /^(roll|hold)/);
  assert.equal((await page.getAttribute("#graph polygon", "points")).split(" ").length, 6 + 2);
});

test("a comment stays on my move when the engine replies", async (player, page) => {
  await player.start("tictactoe", "random");
  let reply;
  const typed = new Promise((resolve) => (reply = resolve));
  await page.route("**/api/think", (route) => typed.then(() => route.continue()));
  await player.type("b2");
  await page.locator("#comment").pressSequentially("The ");
  await player.settled(reply);
  await page.keyboard.type("centre");
  assert.match(await player.download(), /moves: b2 {The centre} \w\d\s*$/);
});
