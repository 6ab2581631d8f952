//! Every switch and every tuning number of the engine, by name.

use anyply_game_core::{InputError, text};

/// One of the [`Params`] that is a number, as a tuner or a protocol sees it.
#[derive(Clone, Copy, Debug)]
pub struct Tunable {
    /// One of [`Params::NAMES`].
    pub name: &'static str,
    /// Its value now.
    pub value: i32,
    /// The least that it may be.
    pub min: i32,
    /// The most that it may be.
    pub max: i32,
    /// About the least change that would show in play; 0 if it is not worth tuning.
    pub step: i32,
}

/// Declares [`Params`], with each name, description, default, range and step in one place.
macro_rules! params {
    (
        sound { $($(#[$sound_doc:meta])* $sound:ident,)* }
        unsound { $($(#[$unsound_doc:meta])* $unsound:ident,)* }
        numbers { $($(#[$number_doc:meta])* $number:ident = $default:literal in $min:literal..=$max:literal by $step:literal,)* }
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

            /// The numbers.
            pub fn tunables(&self) -> Vec<Tunable> {
                vec![$(Tunable { name: stringify!($number), value: self.$number, min: $min, max: $max, step: $step },)*]
            }

            /// The names and values of those that are not as by default.
            pub fn changes(&self) -> Vec<(&'static str, String)> {
                let switches = [$((stringify!($sound), self.$sound),)* $((stringify!($unsound), self.$unsound),)*];
                let off = switches.into_iter().filter(|(_, is_on)| !is_on);
                let numbers = self.tunables().into_iter().zip(Params::default().tunables());
                let changed = numbers.filter(|(own, usual)| own.value != usual.value);
                let changed = changed.map(|(own, _)| (own.name, own.value.to_string()));
                off.map(|(name, _)| (name, "off".to_owned())).chain(changed).collect()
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
                        let number = value.parse().ok().filter(|number| ($min..=$max).contains(number));
                        let wanted = || format!("from {} to {}", $min, $max);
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
        /// Credit the last quiet move when the reply fails low, or the static evaluation rises.
        last_move_history,
        /// Pull a fail high back towards beta, the more so the shallower its search was.
        damping,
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
        /// Use the game's own evaluation of a one-sided or drawish ending.
        simple_endings,
        /// Search late moves less deeply.
        late_move_reductions,
        /// Change the depth in hindsight, by what a reduced search or the static evaluation shows.
        hindsight,
        /// Prune a node where a noisy move beats beta by far in a shallow search.
        probcut,
        /// Skip quiet moves with a very bad history at a shallow node.
        history_pruning,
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
        /// Search checks a ply deeper, in a game that has no singular extensions.
        check_extensions,
        /// Prune and reduce less in lines from the root that are mostly checks and captures.
        forcing_lines,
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
        aspiration_depth = 4 in 2..=200 by 0,
        /// Half the first window's width.
        aspiration_margin = 12 in 1..=1000 by 3,
        /// The history bonus for a cutoff, for each ply of depth.
        history_bonus = 400 in 1..=4000 by 50,
        /// The largest history bonus.
        history_bonus_limit = 2800 in 1..=16000 by 400,
        /// The penalty of the moves that were tried before, in hundredths of the bonus.
        history_penalty = 105 in 0..=400 by 20,
        /// The bonus of a move whose reply fails low, in hundredths of the usual one.
        fail_low_bonus = 45 in 0..=400 by 20,
        /// Added where that move came late, or its reply fell far below the static evaluation.
        surprise_bonus = 60 in 0..=400 by 20,
        /// The hundredths of the quiet history that are forgotten before each search.
        history_ageing = 25 in 0..=49 by 8,
        /// The history bonus for each hundredth of the unit that a quiet move gains statically.
        static_gain_bonus = 17 in 0..=100 by 6,
        /// With continuation history, a killer move counts for this much history.
        killer_history = 12000 in 0..=60_000 by 3000,
        /// The largest correction for one structure key.
        correction_limit = 40 in 0..=1000 by 10,
        /// Every late move's reduction, in 256ths of a ply, as are the next nine.
        reduction_base = 245 in 0..=1024 by 40,
        /// Added for each unit of log2(depth) times log2(moves tried).
        reduction_growth = 55 in 0..=256 by 7,
        /// Added at an expected cut node.
        reduction_at_cut = 320 in 0..=1024 by 70,
        /// Added where the static evaluation is not improving.
        reduction_worsening = 290 in 0..=1024 by 60,
        /// Added where the table's move is noisy, and again where replies keep causing cutoffs.
        reduction_hopeless = 240 in 0..=1024 by 60,
        /// Added for each unit by which the static evaluation is below alpha, up to about one.
        reduction_behind = 200 in 0..=1024 by 60,
        /// Taken off where the table's entry is as deep as the node.
        reduction_known = 180 in 0..=1024 by 60,
        /// Taken off at a PV node, and again at a node that is or has been one.
        reduction_pv = 190 in 0..=1024 by 50,
        /// Taken off for a noisy move.
        reduction_noisy = 256 in 0..=1024 by 60,
        /// Taken off for a check.
        reduction_check = 170 in 0..=1024 by 60,
        /// The history that saves a move one ply of reduction.
        reduction_history = 10000 in 256..=100_000 by 1800,
        /// The correction of the static evaluation that saves a move one ply of reduction.
        reduction_correction = 90 in 10..=10_000 by 20,
        /// A reduced move that beats the best so far by this much is searched a ply deeper.
        deeper_margin = 25 in 0..=10_000 by 8,
        /// One that beats it by less than this is searched a ply less deeply.
        shallower_margin = 7 in 0..=10_000 by 2,
        /// A reduced move that has lost this much statically is reduced one more ply.
        hindsight_margin = 35 in 0..=10_000 by 12,
        /// The least depth for a null move.
        null_depth = 3 in 1..=200 by 0,
        /// The null move's base reduction, in plies.
        null_reduction = 5 in 1..=10 by 1,
        /// The null move is reduced one more ply for every this many plies of depth.
        null_depth_step = 3 in 1..=200 by 0,
        /// The null move is reduced one more ply for every such margin above beta.
        null_margin = 80 in 1..=10_000 by 25,
        /// From this depth, a null-move cutoff needs a verification search.
        null_verify_depth = 14 in 1..=200 by 0,
        /// The greatest depth for reverse futility.
        reverse_futility_depth = 9 in 1..=20 by 0,
        /// The reverse futility margin for each ply.
        reverse_futility_margin = 52 in 0..=1000 by 9,
        /// The greatest depth for razoring.
        razoring_depth = 4 in 1..=20 by 0,
        /// The razoring margin for each ply.
        razoring_margin = 110 in 0..=2000 by 35,
        /// How far above beta a noisy move must score for ProbCut.
        probcut_margin = 70 in 0..=2000 by 25,
        /// How far above beta a shallower entry of the table must score, to the same effect.
        probcut_table_margin = 170 in 0..=10_000 by 40,
        /// The greatest depth for futility pruning.
        futility_depth = 8 in 1..=20 by 0,
        /// The futility margin, which is multiplied by the depth plus one.
        futility_margin = 35 in 0..=1000 by 8,
        /// The history that adds a hundredth of the unit to the futility margin.
        futility_history = 160 in 16..=100_000 by 25,
        /// The history that makes a quiet move count as a ply deeper, where moves are pruned.
        pruning_history = 8000 in 1000..=100_000 by 1500,
        /// History pruning skips a move whose history is below minus this, for each ply.
        history_margin = 5500 in 0..=100_000 by 900,
        /// Late move pruning starts after this many moves plus the depth squared.
        late_move_count = 3 in 1..=100 by 1,
        /// Late move pruning waits until some move scores within this of the static evaluation.
        threat_margin = 170 in 0..=10_000 by 40,
        /// The greatest depth for exchange pruning.
        exchange_depth = 10 in 1..=20 by 0,
        /// What a quiet move may lose, times its reduced depth squared.
        exchange_quiet_margin = 15 in 0..=1000 by 5,
        /// What a noisy move may lose, for each ply.
        exchange_noisy_margin = 85 in 0..=1000 by 18,
        /// The delta pruning margin in quiescence search.
        quiescence_margin = 75 in 0..=2000 by 20,
        /// The least depth for a singular extension.
        singular_depth = 6 in 4..=200 by 0,
        /// How much better a singular move is than the rest, for every 16 plies.
        singular_margin = 17 in 0..=1000 by 3,
        /// A move that is better by this much more is extended twice.
        singular_double_margin = 5 in 0..=10_000 by 3,
        /// A quiet move that is better by this much more is extended three times.
        singular_triple_margin = 50 in 0..=10_000 by 12,
        /// The least depth for an internal reduction.
        internal_reduction_depth = 4 in 2..=200 by 0,
        /// How much a search that grows a tree explores, in hundredths of the usual.
        tree_exploration = 100 in 1..=1000 by 25,
        /// Progressive widening: the visits before best-first search opens more moves, likewise.
        tree_widening = 100 in 1..=1000 by 35,
        /// The RAVE equivalence parameter: the visits that count as much as AMAF, likewise.
        tree_rave_equivalence = 100 in 1..=1000 by 35,
    }
}

/// The numbers of the searches that grow a tree, each as a multiple of the usual.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TreeParams {
    pub exploration: f32,
    pub widening: f32,
    pub rave_equivalence: f32,
}

impl Params {
    /// Each former name that stored files and players may hold, with the name now.
    pub const RENAMED: [(&str, &str); 2] =
        [("tree_patience", "tree_widening"), ("tree_trust", "tree_rave_equivalence")];

    /// Whether the parameter of this name is for a search that grows a tree, and not for alpha-beta.
    pub fn is_for_trees(name: &str) -> bool {
        name.starts_with("tree_")
    }

    pub(crate) fn for_trees(&self) -> TreeParams {
        let [exploration, widening, rave_equivalence] =
            [self.tree_exploration, self.tree_widening, self.tree_rave_equivalence]
                .map(|it| it as f32 / 100.0);
        TreeParams { exploration, widening, rave_equivalence }
    }
}

fn unknown(name: &str) -> InputError {
    let advice = text::advice(name, Params::NAMES);
    InputError::new(format!("{} is not a parameter; {advice}", text::quote(name)))
}
