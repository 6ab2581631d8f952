// A game's moves, as a flat list of nodes that is never changed in place. Node 0 is the start.
// Every other comes after its parent, and the first of a node's children continues its line.

/** @type {GameNode} */
export const ROOT = { parent: -1, name: "", side: "second", roll: false };

/**
 * The children of each node.
 * @param {GameNode[]} nodes
 */
export function childrenOf(nodes) {
  const children = nodes.map(() => /** @type {number[]} */ ([]));
  nodes.forEach(({ parent }, index) => children[parent]?.push(index));
  return children;
}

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
 * The last node of the line that goes on from this one.
 * @param {GameNode[]} nodes
 * @param {number} index
 */
export function endOf(nodes, index) {
  return nodes.reduce((end, { parent }, next) => (parent === end ? next : end), index);
}

/** @param {GameNode[]} nodes */
export function mainLine(nodes) {
  return pathTo(nodes, endOf(nodes, 0));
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
 * Makes the line through a node the main line. Returns the nodes, and where each old one now is.
 * @param {GameNode[]} nodes
 * @param {number} index
 */
export function promoted(nodes, index) {
  return inOrder(nodes, [...new Set([0, ...pathTo(nodes, index), ...nodes.keys()])]);
}

/**
 * Deletes a move and all that follows it. Returns the nodes, and where each that is left now is.
 * @param {GameNode[]} nodes
 * @param {number} index
 */
export function without(nodes, index) {
  const kept = new Set([-1]);
  nodes.forEach(({ parent }, other) => other !== index && kept.has(parent) && kept.add(other));
  return inOrder(nodes, [...kept].slice(1));
}

/**
 * @param {GameNode[]} nodes
 * @param {number[]} order
 */
function inOrder(nodes, order) {
  const places = new Map(order.map((old, index) => [old, index]));
  const placeOf = (/** @type {number} */ old) => places.get(old) ?? -1;
  const moved = (/** @type {number} */ old) => ({
    ...nodes[old],
    parent: placeOf(nodes[old].parent),
  });
  return { nodes: order.map(moved), placeOf };
}
