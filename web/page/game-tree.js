// A game's moves, as a flat list of nodes. Node 0 is the start, and every other comes after its
// parent. A node keeps its index for good.

/** @type {GameNode} */
export const ROOT = { parent: -1, name: "", seat: -1, roll: false };

/**
 * The moves from the start to a node.
 * @param {GameNode[]} nodes
 * @param {number} index
 */
export function pathTo(nodes, index) {
  const path = [];
  for (; index > 0; index = nodes[index].parent) path.push(index);
  return path.reverse();
}

/**
 * Whether `index` is `ancestor`, or follows it.
 * @param {GameNode[]} nodes
 * @param {number} index
 * @param {number} ancestor
 */
export function follows(nodes, index, ancestor) {
  while (index > ancestor) index = nodes[index].parent;
  return index === ancestor;
}

/**
 * Whether neither this move nor one before it has been deleted.
 * @param {GameNode[]} nodes
 * @param {number} index
 */
export function exists(nodes, index) {
  return pathTo(nodes, index).every((step) => !nodes[step].deleted);
}

/**
 * The children of each node. The first continues its line: that of the game, or else the oldest.
 * @param {Pick<GameState, "nodes" | "head">} state
 */
export function childrenOf({ nodes, head }) {
  const [children, played] = [nodes.map(() => /** @type {number[]} */ ([])), pathTo(nodes, head)];
  for (const index of new Set([...played, ...nodes.keys()]))
    if (!nodes[index].deleted) children[nodes[index].parent]?.push(index);
  return children;
}

/**
 * The last node of the line that goes on from this one, which is the game's as long as it can be.
 * @param {Pick<GameState, "nodes" | "head">} state
 * @param {number} index
 */
export function endOf({ nodes, head }, index) {
  if (index !== head && follows(nodes, head, index)) return head;
  const next = (
    /** @type {number} */ end,
    /** @type {GameNode} */ node,
    /** @type {number} */ i,
  ) => (node.parent === end && !node.deleted ? i : end);
  return nodes.reduce(next, index);
}

/**
 * @param {GameNode[]} nodes
 * @param {number} index
 * @param {Partial<GameNode>} changes
 */
export function changed(nodes, index, changes) {
  return nodes.with(index, { ...nodes[index], ...changes });
}

/**
 * The number of each node's row. A row has a turn of each seat, and a turn may have several moves.
 * A roll belongs to the turn that it starts or continues; a deal is in no row. A trick has a
 * row of its own.
 * @param {Pick<GameState, "nodes" | "seats" | "secrets" | "firstMove">} state
 */
export function rowNumbers({ nodes, seats, secrets, firstMove }) {
  const rows = [{ number: (firstMove ?? 1) - 1, moved: /** @type {number[]} */ ([]) }];
  for (const { parent, seat, roll, trick } of nodes.slice(1)) {
    const { number, moved } = rows[parent];
    const count = (/** @type {number} */ of) => moved.filter((other) => other === of).length;
    // Whoever ends a round of cards may start the next.
    const isFull = new Set(moved).size === seats.length && count(seat) >= count(moved[0]);
    const goesOn = seat === moved.at(-1) && !(isFull && secrets);
    const isRound = seats.length === 2 && !secrets ? seat === 0 : moved.includes(seat);
    if (roll && secrets) rows.push(rows[parent]);
    else if (trick === 1 && nodes[parent].trick !== 1)
      rows.push({ number: number + 1, moved: [seat] });
    else if (seats.length === 1) rows.push({ number: number + Number(!roll), moved });
    else if (goesOn || (moved.length && !isRound)) rows.push({ number, moved: [...moved, seat] });
    else rows.push({ number: number + 1, moved: [seat] });
  }
  return rows.map(({ number }) => number);
}
