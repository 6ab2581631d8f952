// Two tiny games, behind the page's routes. The option of each is its number of seats.

import { ApiError } from "../page/errors.js";

const ENGINES = ["level5", "engine", "random"];
const PILE = 7;
const DECK = [..."ABCDEFGHIJKLMNOP"].map((letter) => `<${letter}>`);

const RULES = {
  /** Take one, two, one and go `again`, or what a die says. Whoever takes the last wins. */
  nim(count, moves) {
    let [pile, seat, roll] = [PILE, 0, false];
    for (const name of moves) {
      roll = name === "roll";
      pile -= roll ? 0 : name.endsWith("2") ? 2 : 1;
      if (pile > 0 && !roll && name !== "again") seat = (seat + 1) % count;
    }
    if (pile <= 0) return { seat, winner: seat };
    return { seat, roll, legal: roll ? ["d1", "d2"] : ["1", "2", "again", "roll"] };
  },

  /** Each is dealt four cards, hides two in one turn, and plays two tricks. The last one decides. */
  cards(count, moves) {
    const [dealt, after] = [moves.slice(0, 4 * count), moves.slice(4 * count)];
    const legal = DECK.filter((card) => !dealt.includes(card));
    if (dealt.length < 4 * count) return { seat: dealt.length % count, roll: true, legal };
    const [shown, last] = [after.slice(2 * count), after.slice(3 * count)];
    if (last.length === count) return { seat: 0, winner: last.indexOf(last.toSorted().at(-1)) };
    const [isOpen, trick] = [after.length >= 2 * count, shown.length % count];
    const seat = isOpen ? trick : after.length >> 1;
    const hand = dealt.filter((card, ply) => ply % count === seat && !after.includes(card));
    return { seat, isOpen, trick, legal: hand };
  },
};

export const GAMES = Object.keys(RULES).map((game) => ({
  game,
  players: ENGINES.map((id) => ({ id, label: `The ${id}` })),
}));

/** The position after some moves, with who made each and who saw it. */
export function replay(game, moves) {
  const [name, count = 2] = game.split(":");
  const after = (plies) => RULES[name](Number(count), moves.slice(0, plies));
  const history = moves.map((move, ply) => {
    const { seat, roll = false, legal = [], isOpen = name === "nim" } = after(ply);
    if (!legal.includes(move)) throw new ApiError(`move ${ply + 1}: that is not legal`);
    return { name: move, seat, roll, isOpen };
  });
  const seats = Array.from({ length: count }, (_, seat) => `Seat ${seat}`);
  const { winner, ...now } = after(moves.length);
  const payoffs = winner === undefined ? null : seats.map((_, seat) => (seat === winner ? 1 : -1));
  return { roll: false, legal: [], ...now, history, seats, payoffs, secrets: name === "cards" };
}

/** The line through the first child of each node. */
export function mainLine({ nodes }) {
  const line = [];
  for (let at = null; (at = nodes.findIndex(({ parent }) => parent === at)) >= 0;)
    line.push(nodes[at].name);
  return line;
}

/** What `load` gives for the file that `save` writes. */
export function saveAndLoad(request) {
  const { game, names, tree, result = null, forfeit = null } = JSON.parse(JSON.stringify(request));
  const path = (at) => (at === null ? [] : [...path(tree.nodes[at].parent), tree.nodes[at].name]);
  const nodes = tree.nodes.map((node, at) => ({
    ...node,
    ...replay(game, path(at)).history.at(-1),
  }));
  const players = names.map((name) => ENGINES.find((id) => name === `The ${id}`) ?? null);
  const { payoffs } = replay(game, mainLine(tree));
  const file = { game, start: "", names, players, result, forfeit, payoffs, seed: null };
  return { ...file, tree: { ...tree, nodes } };
}

/** The routes. Each answer takes some of the world's time. */
export function routes(world, setTimeout) {
  async function answer(milliseconds, signal) {
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    signal?.throwIfAborted();
    if (world.isDown) throw new Error("the server does not answer");
  }
  return {
    async position({ game, start, moves, roll, viewer }, signal) {
      await answer(world.latency, signal);
      const all = [...moves];
      for (let now; roll && (now = replay(game, all)).roll;) all.push(world.pick(now.legal));
      const { history, legal, ...now } = replay(game, all);
      const sees = ({ seat, isOpen }) => viewer === undefined || seat === viewer || isOpen;
      return {
        ...{ ...now, game, start, turn: now.roll ? "chance" : now.seat },
        history: history.map((ply) => (sees(ply) ? ply : { ...ply, name: "?" })),
        added: history.slice(moves.length),
        moves: !now.roll && sees({ seat: now.seat }) ? legal.map((name) => ({ name })) : [],
        ...{ first_number: null, players: ENGINES, warnings: [], board: { turns_round: true } },
      };
    },

    async think({ game, moves }, signal, onReport) {
      const best = world.pick(world.engineMoves(replay(game, moves).legal));
      const report = { best, lines: [{ pv: [best], utility: 0 }] };
      await answer(world.thinking, signal);
      onReport(report);
      return report;
    },
  };
}
