//! Every public item, by every path that it had.

#![allow(unused_imports)]

mod anyply_names {
    use anyply::registry;
}

mod anyply_app_names {
    use anyply_app::{
        Analysis, Command, Console, Details, Entry, Error, GameInfo, NamedLine, NamedMove,
        Playable, RecordFormat, RecordedGames, Registry, SavedGame, Session, Thinker, Turn, clap,
        score_json,
    };
}

mod anyply_app_arena_names {
    use anyply_app::arena::{
        Elo, Ending, Entrant, GameResult, Keys, Level, MAX_JOBS, Match, MatchError, MatchFormat,
        OpeningFile, Pairing, PlayedGame, Player, PlayerError, PlayerSpec, PlayerTotals, Ply,
        RandomPlayer, Record, Request, Roster, RosterBuilder, Searcher, Sprt, Standings, Tally,
        TimeControl, Verdict, write_atomically,
    };
}

mod anyply_app_learn_names {
    use anyply_app::learn::{
        Epoch, Generation, Generator, LearnError, Progress, RecordedGame, Reinforcement, Shape,
        Stage, Totals, Trained, Trainer, learning_curve,
    };
}

mod anyply_app_network_names {
    use anyply_app::network::{Envelope, Layers, Model, OUTPUT_SCALE, VectorPath};
}

mod anyply_app_picture_names {
    use anyply_app::picture::{Draw, Drawing};
}

mod anyply_app_prelude_names {
    use anyply_app::prelude::{
        Blind, Book, Cell, Clock, Engine, Entry, Evaluator, ExitCode, Expectiminimax, FeatureSet,
        Features, Game, InputError, Limits, Mcts, Moves, NoTactics, Notation, Outcome, Picture,
        Playouts, Registry, Report, Rng, Roster, Score, ScoreKind, Search, SearchError, Side,
        Signal, Solver, Surface, Tablebase, Tactics, Token, View, key_of, perft,
    };
}

mod anyply_app_prelude_conformance_names {
    use anyply_app::prelude::conformance::{Check, Fault, FaultKind, Findings};
}

mod anyply_app_prelude_text_names {
    use anyply_app::prelude::text::{
        Lines, MAX_LINE_BYTES, advice, bare, count, duration, find_move, is_title, letters,
        move_words, nearest, open_file, quote, read_each, switch, trim, words,
    };
}

mod anyply_app_search_names {
    use anyply_app::search::{
        Algorithm, BestFirst, Clock, Conclusion, Engine, Expectimax, Expectiminimax, Limits, Line,
        MAX_DEPTH, MAX_TABLE_MIB, MAX_THREADS, Mcts, MoveOrder, Observer, Params, Report,
        STACK_BYTES, Search, SearchError, Signal, Solution, Solver, Source, Textbook,
        available_cores, benchmark,
    };
}

mod anyply_app_search_prelude_names {
    use anyply_app::search::prelude::{
        Blind, Book, Cell, Clock, Engine, Evaluator, Expectiminimax, FeatureSet, Features, Game,
        InputError, Limits, Mcts, Moves, NoTactics, Notation, Outcome, Picture, Playouts, Report,
        Rng, Score, ScoreKind, Search, SearchError, Side, Signal, Solver, Surface, Tablebase,
        Tactics, Token, View, key_of, perft,
    };
}

mod anyply_app_search_prelude_conformance_names {
    use anyply_app::search::prelude::conformance::{Check, Fault, FaultKind, Findings};
}

mod anyply_app_search_prelude_text_names {
    use anyply_app::search::prelude::text::{
        Lines, MAX_LINE_BYTES, advice, bare, count, duration, find_move, is_title, letters,
        move_words, nearest, open_file, quote, read_each, switch, trim, words,
    };
}

mod anyply_arena_names {
    use anyply_arena::{
        Elo, Ending, Entrant, GameResult, Keys, Level, MAX_JOBS, Match, MatchError, MatchFormat,
        OpeningFile, Pairing, PlayedGame, Player, PlayerError, PlayerSpec, PlayerTotals, Ply,
        RandomPlayer, Record, Request, Roster, RosterBuilder, Searcher, Sprt, Standings, Tally,
        TimeControl, Verdict, write_atomically,
    };
}

mod anyply_chess_names {
    use anyply_chess::{
        BENCH_DEPTH, BENCH_POSITIONS, BookBuilder, Chess, ChessMove, ChessTactics, ChessUndo, Epd,
        EpdReader, Material, PolyglotBook, Square, Syzygy, basic, nnue, pst,
    };
}

mod anyply_chess_pgn_names {
    use anyply_chess::pgn::{
        MAX_COMMENT_BYTES, MAX_GAME_BYTES, MAX_NESTING, MAX_PLIES, MAX_TAGS, MAX_TOKENS, PgnGame,
        PgnMove, PgnReader, Variation,
    };
}

mod anyply_game_core_names {
    use anyply_game_core::{
        AnyEvaluator, Blind, Book, Cell, Colour, Evaluator, FeatureSet, Features, Game, InputError,
        Moves, NoTactics, Notation, Outcome, Picture, Playouts, Rng, Score, ScoreKind, Side,
        Surface, Tablebase, Tactics, Token, View, key_of, mix, perft, stable_key,
        with_best_instructions,
    };
}

mod anyply_game_core_conformance_names {
    use anyply_game_core::conformance::{Check, Fault, FaultKind, Findings};
}

mod anyply_game_core_text_names {
    use anyply_game_core::text::{
        Lines, MAX_LINE_BYTES, advice, bare, count, duration, find_move, is_title, letters,
        move_words, nearest, open_file, quote, read_each, switch, trim, words,
    };
}

mod anyply_games_names {
    use anyply_games::{
        ConnectFour, ConnectFourTactics, Kalah, KalahTactics, Othello, OthelloMove, OthelloTactics,
        Pig, PigMove,
    };
}

mod anyply_games_connect_four_names {
    use anyply_games::connect_four::{ConnectFour, ConnectFourTactics, ConnectFourUndo, basic};
}

mod anyply_games_kalah_names {
    use anyply_games::kalah::{Kalah, KalahTactics, basic};
}

mod anyply_games_othello_names {
    use anyply_games::othello::{Othello, OthelloMove, OthelloTactics, OthelloUndo, basic};
}

mod anyply_games_pig_names {
    use anyply_games::pig::{Pig, PigMove, basic};
}

mod anyply_learn_names {
    use anyply_learn::{
        Epoch, Generation, Generator, LearnError, Progress, RecordedGame, Reinforcement, Shape,
        Stage, Totals, Trained, Trainer, learning_curve,
    };
}

mod anyply_network_names {
    use anyply_network::{Envelope, Layers, Model, OUTPUT_SCALE, VectorPath};
}

mod anyply_picture_names {
    use anyply_picture::{Draw, Drawing};
}

mod anyply_search_names {
    use anyply_search::{
        Algorithm, BestFirst, Clock, Conclusion, Engine, Expectimax, Expectiminimax, Limits, Line,
        MAX_DEPTH, MAX_TABLE_MIB, MAX_THREADS, Mcts, MoveOrder, Observer, Params, Report,
        STACK_BYTES, Search, SearchError, Signal, Solution, Solver, Source, Textbook,
        available_cores, benchmark,
    };
}

mod anyply_search_prelude_names {
    use anyply_search::prelude::{
        Blind, Book, Cell, Clock, Engine, Evaluator, Expectiminimax, FeatureSet, Features, Game,
        InputError, Limits, Mcts, Moves, NoTactics, Notation, Outcome, Picture, Playouts, Report,
        Rng, Score, ScoreKind, Search, SearchError, Side, Signal, Solver, Surface, Tablebase,
        Tactics, Token, View, key_of, perft,
    };
}

mod anyply_search_prelude_conformance_names {
    use anyply_search::prelude::conformance::{Check, Fault, FaultKind, Findings};
}

mod anyply_search_prelude_text_names {
    use anyply_search::prelude::text::{
        Lines, MAX_LINE_BYTES, advice, bare, count, duration, find_move, is_title, letters,
        move_words, nearest, open_file, quote, read_each, switch, trim, words,
    };
}

mod anyply_tictactoe_names {
    use anyply_tictactoe::{Square, TicTacToe, open_lines};
}

mod anyply_uci_names {
    use anyply_uci::UciPlayer;
}
