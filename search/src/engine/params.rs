//! Every switch and every tuning number of the engine, by name.

use anyply_game_core::{InputError, text};

/// Declares [`Params`], with each name, description, default and range in one place.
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
        /// Killer moves: try early the quiet moves that caused a cutoff in a sibling node.
        killers,
        /// History heuristic: order quiet moves by how often they have caused a cutoff.
        history,
        /// Order quiet moves by how often they have caused a cutoff after the last two moves.
        continuation_history,
        /// Order noisy moves by how often they have caused a cutoff.
        capture_history,
        /// Skip lines that are too long to beat a win already found.
        mate_distance,
        /// Soft time limit: on a clock, stop between iterations, sooner if the best move is stable.
        soft_time,
    }
    unsound {
        /// Take table cutoffs from deeper searches.
        deeper_entries,
        /// Search noisy moves past the horizon.
        quiescence,
        /// Call the first repetition within the search a draw.
        early_repetition,
        /// Scale the static evaluation down as a draw by rule nears.
        fade,
        /// Use the game's own evaluation of a one-sided ending.
        simple_endings,
        /// Search late moves less deeply.
        late_move_reductions,
        /// Prune a node that fails high even after a pass.
        null_move,
        /// Prune a shallow node whose static evaluation is far above beta.
        reverse_futility,
        /// Drop into quiescence at a shallow node whose static evaluation is far below alpha.
        razoring,
        /// Skip quiet moves at a shallow node whose static evaluation is far below alpha.
        futility,
        /// Skip the last quiet moves at a shallow node.
        late_move_pruning,
        /// Skip moves that lose material by static exchange evaluation (SEE).
        exchange_pruning,
        /// Search checks a ply deeper.
        check_extensions,
        /// Search a ply deeper the one move that is much better than the rest.
        singular_extensions,
        /// Search a ply less deeply where the table has no move.
        internal_reductions,
        /// Correct the static evaluation by its past error in similar positions.
        correction_history,
        /// Prune more where the static evaluation has fallen since the mover's last turn.
        improving,
    }
    numbers {
        /// The first depth that starts with a narrow window.
        aspiration_depth = 4 in 2..=200,
        /// Half the first window's width.
        aspiration_margin = 20 in 1..=1000,
        /// The history bonus for a cutoff, for each ply of depth.
        history_bonus = 250 in 1..=4000,
        /// The largest history bonus.
        history_bonus_limit = 2000 in 1..=16000,
        /// Every late move's reduction, in 256ths of a ply.
        reduction_base = 200 in 0..=1024,
        /// The 256ths of a ply added for each unit of log2(depth) times log2(moves tried).
        reduction_growth = 52 in 0..=256,
        /// The 256ths of a ply added at an expected cut node.
        reduction_at_cut = 320 in 0..=1024,
        /// The history that saves a move one ply of reduction.
        reduction_history = 10000 in 256..=100_000,
        /// The least depth for a null move.
        null_depth = 3 in 1..=200,
        /// The null move's base reduction, in plies.
        null_reduction = 4 in 1..=10,
        /// The null move is reduced one more ply for every this many plies of depth.
        null_depth_step = 4 in 1..=200,
        /// The null move is reduced one more ply for every such margin above beta.
        null_margin = 180 in 1..=10_000,
        /// From this depth, a null-move cutoff needs a verification search.
        null_verify_depth = 12 in 1..=200,
        /// The greatest depth for reverse futility.
        reverse_futility_depth = 7 in 1..=20,
        /// The reverse futility margin for each ply.
        reverse_futility_margin = 75 in 0..=1000,
        /// The greatest depth for razoring.
        razoring_depth = 3 in 1..=20,
        /// The razoring margin for each ply.
        razoring_margin = 280 in 0..=2000,
        /// The greatest depth for futility pruning.
        futility_depth = 7 in 1..=20,
        /// The futility margin, which is multiplied by the depth plus one.
        futility_margin = 100 in 0..=1000,
        /// Late move pruning starts after this many moves plus the depth squared.
        late_move_count = 4 in 1..=100,
        /// Late move pruning waits until some move scores within this of the static evaluation.
        threat_margin = 150 in 0..=10_000,
        /// The greatest depth for exchange pruning.
        exchange_depth = 8 in 1..=20,
        /// What a quiet move may lose, for each ply.
        exchange_quiet_margin = 55 in 0..=1000,
        /// What a noisy move may lose, for each ply.
        exchange_noisy_margin = 95 in 0..=1000,
        /// The delta pruning margin in quiescence search.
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
