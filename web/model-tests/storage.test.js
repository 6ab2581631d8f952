// Every game is kept until its owner removes it, whichever version stored it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { isWorthKeeping, namesOf, positionRef, resultOf } from "../page/game-state.js";
import { toSaved } from "../page/records.js";
import { isExport, readExport, readStored, writeExport } from "../page/stored.js";
import { GAMES } from "./games.js";
import { World, saved, startGame } from "./world.js";

const PEOPLE = ["human", "human"];
const CONNECT4 = [{ game: "connect4", players: [{ id: "level2", label: "Engine, level 2" }] }];

async function sample(version) {
  const file = new URL(`../browser-tests/version-${version}.json`, import.meta.url);
  return JSON.parse(await readFile(file, "utf8"));
}

test("sixty games are all kept, and all come back from an export", async () => {
  const { world, tab, play } = await startGame("nim", PEOPLE);
  for (let count = 0; count < 60; count++) {
    await play("1");
    await world.settled(tab.reset());
  }
  const games = tab.store.list().filter(({ state }) => isWorthKeeping(state));
  const text = writeExport(games);
  assert.deepEqual([games.length, isExport(text)], [60, true]);
  const other = await new World().open();
  for (let times = 0; times < 2; times++)
    for (const stored of readExport(text, GAMES)) other.store.restore(stored);
  const restored = other.store.list().filter(({ state }) => isWorthKeeping(state));
  assert.equal(writeExport(restored), text);
});

test("an imported game does not replace one that has gone on", async () => {
  const { world, tab, play } = await startGame("nim", PEOPLE);
  await play("1");
  const [old] = tab.store.list();
  await play("2");
  tab.store.restore(old);
  assert.deepEqual(world.listed.map(({ head }) => head).sort(), [1, 2]);
});

test("a puzzle that is reset untouched is listed once", async () => {
  const { world, tab } = await startGame("nim", PEOPLE);
  await world.settled(tab.setUp("a puzzle"));
  for (let times = 0; times < 3; times++) await world.settled(tab.reset());
  assert.equal(world.listed.filter(isWorthKeeping).length, 1);
});

test("full storage says so and drops nothing, and room that is made is used", async () => {
  let { world, tab, play } = await startGame("nim", PEOPLE);
  await play("1", "1", "1", "1");
  const { id } = tab.state;
  await world.settled(tab.reset());
  world.localStorage.limit(Object.values(world.localStorage).join("").length);
  await play("2");
  assert.match(tab.notice, /storage is full.*Export/);
  assert.deepEqual(world.listed.map(({ head }) => head).sort(), [0, 4]);
  tab = await world.reload(tab);
  assert.deepEqual([saved(tab).moves, tab.store.list().length], [["2"], 2]);
  tab.store.remove(id);
  assert.deepEqual([tab.store.isFull, world.listed.map(({ head }) => head)], [false, [1]]);
});

test("what is damaged, or of a later version, is not read", async () => {
  const good = await sample(3);
  const changes = [{ head: 99 }, { nodes: [] }, { tags: "" }, { nodes: [{ name: "", parent: 0 }] }];
  const games = [good, { ...good, version: 4 }, null, { ...good, changed: "now" }];
  games.push(...changes.map((change) => ({ ...good, state: { ...good.state, ...change } })));
  const read = readExport(JSON.stringify({ games }), CONNECT4);
  assert.deepEqual(read.map(Boolean), [true, ...Array(7).fill(false)]);
  assert.throws(() => readExport('{"format":"anyply games","gam', CONNECT4), /damaged/);
});

test("a stored export opens whole", async () => {
  const text = await readFile(new URL("../browser-tests/export-3.json", import.meta.url), "utf8");
  const states = readExport(text, CONNECT4).map(({ state }) => state);
  assert.deepEqual([isExport(text), states], [true, [(await sample(3)).state]]);
});

test("version 1 opens whole", async () => {
  const { state } = readStored(await sample(1), CONNECT4);
  assert.deepEqual(positionRef(state, state.head).moves, ["4", "3", "5"]);
  assert.deepEqual([state.at, state.time, state.lineup], [2, 300, ["human", "level2"]]);
  assert.deepEqual(namesOf(state), ["human", "Engine, level 2"]);
});

test("version 2 opens whole", async () => {
  const old = await sample(2);
  const ending = { result: "first", reason: "time", verdict: { value: 0.5, best: "1" } };
  Object.assign(old.state.nodes[2], ending);
  const { state, changed } = readStored(old, CONNECT4);
  const { tree, names, forfeit } = JSON.parse(JSON.stringify(toSaved(state, [])));
  assert.deepEqual(tree.nodes, [
    { parent: null, name: "4", marks: [1], comments: ["Centre"] },
    { parent: 0, name: "3" },
    { parent: 0, name: "5" },
  ]);
  assert.deepEqual([names, forfeit, state.at, changed], [["Ana", "Ben"], 1, 3, old.at]);
  assert.deepEqual([resultOf(state).reason, state.nodes[2].verdict.values], ["time", [0.5, -0.5]]);
});

test("version 3 opens as it was stored", async () => {
  const stored = await sample(3);
  assert.deepEqual(readStored(stored, CONNECT4).state, stored.state);
});
