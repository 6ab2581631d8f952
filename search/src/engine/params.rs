//! Every switch and every tuning number of the engine, by name.

use anyply_game_core::{InputError, text};

/// Declares [`Params`], so that a name, its meaning, its default and its range stand in one place.
macro_rules! params {
    (
        sound { $($(#[$sound_doc:meta])* $sound:ident,)* }
        unsound { $($(#[$unsound_doc:meta])* $unsound:ident,)* }
        numbers { $($(#[$number_doc:meta])* $number:ident = $default:literal in $range:expr,)* }
    ) => {
        /// The engine's switches and tuning numbers. Margins are in hundredths of
        /// [`Tactics::unit`](anyply_game_core::Tactics::unit).
        ///
        /// They are set by name, and the source of this type describes each. They serve experiments:
        /// a later release may retune any, and will accept and ignore one that has gone out of use.
        ///
        /// ```
        /// let mut params = anyply_search::Params::default();
        /// params.set("null_move", "off")?;
        /// params.set("futility_margin", "120")?;
        /// # Ok::<(), anyply_game_core::InputError>(())
        /// ```
        #[derive(Clone, Debug, PartialEq)]
        pub struct Params {
            $($(#[$sound_doc])* pub(super) $sound: bool,)*
            $($(#[$unsound_doc])* pub(super) $unsound: bool,)*
            $($(#[$number_doc])* pub(super) $number: i32,)*
        }

        impl Default for Params {
            /// Everything on.
            fn default() -> Self {
                Params { $($sound: true,)* $($unsound: true,)* $($number: $default,)* }
            }
        }

        impl Params {
            /// The names that [`set`](Params::set) takes: the switches, and then the numbers.
            pub const NAMES: &[&str] =
                &[$(stringify!($sound),)* $(stringify!($unsound),)* $(stringify!($number),)*];

            /// Only the steps that cannot change the score: at a fixed depth, it is minimax's.
            pub fn exact() -> Self {
                Params { $($unsound: false,)* ..Params::default() }
            }

            /// Sets a switch to `on` or `off`, or a number to a whole number in its range.
            pub fn set(&mut self, name: &str, value: &str) -> Result<(), InputError> {
                let refuse = |wanted: String| {
                    InputError::new(format!("{name} must be {wanted}, not {}", text::quote(value)))
                };
                let switch = || text::switch(value).ok_or_else(|| refuse("on or off".to_owned()));
                match name {
                    $(stringify!($sound) => self.$sound = switch()?,)*
                    $(stringify!($unsound) => self.$unsound = switch()?,)*
                    $(stringify!($number) => {
                        let number = value.parse().ok().filter(|number| $range.contains(number));
                        let wanted = || format!("from {} to {}", $range.start(), $range.end());
                        self.$number = number.ok_or_else(|| refuse(wanted()))?;
                    })*
                    _ => return Err(unknown(name)),
                }
                Ok(())
            }
        }
    };
}

params! {
    sound {
        /// Start each iteration with a narrow window around the last score.
        aspiration,
        /// Try early the quiet moves that refuted a sibling.
        killers,
        /// Order quiet moves by how often they have refuted.
        history,
        /// Order quiet moves by how often they have refuted the last two moves.
        continuation_history,
        /// Order noisy moves by how often they have refuted.
        capture_history,
        /// Skip lines that are too long to beat a win already found.
        mate_distance,
        /// On a clock, stop between iterations: soon if the best move is clear, late if it is not.
        soft_time,
    }
    unsound {
        /// Take scores that the table has from deeper searches.
        deeper_entries,
        /// Follow noisy moves past the horizon.
        quiescence,
        /// Call the first repetition within the search a draw.
        early_repetition,
        /// Fade estimates as a draw by rule nears.
        fade,
        /// Take the game's own estimate of a one-sided ending.
        simple_endings,
        /// Search late moves less deeply.
        late_move_reductions,
        /// Give up a node where even passing refutes the opponent.
        null_move,
        /// Give up a shallow node whose estimate is far above beta.
        reverse_futility,
        /// Leave a shallow node whose estimate is far below alpha to quiescence.
        razoring,
        /// Skip quiet moves at a shallow node whose estimate is far below alpha.
        futility,
        /// Skip the last quiet moves at a shallow node.
        late_move_pruning,
        /// Skip moves that lose the exchange.
        exchange_pruning,
        /// Search checks a ply deeper.
        check_extensions,
        /// Search a ply deeper the one move that is much better than the rest.
        singular_extensions,
        /// Search a ply less deeply where the table has no move.
        internal_reductions,
        /// Learn how far the evaluator is off in similar positions.
        correction_history,
        /// Prune more where the estimate has fallen since the mover's last turn.
        improving,
    }
    numbers {
        /// The first depth that starts with a narrow window.
        aspiration_depth = 4 in 2..=200,
        /// Half the first window's width.
        aspiration_margin = 20 in 1..=1000,
        /// What a refutation adds to a history, for each ply of depth.
        history_bonus = 250 in 1..=4000,
        /// The most that a refutation adds to a history.
        history_bonus_limit = 2000 in 1..=16000,
        /// Every late move's reduction, in 256ths of a ply.
        reduction_base = 200 in 0..=1024,
        /// The 256ths of a ply added for each unit of log2(depth) times log2(moves tried).
        reduction_growth = 52 in 0..=256,
        /// The 256ths of a ply added at a node that is expected to be refuted.
        reduction_at_cut = 320 in 0..=1024,
        /// The history that saves a move one ply of reduction.
        reduction_history = 10000 in 256..=100_000,
        /// The least depth for a null move.
        null_depth = 3 in 1..=200,
        /// The plies that a null move's search saves at least.
        null_reduction = 4 in 1..=10,
        /// It saves one more for each this many plies of depth.
        null_depth_step = 4 in 1..=200,
        /// It saves one more for each such margin above beta.
        null_margin = 180 in 1..=10_000,
        /// From this depth, a null move's verdict is checked by a real search.
        null_verify_depth = 12 in 1..=200,
        /// The greatest depth for reverse futility.
        reverse_futility_depth = 7 in 1..=20,
        /// Its margin for each ply.
        reverse_futility_margin = 75 in 0..=1000,
        /// The greatest depth for razoring.
        razoring_depth = 3 in 1..=20,
        /// Its margin for each ply.
        razoring_margin = 280 in 0..=2000,
        /// The greatest depth for futility pruning.
        futility_depth = 7 in 1..=20,
        /// Its margin for each ply, and once more.
        futility_margin = 100 in 0..=1000,
        /// Late move pruning starts after this many moves plus the depth squared.
        late_move_count = 4 in 1..=100,
        /// It waits until some move comes within this of the estimate.
        threat_margin = 150 in 0..=10_000,
        /// The greatest depth for exchange pruning.
        exchange_depth = 8 in 1..=20,
        /// What a quiet move may lose, for each ply.
        exchange_quiet_margin = 55 in 0..=1000,
        /// What a noisy move may lose, for each ply.
        exchange_noisy_margin = 95 in 0..=1000,
        /// Past the horizon, a trade must come within this of alpha.
        quiescence_margin = 150 in 0..=2000,
        /// The least depth for a singular extension.
        singular_depth = 7 in 4..=200,
        /// How much better a singular move is than the rest, for each ply.
        singular_margin = 2 in 0..=100,
        /// A move that is better by this much more is extended twice.
        singular_double_margin = 25 in 0..=10_000,
        /// The least depth for an internal reduction.
        internal_reduction_depth = 4 in 2..=200,
    }
}

fn unknown(name: &str) -> InputError {
    let advice = text::advice(name, Params::NAMES);
    InputError::new(format!("{} is not a parameter; {advice}", text::quote(name)))
}
