import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { suite } from "./harness.js";

const test = suite("anyply");

test("a whole game of tic-tac-toe, which the engine wins", async (player, page) => {
  await player.start("tictactoe", "engine");
  while (await player.turn()) await player.anyMove();
  await player.status(/O wins/);
  assert.equal(await page.locator(".target").count(), 0);
  assert.equal(await page.getAttribute("#bar", "aria-valuenow"), "0");
  await player.settled(() => player.press("Undo"));
  assert(await player.turn());
});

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

test("undo, redo and reset are right while the engine thinks", async (player, page) => {
  await player.start("chess", "human");
  await player.type("a3", "h6");
  await player.choose("#player-1", "engine");
  await player.choose("#time", "30000");
  const abandon = async (button) => {
    await player.status(/thinking/);
    const stopped = page.waitForEvent("requestfailed", (request) =>
      request.url().endsWith("think"),
    );
    await player.settled(() => player.press(button));
    await stopped;
    await player.status(/White to move$/);
  };
  const search = () => page.waitForResponse(/think/);
  await Promise.all([search(), player.type("Ra2")]);
  await abandon("Undo");
  assert.match(await player.cell("a1").getAttribute("aria-label"), /White rook/);
  await Promise.all([search(), player.press("Redo")]);
  await abandon("Reset");
  assert.deepEqual(await player.moves(), []);
  await Promise.all([search(), player.press("Undo")]);
  assert.deepEqual(await player.moves(), ["a3", "h6", "Ra2"]);
  await abandon("Reset");
  await player.choose("#time", "100");
  await player.type("e4");
  await player.status(/Black played.*White to move/);
  assert.equal((await player.moves()).length, 2);
});

for (const game of [
  "mnk",
  "connect4",
  "othello",
  "kalah",
  "pig",
  "hex",
  "gomoku",
  "checkers",
  "dots",
  "chess960",
]) {
  test(`a few moves of ${game}, and a reload`, async (player, page) => {
    await player.start(game);
    for (let moves = 0; moves < 3 && (await player.turn()); moves++) await player.anyMove();
    await player.turn();
    const look = async () => [
      await player.moves(),
      await page.innerHTML("#art"),
      await page.inputValue("#game"),
    ];
    await player.choose("#time", "100");
    const before = await look();
    assert(before[0].length >= 3);
    await page.reload();
    await player.turn();
    assert.deepEqual(await look(), before);
  });
}

test("the engine plays itself, pauses, and its moves can be stepped through", async (player, page) => {
  await player.start("connect4");
  await page.fill("#options", "5x4");
  await player.settled(() => player.press("New game"));
  assert.equal(await page.getByRole("gridcell").count(), 20);
  await page.selectOption("#player-0", "mcts");
  await page.locator("#moves button").nth(2).waitFor();
  await player.settled(() => player.press("Pause"));
  await player.settled(() => page.locator("#moves button").first().click());
  assert.equal(await page.locator("#art use").count(), 1);
  await player.settled(() => page.keyboard.press("ArrowRight"));
  assert.equal(await page.locator("#art use").count(), 2);
});

test("a hint and live analysis point at the mate", async (player, page) => {
  await player.start("chess", "human");
  await player.type("f3", "e5", "g4");
  await player.press("Hint");
  await page.locator("#lines li").filter({ hasText: "Black wins in 1 plyQh4#" }).waitFor();
  assert.equal(await page.locator(".advice").count(), 1);
  await player.status(/Try Qh4#/);
  await player.settled(() => player.press("Go to the start"));
  assert.equal(await page.getAttribute("#bar", "aria-valuenow"), "50");
  await player.type("f2f3");
  assert.deepEqual(await player.moves(), ["f3", "e5", "g4"]);
  await page.check("#analysing");
  await page.locator("#lines li").nth(2).waitFor();
  assert.match(await page.textContent("#search-stats"), /^Depth \d+/);
});

test("positions and games load and save, and their text stays text", async (player, page) => {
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
  assert.equal(download.suggestedFilename(), "chess.pgn");
  assert.match(await readFile(await download.path(), "utf8"), /Zoë[^]*1\. d4 {<img.*2\. c4 1-0/);
  await page.fill("#game-text", "1. e4 e4");
  await player.press("Load this text");
  await page
    .locator("#files-notice")
    .filter({ hasText: /line 1/i })
    .waitFor();
  player.expectBadRequest();
  assert.deepEqual(await player.moves(), ["d4", "d5", "c4"]);
});

test("a game that version 1 stored still opens", async (player, page) => {
  const stored = await readFile(new URL("version-1.json", import.meta.url), "utf8");
  await page.evaluate((text) => sessionStorage.setItem("anyply game", text), stored);
  await page.reload();
  await player.status(/played 3.*to move/);
  assert.deepEqual(await player.moves(), ["4", "3", "5"]);
  assert.equal(await page.inputValue("#player-1"), "level2");
});

test("Stockfish plays where it is installed", async (player, page) => {
  await player.start("chess", "stockfish");
  await player.choose("#time", "100");
  await player.press("Swap sides");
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
    await page.getByRole("treeitem").first().waitFor();
    assert.deepEqual(await measure(), [360, "rgb(244, 242, 238)"]);
  },
  { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
);

test("the explorer counts each method, and says why a branch was cut", async (player, page) => {
  await player.start("tictactoe");
  await player.press("Explore the search");
  await page.getByRole("button", { name: /Minimax 585 nodes/ }).waitFor();
  const counts = (await page.locator("#methods b").allTextContents()).map((text) => parseInt(text));
  assert(counts[0] > counts[1] && counts[1] >= counts[2] && counts[2] >= counts[3], String(counts));
  await page
    .getByRole("treeitem", { name: /cut off/ })
    .first()
    .locator(".chip")
    .first()
    .click();
  assert.match(await page.textContent("#node-why"), /^Cut off\..*can already.*no need to search/);
  assert.match(await page.textContent("#node-facts"), /α .*, β /);
  await page.locator("#node-board img[alt*='x']").waitFor();
  const title = await page.textContent("#node-title");
  await page.keyboard.press("ArrowLeft");
  assert.notEqual(await page.textContent("#node-title"), title);
  await page.getByRole("button", { name: /^Minimax/ }).click();
  await page.getByRole("button", { name: /^Minimax/, pressed: true }).waitFor();
  assert.equal(await page.locator("#tree .cut").count(), 0);

  await player.press("Play");
  await player.start("pig");
  await player.press("Explore the search");
  await page.getByRole("button", { name: /Star1/ }).waitFor();
});
