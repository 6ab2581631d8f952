// The state that the page stores, and the parts of answers that `routes.d.ts` only names.

type Cell = [column: number, row: number];
type Tag = [name: string, value: string];
type SideName = "first" | "second";
type Turn = SideName | "chance";
type Outcome = SideName | "draw";

/** Makes a request. `data` is a file to send with it, and `onReport` gets a search's reports. */
type Transport = (
  route: string,
  request?: { game: string },
  more?: { data?: Blob; signal?: AbortSignal; onReport?: (report: SearchReport) => void },
) => Promise<any>;

interface Score {
  value?: number;
  win_in?: number;
  loss_in?: number;
  margin?: number;
  known?: "win" | "loss";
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
  result?: Outcome;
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
  result: Outcome | null;
  time: number;
  flipped: boolean;
  paused: boolean;
  analysing: boolean;
}
