// The searches of the game in progress: an engine's move, a hint, and live analysis.

import { isOnClock, readControl, timeLeft } from "./clock.js";
import { HUMAN, isConcealed, positionRef, viewerOf } from "./game-state.js";

const ADVICE = {
  analysing: { player: "engine", time: 30_000, lines: 3 },
  hinting: { player: "engine", time: 700 },
};
/** The engine's score stays on the bar through its own move and the reply. */
const MAX_SCORE_AGE_PLIES = 2;
/** The least milliseconds that a position stays before an engine or the dice go on. */
const PAUSES = { afterOwnMove: 300, afterOthers: 700, afterTrick: 1600 };

export class Searches {
  activity = /** @type {"" | "thinking" | "hinting" | "analysing"} */ ("");
  /** The latest report, with the game that it is about. */
  #latest = /** @type {{ report: SearchReport, state: GameState } | undefined} */ (undefined);

  /**
   * @param {import("./runner.js").Api} api
   * @param {import("./runner.js").Host} host
   * @param {() => void} onChange
   */
  constructor(api, host, onChange) {
    this.api = api;
    this.host = host;
    this.onChange = onChange;
  }

  /**
   * The latest report, if it is about this position or one just before it. `side` was to move.
   * @param {GameState} state
   * @param {boolean} isSynced
   */
  latest(state, isSynced) {
    if (this.#latest?.state.id !== state.id) return undefined;
    const { report, state: searched } = this.#latest;
    const [side, viewer] = [Number(searched.toMove), viewerOf(state)];
    // A search shows what its seat knows.
    if (viewer !== undefined && viewer !== side) return undefined;
    let age = 0;
    for (let at = state.at; at !== searched.at; at = state.nodes[at].parent)
      if (at < searched.at || ++age > MAX_SCORE_AGE_PLIES) return undefined;
    return { report, side, isCurrent: age === 0 && isSynced };
  }

  /**
   * Resolves once those who watch have had time to see what has just happened.
   * @param {GameState} state
   */
  pause({ nodes, at, toMove, secrets, time }) {
    const { by, parent, trick } = nodes[at];
    let wait = by === HUMAN && !secrets ? PAUSES.afterOwnMove : PAUSES.afterOthers;
    // An answer that came early would tell that the engine had only one card to play.
    if (secrets) wait = Math.max(wait, Math.min(time, PAUSES.afterTrick));
    if (trick === 0 && nodes[parent].trick) wait = PAUSES.afterTrick;
    if (at === 0) wait = toMove === "chance" ? 0 : PAUSES.afterOwnMove;
    return new Promise((resolve) => this.host.setTimeout(resolve, wait));
  }

  /**
   * The move of an engine.
   * @param {string} player
   * @param {GameState} state
   * @param {AbortSignal} signal
   */
  async choose(player, state, signal) {
    const left = timeLeft(state, Number(state.toMove), this.host.performance.now()) ?? 0;
    /** @type {[number, number]} */
    const clock = [Math.floor(left), readControl(state.timed)[1]];
    const limit = isOnClock(state) ? { clock } : { time: state.time };
    const report = await this.#run("thinking", { player, book: true, ...limit }, state, signal);
    return report?.best ?? "";
  }

  /**
   * @param {"hinting" | "analysing"} activity
   * @param {GameState} state
   * @param {AbortSignal} signal
   */
  async advise(activity, state, signal) {
    try {
      await this.#run(activity, { ...ADVICE[activity], viewer: viewerOf(state) }, state, signal);
    } finally {
      if (!signal.aborted) this.activity = "";
      this.onChange();
    }
  }

  /**
   * Returns nothing if it is aborted.
   * @param {Searches["activity"]} activity
   * @param {Omit<ThinkRequest, keyof PositionRef>} request
   * @param {GameState} state
   * @param {AbortSignal} signal
   */
  async #run(activity, request, state, signal) {
    this.activity = activity;
    this.onChange();
    const isPrivate = activity === "thinking" && isConcealed(state);
    try {
      return await this.api.think({ ...positionRef(state), ...request }, signal, (report) => {
        if (report.lines.length && !isPrivate) this.#latest = { report, state };
        this.onChange();
      });
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  }
}
