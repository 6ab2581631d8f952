// A browser with no window: storage, tabs, and time that passes only when it is told to.

import { Controller } from "../page/controller.js";
import { toSaved } from "../page/records.js";
import { Store } from "../page/store.js";
import { GAMES, mainLine, routes, saveAndLoad } from "./games.js";

/** Its own keys are those that are stored, as with the real one. */
class Storage {
  #room = Infinity;

  limit(characters) {
    this.#room = characters;
  }

  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, text) {
    if (
      this.#room < Infinity &&
      Object.values({ ...this, [key]: text }).join("").length > this.#room
    )
      throw new Error("the quota is exceeded");
    this[key] = text;
  }

  removeItem(key) {
    delete this[key];
  }
}

export class World {
  now = new Date(2026, 2, 14, 12).getTime();
  latency = 10;
  thinking = 200;
  isDown = false;
  tabs = [];
  /** Narrows the moves that an engine picks from. */
  engineMoves = (legal) => legal;
  /** Called whenever a tab would be drawn, and whenever time has passed. */
  watch = () => {};
  localStorage = new Storage();
  #timers = new Map();
  #count = 0;

  constructor(seed = 1) {
    this.seed = seed;
  }

  pick(list) {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    return list[Math.floor((this.seed / 2 ** 32) * list.length)];
  }

  setTimeout(run, milliseconds) {
    this.#timers.set(++this.#count, { run, due: this.now + milliseconds });
    return this.#count;
  }

  clearTimeout(id) {
    this.#timers.delete(id);
  }

  async pass(milliseconds) {
    const until = this.now + milliseconds;
    for (;;) {
      await new Promise(setImmediate);
      this.tabs.forEach((tab) => this.watch(tab));
      const [id, timer] = [...this.#timers].sort((a, b) => a[1].due - b[1].due)[0] ?? [];
      this.now = Math.max(this.now, Math.min(timer?.due ?? until, until));
      this.tabs.forEach((tab) => this.watch(tab));
      if (!timer || timer.due > until) return;
      this.#timers.delete(id);
      timer.run();
    }
  }

  /** Waits until every request for a position has been answered. */
  async settled(work) {
    do await this.pass(this.latency);
    while (this.tabs.some((tab) => !tab.isSynced));
    return work;
  }

  /** Opens a tab, which has the session of `from` if it is a copy of that one. */
  async open(from) {
    const [now, sessionStorage] = [() => this.now, new Storage()];
    Object.assign(sessionStorage, from?.host.sessionStorage);
    const isOpen = () => this.tabs.includes(tab);
    const setTimeout = (run, time) => this.setTimeout(() => isOpen() && run(), time);
    const host = {
      ...{ localStorage: this.localStorage, sessionStorage, Date: { now }, performance: { now } },
      ...{ setTimeout, clearTimeout: (id) => this.clearTimeout(id) },
    };
    const api = routes(this, setTimeout);
    const tab = new Controller(GAMES, () => this.watch(tab), api, host);
    this.tabs.push(tab);
    await this.settled(tab.open());
    return tab;
  }

  close(tab) {
    this.tabs = this.tabs.filter((other) => other !== tab);
    tab.suspend(true);
  }

  reload(tab) {
    this.close(tab);
    return this.open(tab);
  }

  /** The games that would be there if every tab were closed now. */
  get listed() {
    return new Store(GAMES, { localStorage: this.localStorage }).list().map(({ state }) => state);
  }
}

/** A tab's game, as it is saved and loaded again. */
export function saved(tab) {
  const { state } = tab;
  const seated = state.players.map((id) => tab.labelOf(id));
  const loaded = saveAndLoad(toSaved(state, seated));
  return { ...loaded, moves: mainLine(loaded.tree) };
}

/** A world with one tab. `play` makes a person's moves, and waits for what follows each. */
export async function startGame(game, players, clock = "") {
  const world = new World();
  const tab = await world.open();
  await world.settled(tab.start(game, { players, clock }));
  const isBusy = ({ mover, isWaiting }) => mover && mover !== "human" && !isWaiting;
  const idle = async () => {
    while (players.includes("human") && isBusy(world.tabs[0])) await world.settled();
  };
  await idle();
  async function play(...moves) {
    for (const name of moves) await world.settled(world.tabs[0].play(name)).then(idle);
  }
  return { world, tab, play };
}
