// The npm package. `index.d.ts` describes it.

import { HOSTED, MODULE } from "./files.js";
import { instantiate } from "./module.js";

/** @typedef {Awaited<ReturnType<typeof instantiate>>} Call */

/**
 * @param {URL} url
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function read(url) {
  // Node does not fetch files. Unlike an import, this way to its modules troubles no bundler.
  const { process } = /** @type {any} */ (globalThis);
  if (url.protocol === "file:") return process.getBuiltinModule("fs").readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot fetch ${url}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {import("./module.js").Message} message */
function answerOf({ answer, error }) {
  if (error) throw new Error(error);
  return answer;
}

export async function load() {
  const call = await instantiate(await WebAssembly.compile(await read(MODULE)));
  // The package draws nothing, so it goes without the fonts.
  for (const name of HOSTED.keys()) if (name.startsWith("fonts/")) call("supply", { name });
  return {
    games: () => answerOf(call("games")).games,
    /** @type {(name: string, position?: string) => Game} */
    newGame: (name, position = "") => new Game(call, name, position),
  };
}

class Game {
  #call;
  /** @type {Position} */
  #now;

  /**
   * @param {Call} call
   * @param {string} game
   * @param {string} start
   */
  constructor(call, game, start) {
    this.#call = call;
    this.#now = answerOf(call("position", { game, start, deal: true }));
  }

  get turn() {
    return this.#now.turn;
  }

  get outcome() {
    return this.#now.outcome;
  }

  get payoffs() {
    return this.#now.payoffs;
  }

  get status() {
    return this.#now.status;
  }

  get position() {
    return this.#now.position;
  }

  get history() {
    return this.#now.history.map((move) => move.name);
  }

  get board() {
    return this.#now.board.tokens;
  }

  get markers() {
    return this.#now.board.markers;
  }

  get counters() {
    return this.#now.board.counters;
  }

  legalMoves() {
    return this.outcome ? [] : this.#now.moves.map((move) => move.name);
  }

  /** @param {string} move */
  cells(move) {
    return this.#after([...this.history, move]).history.at(-1)?.cells;
  }

  /** @param {string} move */
  play(move) {
    this.#now = this.#after([...this.history, move]);
    return this.history.at(-1);
  }

  undo() {
    const last = this.history.at(-1);
    this.#now = this.#after(this.history.slice(0, -1));
    return last;
  }

  /** @param {import("./index.d.ts").SearchOptions} options */
  async search({ onReport, ...limits } = {}) {
    const { game, start } = this.#now;
    const request = { ...limits, game, start, moves: this.history };
    for (;;) {
      const message = this.#call("think", request, undefined, onReport);
      if (!message.wants) return answerOf(message);
      const url = HOSTED.get(message.wants);
      this.#call("supply", { name: message.wants }, url && (await read(url)));
    }
  }

  /** @param {import("./index.d.ts").SearchOptions} [options] */
  async bestMove(options) {
    return (await this.search(options)).best;
  }

  /**
   * @param {string[]} moves
   * @returns {Position}
   */
  #after(moves) {
    const { game, start } = this.#now;
    return answerOf(this.#call("position", { game, start, moves }));
  }
}
