// The types of the server's responses, and the state that the page stores.

type Cell = [column: number, row: number];
type SideName = "first" | "second";

interface Ply {
  name: string;
  side: SideName;
  roll: boolean;
}

interface Move extends Ply {
  cells: Cell[];
  leaves?: { label: string; svg: string } | null;
}

interface GameInfo {
  game: string;
  about: string;
  options: string[];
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
    colours: [string, string];
    drops: boolean;
    turns_round: boolean;
  };
}

interface Loaded {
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
    best: string | null;
    value: string | null;
  }[];
  method: string;
  tree: TreeNode | null;
}

/** The state that survives a reload. */
interface GameState {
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
