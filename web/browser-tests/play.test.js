import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { BOTH, suite } from "./harness.js";

const test = suite("anyply");

test(
  "a whole game of tic-tac-toe, which the engine wins",
  async (player, page) => {
    await player.start("tictactoe", "engine");
    while (await player.turn()) await player.anyMove();
    await player.status(/O wins/);
    assert.equal(await page.locator(".target").count(), 0);
    assert.equal(await page.getAttribute("#bar", "aria-valuenow"), "0");
    await player.settled(() => player.press("Undo"));
    assert(await player.turn());
  },
  BOTH,
);

test("chess by click, drag, keyboard and typing, with castling, check and promotion", async (player, page) => {
  await player.start("chess", "human");
  await player.cell("e2").click();
  assert.equal(await page.locator(".target").count(), 2);
  await player.click("e4");
  assert.equal(await player.cell("e4").getAttribute("aria-label"), "e4, White pawn, last move");
  await player.settled(() => player.cell("d7").dragTo(player.cell("d5")));
  await player.cell("e4").click();
  await player.settled(async () => {
    for (const key of ["Escape", "Enter", "ArrowUp", "ArrowLeft", " "])
      await page.keyboard.press(key);
  });
  await player.type("c6", "dxc6", "nf6", "Bb5", "e7-e6", "cxb7");
  assert.match(await player.cell("e8").getAttribute("aria-label"), /in danger/);
  await player.type("Bd7", "Nf3", "Be7");
  await player.click("e1", "g1");
  await player.settled(() => player.press("Flip"));
  await player.settled(() => player.cell("e8").dragTo(player.cell("g8")));
  await player.cell("b7").click();
  await player.cell("a8").click();
  assert.equal(await page.locator("#choices img").count(), 4);
  await player.settled(() => page.getByRole("button", { name: /White knight/ }).click());
  assert.equal(
    (await player.moves()).join(" "),
    "e4 d5 exd5 c6 dxc6 Nf6 Bb5 e6 cxb7+ Bd7 Nf3 Be7 O-O O-O bxa8=N",
  );

  await page.fill("#typed", "Ke4");
  await page.press("#typed", "Enter");
  await page.locator("#notice").filter({ hasText: "Ke4" }).waitFor();
  player.expectBadRequest();
  await player.type("Kh8");
});

test(
  "undo, redo and reset are right while the engine thinks",
  async (player, page) => {
    await player.start("chess", "human");
    await player.type("a3", "h6");
    await player.choose("#player-1", "engine");
    await player.choose("#time", "30000");
    const abandon = async (button) => {
      await player.status(/thinking/);
      const stopped = player.searchStops();
      await player.settled(() => player.press(button));
      await stopped;
      await player.status(/White to move$/);
    };
    // The bar gets a score once the search is under way.
    const search = () => page.locator("#bar:not([title='not known'])").waitFor();
    await player.type("Ra2");
    await search();
    await abandon("Undo");
    assert.match(await player.cell("a1").getAttribute("aria-label"), /White rook/);
    await player.settled(() => player.press("Redo"));
    await search();
    await abandon("Reset");
    assert.deepEqual(await player.moves(), []);
    await player.settled(() => player.press("Undo"));
    await page.waitForTimeout(300);
    assert.deepEqual(await player.moves(), ["a3", "h6", "Ra2"]);
    await abandon("Reset");
    await player.choose("#time", "100");
    await player.type("e4");
    await player.status(/Black played.*White to move/);
    assert.equal((await player.moves()).length, 2);
  },
  BOTH,
);

test(
  "a few moves of each game, which all outlast a reload",
  async (player, page) => {
    const look = async () => [await player.moves(), await page.innerHTML("#art")];
    const left = new Map();
    for (const game of "mnk connect4 othello kalah pig hex gomoku checkers dots chess960".split(
      " ",
    )) {
      await player.start(game);
      for (let moves = 0; moves < 2 && (await player.turn()); moves++) await player.anyMove();
      await player.turn();
      left.set(game, await look());
      assert(left.get(game)[0].length >= 2, game);
    }
    await player.reload();
    assert.deepEqual(await look(), left.get("chess960"));
    for (const [game, before] of left) {
      await player.choose("#game", game);
      assert.deepEqual(await look(), before, game);
    }
  },
  BOTH,
);

test("the engine plays itself, pauses, and its moves can be stepped through", async (player, page) => {
  await player.start("connect4");
  await player.newGame({ options: { Columns: 5, Rows: 4 } });
  assert.equal(await page.getByRole("gridcell").count(), 20);
  await page.selectOption("#player-0", "mcts");
  await page.locator("#moves button").nth(2).waitFor();
  await player.settled(() => player.press("Pause"));
  await player.settled(() => page.locator("#moves button").first().click());
  assert.equal(await page.locator("#art use").count(), 1);
  await player.settled(() => page.keyboard.press("ArrowRight"));
  assert.equal(await page.locator("#art use").count(), 2);
});

test(
  "a hint and live analysis point at the mate",
  async (player, page) => {
    await player.start("chess", "human");
    await player.type("f3", "e5", "g4");
    await player.press("Hint");
    await page.locator("#lines li").filter({ hasText: "Black mates in 1Qh4#" }).waitFor();
    assert.equal(await page.locator(".advice").count(), 1);
    await player.status(/Try Qh4#/);
    await player.settled(() => player.press("Go to the start"));
    assert.equal(await page.getAttribute("#bar", "aria-valuenow"), "50");
    await player.type("f2f3");
    assert.deepEqual(await player.moves(), ["f3", "e5", "g4"]);
    await page.check("#analysing");
    await page.locator("#lines li").nth(2).waitFor();
    assert.match(await page.textContent("#search-stats"), /^Depth \d+/);
  },
  BOTH,
);

test(
  "positions and games load and save, and their text stays text",
  async (player, page) => {
    const markup = "<img src=x onerror=alert(1)>";
    await player.press("Load or save");
    await page.locator("#files[open]").waitFor();
    await page.fill("#position-text", "4k3/8/8/8/8/8/8/4K2R w K -");
    await player.settled(() => player.press("Set up"));
    assert.equal(await page.locator("#art use").count(), 3);

    const pgn = `[White "${markup}"]\n[Black "Zoë"]\n\n1. d4 {${markup}} d5 2. c4 1-0\n`;
    const file = { name: "old.pgn", mimeType: "text/plain", buffer: Buffer.from(pgn, "latin1") };
    await player.settled(() => page.setInputFiles("#file", file));
    assert.equal(await page.textContent("#names"), `${markup} against Zoë; White won`);
    assert.equal(await page.textContent(".comment"), markup);
    assert.equal(await page.locator("#record img").count(), 0);

    await player.press("Load or save");
    const [download] = await Promise.all([page.waitForEvent("download"), player.press("Download")]);
    assert.equal(download.suggestedFilename(), "chess_img-src-x-onerror-alert_vs_zoë.pgn");
    assert.match(await readFile(await download.path(), "utf8"), /Zoë[^]*1\. d4 {<img.*2\. c4 1-0/);
    await page.fill("#game-text", "1. e4 e4");
    await player.press("Load this text");
    await page
      .locator("#files-notice")
      .filter({ hasText: /line 1/i })
      .waitFor();
    player.expectBadRequest();
    assert.deepEqual(await player.moves(), ["d4", "d5", "c4"]);
  },
  BOTH,
);

test("Stockfish plays where it is installed", async (player, page) => {
  await player.start("chess", "stockfish");
  await player.choose("#time", "100");
  await player.press("New game");
  await player.press("Swap sides");
  await player.press("Start");
  await player.status(/White played.*Black to move/);
  assert.match(await page.getByRole("gridcell").first().getAttribute("aria-label"), /^h1/);
});

test(
  "a phone shows the whole page, dark, and takes taps",
  async (player, page) => {
    await player.cell("g1").tap();
    await player.settled(() => player.cell("f3").tap());
    assert.equal((await player.moves())[0], "Nf3");
    const measure = () =>
      page.evaluate(() => [
        document.documentElement.scrollWidth,
        getComputedStyle(document.body).backgroundColor,
      ]);
    assert.deepEqual(await measure(), [360, "rgb(22, 24, 28)"]);
    await player.press("Dark theme");
    await player.press("Explore the search");
    await page.fill("#depth", "1");
    await page.getByRole("treeitem").first().waitFor();
    assert.deepEqual(await measure(), [360, "rgb(244, 242, 238)"]);
  },
  { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
);
