// Scores positions and moves for a review. A value is the first side's expected result, from -1
// to 1.

import * as api from "./api.js";

const MILLISECONDS = 400;
const LEAST_MILLISECONDS = 20;
/** Beyond this many rolls in a row, one roll stands for all. */
const ROLLS_AVERAGED = 2;
const FORCED_MOVES_FOLLOWED = 8;

/** From the worst. `loss` is the least share of a win that earns the mark, as in `anyply review`. */
export const FAULTS = [
  { name: "blunder", mark: 4, loss: 0.25 },
  { name: "mistake", mark: 2, loss: 0.14 },
  { name: "inaccuracy", mark: 6, loss: 0.07 },
];

/**
 * The value of a position, and its best move if it has one.
 * @param {PositionRef} ref
 * @param {AbortSignal} signal
 * @returns {Promise<Verdict>}
 */
export async function score(ref, signal, time = MILLISECONDS, rolls = 0, forced = 0) {
  const { outcome, turn, moves } = await api.position(ref, signal);
  if (outcome) return { value: { first: 1, draw: 0, second: -1 }[outcome] };
  const after = (/** @type {string} */ name) => ({ ...ref, moves: [...ref.moves, name] });
  if (turn === "chance") {
    const some = rolls < ROLLS_AVERAGED ? moves : moves.slice(0, 1);
    const share = Math.max(LEAST_MILLISECONDS, Math.round(time / some.length));
    let [sum, weights] = [0, 0];
    for (const { name, weight } of some) {
      sum += (weight ?? 1) * (await score(after(name), signal, share, rolls + 1)).value;
      weights += weight ?? 1;
    }
    return { value: sum / weights };
  }
  // A search spends no effort on a forced move, so the position after it is scored.
  if (moves.length === 1 && !rolls && forced < FORCED_MOVES_FOLLOWED)
    return {
      ...(await score(after(moves[0].name), signal, time, 0, forced + 1)),
      best: moves[0].name,
    };
  const { best, lines } = await api.think({ ...ref, player: "engine", time }, signal);
  const utility = lines[0]?.utility ?? 0;
  return { value: turn === "first" ? utility : -utility, best };
}

/**
 * What was wrong with a move, if anything.
 * @param {Ply} move
 * @param {Verdict | undefined} before
 * @param {Verdict | undefined} after
 */
export function faultOf({ name, side, roll }, before, after) {
  if (roll || !before?.best || !after || before.best === name) return undefined;
  const loss = ((side === "first" ? 1 : -1) * (before.value - after.value)) / 2;
  return FAULTS.find((fault) => loss >= fault.loss);
}

/**
 * A side's expected score, as a percentage.
 * @param {Verdict} verdict
 * @param {SideName} side
 */
export function percent({ value }, side) {
  return `${Math.round(50 + (side === "first" ? 50 : -50) * value)}%`;
}
