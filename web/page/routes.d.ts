// Generated from `src/api`: do not edit.

type Annotations = {
/**
 * PGN's numeric annotation glyphs.
 */
marks?: Array<number>, comments?: Array<string>,
/**
 * The comments before the variation that this move starts.
 */
before?: Array<string>,
/**
 * Those after it.
 */
after?: Array<string>, };

type BoardView = { svg: string,
/**
 * The left, top, width and height of each cell as it is shown, in the drawing's units.
 */
areas: Array<Array<[number, number, number, number]>>, cell_shape: CellShape, cell_names: Array<Array<string | null>>, tokens: Array<Array<string | null>>, column_labels: Array<string>, row_labels: Array<string>, caption: string | null, counters: Array<CounterView>, counter_lines: Array<string>, markers: Array<[number, number]>, alerts: Array<[number, number]>, winning: Array<[number, number]>, colours: [string, string], drops: boolean, counts_mates: boolean, turns_round: boolean, };

type CellShape = "squares" | "hexagons" | "points" | "dots";

type CounterView = { name: string, side: SideName | null, value: number, };

type ExploreRequest = { depth: number,
/**
 * The method whose tree to send; the second by default.
 */
method?: string,
/**
 * For Monte Carlo search, which takes no depth.
 */
playouts?: number, game: string,
/**
 * The position before the moves; empty for the standard start.
 */
start: string, moves: Array<string>, };

type Explored = { methods: Array<MethodResult>,
/**
 * The method that `tree` is of.
 */
method: string, tree: TreeNode | null, };

type GameChoice = { game: string, title: string, about: string, rules: string, options: Array<string>,
/**
 * One for each option.
 */
fields: Array<OptionField>, players: Array<PlayerChoice>, };

type Games = { games: Array<GameChoice>, };

type LearnRequest = { game: string, };

type LearnStatus = { progress: number | null, text: string, };

type LegalMove = {
/**
 * The piece on its last cell, if another move has the same cells, as promotions do.
 */
leaves: Piece | null,
/**
 * Other cells that make the same move.
 */
other_cells: Array<[number, number]>,
/**
 * For a roll, how likely it is beside the others.
 */
weight: number | null, cells: Array<[number, number]>, name: string, side: SideName, roll: boolean, };

type Loaded = { game: string, start: string, history: Array<Move>, tree: LoadedTree, names: [string, string],
/**
 * The ids of those players that are in the menu.
 */
players: [string | null, string | null], comments: Array<string>, result: Outcome | null, seed: string | null, warnings: Array<string>, };

type LoadedNode = { parent: number | null, name: string, side: SideName, roll: boolean,
/**
 * PGN's numeric annotation glyphs.
 */
marks?: Array<number>, comments?: Array<string>,
/**
 * The comments before the variation that this move starts.
 */
before?: Array<string>,
/**
 * Those after it.
 */
after?: Array<string>, };

type LoadedTree = { tags: Array<[string, string]>, comments: Array<string>, nodes: Array<LoadedNode>, };

type MethodResult = { id: string, label: string, nodes: number, playouts: number | null, best: string | null, value: string | null, };

type Move = { cells: Array<[number, number]>, name: string, side: SideName, roll: boolean, };

type NodeRequest = {
/**
 * An index into the tree's nodes, or null for a first move.
 */
parent: number | null, name: string,
/**
 * PGN's numeric annotation glyphs.
 */
marks?: Array<number>, comments?: Array<string>,
/**
 * The comments before the variation that this move starts.
 */
before?: Array<string>,
/**
 * Those after it.
 */
after?: Array<string>, };

type OptionField = { label: string,
/**
 * Whether it is 0 or 1.
 */
switch: boolean, default: number | null, };

type Piece = { label: string, svg: string, };

type PlayerChoice = { id: string, label: string, };

type Ply = { name: string, side: SideName, roll: boolean, };

type Position = { game: string, start: string, history: Array<Move>, position: string, sides: [string, string], turn: Turn, outcome: Outcome | null, status: string,
/**
 * Whether the last move was the only legal one.
 */
forced: boolean, moves: Array<LegalMove>, board: BoardView, warnings: Array<string>, };

type PositionRef = { game: string,
/**
 * The position before the moves; empty for the standard start.
 */
start: string, moves: Array<string>, };

type PositionRequest = { flipped?: boolean,
/**
 * Chooses a random start, in a game that has random starts.
 */
deal?: boolean,
/**
 * Decides that start.
 */
seed?: number, game: string,
/**
 * The position before the moves; empty for the standard start.
 */
start: string, moves: Array<string>, };

type SaveRequest = { names?: [string, string], comments?: Array<string>, result?: Outcome,
/**
 * As text, since JavaScript would round the number.
 */
seed?: string,
/**
 * Takes the place of the moves and the comments.
 */
tree?: TreeRequest, game: string,
/**
 * The position before the moves; empty for the standard start.
 */
start: string, moves: Array<string>, };

type Saved = { text: string,
/**
 * For the file's name.
 */
extension: string, warnings: Array<string>, };

type SearchLine = { score: Score,
/**
 * The score as an expected result, from -1 to 1.
 */
utility: number, pv: Array<string>, };

type SearchReport = { best: string, lines: Array<SearchLine>, proven?: boolean, depth?: number, nodes?: number, seconds?: number, done: boolean, };

type ThinkRequest = { player?: string,
/**
 * In milliseconds.
 */
time?: number, lines?: number,
/**
 * Whether the player may open from its book, as it does against a human.
 */
book?: boolean,
/**
 * The mover's time left and its increment, in milliseconds.
 */
clock?: [number, number], depth?: number,
/**
 * Decides a roll, and whatever the player leaves to chance.
 */
seed?: number, game: string,
/**
 * The position before the moves; empty for the standard start.
 */
start: string, moves: Array<string>, };

type TreeRequest = { tags: Array<[string, string]>, comments: Array<string>, nodes: Array<NodeRequest>, };
