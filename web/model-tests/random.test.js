// Seeded random sequences of a user's actions, in one tab or two, against the page's invariants.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as actions from "../page/actions.js";
import { prose } from "../page/annotations.js";
import { timeLeft } from "../page/clock.js";
import { HUMAN, isWorthKeeping, positionRef, resultOf } from "../page/game-state.js";
import { exists } from "../page/game-tree.js";
import { fromLoaded, moveCount } from "../page/records.js";
import { replay } from "./games.js";
import { World, saved } from "./world.js";

const SEEDS = Number(process.env.ANYPLY_SEEDS ?? 40);
const STEPS = 80;
const GAMES = ["nim", "nim", "nim", "nim:1", "nim:3", "nim:8", "cards", "cards:3"];
const [CLOCK, INCREMENT] = ["1.5+1", 1000];

const onBoard = ({ state }) => positionRef(state).moves;
const played = (state) => positionRef(state, state.head).moves;
const startsWith = (line, start) => start.every((name, ply) => line[ply] === name);

/** Every line and comment of a game that has not been deleted. */
function contents(state) {
  const lines = [...state.nodes.keys()].filter((index) => exists(state.nodes, index));
  return lines.flatMap((index) => {
    const { roll, comments } = state.nodes[index];
    const line = `${state.game}: ${positionRef(state, index).moves.join(" ")}`;
    return [...(index && !roll ? [line] : []), ...(prose(comments) ? [prose(comments)] : [])];
  });
}

/** What a user does. */
const ACTIONS = {
  play(tab, { pick }) {
    if (tab.awaitsHuman) tab.play(pick(replay(tab.state.game, onBoard(tab)).legal));
    else tab.takeScreen();
  },
  wait: (_, { pick, world }) => world.pass(pick([5, 400, 1500, 4000])),
  undo: (tab) => tab.undo(),
  redo: (tab) => tab.redo(),
  step: (tab, { pick }) => tab.goTo(pick([...tab.state.nodes.keys(), tab.state.head])),
  resume: (tab) => tab.resume(),
  pause: (tab) => tab.tryChange({ paused: true }),
  flip: (tab) => tab.tryChange({ flipped: !tab.state.flipped }),
  analyse: (tab) => tab.tryChange({ analysing: !tab.state.analysing }),
  hint: (tab) => tab.hint(),
  mistype: (tab) => tab.play("no move"),
  delete: (tab) => tab.act(actions.deleteMove),
  promote: (tab) => tab.act(actions.promote),
  retry: (tab) => tab.state.at && tab.act((state) => actions.retry(state, state.at)),
  resign: (tab, { pick }) => tab.resign(pick([...tab.state.players.keys()])),
  comment(tab, { world }) {
    const { at, nodes } = tab.state;
    if (!tab.isSynced || prose(nodes[at].comments)) return;
    const comments = [`note ${world.seed}`, ...(nodes[at].comments ?? [])];
    tab.amend((state) => actions.annotate(state, at, { comments }));
  },
  seat(tab, { pick }) {
    const players = tab.state.players.map(() => pick([HUMAN, HUMAN, "random"]));
    if (tab.isSynced) tab.tryChange({ players });
  },
  start(tab, { pick }) {
    const players = Array.from({ length: 8 }, () => pick([HUMAN, HUMAN, "random"]));
    tab.start(pick(GAMES), { players, clock: pick(["", CLOCK, CLOCK]) }).catch(() => {});
  },
  reset: (tab) => tab.reset(),
  rematch: (tab) => tab.rematch(),
  load: (tab) => tab.isSynced && tab.begin(fromLoaded(tab.state, saved(tab))).catch(() => {}),
  reopen: (tab, { pick, world }) => tab.reopen(pick(world.listed).id),
  reload: (tab, { world }) => world.reload(tab),
  async openTab(tab, { pick, world }) {
    if (world.tabs.length > 1) world.close(tab);
    else await world.open(pick([tab, undefined]));
  },
  async outage(tab, user) {
    user.world.isDown = true;
    ACTIONS[user.pick(["play", "undo", "delete", "reset"])](tab, user);
    await user.world.pass(30);
    user.world.isDown = false;
  },
};
const OFTEN = { play: 14, wait: 7, undo: 5, step: 3, resume: 2, delete: 2, comment: 2, redo: 2 };
const NAMES = Object.keys(ACTIONS).flatMap((name) => Array(OFTEN[name] ?? 1).fill(name));
const EDITS = ["delete", "promote", "undo", "redo", "outage"];
/** After these, the board may show something other than the game. */
const STUDY = ["step", "retry", "delete", "promote", "load", "reopen", "resign"];

/** The listed, saved and shown results agree, with each other and with the rules. */
function checkResults(tab, games) {
  const [{ state, result }, file] = [tab, saved(tab)];
  const { payoffs, history } = replay(state.game, file.moves);
  assert.deepEqual([file.moves, file.names.length], [played(state), state.seats.length]);
  assert.deepEqual(resultOf(fromLoaded(state, file))?.winners, result?.winners);
  assert.deepEqual(result?.payoffs ?? null, payoffs);
  assert.equal(moveCount(state), history.filter(({ roll }) => !roll).length);
  if (state.at === state.head) assert.deepEqual(tab.position.payoffs, payoffs);
  const listed = games.find(({ id }) => id === state.id);
  if (!isWorthKeeping(state) || tab.store.isElsewhere(state.id)) return;
  assert.deepEqual([played(listed), resultOf(listed)], [file.moves, result]);
}

/** A clock charges only the seat that thinks, and runs whenever it does. */
function checkClocks(tab, before, world) {
  const { now } = world;
  const { state, result } = tab;
  const moves = played(state);
  const { seat, roll, history, payoffs } = replay(state.game, moves);
  const atHead = { ...state, at: state.head, toMove: roll || payoffs ? null : seat };
  const times = state.players.map((_, seat) => timeLeft(atHead, seat, now));
  const isOpen = !result && !tab.isWaiting && state.retry === null && history.some((p) => !p.roll);
  const mayThink = isOpen && state.at === state.head && !roll && tab.handOver === undefined;
  if (state.timed && tab.awaitsHuman && world.tabs.includes(tab))
    assert.equal(tab.isClockRunning, mayThink);
  const after = { id: state.id, moves, times, now, seat, mayThink, isRunning: tab.isClockRunning };
  after.isShared = world.tabs.length > 1 || (after.isRunning && tab.store.isElsewhere(state.id));
  if (!state.timed || before?.id !== state.id) return after;
  if (!startsWith(moves, before.moves)) {
    // Where the game goes back to, no turn has begun but for what Undo or Redo restores.
    const fresh = timeLeft({ ...atHead, spent: 0, since: null }, seat, now);
    if (!before.isUndone) assert.equal(times[seat], fresh, "the time of another turn is charged");
    return after;
  }
  const [made, ...more] = history.slice(before.moves.length);
  if (made && (before.isRedone || more.length)) return after;
  for (const [seat, left] of times.entries()) {
    const used = before.times[seat] - left + (made?.seat === seat && !made.roll ? INCREMENT : 0);
    const most = seat === before.seat && before.mayThink ? now - before.now : 0;
    // Another tab's clock takes over from the last tick, and a step back and forth is free.
    const isRefunded = before.isRedone || before.isShared || after.isShared;
    assert(used <= most, `seat ${seat} is charged ${used} ms, of ${most}`);
    if (isRefunded) continue;
    const least = before.isRunning ? Math.min(most, before.times[seat]) : 0;
    assert(used >= least, `seat ${seat} is charged ${used} ms, and thought for ${least}`);
  }
  return after;
}

/** Nothing that can be drawn holds a card that the person at the screen has not seen. */
function checkSecrets(tab) {
  const { state, result, viewer, position, sights, analysis, notice } = tab;
  const people = state.players.flatMap((id, seat) => (id === HUMAN ? seat : []));
  if (!position.secrets || result || !people.length) return assert.equal(viewer, undefined);
  assert((people.length > 1 && viewer === "public") || people.includes(viewer));
  if (tab.awaitsHuman) assert.deepEqual([viewer, state.at], [position.seat, state.head]);
  const { history } = replay(state.game, played(state));
  const seen = history.filter(({ seat, isOpen }) => isOpen || seat === viewer);
  const drawn = JSON.stringify([{ ...position, added: [] }, sights, analysis, notice]);
  for (const card of drawn.match(/<.>/g) ?? [])
    assert(
      seen.some(({ name }) => name === card),
      `${viewer} is shown ${card}`,
    );
}

async function run(seed, log) {
  const world = new World(seed);
  const user = { world, pick: (list) => world.pick(list) };
  const names = NAMES.filter((name) => seed % 2 || !["delete", "promote", "outage"].includes(name));
  const clocks = new Map();
  /** The tabs in which the user has only played, and taken moves back. */
  const live = new Set();
  let failure;
  world.watch = (tab) => {
    try {
      if (!tab.isSynced) return void (clocks.has(tab) && (clocks.get(tab).isRunning = false));
      clocks.set(tab, checkClocks(tab, clocks.get(tab), world));
      checkSecrets(tab);
    } catch (error) {
      // The page would show an error that is thrown here, and go on.
      failure ??= error;
    }
  };
  ACTIONS.start(await world.open(), user);
  await world.settled();

  let [kept, isEdited] = [[], false];
  for (let step = 0; step < STEPS; step++) {
    const [tab, name] = [world.pick(world.tabs), world.pick(names)];
    const [before, wasOver] = [tab.state, tab.isSynced && tab.result];
    log.push(`${world.tabs.indexOf(tab)}:${name}`);
    if (
      ["redo", "undo", "promote", "resume", "reopen", "outage"].includes(name) ||
      before.at !== before.head
    )
      if (clocks.has(tab)) clocks.get(tab).isRedone = true;
    if (clocks.has(tab))
      clocks.get(tab).isUndone ||= ["undo", "redo", "reopen", "outage"].includes(name);
    const isTakeBack = before.done.length > 0 && !before.secrets && wasOver?.reason !== "time";
    if (STUDY.includes(name) || (["undo", "redo"].includes(name) && !isTakeBack)) live.delete(tab);
    if (["start", "reset", "rematch"].includes(name) && !before.isSetUp) live.add(tab);
    // The other tab's last request may fail too.
    if (name === "outage") live.clear();
    const isAtEnd = String(saved(tab).moves) === String(onBoard(tab)) && before.retry === null;
    const isMove = name === "play" && tab.awaitsHuman && isAtEnd && !wasOver;
    const work = ACTIONS[name](tab, user);
    if (["wait", "reload", "openTab", "outage"].includes(name)) await work;
    // Now and then the user is quicker than the server.
    if (world.pick([0, 0, 0, 1]) && !["delete", "redo"].includes(name)) await world.pass(1);
    else await world.settled();
    if (failure) throw failure;

    const { listed } = world;
    for (const each of world.tabs.filter(({ isSynced }) => isSynced)) checkResults(each, listed);
    const { state, result } = tab;
    if (result?.reason === "time") live.delete(tab);
    if ((live.has(tab) || isMove) && tab.isSynced)
      assert.deepEqual(saved(tab).moves, onBoard(tab), "what was played is the game");
    const isSame = state.id === before.id && name !== "reopen";
    const isFinal =
      wasOver?.reason === "time" || (before.secrets && before.players.includes(HUMAN));
    // An edit may change the result, and so may the Undo of one.
    if (["delete", "promote"].includes(name)) isEdited = true;
    if (wasOver && isFinal && isSame && !(isEdited && EDITS.includes(name)))
      assert.deepEqual(result, wasOver, "a result stays");

    const now = listed.flatMap(contents);
    if (!["delete", "redo"].includes(name))
      assert.deepEqual(
        kept.filter((it) => !now.includes(it)),
        [],
        "nothing is lost unasked",
      );
    kept = now;
  }

  // Whatever was deleted comes back.
  for (let state of world.listed.filter(({ secrets }) => !secrets)) {
    while (state.done.length) state = actions.undo(state);
    assert(state.nodes.every(({ deleted }) => !deleted));
  }
}

test("random actions keep the invariants", async () => {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const log = [];
    await run(seed * 7919, log).catch((error) => {
      error.message += `\nSeed ${seed}: ${log.join(" ")}`;
      throw error;
    });
  }
});
