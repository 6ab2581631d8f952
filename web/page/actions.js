// Every change to a game, as a pure function from one value to the next. The clock must be stopped
// before any other change, and may be started after it.

import { isOnClock, readControl, shouldRun, timeLeft } from "./clock.js";
import { HUMAN, byForfeit, byPayoffs, handOverTo, isConcealed } from "./game-state.js";
import { isPlaying, movesOf, resultOf, viewerOf } from "./game-state.js";
import { changed, childrenOf, endOf, exists, follows, pathTo } from "./game-tree.js";

/** What Undo puts back, if an action has changed it. */
const UNDOABLE = /** @type {const} */ (["head", "paused", "tags", "people", "timed"]);

/**
 * @param {GameState} state
 * @param {number} now
 * @returns {GameState}
 */
export function startClock(state, now) {
  return state.since === null && shouldRun(state) ? { ...state, since: now } : state;
}

/**
 * Charges the seat to move, which loses if its time is up.
 * @param {GameState} state
 * @param {number} now
 * @returns {GameState}
 */
export function stopClock(state, now) {
  const { since, spent, toMove, nodes, head, seats } = state;
  if (since === null || typeof toMove !== "number") return state;
  const stopped = { ...state, since: null, spent: spent + now - since };
  if (timeLeft(stopped, toMove, now)) return stopped;
  const result = byForfeit(toMove, seats.length, "time");
  if (nodes[head].timeoutIsDraw) result.winners = [];
  return sealed({ ...stopped, nodes: changed(nodes, head, { result }), browsing: true });
}

/**
 * Shows a node. Going back keeps the line, so that it can be followed again.
 * @param {GameState} state
 * @param {number} at
 * @returns {GameState}
 */
function showing(state, at) {
  const { nodes, head } = state;
  const isOnLine = follows(nodes, state.end, at) && exists(nodes, state.end);
  const end = isConcealed(state) ? head : isOnLine ? state.end : endOf(state, at);
  return { ...state, at, end, browsing: at !== head || Boolean(resultOf(state)) };
}

/**
 * Steps to a node. A deal or a throw of several dice is one step.
 * @param {GameState} state
 * @param {number} index
 * @returns {GameState}
 */
export function goTo(state, index) {
  const { nodes, at, head, end } = state;
  if (!nodes[index] || !exists(nodes, index)) return state;
  if (isConcealed(state) && !follows(nodes, head, index)) return state;
  const line = [0, ...pathTo(nodes, end)];
  let place = line.indexOf(index);
  const isWithin = () => nodes[line[place]]?.roll && nodes[line[place + 1]]?.roll;
  while (isWithin()) place += index < at ? -1 : 1;
  return showing({ ...state, retry: null }, line[place] ?? index);
}

/**
 * Puts the way back from `after` to `before` on the undo stack.
 * @param {GameState} before
 * @param {GameState} after
 * @param {Step["node"]} [node]
 * @returns {GameState}
 */
function undoable(before, after, node) {
  const keys = UNDOABLE.filter((key) => before[key] !== after[key]);
  const fields = { ...pick(before, keys), at: before.at, retry: before.retry };
  if (keys.includes("head")) fields.spent = before.spent;
  return { ...after, done: [...before.done, { fields, ...(node && { node }) }], undone: [] };
}

/**
 * @template {object} T
 * @param {T} from
 * @param {string[]} keys
 */
function pick(from, keys) {
  // JSON would drop a key whose value is undefined.
  const entries = keys.map((key) => [key, from[/** @type {keyof T} */ (key)] ?? null]);
  return /** @type {Partial<T>} */ (Object.fromEntries(entries));
}

/**
 * Makes the game's result final, as it is after a loss on time, or once hidden cards are shown.
 * Undo then only brings back what was deleted.
 * @param {GameState} state
 * @returns {GameState}
 */
function sealed(state) {
  const deletions = state.done.filter(({ node }) => node && "deleted" in node[1]);
  const done = deletions.map(({ node, fields }) => ({ node, fields: { at: fields.at } }));
  return { ...state, done, undone: [] };
}

/**
 * Moves the game's head. The turn there starts afresh.
 * @param {GameState} state
 * @param {number} head
 * @returns {GameState}
 */
function withHead(state, head) {
  return head === state.head ? state : { ...state, head, spent: 0 };
}

/**
 * Takes in what the rules say of the position on the board.
 * @param {GameState} state
 * @param {Position} position
 * @returns {GameState}
 */
export function arrive(state, position) {
  const { game, start, seats, secrets, payoffs, turn, seat, first_number } = position;
  const { nodes, at, head } = state;
  const toMove = payoffs ? null : turn === "chance" ? turn : seat;
  state = { ...state, game, start, seats, secrets, toMove, firstMove: first_number };
  if (position.timeout_is_draw && !nodes[at].timeoutIsDraw)
    state.nodes = changed(nodes, at, { timeoutIsDraw: true });
  if (payoffs && !nodes[at].result) {
    state.nodes = changed(nodes, at, { result: byPayoffs(payoffs) });
    if (secrets && at === head && state.players.includes(HUMAN)) state = sealed(state);
  }
  return handOverTo(state) === undefined ? state : { ...state, holder: null };
}

/**
 * Makes a move or a roll on the board: into its line if it has one, and otherwise as a new one.
 * @param {GameState} before
 * @param {Pick<GameNode, "name" | "seat" | "roll" | "by" | "trick" | "reveals">} ply
 * @param {string} today
 * @returns {GameState}
 */
export function play(before, ply, today) {
  const [{ at, head, players, names, retry }, { name, seat, roll }] = [before, ply];
  const isGame = isPlaying(before);
  /** @type {GameNode} */
  const made = { ...ply, parent: at };
  if (isGame && isOnClock(before) && !roll)
    made.left = Math.round(timeLeft(before, seat, 0) ?? 0) + readControl(before.timed)[1];

  const known = childrenOf(before)[at].find((index) => before.nodes[index].name === name);
  let { nodes } = before;
  if (!known) nodes = [...nodes, made];
  else if (isGame) nodes = changed(nodes, known, made);
  const index = known ?? nodes.length - 1;

  let after = { ...before, nodes, undone: /** @type {Step[]} */ ([]) };
  if (isGame) after = { ...after, head: index, spent: 0, paused: false };
  if (isGame && !roll && !names.length) after.date ||= today;
  // The attempt at a retry stays on the board for its verdict.
  after = { ...showing(after, index), browsing: retry === at };
  if (isGame) after.end = index;
  const isOwn = !roll && (ply.by === HUMAN || !players.includes(HUMAN));
  if (!isOwn && !(isGame && at !== head)) return after;
  // A move that is taken back gives back its time.
  return undoable(isGame && at === head ? { ...before, spent: 0 } : before, after);
}

/**
 * Lets engines and clocks go on from the position on the board. An unfinished game goes on there.
 * @param {GameState} state
 * @returns {GameState}
 */
export function resume(state) {
  const resumed = { ...state, paused: false, browsing: false, retry: null };
  if (state.at === state.head || !isPlaying(resumed) || isConcealed(state)) return resumed;
  return undoable(state, withHead(resumed, state.at));
}

/**
 * @param {GameState} state
 * @param {Choices} choices
 * @returns {GameState}
 */
export function choose(state, choices) {
  const { players } = choices;
  return { ...state, ...choices, ...(players && { lineup: players, holder: null }) };
}

/**
 * @param {GameState} state
 * @returns {GameState}
 */
export function takeScreen(state) {
  return { ...state, holder: handOverTo(state) ?? state.holder };
}

/**
 * @param {GameState} state
 * @param {number} seat
 * @returns {GameState}
 */
export function resign(state, seat) {
  const { nodes, head, seats } = state;
  if (resultOf(state) || !(seat in seats)) return state;
  const result = byForfeit(seat, seats.length, "resignation");
  const after = showing({ ...state, nodes: changed(nodes, head, { result }), retry: null }, head);
  return isConcealed(state) ? sealed(after) : undoable(state, after, [head, { result: null }]);
}

/**
 * Whether the game's own moves may be changed. With hidden cards, that would reopen a game whose
 * cards have been seen.
 * @param {GameState} state
 */
function isEditable({ secrets, players }) {
  return !secrets || !players.includes(HUMAN);
}

/** @param {GameState} state */
export function canPromote(state) {
  return isEditable(state) && !follows(state.nodes, state.head, state.end);
}

/**
 * Makes the line on the board the game.
 * @param {GameState} state
 * @returns {GameState}
 */
export function promote(state) {
  if (!canPromote(state)) return state;
  const after = { ...withHead(state, state.end), paused: true, retry: null };
  return undoable(state, showing(after, state.at));
}

/** @param {GameState} state */
export function canDelete(state) {
  return state.at > 0 && (isEditable(state) || !follows(state.nodes, state.head, state.at));
}

/**
 * Deletes the move on the board, and all that follows it.
 * @param {GameState} state
 * @returns {GameState}
 */
export function deleteMove(state) {
  if (!canDelete(state)) return state;
  const { at, head } = state;
  const [{ parent }, nodes] = [state.nodes[at], changed(state.nodes, at, { deleted: true })];
  let after = { ...state, nodes, retry: null };
  if (follows(nodes, head, at)) after = { ...withHead(after, parent), paused: true, retry: null };
  return undoable(state, showing(after, parent), [at, { deleted: false }]);
}

/**
 * Changes a node's comments, marks or verdict. Undo leaves those alone.
 * @param {GameState} state
 * @param {number} index
 * @param {Pick<GameNode, "comments" | "marks" | "verdict">} notes
 * @returns {GameState}
 */
export function annotate(state, index, notes) {
  return state.nodes[index] ? { ...state, nodes: changed(state.nodes, index, notes) } : state;
}

/**
 * Takes over the tags of this game's own text, after the user has edited them.
 * @param {GameState} state
 * @param {Pick<GameState, "tags" | "timed">} edited
 * @param {string[]} renamed a new name for each seat, or nothing
 * @returns {GameState}
 */
export function retag(state, { tags, timed }, renamed) {
  const { players } = state;
  const people = players.map((_, seat) => renamed[seat] || state.people[seat] || "");
  return undoable(state, { ...state, tags, timed, people });
}

/**
 * Makes the line on the board the one that the review is of.
 * @param {GameState} state
 * @returns {GameState}
 */
export function review(state) {
  return { ...state, reviewed: state.end };
}

/**
 * Goes back to before a mistake, for another try that is no part of the game.
 * @param {GameState} state
 * @param {number} index
 * @returns {GameState}
 */
export function retry(state, index) {
  if (isConcealed(state) || !exists(state.nodes, index)) return state;
  const [{ parent }, reviewed] = [state.nodes[index], state.reviewed ?? state.end];
  return { ...showing(state, parent), retry: parent, reviewed, analysing: false };
}

/**
 * The step that Undo would take: from the stack, or else back over a person's last move.
 * @param {GameState} state
 * @returns {Step | undefined}
 */
function nextUndo(state) {
  const { nodes, head, at, done, players, secrets, names } = state;
  const [step, result] = [done.at(-1), resultOf(state)];
  if (isConcealed(state)) {
    // A move may be taken back only while its maker has seen nothing since.
    const { parent, seat, roll, reveals } = nodes[head];
    const isUnseen = step?.fields.head === parent && seat === viewerOf(state) && !roll && !reveals;
    return isUnseen ? step : undefined;
  }
  if (step) return step;
  const isFinal = result && (result.reason !== "rules" || secrets || names.length > 0);
  const isOwn = (/** @type {number} */ index) =>
    !nodes[index].roll && (players[nodes[index].seat] === HUMAN || !players.includes(HUMAN));
  const move = pathTo(nodes, isFinal ? at : head).findLast(isOwn);
  if (!move) return undefined;
  const { parent } = nodes[move];
  return { fields: { at: parent, retry: null, ...(!isFinal && { head: parent, spent: 0 }) } };
}

/** @param {GameState} state */
export function canUndo(state) {
  return Boolean(nextUndo(state));
}

/**
 * Whether Undo has reached the start, from where it leads to the game before.
 * @param {GameState} state
 */
export function isUndone(state) {
  const hasMoved = movesOf(state).some(({ seat }) => state.players[seat] === HUMAN);
  return !canUndo(state) && !(isConcealed(state) && hasMoved);
}

/**
 * Takes a step, and returns the game with the step that leads back.
 * @param {GameState} state
 * @param {Step} step
 * @returns {[GameState, Step]}
 */
function take(state, { fields, node }) {
  /** @type {Step} */
  const back = { fields: pick(state, Object.keys(fields)) };
  const after = { ...state, retry: null, ...fields };
  if (node) {
    back.node = [node[0], pick(state.nodes[node[0]], Object.keys(node[1]))];
    after.nodes = changed(state.nodes, ...node);
  }
  return [showing(after, isConcealed(after) ? after.head : after.at), back];
}

/**
 * @param {GameState} state
 * @returns {GameState}
 */
export function undo(state) {
  const step = nextUndo(state);
  if (!step) return state;
  const [after, back] = take(state, step);
  // An engine would at once make the move again.
  const { nodes, players, head } = state;
  const next = pathTo(nodes, head).find((index) => nodes[index].parent === after.head);
  if (next && !step.node && players[nodes[next].seat] !== HUMAN) {
    back.fields.paused = state.paused;
    after.paused = true;
  }
  return { ...after, done: state.done.slice(0, -1), undone: [...state.undone, back] };
}

/** @param {GameState} state */
export function canRedo({ undone, at, end }) {
  return undone.length > 0 || at !== end;
}

/**
 * Does again what was undone; or else goes to before the next move of a person, or to the end.
 * @param {GameState} state
 * @returns {GameState}
 */
export function redo(state) {
  const { nodes, at, end, players, undone, done } = state;
  const step = undone.at(-1);
  if (step) {
    const [after, back] = take(state, step);
    return { ...after, done: [...done, back], undone: undone.slice(0, -1) };
  }
  const isOwn = (/** @type {GameNode} */ { roll, seat, parent }) =>
    parent > at && !roll && (players[seat] === HUMAN || !players.includes(HUMAN));
  const next = pathTo(nodes, end).find((index) => isOwn(nodes[index]));
  return goTo(state, next ? nodes[next].parent : end);
}
