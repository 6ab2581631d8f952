// Why a node of a search has its value, in words. Each explanation takes the side of whoever moves
// there. The numbers are always for the side at the root, which wants them high.

import { counted } from "./dom.js";

export const SIGNS = { exact: "", lower: "≥ ", upper: "≤ " };
/** A longer sum is cut short. */
const TERMS_SHOWN = 12;

/**
 * The child that gave a node its value: the first with the same, or the most visited.
 * @param {TreeNode} node
 */
export function bestChild({ role, children, value, visits }) {
  if (role === "chance") return undefined;
  return visits === undefined ? children.find((child) => child.value === value) : children[0];
}

/** @param {number} number */
export function signed(number) {
  const digits = Math.abs(number).toFixed(2);
  return `${Number(digits) === 0 ? "" : number > 0 ? "+" : "−"}${digits}`;
}

/**
 * The weighted sum of a chance node's children, as expected results.
 * @param {TreeNode[]} rolls
 */
function sumOf(rolls) {
  const terms = rolls.map(
    ({ odds = [1, 1], utility }) => `${odds.join("/")} × (${signed(utility)})`,
  );
  const shown = terms.length > TERMS_SHOWN ? [...terms.slice(0, TERMS_SHOWN), "…"] : terms;
  const total = rolls.reduce(
    (sum, { odds = [1, 1], utility }) => sum + (utility * odds[0]) / odds[1],
    0,
  );
  return `${shown.join(" + ")} = ${signed(total)}`;
}

/** @param {TreeNode} node */
function average({ children, skipped, bound, value }) {
  const scale = "as expected results from −1 to 1";
  if (!children.length) return `The average over the rolls is ${SIGNS[bound]}${value}.`;
  if (bound === "exact" && !skipped.length)
    return `The dice decide, so the rolls are averaged, ${scale}: ${sumOf(children)}, which is the value ${value}.`;
  const rest = skipped.length
    ? `Even if the other rolls all ${bound === "lower" ? "lose" : "win"}, the value is`
    : "So the value is";
  const most = bound === "lower" ? "at least" : "at most";
  return `The rolls so far add up, ${scale}, to ${most} ${sumOf(children)}. ${rest} ${SIGNS[bound]}${value}.`;
}

/**
 * @param {TreeNode} node
 * @param {string} max
 * @param {string} min
 */
function choice(node, max, min) {
  const { role, value, bound, children, skipped } = node;
  const best = bestChild(node)?.move;
  const move = best ?? (skipped.length ? "the last move tried" : "the best move");
  const values = children.slice(0, TERMS_SHOWN).map((child) => SIGNS[child.bound] + child.value);
  const among =
    values.length > 1 ? ` of ${values.join(", ")}${children[TERMS_SHOWN] ? ", …" : ""}` : "";
  if (role === "max") {
    if (bound === "lower") return `With ${move}, ${max} gets at least ${value}.`;
    if (bound === "upper") return `No move gets ${max} more than ${value}.`;
    return `${max} takes the highest${among}: ${value}, with ${move}.`;
  }
  if (bound === "upper") return `With ${move}, ${min} holds ${max} to ${value} or less.`;
  if (bound === "lower") return `No move lets ${min} hold ${max} below ${value}.`;
  return `${min} takes the lowest${among}, and holds ${max} to ${value} with ${move}.`;
}

/**
 * Why a bound is enough.
 * @param {TreeNode[]} path
 * @param {string} max
 * @param {string} min
 */
function elsewhere(path, max, min) {
  const { bound, window } = path[path.length - 1];
  const [alpha, beta] = window;
  // Below a roll, the window may come from what an average still needs, and not from any move.
  if (path.slice(0, -1).some((earlier) => earlier.role === "chance"))
    return `Only a value ${bound === "lower" ? `below ${beta}` : `above ${alpha}`} could change an earlier choice.`;
  return bound === "lower"
    ? `${min} can already hold ${max} to ${beta} by an earlier choice, and will not come here.`
    : `${max} can already get ${alpha} by an earlier choice, and will not come here.`;
}

/**
 * Where a node's playouts went from there, and what each part scored.
 * @param {TreeNode} node
 */
function split({ visits = 0, own: [count, result] = [0, 0], children }) {
  if (count === visits) return "None went on to a move of the tree.";
  const sum = children.reduce((sum, child) => sum + (child.visits ?? 0) * child.utility, 0);
  const below = `went on to the moves below, and averaged ${signed(sum / (visits - count))}`;
  return count
    ? `${count} of them left the tree here, and averaged ${signed(result)}; ${visits - count} ${below}.`
    : `All ${below}.`;
}

/**
 * @param {TreeNode[]} path
 * @param {string} max
 * @param {string} min
 */
function monteCarlo(path, max, min) {
  const [node, parent] = [path[path.length - 1], path.at(-2)];
  const { visits = 0, prior, proven, utility, role } = node;
  const moverAt = (/** @type {TreeNode} */ { role }) => (role === "min" ? min : max);
  const share = parent ? ` of the ${parent.visits} before it` : "";
  const sentences = [
    visits
      ? `${counted(visits, "playout")}${share} came here, with an average result of ${signed(utility)} for ${max}. ${split(node)}`
      : "No playout has come here.",
  ];
  if (typeof proven === "number")
    sentences.unshift(`Its value is known for certain: ${signed(proven)} for ${max}.`);
  if (parent && typeof prior === "number")
    sentences.push(
      `Before any visit, ${moverAt(parent)} rated this move ${signed(prior)} beside the others.`,
    );
  const best = bestChild(node);
  if (best?.visits)
    sentences.push(
      `${moverAt(node)} prefers ${best.move}: ${counted(best.visits, "visit")}, and ${signed(best.utility)} for ${max}.`,
    );
  if (role === "chance")
    sentences.push("The dice decide here, so each roll is visited by its odds.");
  return sentences.join(" ");
}

/**
 * @param {TreeNode[]} path the nodes from the root to the one to explain
 * @param {string} max the side that values are for
 * @param {string} min
 */
export function explain(path, max, min) {
  const node = path[path.length - 1];
  const { source, role, bound, skipped, value, visits } = node;
  if (visits !== undefined) return monteCarlo(path, max, min);
  if (source === "end")
    return `The game is over, so the rules give the value: ${value} for ${max}.`;
  if (source === "horizon")
    return `The depth is used up, so the evaluator gives the value: ${value} for ${max}.`;
  if (source === "table")
    return `Other moves have led here before, so nothing is searched. The table gives ${SIGNS[bound]}${value} for ${max}.`;
  const found = role === "chance" ? average(node) : choice(node, max, min);
  if (bound === "exact") return found;
  const why = `${found} ${elsewhere(path, max, min)}`;
  return skipped.length
    ? `Cut off. ${why} So there is no need to search ${skipped.join(", ")}.`
    : `${why} So a bound is enough.`;
}
