import assert from "node:assert/strict";
import { BOTH, PHONE, suite } from "./harness.js";

const test = suite("anyply");

const label = (player, cell) => player.cell(cell).getAttribute("aria-label");

function keys(player, ...names) {
  return player.settled(async () => {
    for (const name of names) await player.page.keyboard.press(name);
  });
}

/** Where on the screen the token of a cell is drawn. */
async function centreOfToken(page, cell, layer) {
  const box = await page.locator(`${layer} [data-cell="${cell}"]`).boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

async function assertUnderItsCell(player, name, cell, layer = "#art") {
  const labelAt = ([x, y]) => globalThis.document.elementFromPoint(x, y).ariaLabel;
  const found = await player.page.evaluate(labelAt, await centreOfToken(player.page, cell, layer));
  assert.equal(found, await label(player, name));
}

test("Hex by click and keyboard, with a swap", async (player) => {
  await player.start("hex", "human");
  // The second click comes once the stone is there to be swapped.
  await player.click("j2");
  for (const act of ["down", "up"]) await player.page.mouse[act]({ clickCount: 2 });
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

test("a double jump, square by square, by one drag, and by keyboard", async (player) => {
  await player.start("checkers", "human");
  await player.setUp("W:W22,32:B1,10,17,18");
  const ways = [
    () => player.click("22", "15", "6"),
    () => player.settled(() => player.cell("22").dragTo(player.cell("6"))),
    async () => {
      await player.cell("22").dragTo(player.cell("15"));
      await assertUnderItsCell(player, "15", "5,2", "#scene");
      assert.equal(await player.page.locator('#scene [data-cell="4,3"]').count(), 0);
      await player.settled(() => player.cell("15").dragTo(player.cell("6")));
    },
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
  await player.status(/closed 1 box and earned another turn. Blue to move/);
  const dot = (index) => player.page.getByRole("gridcell").nth(index);
  await player.settled(() => dot(2).dragTo(dot(0)));
  await dot(8).click();
  await player.settled(() => dot(26).click());
  assert.deepEqual((await player.moves()).slice(-2), ["a5b5", "e4e5"]);
});

test("a wall is placed by one click, and a card by a drag", async (player, page) => {
  await player.start("quoridor", "human");
  const groove = await page
    .getByRole("gridcell")
    .nth(16 * 19 + 9)
    .boundingBox();
  await player.settled(() => page.mouse.click(groove.x + 4, groove.y + groove.height / 2));
  assert.deepEqual(await player.moves(), ["d1h"]);

  await player.choose("#player-1", "level1");
  await player.choose("#game", "goofspiel");
  const card = page.locator(".target").first();
  await card.hover();
  await page.mouse.down();
  await page.mouse.move(0, 0);
  await player.settled(() => page.mouse.up());
  assert((await player.moves()).includes("1"));
});

test(
  "a move is played out over the board, and Connect Four stays upright",
  async (player, page) => {
    await player.start("connect4", "human");
    assert(await page.locator("#flip").isDisabled());
    // Each animation is held at its start.
    await page.evaluate(() => {
      const { animate } = Element.prototype;
      Element.prototype.animate = function (...args) {
        const animation = animate.apply(this, args);
        animation.pause();
        return animation;
      };
    });
    await player.type("4");
    await assertUnderItsCell(player, "column 4 row 1", "3,5", "#scene");
    await assertUnderItsCell(player, "column 4 row 6", "3,5");
    await page.evaluate(() => document.getAnimations().forEach((one) => one.finish()));
    await page.locator("#scene svg").waitFor({ state: "detached" });
  },
  { reducedMotion: "no-preference" },
);

test("the king castles by two squares or onto its rook, dragged or clicked", async (player) => {
  await player.start("chess", "human");
  await player.setUp("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1");
  const drag = (to) => player.settled(() => player.cell("e1").dragTo(player.cell(to)));
  for (const [castle, king] of [
    [() => drag("g1"), "g1"],
    [() => drag("h1"), "g1"],
    [() => drag("a1"), "c1"],
    [() => player.click("e1", "h1"), "g1"],
  ]) {
    await castle();
    assert.match(await label(player, king), /White king/);
    await player.settled(() => player.press("Undo"));
  }
  assert.deepEqual(await player.moves(), ["O-O", "O-O-O"]);
});

test(
  "a phone plays Gomoku, a swap, a double jump and a line by touch",
  async (player, page) => {
    const tap = (...cells) =>
      player.settled(async () => {
        for (const name of cells) await player.cell(name).tap();
      });
    await player.start("gomoku", "human");
    await player.cell("h7").tap();
    await player.cell("h8").tap();
    assert.deepEqual(await player.moves(), []);
    await tap("h8");
    await player.cell("o15").tap();
    await player.settled(() => page.getByRole("button", { name: "Play o15" }).tap());
    assert.deepEqual(await player.moves(), ["h8", "o15"]);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);

    await player.start("hex", "human");
    await tap("c2", "c2");
    // More taps on the same spot would count as part of that double tap.
    await page.locator("#status-text").tap();
    await tap("c2", "c2");
    assert.deepEqual(await player.moves(), ["c2", "swap"]);

    await player.start("checkers", "human");
    await player.setUp("W:W22,32:B1,10,17,18");
    await tap("22", "15", "6");
    assert.deepEqual(await player.moves(), ["22x15x6"]);

    await player.start("dots", "human");
    const { x, y, width } = await player.cell("b2c2").boundingBox();
    await player.settled(() => page.touchscreen.tap(x + width / 2, y - 6));
    assert.deepEqual(await player.moves(), ["b2c2"]);
  },
  PHONE,
);

test(
  "every game has its name, its rules and labelled options",
  async (player, page) => {
    const titles = await page.locator("#game option").allTextContents();
    assert(titles.includes("Connect Four") && titles.every((title) => /^[A-Z]/.test(title)));
    for (const label of titles.toReversed()) {
      await player.choose("#game", { label });
      assert((await page.textContent("#rules-text")).length > 80, label);
    }
    await player.start("hex", "human");
    await player.newGame({ options: { Size: 3, "Swap rule": false } });
    await player.type("b1");
    assert.deepEqual(
      [await page.locator(".target").count(), await page.locator("#other-moves *").count()],
      [8, 0],
    );
    await player.press("New game");
    await page.getByLabel("Size").fill("99");
    await page.locator("#setup-notice").filter({ hasText: "19" }).waitFor();
    player.expectBadRequest();
    assert.deepEqual(await player.moves(), ["b1"]);
  },
  BOTH,
);

test("the end shows the winning line or the count, and a forced pass is told", async (player, page) => {
  const load = (game, moves) => player.load(`anyply game 1\ngame: ${game}\nmoves: ${moves}`);
  for (const [game, moves, cells] of [
    ["tictactoe", "a1 b1 a2 b2 a3", 3],
    ["connect4", "1 1 2 2 4 4 5 5 3", 5],
    ["hex:3,0", "b1 a1 c1 a2 b2 a3 b3", 3],
  ]) {
    await load(game, moves);
    assert.equal(await page.getByRole("gridcell", { name: /winning line/ }).count(), cells, game);
  }
  await load("othello", "e6 f4 e3 f6 g5 d6 e7 f5 c5");
  await player.status(/Black wins by 64\. Black 64 \(including 51 empty squares\), White 0/);
  await load("othello", "d3 c3 b3 b2 f5 a3 a1 c1");
  await player.status(/Black to move, and the only move is pass/);
  await player.settled(() => player.press("pass"));
  await player.status(/Black's only move was pass\. White to move/);
});

for (const [screen, options] of [
  ["desktop", {}],
  ["phone", PHONE],
]) {
  test(
    `no button moves during play, on a ${screen}`,
    async (player, page) => {
      const places = (selector) =>
        page
          .locator(selector)
          .evaluateAll((all) =>
            all
              .map((one) => one.getBoundingClientRect())
              .map(({ x, y }) => [x + scrollX, y + scrollY]),
          );
      const buttons = () => places("#tools button, #back, #promote, #start-review");
      for (const [game, moves] of [
        ["hex", ["c2", "swap", "d4"]],
        ["othello", "d3 c3 b3 b2 f5 a3 a1 c1 pass".split(" ")],
      ]) {
        await player.start(game, "human");
        const before = await buttons();
        for (const move of moves) {
          await player.type(move);
          assert.deepEqual(await buttons(), before, `${game} ${move}`);
        }
        await page.fill("#typed", "z99");
        await page.press("#typed", "Enter");
        await page.locator("#notice").filter({ hasText: "z99" }).waitFor();
        player.expectBadRequest();
        assert.deepEqual(await buttons(), before, `${game}, with a notice`);
      }
      await player.start("pig", "human");
      const [roll] = await places("#other-moves button");
      await player.load("anyply game 1\ngame: pig\nmoves: roll 5");
      assert.deepEqual((await places("#other-moves button:text('roll')"))[0], roll);
    },
    options,
  );
}

test("screen readers are told of markers and counters", async (player) => {
  // No bundled game has either.
  await player.page.route("**/api/position", async (route) => {
    const response = await route.fetch();
    const json = await response.json();
    const shown = { caption: null, markers: [[0, 0]], counter_lines: ["<b>: Red 7", "Die: 4"] };
    Object.assign(json.board, shown);
    await route.fulfill({ response, json });
  });
  await player.start("hex", "human");
  assert.match(await label(player, "a1"), /, marked$/);
  assert.doesNotMatch(await label(player, "b1"), /marked/);
  const name = await player.page.locator("#grid").getAttribute("aria-label");
  assert.equal(name, "Board. <b>: Red 7. Die: 4");
});
