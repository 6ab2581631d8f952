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
areas: Array<Array<[number, number, number, number]>>, cell_shape: CellShape, cell_names: Array<Array<string | null>>, tokens: Array<Array<string | null>>, column_labels: Array<string>, row_labels: Array<string>, caption: string | null,
/**
 * The picture's, and then each seat's score or captures.
 */
counters: Array<CounterView>, counter_lines: Array<string>, markers: Array<[number, number]>, alerts: Array<[number, number]>, winning: Array<[number, number]>,
/**
 * One for each seat.
 */
colours: Array<string>, drops: boolean, counts_mates: boolean, turns_round: boolean,
/**
 * A rack stands upright, and a card table faces a seat.
 */
can_flip: boolean,
/**
 * Whether it is shown from the other side.
 */
flipped: boolean,
/**
 * What the last move or roll did, if the game has words for it.
 */
happened: string | null,
/**
 * The same for the end of the turn before.
 */
earlier: string | null,
/**
 * How the last move or roll changed the board.
 */
steps: Array<StepView>, previews: Array<Preview>, };

type CellShape = "squares" | "hexagons" | "points" | "dots" | "grooves" | "cards";

type CounterView = { name: string, side: SideName | null, seat: number | null, value: number,
/**
 * The pieces that it stands for, such as those that were captured.
 */
pieces: Array<Piece>, };

type ExplorePart = "tree" | "counts";

type ExploreRequest = {
/**
 * By default, one that every method finishes at once.
 */
depth?: number,
/**
 * The method whose tree to send; the second by default, or Monte Carlo search if there is
 * neither a depth nor an evaluator.
 */
method?: string,
/**
 * For Monte Carlo search, which takes no depth.
 */
playouts?: number,
/**
 * Only that method's tree, which comes soon, or only the counts of all.
 */
part?: ExplorePart, game: string,
/**
 * The position before the moves; empty for the standard start.
 */
start: string, moves: Array<string>, };

type Explored = { methods: Array<MethodResult>,
/**
 * The method that `tree` is of.
 */
method: string, depth: number, tree: TreeNode | null, };

type GameChoice = { game: string, title: string, about: string, rules: string, options: Array<string>,
/**
 * The names of the seats, with the default options.
 */
seats: Array<string>,
/**
 * Whether the page opens with it, and not with the first.
 */
opens_first: boolean,
/**
 * One for each option.
 */
fields: Array<OptionField>, players: Array<PlayerChoice>, };

type Games = { games: Array<GameChoice>, };

type LearnRequest = { game: string, };

type LearnStatus = { progress: number | null, text: string, };

type LegalMove = {
/**
 * What its button says, if not its name.
 */
label: string | null,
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
weight: number | null, cells: Array<[number, number]>,
/**
 * What else the viewer learned from it.
 */
fact?: string,
/**
 * `?` if the viewer did not see it.
 */
name: string,
/**
 * Whose move, roll or card it is.
 */
seat: number,
/**
 * The same, for the first two seats.
 */
side?: SideName, roll: boolean, };

type Loaded = { game: string, start: string, history: Array<Move>, tree: LoadedTree,
/**
 * One for each seat.
 */
names: Array<string>,
/**
 * The ids of those players that are in the menu.
 */
players: Array<string | null>, comments: Array<string>,
/**
 * In a game of two sides, the result that the file states.
 */
result: Outcome | null,
/**
 * In any game, the seat that resigned or ran out of time.
 */
forfeit: number | null,
/**
 * What each seat gets, if the moves end the game.
 */
payoffs: Array<number> | null, seed: string | null, warnings: Array<string>, };

type LoadedNode = { parent: number | null,
/**
 * As in a position, after this move.
 */
trick: number | null,
/**
 * `?` if the viewer did not see it.
 */
name: string,
/**
 * Whose move, roll or card it is.
 */
seat: number,
/**
 * The same, for the first two seats.
 */
side?: SideName, roll: boolean,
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

type MethodResult = { id: string, label: string,
/**
 * Null if the method was not run.
 */
nodes: number | null, playouts: number | null, best: string | null, value: string | null,
/**
 * The average result of the best move's playouts, from -1 to 1.
 */
utility: number | null, };

type Move = { cells: Array<[number, number]>,
/**
 * What else the viewer learned from it.
 */
fact?: string,
/**
 * `?` if the viewer did not see it.
 */
name: string,
/**
 * Whose move, roll or card it is.
 */
seat: number,
/**
 * The same, for the first two seats.
 */
side?: SideName, roll: boolean, };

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

type Ply = {
/**
 * `?` if the viewer did not see it.
 */
name: string,
/**
 * Whose move, roll or card it is.
 */
seat: number,
/**
 * The same, for the first two seats.
 */
side?: SideName, roll: boolean, };

type Position = { game: string, start: string,
/**
 * The number of the first move after `start`, in a game whose notation has numbers of its own.
 */
first_number: number | null,
/**
 * Whether the seat to move draws if its time runs out.
 */
timeout_is_draw: boolean, history: Array<Move>,
/**
 * The rolls that `roll` made, by their true names. They are the last of `history`.
 */
added: Array<Ply>, position: string,
/**
 * The name of each seat.
 */
seats: Array<string>,
/**
 * The same.
 */
sides: Array<string>,
/**
 * Who is to move, or is being dealt to.
 */
seat: number,
/**
 * In a general game, a seat is its number.
 */
turn: Turn | number,
/**
 * In a general game it is `over`, and the payoffs say the rest.
 */
outcome: Outcome | "over" | null,
/**
 * What each seat gets, once the game is over.
 */
payoffs: Array<number> | null,
/**
 * Whether it is a `GeneralGame`, which has no explorer and no start but its own.
 */
general: boolean,
/**
 * Whether a seat may miss a move.
 */
secrets: boolean,
/**
 * The ids of the players that can play the game with these options.
 */
players: Array<string>, status: string,
/**
 * Whether the viewer knows that the last move was the only legal one.
 */
forced: boolean,
/**
 * In a game of tricks, how many cards the unfinished one has.
 */
trick: number | null, moves: Array<LegalMove>, board: BoardView, warnings: Array<string>, };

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
 * Makes all the rolls that are due after the moves, such as a whole deal.
 */
roll?: boolean,
/**
 * Decides that start, and those rolls.
 */
seed?: number,
/**
 * The answer holds only what this viewer knows, but for `added`. With none, all cards are open.
 */
viewer?: number | "public",
/**
 * The seat at the near side of a card table; by default, the viewer's.
 */
near?: number, game: string,
/**
 * The position before the moves; empty for the standard start.
 */
start: string, moves: Array<string>, };

type Preview = { cells: Array<[number, number]>, steps: Array<StepView>,
/**
 * Whether the piece goes on from the last of them.
 */
hops: boolean, };

type SaveRequest = { names?: Array<string>, comments?: Array<string>,
/**
 * Only in a game of two sides.
 */
result?: Outcome,
/**
 * In any game, the seat that resigned or ran out of time.
 */
forfeit?: number,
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
 * The score as an expected result, from -1 to 1. With secrets, by what the mover knows.
 */
utility: number,
/**
 * In a general game, the mover's expected payoff.
 */
payoff?: number,
/**
 * In a general game, how often the player chooses this move.
 */
probability?: number, pv: Array<string>, };

type SearchReport = {
/**
 * In a review, empty where no seat chooses.
 */
best: string, lines: Array<SearchLine>,
/**
 * In a review, each seat's expected result from -1 to 1, with all cards open.
 */
values?: Array<number>,
/**
 * In a review of a general game, the same as payoffs.
 */
payoffs?: Array<number>, proven?: boolean, depth?: number, nodes?: number, seconds?: number, done: boolean, };

type StepView = { slides: Array<[[number, number], [number, number]]>, throws: Array<[[number, number], [number, number]]>,
/**
 * The cells that lose their tokens, once all has arrived.
 */
cleared: Array<[number, number]>,
/**
 * The tokens that some of those get, as a part of the drawing.
 */
svg: string, };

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
seed?: number,
/**
 * Who will be shown the answer. In a game with secrets, only the seat to move may be.
 */
viewer?: number | "public",
/**
 * Asks for `values`, at a roll and at the end too, and in a general game for every move's line.
 */
review?: boolean, game: string,
/**
 * The position before the moves; empty for the standard start.
 */
start: string, moves: Array<string>, };

type TreeRequest = { tags: Array<[string, string]>, comments: Array<string>, nodes: Array<NodeRequest>, };
