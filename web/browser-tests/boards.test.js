import assert from "node:assert/strict";
import { suite } from "./harness.js";

const test = suite("anyply");

const label = (player, cell) => player.cell(cell).getAttribute("aria-label");

function keys(player, ...names) {
  return player.settled(async () => {
    for (const name of names) await player.page.keyboard.press(name);
  });
}

/** Where on the screen the token of a cell is drawn. */
async function centreOfToken(page, cell) {
  const box = await page.locator(`#art [data-cell="${cell}"]`).boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

async function assertUnderItsCell(player, name, cell) {
  const labelAt = ([x, y]) => globalThis.document.elementFromPoint(x, y).ariaLabel;
  const found = await player.page.evaluate(labelAt, await centreOfToken(player.page, cell));
  assert.equal(found, await label(player, name));
}

test("Hex by click and keyboard, with a swap", async (player) => {
  await player.start("hex", "human");
  await player.click("j2");
  await player.settled(() => player.press("swap"));
  assert.equal(await label(player, "b10"), "b10, Blue stone");
  await assertUnderItsCell(player, "b10", "1,9");
  await player.cell("b10").focus();
  await keys(player, "ArrowRight", "ArrowUp", "Enter");
  await player.settled(() => player.press("Flip"));
  await player.click("a1");
  await assertUnderItsCell(player, "a1", "10,10");
  assert.deepEqual(await player.moves(), ["j2", "swap", "c9", "a1"]);
});

test("a double jump, square by square, by one drag, and by keyboard", async (player, page) => {
  await player.start("checkers", "human");
  await player.press("Load or save");
  await page.fill("#position-text", "W:W22,32:B1,10,17,18");
  await player.settled(() => player.press("Set up"));
  const ways = [
    () => player.click("22", "15", "6"),
    () => player.settled(() => player.cell("22").dragTo(player.cell("6"))),
    async () => {
      await player.cell("22").focus();
      await keys(player, "Enter", ...Array(4).fill("ArrowDown"), "Enter");
    },
  ];
  for (const jump of ways) {
    await jump();
    assert.deepEqual(await player.moves(), ["22x15x6"]);
    assert.equal(await label(player, "10"), "10, empty");
    await player.settled(() => player.press("Undo"));
  }
});

test("a box is closed by click and keyboard, and its owner moves again", async (player) => {
  await player.start("dots", "human");
  for (const line of ["a1b1", "a1a2", "a2b2"]) await player.click(line);
  await keys(player, "ArrowRight", "ArrowDown", "Enter");
  assert.equal(await label(player, "box a1b2"), "box a1b2, Blue box");
  await assertUnderItsCell(player, "box a1b2", "1,7");
  await player.status(/Blue to move/);
});
