/** Compiles the module. It takes a moment, so call it once. */
export function load(): Promise<Engine>;

export interface Engine {
  games(): GameInfo[];
  /**
   * @param name a game, perhaps with options, such as `connect4` or `hex:7`
   * @param position where to start, in the game's own text: FEN in chess
   * @throws if there is no such game or position
   */
  newGame(name: string, position?: string): Game;
}

export interface GameInfo {
  /** What `newGame` takes. */
  game: string;
  title: string;
  rules: string;
  /** The names of the numbers that may follow the game's name. */
  options: string[];
  players: { id: string; label: string }[];
}

export type Side = "first" | "second";
/** From 0. A game with secrets, or with other than two players, has seats and not sides. */
export type Seat = number;

/**
 * A game in progress. Moves are text. A method that throws has changed nothing. In a game with
 * secrets it shows every card, but a search knows only what the seat to move has seen.
 */
export interface Game {
  /** At `chance`, the legal moves are the rolls, and `bestMove` rolls the dice. */
  readonly turn: Side | Seat | "chance";
  /** The winner; `null` while the game goes on. A game of seats ends as `over`. */
  readonly outcome: Side | "draw" | "over" | null;
  /** What each seat gets; `null` while the game goes on. */
  readonly payoffs: number[] | null;
  /** Who is to move, or how the game ended, in words. */
  readonly status: string;
  /** The position, as `newGame` takes it. */
  readonly position: string;
  readonly history: string[];
  /** What stands on each cell, by rows from the top, such as `White pawn`. */
  readonly board: (string | null)[][];
  /** The cells of `board` that the rules single out, such as those of the board to play in. */
  readonly markers: [column: number, row: number][];
  /** The numbers beside the board, such as walls left or dice. Several may share a name. */
  readonly counters: { name: string; side: Side | null; value: number }[];
  legalMoves(): string[];
  /** The cells of `board` that a legal move touches, from its start to its end. */
  cells(move: string): [column: number, row: number][];
  /** Returns the move's usual name. Throws if it is not legal. */
  play(move: string): string;
  /** Takes back the last move, and returns it. */
  undo(): string | undefined;
  /** Chooses a move, without playing it. The search runs on the calling thread. */
  bestMove(options?: SearchOptions): Promise<string>;
  /** Like `bestMove`, with all that the search found. */
  search(options?: SearchOptions): Promise<Report>;
}

export interface SearchOptions {
  /** The `id` of one of the game's players, such as `level3`. The default is `engine`. */
  player?: string;
  /** In milliseconds, up to 30,000. The default is 1,000, unless there is a `depth`. */
  time?: number;
  /** In plies. */
  depth?: number;
  /** How many of the best moves to report, up to 5. */
  lines?: number;
  /** Whether to open from the game's book, if it has one. */
  book?: boolean;
  /** Makes the dice, and a search to a fixed depth, repeat. */
  seed?: number;
  /** Called as the search goes on. It must not use the engine. If it throws, the search rejects. */
  onReport?: (report: Report) => void;
}

export interface Report {
  best: string;
  /** Best first. `utility` is the expected result for the side to move, from -1 to 1. */
  lines: {
    utility: number;
    score: Score;
    pv: string[];
    /** How often the player makes this move, where it mixes its moves. */
    probability?: number;
  }[];
  depth?: number;
  nodes?: number;
  seconds?: number;
  proven?: boolean;
}

/** An estimate (centipawns in chess), or the plies to the end. */
export interface Score {
  value?: number;
  win_in?: number;
  loss_in?: number;
}
