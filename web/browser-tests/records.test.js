// Nothing is lost: not a variation, a game, or who played it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { BOTH, Player, suite } from "./harness.js";

const test = suite("anyply");

const LICHESS = `[Event "Rated blitz game"]
[Site "https://example.org/abcd1234"]
[Date "2026.03.14"]
[Round "-"]
[White "ana"]
[Black "ben"]
[Result "0-1"]
[Variant "Standard"]
[WhiteElo "1712"]
[TimeControl "180+0"]
[Termination "Normal"]

{A short one} 1. e4 {[%eval 0.2] [%clk 0:03:00]} 1... e5 {[%clk 0:03:00]} 2. Qh5 $6
{Early} {[%clk 0:02:57]} (2. Nf3 $1 Nc6 (2... d6 {Philidor}) 3. Bb5 $14) 2... Nc6
{[%clk 0:02:51]} 3. Qxf7+ $4 {[%clk 0:02:40]} 3... Kxf7 {[%clk 0:02:49]} 0-1
`;
const MAIN_LINE = ["e4", "e5", "Qh5", "Nc6", "Qxf7+", "Kxf7"];
const OTHELLO =
  "anyply game 1\ngame: othello:6\nfirst: Ana\nsecond: Ben\nseed: 18446744073709551615\n";

const words = (text) => text.trim().split(/\s+/);
const step = (player, move) =>
  player.settled(() => player.page.locator("#moves button", { hasText: move }).first().click());

test("a PGN comes back whole, and its clocks are shown as clocks", async (player, page) => {
  await player.load(LICHESS);
  const list = await page.textContent("#moves");
  assert.doesNotMatch(list, /%|\$/);
  assert.match(list, /Qh5\?!2:57.*Early.*2\.Nf3!Nc6.*2…d6.*Philidor.*Bb5\+=/);
  assert.equal(await page.textContent("#clock-time-1"), "2:49");
  assert.match(await page.textContent("#tag-list"), /WhiteElo1712/);
  await player.reload();
  assert.deepEqual(words(await player.download()), words(LICHESS));
});

test("another move or Play on makes a variation, which is promoted or deleted", async (player, page) => {
  await player.load(LICHESS);
  await player.type("Bc4");
  await step(player, "e5");
  await player.type("d4");
  await player.choose("#player-0", "level1");
  await step(player, "Nc6");
  await step(player, "e5");
  await player.settled(() => player.press("Play on"));
  await player.status(/White played.*Black to move/);
  assert.deepEqual(await player.mainLine(), MAIN_LINE);
  assert.match(
    await player.download(),
    /White "ana"[^]*\(2\. d4\)[^]*\(3\.\.\. Kxf7 4\. Bc4\+\)\s0-1/,
  );

  await step(player, "d6");
  await player.press("Promote");
  await page.locator("#moves > :not(.aside) button", { hasText: "d6" }).waitFor();
  assert.deepEqual(await player.mainLine(), ["e4", "e5", "Nf3", "d6"]);
  await page.fill("#comment", "Solid {enough}");
  await page.selectOption("#mark", "5");
  assert.match(await player.download(), /Result "\*"[^]*2\. Nf3 \$1\s\(2\. Qh5[^]*d6\s\$5\s{Solid/);
  const before = await player.moves();
  await step(player, "Qh5");
  await player.settled(() => player.press("Delete"));
  assert(!(await player.moves()).includes("Kxf7"));
  await player.settled(() => player.press("Undo"));
  assert.deepEqual(await player.moves(), before);
});

test(
  "a file opens as the game that it is of, with its variations",
  async (player, page) => {
    await player.load(`${OTHELLO}moves: c2 b2`);
    assert.deepEqual(
      [await page.inputValue("#game"), await page.getByLabel("Size").inputValue()],
      ["othello", "6"],
    );
    await step(player, "c2");
    await player.type("d2");
    await page.fill("#comment", "a } b");
    const saved = await player.download();
    assert.match(
      saved,
      /^anyply game 2\n[^]*first: Ana[^]*551615[^]*moves: c2 b2 \( d2 {a \\} b} \)/,
    );
    await player.load(LICHESS);
    assert.deepEqual(
      [await page.inputValue("#game"), await player.mainLine()],
      ["chess", MAIN_LINE],
    );
    await player.load(saved);
    assert.equal(await player.download(), saved);
  },
  BOTH,
);

test("games wait in a list, through a change of game, a reset and a reload", async (player, page) => {
  await player.start("othello", "human");
  await player.type("d3", "c3");
  await player.choose("#game", "chess");
  await player.choose("#game", "othello");
  assert.deepEqual(await player.moves(), ["d3", "c3"]);
  await player.settled(() => player.press("Reset"));
  await player.settled(() => player.press("Reset"));
  await player.reload();
  await player.settled(() => player.press("Undo"));
  assert.deepEqual(await player.moves(), ["d3", "c3"]);

  await player.newGame();
  await player.type("f5");
  await player.press("My games");
  assert.equal(await page.locator("#games li").count(), 2);
  await player.settled(() => page.getByRole("button", { name: /^Othello.*2 moves/ }).click());
  assert.deepEqual(await player.moves(), ["d3", "c3"]);
});

test("two tabs that go on from one game keep both", async (player, page) => {
  await player.start("tictactoe", "human");
  await player.type("b2");
  const other = new Player(await page.context().newPage());
  await other.page.goto(page.url());
  await other.status(/played b2/);
  await other.type("a1", "c3");
  await player.type("a2");
  await player.press("My games");
  assert.match(await page.textContent("#games"), /2 moves.*3 moves/);
});

test("a puzzle waits, and offers its side to the human", async (player, page) => {
  await player.setUp("r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 1");
  await player.choose("#player-1", "level9");
  await player.reload();
  await player.settled(() => player.press("Reset"));
  await page.getByRole("button", { name: "Play on" }).waitFor();
  await player.settled(() => player.press("Play as Black"));
  assert.deepEqual([await page.inputValue("#player-0"), await player.moves()], ["level9", []]);
  await player.click("a8", "a1");
  await player.status(/Black wins/);
});

test(
  "a refused position or file changes nothing",
  async (player, page) => {
    await player.start("connect4", "human");
    await player.type("4");
    await player.settled(() => player.press("Reset"));
    const stored = () =>
      page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
    await player.type("3");
    const before = await stored();
    await player.openFiles();
    for (const [field, text, button, cause] of [
      ["#position-text", "9", "Set up", "9"],
      ["#game-text", `${OTHELLO}moves: c2 c2`, "Load this text", /move 2/i],
      ["#game-text", "anyply game 1\ngame: shogi\nmoves:", "Load this text", /line 2.*shogi/i],
      ["#game-text", "1. e4 e5 2. e6", "Load this text", /as chess, .*e6/],
    ]) {
      await page.fill(field, text);
      await player.press(button);
      await page.locator("#files-notice").filter({ hasText: cause }).waitFor();
      player.expectBadRequest();
      assert.equal(await stored(), before);
    }
  },
  BOTH,
);

test("a saved game names those who played it", async (player) => {
  await player.start("tictactoe", "random");
  await player.type("b2");
  await player.status(/O played/);
  await player.choose("#player-1", "level9");
  assert.match(await player.download(), /first: human\nsecond: Random\n/);
  await player.anyMove();
  await player.turn();
  await player.choose("#player-1", "human");
  assert.match(await player.download(), /first: human\nsecond: Random \/ Engine, level 9\n/);
});

test("a position keeps its move number, and a new game my opponent", async (player, page) => {
  await player.choose("#player-1", "level2");
  await player.load('[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 23"]\n\n23... Kd7 24. e4 Kd6 *');
  assert.equal(await page.textContent("#moves"), "23.Kd724.e4Kd6");
  await player.press("My games");
  assert.match(await page.textContent("#games"), /2 moves/);
  await player.press("Close");
  await player.newGame();
  assert.equal(await page.inputValue("#player-1"), "level2");
});

test("an edited tag changes this game, which is exported and read back", async (player, page) => {
  await player.start("tictactoe", "human");
  await player.type("b2");
  const text = await player.download();
  assert.match(text, /tag: Date \d{4}\.\d\d\.\d\d\n/);
  await player.load(text.replace("first: human", "first: Ana"));
  await player.press("My games");
  assert.match(await page.locator("#games li").textContent(), /Ana against \?1 move/);
  const [file] = await Promise.all([page.waitForEvent("download"), player.press("Export all")]);
  await page.evaluate(() => localStorage.clear());
  await player.press("Close");
  await player.openFiles();
  await page.setInputFiles("#file", await file.path());
  await page.locator("#files-notice").filter({ hasText: "has the 1 game" }).waitFor();
});

test("with the server down, Load or save shows no other game", async (player, page) => {
  await player.type("e4");
  await player.download();
  await player.start("tictactoe", "human");
  await page.route("**/api/save", (route) => route.abort());
  await player.openFiles();
  assert.equal(await page.inputValue("#game-text"), "");
  assert.equal(await page.textContent("#files-notice"), "The server does not answer.");
  assert.match(player.errors.pop(), /Failed to load/);
});

test("the record of a game shows no hidden card until it is over", async (player, page) => {
  const game = "anyply game 3\ngame: kuhn\nseat 0: Ana\nseat 1: Random\n";
  await player.load(`${game}tag: Hint K\nmoves: J K {K wins} check ( bet {K calls} ) bet`);
  assert.deepEqual(await player.moves(), ["Deal", "check", "bet"]);
  await player.openFiles();
  const shown = () =>
    page.evaluate(() => {
      const parts = document.querySelectorAll("#record, #study, #files, input, textarea");
      return [...parts].map((part) => part.value ?? part.innerHTML).join(" ");
    });
  assert.doesNotMatch(await shown(), /K (wins|calls)|>K<|J K/);
  assert(await page.isDisabled("#start-review"));
  await player.press("Close");
  await player.type("call");
  assert.match(await shown(), /K wins.*K calls/);
  await player.press("Review the game");
  await page.locator(".fault").filter({ hasText: "call" }).waitFor();
});

test("each trick has a row, whatever was bid before it", async (player, page) => {
  const api = (request) => page.request.post(`${page.url()}api/position`, { data: request });
  const moves = [];
  for (;;) {
    const position = await (await api({ game: "euchre", moves, roll: true, seed: 1 })).json();
    moves.push(...position.added.map(({ name }) => name));
    if (position.payoffs) break;
    const legal = position.moves.map(({ name }) => name);
    moves.push(legal.find((name) => !["pass", "alone"].includes(name)));
  }
  await player.load(`anyply game 3\ngame: euchre\nmoves: ${moves.join(" ")}`);
  const cards = (rows) => rows.map((row) => row.querySelectorAll("button").length);
  assert.deepEqual((await page.locator("#moves li").evaluateAll(cards)).slice(-5), [4, 4, 4, 4, 4]);
});

test("games that version 1 stored still open", async (player, page) => {
  const text = await readFile(new URL("version-1.json", import.meta.url), "utf8");
  const { sitting } = JSON.parse(text);
  const loaded = { game: "tictactoe", names: ["Ana", "Ben"], comments: ["Why?"], result: "second" };
  const line = [{ name: "b2", side: "first", roll: false }];
  const other = { version: 1, at: 5, sitting: { ...sitting, ...loaded, line, shown: 1 } };
  await page.evaluate(
    ([text, other]) => {
      sessionStorage.setItem("anyply game", text);
      localStorage.setItem("anyply game: tictactoe", JSON.stringify(other));
    },
    [text, other],
  );
  await page.reload();
  await player.status(/played 3.*to move/);
  assert.deepEqual(await player.moves(), ["4", "3", "5"]);
  assert.equal(await page.inputValue("#player-1"), "level2");
  await player.choose("#game", "tictactoe");
  assert.match(await player.download(), /first: Ana\nsecond: Ben\nresult: second[^]*b2 {Why\?}/);
});

test("a game that version 2 stored still opens", async (player, page) => {
  const text = await readFile(new URL("version-2.json", import.meta.url), "utf8");
  await page.evaluate((text) => sessionStorage.setItem("anyply game", text), text);
  await page.reload();
  await player.status(/played 5.*to move/);
  assert.match(await player.download(), /first: Ana[^]*moves: 4 \$1 {Centre} 3 \( 5 \)/);
});
