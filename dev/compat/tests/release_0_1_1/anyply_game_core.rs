use anyply_game_core::conformance::Fault as _;
use anyply_game_core::conformance::FaultKind as _;
use anyply_game_core::conformance::Findings as _;
use anyply_game_core::conformance::Check as _;
use anyply_game_core::text::Lines as _;
use anyply_game_core::text::MAX_LINE_BYTES as _;
use anyply_game_core::text::open_file as _;
use anyply_game_core::text::bare as _;
use anyply_game_core::text::move_words as _;
use anyply_game_core::text::count as _;
use anyply_game_core::text::duration as _;
use anyply_game_core::text::switch as _;
use anyply_game_core::text::nearest as _;
use anyply_game_core::text::quote as _;
use anyply_game_core::text::trim as _;
use anyply_game_core::text::words as _;
use anyply_game_core::text::find_move as _;
use anyply_game_core::text::read_each as _;
use anyply_game_core::InputError as _;
use anyply_game_core::AnyEvaluator as _;
use anyply_game_core::Blind as _;
use anyply_game_core::Evaluator as _;
use anyply_game_core::Playouts as _;
use anyply_game_core::FeatureSet as _;
use anyply_game_core::Features as _;
use anyply_game_core::Game as _;
use anyply_game_core::key_of as _;
use anyply_game_core::mix as _;
use anyply_game_core::Book as _;
use anyply_game_core::Tablebase as _;
use anyply_game_core::Moves as _;
use anyply_game_core::Notation as _;
use anyply_game_core::Outcome as _;
use anyply_game_core::Side as _;
use anyply_game_core::perft as _;
use anyply_game_core::Rng as _;
use anyply_game_core::Score as _;
use anyply_game_core::ScoreKind as _;
use anyply_game_core::Symmetries as _;
use anyply_game_core::NoTactics as _;
use anyply_game_core::Tactics as _;
use anyply_game_core::Cell as _;
use anyply_game_core::Colour as _;
use anyply_game_core::Picture as _;
use anyply_game_core::Surface as _;
use anyply_game_core::Token as _;
use anyply_game_core::View as _;
fn fault_has_kind(it: anyply_game_core::conformance::Fault) { let _: anyply_game_core::conformance::FaultKind = it.kind; }
fn fault_has_part(it: anyply_game_core::conformance::Fault) { let _: String = it.part; }
fn fault_has_problem(it: anyply_game_core::conformance::Fault) { let _: String = it.problem; }
fn fault_has_moves(it: anyply_game_core::conformance::Fault) { let _: Vec<String> = it.moves; }
fn fault_has_other_moves(it: anyply_game_core::conformance::Fault) { let _: Option<Vec<String>> = it.other_moves; }
fn fault_is(it: anyply_game_core::conformance::Fault) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::fmt::Display { it }
fn fault_kind_has_panic(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::Panic { .. }) }
fn fault_kind_has_duplicate_move(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::DuplicateMove { .. }) }
fn fault_kind_has_no_moves(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::NoMoves { .. }) }
fn fault_kind_has_moves_after_end(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::MovesAfterEnd { .. }) }
fn fault_kind_has_quick_outcome(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::QuickOutcome { .. }) }
fn fault_kind_has_mixed_outcomes(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::MixedOutcomes { .. }) }
fn fault_kind_has_alternates(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::Alternates { .. }) }
fn fault_kind_has_undeclared_chance(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::UndeclaredChance { .. }) }
fn fault_kind_has_odds(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::Odds { .. }) }
fn fault_kind_has_unrepeatable(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::Unrepeatable { .. }) }
fn fault_kind_has_undo(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::Undo { .. }) }
fn fault_kind_has_key_ignores_side(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::KeyIgnoresSide { .. }) }
fn fault_kind_has_key_collision(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::KeyCollision { .. }) }
fn fault_kind_has_bounds(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::Bounds { .. }) }
fn fault_kind_has_candidate_moves(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::CandidateMoves { .. }) }
fn fault_kind_has_symmetric_key(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::SymmetricKey { .. }) }
fn fault_kind_has_move_name(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::MoveName { .. }) }
fn fault_kind_has_position_text(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::PositionText { .. }) }
fn fault_kind_has_picture(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::Picture { .. }) }
fn fault_kind_has_evaluator_side(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::EvaluatorSide { .. }) }
fn fault_kind_has_evaluator_out_of_step(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::EvaluatorOutOfStep { .. }) }
fn fault_kind_has_noisy_moves(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::NoisyMoves { .. }) }
fn fault_kind_has_decode(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::Decode { .. }) }
fn fault_kind_has_exchange(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::Exchange { .. }) }
fn fault_kind_has_null_move(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::NullMove { .. }) }
fn fault_kind_has_slot(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::Slot { .. }) }
fn fault_kind_has_token_changes(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::TokenChanges { .. }) }
fn fault_kind_has_feature_range(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::FeatureRange { .. }) }
fn fault_kind_has_feature_changes(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::FeatureChanges { .. }) }
fn fault_kind_has_mirror(it: anyply_game_core::conformance::FaultKind) -> bool { matches!(it, anyply_game_core::conformance::FaultKind::Mirror { .. }) }
fn fault_kind_name(at0: anyply_game_core::conformance::FaultKind) { let _: &'static str = <anyply_game_core::conformance::FaultKind>::name(at0); }
fn fault_kind_fix(at0: anyply_game_core::conformance::FaultKind) { let _: &'static str = <anyply_game_core::conformance::FaultKind>::fix(at0); }
fn fault_kind_is(it: anyply_game_core::conformance::FaultKind) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash { it }
fn findings_has_positions(it: anyply_game_core::conformance::Findings) { let _: usize = it.positions; }
fn findings_has_games(it: anyply_game_core::conformance::Findings) { let _: usize = it.games; }
fn findings_has_passed(it: anyply_game_core::conformance::Findings) { let _: Vec<String> = it.passed; }
fn findings_has_faults(it: anyply_game_core::conformance::Findings) { let _: Vec<anyply_game_core::conformance::Fault> = it.faults; }
fn findings_has_notes(it: anyply_game_core::conformance::Findings) { let _: Vec<String> = it.notes; }
fn findings_is_sound(at0: &anyply_game_core::conformance::Findings) { let _: bool = <anyply_game_core::conformance::Findings>::is_sound(at0); }
fn findings_is(it: anyply_game_core::conformance::Findings) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::fmt::Display { it }
fn check_new<G: anyply_game_core::Game>(start: G) { let _: anyply_game_core::conformance::Check<G> = <anyply_game_core::conformance::Check<G>>::new(start); }
fn check_notation<G: anyply_game_core::Game>(at0: anyply_game_core::conformance::Check<G>) where G: anyply_game_core::Notation { let _: anyply_game_core::conformance::Check<G> = <anyply_game_core::conformance::Check<G>>::notation(at0); }
fn check_view<G: anyply_game_core::Game>(at0: anyply_game_core::conformance::Check<G>) where G: anyply_game_core::View { let _: anyply_game_core::conformance::Check<G> = <anyply_game_core::conformance::Check<G>>::view(at0); }
fn check_features<G: anyply_game_core::Game>(at0: anyply_game_core::conformance::Check<G>) where G: anyply_game_core::Features { let _: anyply_game_core::conformance::Check<G> = <anyply_game_core::conformance::Check<G>>::features(at0); }
fn check_evaluator<G: anyply_game_core::Game>(at0: anyply_game_core::conformance::Check<G>, name: &str, evaluator: impl anyply_game_core::Evaluator<G> + Clone) { let _: anyply_game_core::conformance::Check<G> = <anyply_game_core::conformance::Check<G>>::evaluator(at0, name, evaluator); }
fn check_tactics<G: anyply_game_core::Game, T: anyply_game_core::Tactics<G>>(at0: anyply_game_core::conformance::Check<G>, tactics: T) { let _: anyply_game_core::conformance::Check<G> = <anyply_game_core::conformance::Check<G>>::tactics::<T>(at0, tactics); }
fn check_odds<G: anyply_game_core::Game>(at0: anyply_game_core::conformance::Check<G>, odds: impl std::ops::Fn(&G, G::Move) -> f64 + 'static) { let _: anyply_game_core::conformance::Check<G> = <anyply_game_core::conformance::Check<G>>::odds(at0, odds); }
fn check_seed<G: anyply_game_core::Game>(at0: anyply_game_core::conformance::Check<G>, seed: u64) { let _: anyply_game_core::conformance::Check<G> = <anyply_game_core::conformance::Check<G>>::seed(at0, seed); }
fn check_positions<G: anyply_game_core::Game>(at0: anyply_game_core::conformance::Check<G>, positions: usize) { let _: anyply_game_core::conformance::Check<G> = <anyply_game_core::conformance::Check<G>>::positions(at0, positions); }
fn check_time<G: anyply_game_core::Game>(at0: anyply_game_core::conformance::Check<G>, time: std::time::Duration) { let _: anyply_game_core::conformance::Check<G> = <anyply_game_core::conformance::Check<G>>::time(at0, time); }
fn check_run<G: anyply_game_core::Game>(at0: anyply_game_core::conformance::Check<G>) { let _: anyply_game_core::conformance::Findings = <anyply_game_core::conformance::Check<G>>::run(at0); }
fn check_assert_sound<G: anyply_game_core::Game>(at0: anyply_game_core::conformance::Check<G>) { let _: () = <anyply_game_core::conformance::Check<G>>::assert_sound(at0); }
fn check_is<G: anyply_game_core::Game>(it: anyply_game_core::conformance::Check<G>) -> impl std::marker::Unpin where G: std::marker::Unpin { it }
fn text_find_move<G: anyply_game_core::Notation>(game: &G, text: &str) { let _: Result<G::Move, anyply_game_core::InputError> = anyply_game_core::text::find_move::<G>(game, text); }
fn text_read_each<G: anyply_game_core::Notation>(start: &G, names: impl std::iter::IntoIterator<Item = impl std::convert::AsRef<str>>) { let _: Result<Vec<G::Move>, anyply_game_core::InputError> = anyply_game_core::text::read_each::<G>(start, names); }
fn any_evaluator_is<G: anyply_game_core::Game>(it: anyply_game_core::AnyEvaluator<G>) -> impl std::marker::Send + std::marker::Unpin + Clone + anyply_game_core::Evaluator<G> { it }
fn blind_is(it: anyply_game_core::Blind) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::default::Default { it }
fn blind_is1<G: anyply_game_core::Game>(it: anyply_game_core::Blind) -> impl anyply_game_core::Evaluator<G> { it }
fn evaluator_policy<G: anyply_game_core::Game, Own: anyply_game_core::Evaluator<G>>(at0: &mut Own, _game: &G, _moves: &[G::Move], _logits: &mut Vec<f32>) { let _: bool = <Own as anyply_game_core::Evaluator<G>>::policy(at0, _game, _moves, _logits); }
fn playouts_is<G: anyply_game_core::Game>(it: anyply_game_core::Playouts<G>) -> impl std::marker::Send + std::marker::Sync + std::default::Default + anyply_game_core::Evaluator<G> { it }
fn playouts_is1<G: anyply_game_core::Game>(it: anyply_game_core::Playouts<G>) -> impl std::marker::Unpin where G::Move: std::marker::Unpin { it }
fn playouts_is2<G: anyply_game_core::Game>(it: anyply_game_core::Playouts<G>) -> impl std::panic::UnwindSafe where G::Move: std::panic::UnwindSafe { it }
fn playouts_is3<G: anyply_game_core::Game>(it: anyply_game_core::Playouts<G>) -> impl std::panic::RefUnwindSafe where G::Move: std::panic::RefUnwindSafe { it }
fn playouts_is4<G: Clone + anyply_game_core::Game>(it: anyply_game_core::Playouts<G>) -> impl Clone where G::Move: Clone { it }
fn playouts_is5<G: std::fmt::Debug + anyply_game_core::Game>(it: anyply_game_core::Playouts<G>) -> impl std::fmt::Debug where G::Move: std::fmt::Debug { it }
fn feature_set_has_game(it: anyply_game_core::FeatureSet) { let _: String = it.game; }
fn feature_set_has_name(it: anyply_game_core::FeatureSet) { let _: String = it.name; }
fn feature_set_has_count(it: anyply_game_core::FeatureSet) { let _: usize = it.count; }
fn feature_set_has_most_at_once(it: anyply_game_core::FeatureSet) { let _: usize = it.most_at_once; }
fn feature_set_has_mirrors(it: anyply_game_core::FeatureSet) { let _: Vec<Vec<usize>> = it.mirrors; }
fn feature_set_max_count() { let _: usize = <anyply_game_core::FeatureSet>::MAX_COUNT; }
fn feature_set_max_buckets() { let _: usize = <anyply_game_core::FeatureSet>::MAX_BUCKETS; }
fn feature_set_input_buckets(at0: anyply_game_core::FeatureSet, viewpoint: impl std::ops::Fn(usize) -> Option<(usize, bool)>) { let _: anyply_game_core::FeatureSet = <anyply_game_core::FeatureSet>::input_buckets(at0, viewpoint); }
fn feature_set_is(it: anyply_game_core::FeatureSet) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq { it }
fn game_alternates<Own: anyply_game_core::Game>() { let _: bool = <Own as anyply_game_core::Game>::ALTERNATES; }
fn game_has_chance<Own: anyply_game_core::Game>() { let _: bool = <Own as anyply_game_core::Game>::HAS_CHANCE; }
fn game_history_matters<Own: anyply_game_core::Game>() { let _: bool = <Own as anyply_game_core::Game>::HISTORY_MATTERS; }
fn game_rules_key<Own: anyply_game_core::Game>(at0: &Own) { let _: Option<u64> = <Own as anyply_game_core::Game>::rules_key(at0); }
fn game_solve_ending<Own: anyply_game_core::Game>(at0: &Own, _target: anyply_game_core::Score, _nodes: &mut u64) { let _: Option<anyply_game_core::Score> = <Own as anyply_game_core::Game>::solve_ending(at0, _target, _nodes); }
fn game_history_free_plies<Own: anyply_game_core::Game>(at0: &Own) { let _: Option<u32> = <Own as anyply_game_core::Game>::history_free_plies(at0); }
fn game_idle_plies<Own: anyply_game_core::Game>(at0: &Own) { let _: u32 = <Own as anyply_game_core::Game>::idle_plies(at0); }
fn key_of<T: std::hash::Hash + ?std::marker::Sized>(value: &T) { let _: u64 = anyply_game_core::key_of::<T>(value); }
fn mix(bits: u64) { let _: u64 = anyply_game_core::mix(bits); }
fn tablebase_distance<G: anyply_game_core::Game, Own: anyply_game_core::Tablebase<G>>(at0: &Own, _game: &G) { let _: Option<u32> = <Own as anyply_game_core::Tablebase<G>>::distance(at0, _game); }
fn moves_new<M>() { let _: anyply_game_core::Moves<M> = <anyply_game_core::Moves<M>>::new(); }
fn moves_is<M>(it: anyply_game_core::Moves<M>) -> impl std::marker::Send where M: std::marker::Send { it }
fn moves_is1<M>(it: anyply_game_core::Moves<M>) -> impl std::marker::Sync where M: std::marker::Sync { it }
fn moves_is2<M>(it: anyply_game_core::Moves<M>) -> impl std::marker::Unpin where M: std::marker::Unpin { it }
fn moves_is3<M>(it: anyply_game_core::Moves<M>) -> impl std::panic::UnwindSafe where M: std::panic::UnwindSafe { it }
fn moves_is4<M>(it: anyply_game_core::Moves<M>) -> impl std::panic::RefUnwindSafe where M: std::panic::RefUnwindSafe { it }
fn moves_is5<M: Clone>(it: anyply_game_core::Moves<M>) -> impl Clone { it }
fn moves_is6<M: std::fmt::Debug>(it: anyply_game_core::Moves<M>) -> impl std::fmt::Debug { it }
fn moves_is7<M: std::cmp::PartialEq>(it: anyply_game_core::Moves<M>) -> impl std::cmp::PartialEq { it }
fn moves_is8<M: std::cmp::Eq>(it: anyply_game_core::Moves<M>) -> impl std::cmp::Eq { it }
fn moves_is9<M>(it: anyply_game_core::Moves<M>) -> impl std::default::Default + std::ops::Deref + std::ops::DerefMut + std::iter::Extend<M> + std::convert::From<Vec<M>> { it }
fn moves_is10<'a, M>(it: &'a anyply_game_core::Moves<M>) -> impl std::iter::IntoIterator { it }
fn outcome_has_win(it: anyply_game_core::Outcome) -> bool { matches!(it, anyply_game_core::Outcome::Win { .. }) }
fn outcome_has_draw(it: anyply_game_core::Outcome) -> bool { matches!(it, anyply_game_core::Outcome::Draw { .. }) }
fn outcome_has_margin(it: anyply_game_core::Outcome) -> bool { matches!(it, anyply_game_core::Outcome::Margin { .. }) }
fn outcome_is(it: anyply_game_core::Outcome) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash { it }
fn side_has_first(it: anyply_game_core::Side) -> bool { matches!(it, anyply_game_core::Side::First { .. }) }
fn side_has_second(it: anyply_game_core::Side) -> bool { matches!(it, anyply_game_core::Side::Second { .. }) }
fn side_both() { let _: [anyply_game_core::Side; 2] = <anyply_game_core::Side>::BOTH; }
fn side_index(at0: anyply_game_core::Side) { let _: usize = <anyply_game_core::Side>::index(at0); }
fn side_sign(at0: anyply_game_core::Side) { let _: i32 = <anyply_game_core::Side>::sign(at0); }
fn side_is(it: anyply_game_core::Side) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + std::ops::Not { it }
fn perft<G: anyply_game_core::Game>(game: &mut G, depth: u32) { let _: u64 = anyply_game_core::perft::<G>(game, depth); }
fn rng_new(seed: u64) { let _: anyply_game_core::Rng = <anyply_game_core::Rng>::new(seed); }
fn rng_bits(at0: &mut anyply_game_core::Rng) { let _: u64 = <anyply_game_core::Rng>::bits(at0); }
fn rng_is(it: anyply_game_core::Rng) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
fn score_draw() { let _: anyply_game_core::Score = <anyply_game_core::Score>::DRAW; }
fn score_infinite() { let _: anyply_game_core::Score = <anyply_game_core::Score>::INFINITE; }
fn score_max_value() { let _: i32 = <anyply_game_core::Score>::MAX_VALUE; }
fn score_max_margin() { let _: i32 = <anyply_game_core::Score>::MAX_MARGIN; }
fn score_max_plies() { let _: u32 = <anyply_game_core::Score>::MAX_PLIES; }
fn score_in_moves(at0: anyply_game_core::Score) { let _: String = <anyply_game_core::Score>::in_moves(at0); }
fn score_raw(at0: anyply_game_core::Score) { let _: i32 = <anyply_game_core::Score>::raw(at0); }
fn score_is(it: anyply_game_core::Score) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash + std::ops::Neg + std::fmt::Display + std::fmt::Debug { it }
fn score_kind_has_value(it: anyply_game_core::ScoreKind) -> bool { matches!(it, anyply_game_core::ScoreKind::Value { .. }) }
fn score_kind_has_margin(it: anyply_game_core::ScoreKind) -> bool { matches!(it, anyply_game_core::ScoreKind::Margin { .. }) }
fn score_kind_has_known_win(it: anyply_game_core::ScoreKind) -> bool { matches!(it, anyply_game_core::ScoreKind::KnownWin { .. }) }
fn score_kind_has_known_loss(it: anyply_game_core::ScoreKind) -> bool { matches!(it, anyply_game_core::ScoreKind::KnownLoss { .. }) }
fn score_kind_has_win_in(it: anyply_game_core::ScoreKind) -> bool { matches!(it, anyply_game_core::ScoreKind::WinIn { .. }) }
fn score_kind_has_loss_in(it: anyply_game_core::ScoreKind) -> bool { matches!(it, anyply_game_core::ScoreKind::LossIn { .. }) }
fn score_kind_is(it: anyply_game_core::ScoreKind) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq { it }
fn symmetries_of_grid(columns: usize, rows: usize) { let _: anyply_game_core::Symmetries = <anyply_game_core::Symmetries>::of_grid(columns, rows); }
fn symmetries_of_half_turn(columns: usize, rows: usize) { let _: anyply_game_core::Symmetries = <anyply_game_core::Symmetries>::of_half_turn(columns, rows); }
fn symmetries_key(at0: anyply_game_core::Symmetries, contents: impl std::iter::IntoIterator<Item = (anyply_game_core::Cell, u8)>) { let _: u64 = <anyply_game_core::Symmetries>::key(at0, contents); }
fn symmetries_is(it: anyply_game_core::Symmetries) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq { it }
fn no_tactics_is(it: anyply_game_core::NoTactics) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::default::Default { it }
fn no_tactics_is1<G: anyply_game_core::Game>(it: anyply_game_core::NoTactics) -> impl anyply_game_core::Tactics<G> { it }
fn tactics_selective<G: anyply_game_core::Game, Own: anyply_game_core::Tactics<G>>() { let _: bool = <Own as anyply_game_core::Tactics<G>>::SELECTIVE; }
fn tactics_has_noisy<G: anyply_game_core::Game, Own: anyply_game_core::Tactics<G>>() { let _: bool = <Own as anyply_game_core::Tactics<G>>::HAS_NOISY; }
fn tactics_slots<G: anyply_game_core::Game, Own: anyply_game_core::Tactics<G>>() { let _: usize = <Own as anyply_game_core::Tactics<G>>::SLOTS; }
fn tactics_victims<G: anyply_game_core::Game, Own: anyply_game_core::Tactics<G>>() { let _: usize = <Own as anyply_game_core::Tactics<G>>::VICTIMS; }
fn tactics_threat_classes<G: anyply_game_core::Game, Own: anyply_game_core::Tactics<G>>() { let _: usize = <Own as anyply_game_core::Tactics<G>>::THREAT_CLASSES; }
fn tactics_threats<G: anyply_game_core::Game, Own: anyply_game_core::Tactics<G>>(at0: &Own, _game: &G) { let _: u64 = <Own as anyply_game_core::Tactics<G>>::threats(at0, _game); }
fn tactics_threat_class<G: anyply_game_core::Game, Own: anyply_game_core::Tactics<G>>(at0: &Own, _threats: u64, _mv: G::Move) { let _: usize = <Own as anyply_game_core::Tactics<G>>::threat_class(at0, _threats, _mv); }
fn tactics_structure_keys<G: anyply_game_core::Game, Own: anyply_game_core::Tactics<G>>(at0: &Own, game: &G, add: impl std::ops::FnMut(u64) -> ()) { let _: () = <Own as anyply_game_core::Tactics<G>>::structure_keys(at0, game, add); }
fn tactics_drawish_ending<G: anyply_game_core::Game, Own: anyply_game_core::Tactics<G>>(at0: &Own, _game: &G, score: anyply_game_core::Score) { let _: anyply_game_core::Score = <Own as anyply_game_core::Tactics<G>>::drawish_ending(at0, _game, score); }
fn picture_has_rows(it: anyply_game_core::Picture) { let _: Vec<Vec<Option<anyply_game_core::Token>>> = it.rows; }
fn picture_has_column_labels(it: anyply_game_core::Picture) { let _: Vec<String> = it.column_labels; }
fn picture_has_row_labels(it: anyply_game_core::Picture) { let _: Vec<String> = it.row_labels; }
fn picture_has_surface(it: anyply_game_core::Picture) { let _: anyply_game_core::Surface = it.surface; }
fn picture_has_board_colour(it: anyply_game_core::Picture) { let _: anyply_game_core::Colour = it.board_colour; }
fn picture_has_side_colours(it: anyply_game_core::Picture) { let _: [anyply_game_core::Colour; 2] = it.side_colours; }
fn picture_has_alerts(it: anyply_game_core::Picture) { let _: Vec<anyply_game_core::Cell> = it.alerts; }
fn picture_has_caption(it: anyply_game_core::Picture) { let _: Option<String> = it.caption; }
fn picture_has_borders(it: anyply_game_core::Picture) { let _: Option<anyply_game_core::Side> = it.borders; }
fn picture_has_cell_names(it: anyply_game_core::Picture) { let _: Vec<Vec<Option<String>>> = it.cell_names; }
fn picture_runs(at0: &anyply_game_core::Picture, length: usize) { let _: Vec<anyply_game_core::Cell> = <anyply_game_core::Picture>::runs(at0, length); }
fn picture_cell_names<N: ToString>(at0: anyply_game_core::Picture, name: impl std::ops::Fn(anyply_game_core::Cell) -> Option<N>) { let _: anyply_game_core::Picture = <anyply_game_core::Picture>::cell_names::<N>(at0, name); }
fn picture_borders(at0: anyply_game_core::Picture, top_and_bottom: anyply_game_core::Side) { let _: anyply_game_core::Picture = <anyply_game_core::Picture>::borders(at0, top_and_bottom); }
fn picture_shown_name(at0: &anyply_game_core::Picture, at1: anyply_game_core::Cell) { let _: Option<&str> = <anyply_game_core::Picture>::shown_name(at0, at1); }
fn picture_is(it: anyply_game_core::Picture) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::fmt::Display { it }
fn surface_has_ruled(it: anyply_game_core::Surface) -> bool { matches!(it, anyply_game_core::Surface::Ruled { .. }) }
fn surface_has_checkered(it: anyply_game_core::Surface) -> bool { matches!(it, anyply_game_core::Surface::Checkered { .. }) }
fn surface_has_rack(it: anyply_game_core::Surface) -> bool { matches!(it, anyply_game_core::Surface::Rack { .. }) }
fn surface_has_bare(it: anyply_game_core::Surface) -> bool { matches!(it, anyply_game_core::Surface::Bare { .. }) }
fn surface_has_points(it: anyply_game_core::Surface) -> bool { matches!(it, anyply_game_core::Surface::Points { .. }) }
fn surface_has_hexagons(it: anyply_game_core::Surface) -> bool { matches!(it, anyply_game_core::Surface::Hexagons { .. }) }
fn surface_has_dots(it: anyply_game_core::Surface) -> bool { matches!(it, anyply_game_core::Surface::Dots { .. }) }
fn surface_is(it: anyply_game_core::Surface) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq { it }
fn token_has_side(it: anyply_game_core::Token) { let _: Option<anyply_game_core::Side> = it.side; }
fn token_has_text(it: anyply_game_core::Token) { let _: String = it.text; }
fn token_has_symbol(it: anyply_game_core::Token) { let _: Option<char> = it.symbol; }
fn token_has_name(it: anyply_game_core::Token) { let _: Option<&'static str> = it.name; }
fn token_has_count(it: anyply_game_core::Token) { let _: Option<u32> = it.count; }
fn token_is(it: anyply_game_core::Token) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash { it }
fn view_winning_cells<Own: anyply_game_core::View>(at0: &Own) { let _: Vec<anyply_game_core::Cell> = <Own as anyply_game_core::View>::winning_cells(at0); }
fn view_other_cells<Own: anyply_game_core::View>(at0: &Own, _mv: Own::Move) { let _: Vec<anyply_game_core::Cell> = <Own as anyply_game_core::View>::other_cells(at0, _mv); }
fn view_token_changes<Own: anyply_game_core::View>(at0: &Own, _mv: Own::Move, _change: impl std::ops::FnMut(anyply_game_core::Cell, Option<&anyply_game_core::Token>) -> ()) { let _: bool = <Own as anyply_game_core::View>::token_changes(at0, _mv, _change); }
