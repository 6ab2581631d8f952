// The types of the requests and their answers, and the state that the page stores.

type Cell = [column: number, row: number];
type Tag = [name: string, value: string];
type SideName = "first" | "second";

interface Ply {
  name: string;
  side: SideName;
  roll: boolean;
}

interface Move extends Ply {
  cells: Cell[];
  leaves?: { label: string; svg: string } | null;
  /** Other cells that make the same move. */
  other_cells?: Cell[];
  /** For a roll, how likely it is beside the others. */
  weight?: number | null;
}

/** Makes a request. `data` is a file to send with it, and `onReport` gets a search's reports. */
type Transport = (
  route: string,
  request?: { game: string },
  more?: { data?: Blob; signal?: AbortSignal; onReport?: (report: SearchReport) => void },
) => Promise<any>;

interface GameInfo {
  game: string;
  title: string;
  about: string;
  rules: string;
  options: string[];
  /** One for each option. A switch is 0 or 1. */
  fields: { label: string; switch: boolean; default: number | null }[];
  players: { id: string; label: string }[];
}

/** Identifies a position in a request. */
interface PositionRef {
  game: string;
  start: string;
  moves: string[];
}

interface Position {
  game: string;
  start: string;
  history: Move[];
  position: string;
  sides: [string, string];
  turn: SideName | "chance";
  outcome: SideName | "draw" | null;
  status: string;
  /** Whether the last move was the only legal one. */
  forced: boolean;
  moves: Move[];
  warnings: string[];
  board: {
    svg: string;
    /** The left, top, width and height of each cell as it is shown, in the drawing's units. */
    areas: [number, number, number, number][][];
    cell_shape: "squares" | "hexagons" | "points" | "dots";
    cell_names: (string | null)[][];
    tokens: (string | null)[][];
    column_labels: string[];
    row_labels: string[];
    caption: string | null;
    alerts: Cell[];
    winning: Cell[];
    colours: [string, string];
    drops: boolean;
    counts_mates: boolean;
    turns_round: boolean;
  };
}

interface Annotations {
  /** PGN's numeric annotation glyphs. */
  marks?: number[];
  comments?: string[];
  /** The comments before and after the variation that this move starts. */
  before?: string[];
  after?: string[];
}

/** A node's parent is an index into `nodes`, or null for a first move. */
interface SavedTree<Node> {
  tags: Tag[];
  comments: string[];
  nodes: (Node & Annotations & { parent: number | null })[];
}

interface SaveRequest extends PositionRef {
  names: string[];
  result?: SideName | "draw";
  seed: string | null;
  tree: SavedTree<{ name: string }>;
}

interface Loaded {
  tree: SavedTree<Ply>;
  seed: string | null;
  game: string;
  start: string;
  history: Move[];
  names: [string, string];
  players: (string | null)[];
  comments: string[];
  result: SideName | "draw" | null;
  warnings: string[];
}

interface Score {
  value?: number;
  win_in?: number;
  loss_in?: number;
  margin?: number;
  known?: "win" | "loss";
}

interface SearchRequest {
  player: string;
  time?: number;
  /** The mover's time left and its increment. Times are in milliseconds. */
  clock?: number[];
  depth?: number;
  seed?: number;
  lines?: number;
  book?: boolean;
}

interface SearchReport {
  best: string;
  lines: { score: Score; utility: number; pv: string[] }[];
  proven?: boolean;
  depth?: number;
  nodes?: number;
  done: boolean;
  error?: string;
}

interface TreeNode {
  move: string | null;
  role: "max" | "min" | "chance";
  window: [string, string];
  value: string;
  /** The value as an expected result, from -1 to 1. */
  utility: number;
  /** After a roll: its weight, and that of all rolls. */
  odds?: number[];
  /** These three are from a Monte Carlo search. */
  visits?: number;
  prior?: number | null;
  proven?: boolean;
  bound: "exact" | "lower" | "upper";
  source: "end" | "horizon" | "table" | "moves";
  nodes: number;
  skipped: string[];
  children: TreeNode[];
}

interface Exploration {
  methods: {
    id: string;
    label: string;
    nodes: number;
    playouts: number | null;
    best: string | null;
    value: string | null;
  }[];
  method: string;
  tree: TreeNode | null;
}

/** A position's value for the first side, from -1 to 1, and its best move. */
interface Verdict {
  value: number;
  best?: string;
}

interface GameNode extends Ply, Annotations {
  parent: number;
  /** Who made the move, unless it came from a file. */
  by?: string;
  /** How the game ended here. Without a reason, a file said so. */
  result?: SideName | "draw";
  reason?: "rules" | "time";
  /** From a review. */
  verdict?: Verdict;
}

/** What a new game takes over from the last. */
interface Settings {
  /** For each side, `human` or a player's id. */
  players: string[];
  /** An engine's milliseconds a move. */
  time: number;
  /** The time control of a new game, in seconds, as `180+2`; or empty. */
  clock: string;
  flipped: boolean;
  analysing: boolean;
}

/** A game, as the browser stores it in version 2. */
interface GameState extends Settings {
  id: string;
  /** The game that this one took the place of. */
  previous: string;
  game: string;
  start: string;
  /** Whether the start came from the user. */
  isSetUp: boolean;
  nodes: GameNode[];
  /** The node on the board, and the last of the line that it is on. */
  at: number;
  end: number;
  /** These three are from a game that was loaded. */
  tags: Tag[];
  names: string[];
  seed: string | null;
  /** This game's time control, and the milliseconds that the move in hand has taken. */
  timed: string;
  spent: number;
  paused: boolean;
  /** Whether the user has stepped back to this position. */
  browsing: boolean;
  /** The node at which a mistake is being tried again. */
  retry?: number;
}

/** What version 1 stored, under the key `sitting`. */
interface StateVersion1 {
  game: string;
  start: string;
  /** Every move, with those that have been taken back and can be redone. */
  line: Ply[];
  /** How many of them lead to the position on the board. */
  shown: number;
  /** For each side, `human` or a player's id. */
  players: string[];
  /** From a game that was loaded. */
  names: string[];
  comments: string[];
  result: SideName | "draw" | null;
  time: number;
  flipped: boolean;
  paused: boolean;
  analysing: boolean;
}
