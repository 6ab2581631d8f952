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
  /** These four are from a Monte Carlo search. */
  visits?: number;
  /** The visits that went on to no child, and their average result. */
  own?: [count: number, utility: number];
  prior?: number | null;
  proven?: number | null;
  bound: "exact" | "lower" | "upper";
  source: "end" | "horizon" | "table" | "moves";
  nodes: number;
  skipped: string[];
  children: TreeNode[];
}

/** What a review found in one position. Values are expected results, from -1 to 1. */
interface Verdict {
  /** Each seat's, with all cards open. */
  values: number[];
  best?: string;
  /** In a general game: that of each move, by what the seat to move knew. */
  options?: Record<string, number>;
}

interface GameResult {
  /** Without one, a file said so. */
  reason?: "rules" | "time" | "resignation";
  /** The seats that did best. A draw has none. */
  winners: number[];
  /** At an end by the rules. */
  payoffs?: number[];
  /** The seat that resigned or ran out of time. */
  forfeit?: number;
}

interface GameNode extends Annotations {
  parent: number;
  name: string;
  seat: number;
  roll: boolean;
  /** Who made the move, unless it came from a file. */
  by?: string;
  /** The mover's milliseconds after it. A move from a file has them in a comment. */
  left?: number;
  /** In a game of tricks, the cards that the unfinished one has after this move. */
  trick?: number;
  /** Whether the move showed its maker something new. */
  reveals?: boolean;
  /** How the game ended here. */
  result?: GameResult | null;
  /** Whether the seat to move here draws if its time runs out. */
  timeoutIsDraw?: boolean;
  verdict?: Verdict;
  /** A deleted move keeps its place, so that no index changes and Undo can bring it back. */
  deleted?: boolean;
}

/** What a new game takes over from the last. */
interface Settings {
  /** The players that the user chose last. A loaded game has its own, and leaves these alone. */
  lineup: string[];
  /** An engine's milliseconds a move. */
  time: number;
  /** The time control of a new game, in seconds, as `180+2`; or empty. */
  clock: string;
  flipped: boolean;
  analysing: boolean;
}

/** What the user may change in the middle of a game. */
type Choices = Partial<Pick<GameState, "players" | "time" | "flipped" | "analysing" | "paused">>;

/** An entry of the undo stack: the values to put back, in the game and perhaps in one node. */
interface Step {
  fields: Partial<GameState>;
  node?: [index: number, fields: Partial<GameNode>];
}

/** A game, as the browser stores it in version 3. Only the functions of `actions.js` change it. */
interface GameState extends Settings {
  id: string;
  /** The game that this one took the place of. */
  previous: string;
  game: string;
  start: string;
  /** Whether the start came from the user. */
  isSetUp: boolean;
  /** For each seat, `human` or a player's id. */
  players: string[];
  /** These three come from the rules. `firstMove` is null unless a turn of each side is one move. */
  seats: string[];
  secrets: boolean;
  firstMove: number | null;

  nodes: GameNode[];
  /** Where the game stands. The path to it is the game; all else is a variation. */
  head: number;
  /** The node on the board, and the last of the line that it is on. */
  at: number;
  end: number;
  /** Who acts on the board, or null if the rules have ended the game there. */
  toMove: number | "chance" | null;
  /** The undo stack, and what Redo takes from. */
  done: Step[];
  undone: Step[];

  /** These three are from a game that was loaded. */
  tags: Tag[];
  names: string[];
  seed: string | null;
  /** The name that an edited tag gave each seat, in place of those who made its moves. */
  people: string[];
  /** The day of the first move, as `2026.03.14`, if it was made on this page. */
  date: string;

  /** This game's time control. */
  timed: string;
  /** The milliseconds that the turn at `head` has taken, up to `since`. */
  spent: number;
  /** When the clock was started, if it runs. */
  since: number | null;
  paused: boolean;
  /** Whether the user has stepped to this position, so that engines wait. */
  browsing: boolean;
  /** The last node of the line that was reviewed, and the node whose mistake is being retried. */
  reviewed: number | null;
  retry: number | null;
  /** The seat that has the screen, when several people play with secrets. */
  holder: number | null;
}

/** A game in the browser's storage, with when it was last shown and last changed. */
interface Stored {
  version: number;
  at: number;
  changed: number;
  state: GameState;
  /** The tab that wrote it. */
  tab?: string;
  /** In a tab's own copy: the fingerprint of the listed game that it goes on from. */
  base?: number;
}

type OldPly = { name: string; side: SideName; roll: boolean };
type OldSettings = Pick<GameState, "game" | "start" | "players" | "names"> &
  Pick<GameState, "time" | "flipped" | "paused" | "analysing">;

/** What version 1 stored, under the key `sitting`. */
interface StateVersion1 extends OldSettings {
  /** Every move, with those that have been taken back and can be redone. */
  line: OldPly[];
  /** How many of them lead to the position on the board. */
  shown: number;
  comments: string[];
  result: Outcome | null;
}

/** What version 2 stored. Its main line went through the first child of each node. */
interface StateVersion2 extends OldSettings, Pick<GameState, "id" | "at" | "end" | "isSetUp"> {
  nodes: (OldPly & {
    parent: number;
    result?: Outcome;
    reason?: "rules" | "time";
    verdict?: { value: number; best?: string };
  })[];
  browsing: boolean;
}
