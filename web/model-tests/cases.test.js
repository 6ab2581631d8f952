// The right value, in the cases where playing, studying, clocks and undo meet.

import assert from "node:assert/strict";
import { test } from "node:test";
import { annotate, arrive, deleteMove, promote, retag, retry, stopClock } from "../page/actions.js";
import { positionRef, resultText } from "../page/game-state.js";
import { ROOT, pathTo, rowNumbers } from "../page/game-tree.js";
import { fileName, fromLoaded, moveCount, scoreOf, toSaved } from "../page/records.js";
import { replay } from "./games.js";
import { saved, startGame } from "./world.js";

const PEOPLE = ["human", "human"];
const clocks = (tab) => tab.state.players.map((_, seat) => tab.timeLeft(seat));
const scores = (world, tab) => [
  scoreOf(world.listed[0]),
  scoreOf(fromLoaded(tab.state, saved(tab))),
];

test("a loss that is taken back and then won is a win, and the loss is a variation", async () => {
  const { world, tab, play } = await startGame("nim", ["human", "random"]);
  world.engineMoves = () => ["2"];
  await play("1", "2");
  assert.deepEqual(scores(world, tab), ["0–1", "0–1"]);
  await world.settled(tab.undo());
  assert.deepEqual([tab.result, ...scores(world, tab)], [undefined, "", ""]);
  await play("again", "again", "2");
  assert.deepEqual([tab.result.winners, ...scores(world, tab)], [[0], "1–0", "1–0"]);
  assert.deepEqual(saved(tab).moves, ["1", "2", "again", "again", "2"]);
  assert.equal(saved(tab).tree.nodes.length, 7);
});

test("Undo brings back each deletion, past a comment and a reload", async () => {
  let { world, tab, play } = await startGame("nim", PEOPLE);
  await play("1", "2", "1");
  await world.settled(tab.act(deleteMove));
  await world.settled(tab.act(deleteMove));
  tab.amend((state) => annotate(state, 1, { comments: ["Mine"] }));
  tab = await world.reload(tab);
  for (const moves of [
    ["1", "2"],
    ["1", "2", "1"],
  ]) {
    await world.settled(tab.undo());
    assert.deepEqual([saved(tab).moves, saved(tab).tree.nodes[0].comments], [moves, ["Mine"]]);
  }
  await world.settled(tab.redo());
  assert.deepEqual(saved(tab).moves, ["1", "2"]);
});

test("a variation of two people is the game once it is promoted, until Undo", async () => {
  const { world, tab, play } = await startGame("nim", PEOPLE);
  await play("1", "1");
  await world.settled(tab.goTo(1));
  await play("2");
  assert.deepEqual(saved(tab).moves, ["1", "1"]);
  await world.settled(tab.act(promote));
  assert.deepEqual(saved(tab).moves, ["1", "2"]);
  await world.settled(tab.undo());
  assert.deepEqual(saved(tab).moves, ["1", "1"]);
});

test("a step back and Play on charges nobody for the turn that was left", async () => {
  const { world, tab, play } = await startGame("nim", PEOPLE, "60+2");
  await play("1", "1");
  await world.pass(20_000);
  assert.deepEqual(clocks(tab), [42_000, 62_000]);
  await world.settled(tab.goTo(1));
  await world.pass(5000);
  await world.settled(tab.resume());
  await world.pass(3000);
  assert.deepEqual(clocks(tab), [62_000, 57_000]);
});

test("the clocks run again when a win is taken back", async () => {
  const { world, tab, play } = await startGame("nim", PEOPLE, "60+0");
  await play("2", "2", "2", "1");
  await world.settled(tab.undo());
  await world.pass(7000);
  assert.deepEqual(clocks(tab), [60_000, 53_000]);
});

test("a loss on time stays, through a move, Undo and a reload", async () => {
  let { world, tab, play } = await startGame("nim", PEOPLE, "5+0");
  await play("1");
  await world.pass(5000);
  await world.settled();
  const loss = { reason: "time", winners: [0], forfeit: 1 };
  assert.deepEqual([tab.result, clocks(tab)], [loss, [5000, 0]]);
  await play("2");
  assert.match(tab.notice, /Seat 0 wins on time. This is only a variation/);
  for (let times = 0; times < 2; times++) await world.settled(tab.undo());
  await play("2", "2", "2", "1");
  tab = await world.reload(tab);
  assert.deepEqual([tab.result, resultOfFile(tab), saved(tab).moves], [loss, loss, ["1"]]);
});

test("running out of time is a draw where the rules say so", async () => {
  const { tab, play } = await startGame("nim", PEOPLE, "5+0");
  await play("1");
  const position = { ...replay("nim", ["1"]), game: "nim", start: "", timeout_is_draw: true };
  const state = stopClock(arrive(tab.state, position), tab.state.since + 5000);
  const { result } = state.nodes[state.head];
  assert.equal(resultText(result, state.seats), "Seat 1 ran out of time, which is a draw");
  assert.equal(toSaved(state, ["", ""]).result, "draw");
});

function resultOfFile(tab) {
  const { nodes, head } = fromLoaded(tab.state, saved(tab));
  return nodes[head].result;
}

test("a move is too late even if the timer has not yet fired", async () => {
  const { world, tab, play } = await startGame("nim", PEOPLE, "5+9");
  await play("1");
  world.now += 6000;
  await play("1");
  assert.deepEqual([tab.result.forfeit, tab.state.nodes.length], [1, 2]);
});

test("an edited tag leaves the clocks and the game as they are", async () => {
  const { world, tab, play } = await startGame("nim", PEOPLE, "60+0");
  await play("1");
  await world.pass(9000);
  const edited = { tags: [["Event", "Club night"]], timed: "60+0" };
  await world.settled(tab.act((state) => retag(state, edited, ["Ana", ""])));
  await world.pass(1000);
  await play("1", "1");
  assert.deepEqual([clocks(tab), world.listed.length], [[60_000, 50_000], 1]);
  assert.deepEqual([tab.nameOf(0), saved(tab).names], ["Ana", ["Ana", "human"]]);
});

for (const isCopy of [false, true])
  test(`a ${isCopy ? "copied" : "new"} tab causes no loss on time`, async () => {
    const { world, tab, play } = await startGame("nim", PEOPLE, "10+0");
    await play("1");
    await world.pass(2000);
    const other = await world.open(isCopy ? tab : undefined);
    assert.deepEqual([clocks(other), other.isWaiting], [[10_000, 8000], true]);
    // The game goes on there, while the first tab's clock would run out.
    await world.settled(other.play("1"));
    await world.settled(other.tryChange({ paused: true }));
    await world.pass(60_000);
    assert.deepEqual([tab.result, other.result, world.listed.length], [undefined, undefined, 1]);
    assert.match(tab.notice, /another tab/);
  });

test("an engine is not charged for the pause in which its move is awaited", async () => {
  const { world, tab } = await startGame("nim", ["human", "random"], "60+0");
  [world.thinking, world.engineMoves] = [50, () => ["1"]];
  await world.settled(tab.play("1"));
  await world.pass(290);
  assert.equal(tab.state.head, 1);
  await world.pass(20);
  assert.deepEqual([tab.state.head, clocks(tab)], [2, [60_000, 59_950]]);
});

test("a resignation is saved, and can be undone; a rematch changes seats", async () => {
  const { world, tab, play } = await startGame("nim:3", ["human", "human", "random"], "60+0");
  await play("1");
  await world.settled(tab.resign(1));
  const result = { reason: "resignation", winners: [0, 2], forfeit: 1 };
  assert.deepEqual([tab.result, resultOfFile(tab), tab.isClockRunning], [result, result, false]);
  assert.equal(scoreOf(world.listed[0]), "Seat 1 resigned");
  await world.settled(tab.undo());
  assert.deepEqual([tab.result, saved(tab).moves, tab.isClockRunning], [undefined, ["1"], true]);
  await world.settled(tab.rematch());
  assert.deepEqual([tab.state.players, tab.state.timed], [["random", "human", "human"], "60+0"]);
});

test("a retry is no part of the game, and is still on after Undo and a reload", async () => {
  let { world, tab, play } = await startGame("nim", ["human", "random"]);
  world.engineMoves = () => ["1"];
  await play("1", "1");
  await world.settled(tab.act((state) => retry(state, 3)));
  await play("2");
  await world.settled(tab.undo());
  tab = await world.reload(tab);
  assert.deepEqual([tab.state.at, tab.state.retry, tab.state.reviewed], [2, 2, 4]);
  assert.deepEqual(saved(tab).moves, ["1", "1", "1", "1"]);
});

test("a new game has my opponent again, after a loaded game or a larger table", async () => {
  const { world, tab } = await startGame("nim", ["human", "random"]);
  await world.settled(tab.begin(fromLoaded(tab.state, { ...saved(tab), players: [null, null] })));
  assert.deepEqual(tab.state.players, PEOPLE);
  await world.settled(tab.start("nim:3"));
  assert.deepEqual(tab.state.players, ["human", "random", "random"]);
  await world.settled(tab.start("nim:1"));
  await world.settled(tab.start("nim"));
  assert.deepEqual(tab.state.players, ["human", "random"]);
});

test("moves are numbered and counted as the game does", () => {
  /** A letter is a seat's move, and its capital is a roll. */
  const numbered = (plies, count, more) => {
    const ply = (letter, parent) => {
      const seat = "abc".indexOf(letter.toLowerCase());
      return { parent, seat, roll: letter < "a", trick: more?.tricks?.[parent] };
    };
    const nodes = [ROOT, ...[...plies].map(ply)];
    const state = { nodes, head: plies.length, seats: Array(count), firstMove: null, ...more };
    return [rowNumbers(state).slice(1).join(" "), moveCount(state)];
  };
  assert.deepEqual(numbered("baba", 2, { firstMove: 23 }), ["23 24 24 25", 3]);
  assert.deepEqual(numbered("aabbba", 2), ["1 1 1 1 1 2", 6]);
  assert.deepEqual(numbered("AaBbAa", 2), ["1 1 1 1 2 2", 3]);
  assert.deepEqual(numbered("aAbccCa", 3), ["1 1 1 1 1 1 2", 5]);
  assert.deepEqual(numbered("aAa", 1), ["1 1 2", 2]);
  const tricks = numbered("ABCaabbcccabbca", 3, { secrets: true });
  assert.deepEqual(tricks, ["0 0 0 1 1 1 1 1 1 2 2 2 3 3 3", 12]);
  const afterBids = numbered("abcabbca", 3, { secrets: true, tricks: [0, 0, 1, 2, 0, 1, 2, 0] });
  assert.deepEqual(afterBids, ["1 1 2 2 2 3 3 3", 8]);
});

test("a saved game has its day, and a name that tells", async () => {
  const { world, tab, play } = await startGame("nim", ["human", "random"]);
  world.now += 86_400_000;
  await play("1");
  assert.deepEqual(saved(tab).tree.tags, [["Date", "2026.03.15"]]);
  assert.equal(fileName(tab.state), "nim_2026-03-15_human_vs_the-random");
  assert.equal(fileName({ ...tab.state, people: ["../Zoë", "<b>"] }), "nim_2026-03-15_zoë_vs_b");
});

test("the screen is handed over between people, and after a reload", async () => {
  let { world, tab, play } = await startGame("cards", PEOPLE, "60+0");
  const hide = () => play(tab.position.moves[0].name);
  assert.deepEqual([tab.state.head, tab.handOver, tab.viewer], [8, 0, "public"]);
  await world.settled(tab.takeScreen());
  await hide();
  assert.deepEqual([tab.handOver, tab.viewer, tab.canUndo], [undefined, 0, true]);
  await hide();
  await world.pass(9000);
  assert.deepEqual([tab.handOver, tab.viewer, tab.canUndo], [1, "public", false]);
  await world.settled(tab.takeScreen());
  assert.deepEqual([tab.viewer, tab.canUndo, clocks(tab)], [1, false, [60_000, 60_000]]);
  tab = await world.reload(tab);
  assert.deepEqual([tab.handOver, tab.viewer, tab.awaitsHuman], [1, "public", false]);
});

test("cards that have been seen cannot be played again", async () => {
  const { world, tab, play } = await startGame("cards", ["random", "human"]);
  await world.pass(5000);
  for (let times = 0; times < 2; times++) await play(tab.position.moves[0].name);
  await world.pass(5000);
  assert.deepEqual([tab.viewer, tab.state.head, tab.canUndo], [1, 13, false]);
  await world.settled(tab.goTo(10));
  assert.deepEqual([tab.mover, tab.sights.length], [undefined, 13]);
  await world.settled(tab.resign(1));
  assert.deepEqual([tab.viewer, tab.sights], [undefined, undefined]);
  const { moves } = positionRef(tab.state);
  await world.settled(tab.undo());
  await world.settled(tab.act(deleteMove));
  await play(tab.position.moves[1].name);
  await world.settled(tab.act(promote));
  assert.deepEqual([tab.result.reason, saved(tab).moves], ["resignation", moves]);
});

test("a person who takes an engine's seat gets a new deal, and the old one is kept", async () => {
  const { world, tab, play } = await startGame("cards", ["human", "random"]);
  await world.pass(5000);
  await play(tab.position.moves[0].name);
  const { id } = tab.state;
  await world.settled(tab.tryChange({ players: ["human", "engine"] }));
  assert.equal(tab.state.id, id);
  await world.settled(tab.tryChange({ players: ["random", "human"] }));
  assert.deepEqual([tab.state.previous, tab.state.players], [id, ["random", "human"]]);
  assert.deepEqual(world.listed.find((game) => game.id === id).players, ["human", "engine"]);
});

test("a deal is one step, and a finished trick stays longer than a move", async () => {
  const { world, tab } = await startGame("cards:3", ["random", "random", "random"]);
  const times = new Map();
  world.watch = ({ state }) => times.has(state.head) || times.set(state.head, world.now);
  await world.pass(20_000);
  const waits = [20, 21, 22].map((head) => times.get(head + 1) - times.get(head));
  assert.deepEqual([tab.viewer, waits], [undefined, [1010, 1610, 1010]]);
  await world.settled(tab.goTo(12));
  await world.settled(tab.goTo(11));
  assert.equal(tab.state.at, 0);
  await world.settled(tab.goTo(tab.ahead[0]));
  assert.equal(pathTo(tab.state.nodes, tab.state.at).length, 12);
});

test("a change that the server does not answer is not made", async () => {
  const { world, tab, play } = await startGame("nim", PEOPLE, "60+0");
  await play("1");
  world.isDown = true;
  await world.settled(tab.act(deleteMove));
  await world.pass(100_000);
  assert.deepEqual([saved(tab).moves, clocks(tab)], [["1"], [60_000, 60_000]]);
  assert.equal(tab.notice, "The server does not answer.");
});
