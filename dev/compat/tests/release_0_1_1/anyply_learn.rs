use anyply_learn::learning_curve as _;
use anyply_learn::Generator as _;
use anyply_learn::RecordedGame as _;
use anyply_learn::Totals as _;
use anyply_learn::Generation as _;
use anyply_learn::Reinforcement as _;
use anyply_learn::Stage as _;
use anyply_learn::Epoch as _;
use anyply_learn::Progress as _;
use anyply_learn::Shape as _;
use anyply_learn::Trained as _;
use anyply_learn::Trainer as _;
use anyply_learn::LearnError as _;
fn learning_curve(epochs: &[anyply_learn::Epoch]) { let _: std::io::Result<String> = anyply_learn::learning_curve(epochs); }
fn generator_is<G: anyply_game_core::Features>(it: anyply_learn::Generator<G>) -> impl std::marker::Send + std::marker::Sync { it }
fn generator_is1<G: anyply_game_core::Features>(it: anyply_learn::Generator<G>) -> impl std::marker::Unpin where G: std::marker::Unpin { it }
fn recorded_game_has_start<G: anyply_game_core::Game>(it: anyply_learn::RecordedGame<G>) { let _: G = it.start; }
fn recorded_game_has_moves<G: anyply_game_core::Game>(it: anyply_learn::RecordedGame<G>) { let _: Vec<G::Move> = it.moves; }
fn recorded_game_has_outcome<G: anyply_game_core::Game>(it: anyply_learn::RecordedGame<G>) { let _: Option<anyply_game_core::Outcome> = it.outcome; }
fn recorded_game_has_scores<G: anyply_game_core::Game>(it: anyply_learn::RecordedGame<G>) { let _: Vec<Option<anyply_game_core::Score>> = it.scores; }
fn recorded_game_has_warnings<G: anyply_game_core::Game>(it: anyply_learn::RecordedGame<G>) { let _: Vec<String> = it.warnings; }
fn recorded_game_is<G: anyply_game_core::Game>(it: anyply_learn::RecordedGame<G>) -> impl std::marker::Send + std::marker::Sync { it }
fn recorded_game_is1<G: anyply_game_core::Game>(it: anyply_learn::RecordedGame<G>) -> impl std::marker::Unpin where G: std::marker::Unpin, G::Move: std::marker::Unpin { it }
fn recorded_game_is2<G: anyply_game_core::Game>(it: anyply_learn::RecordedGame<G>) -> impl std::panic::UnwindSafe where G: std::panic::UnwindSafe, G::Move: std::panic::UnwindSafe { it }
fn recorded_game_is3<G: anyply_game_core::Game>(it: anyply_learn::RecordedGame<G>) -> impl std::panic::RefUnwindSafe where G: std::panic::RefUnwindSafe, G::Move: std::panic::RefUnwindSafe { it }
fn recorded_game_is4<G: Clone + anyply_game_core::Game>(it: anyply_learn::RecordedGame<G>) -> impl Clone where G::Move: Clone { it }
fn recorded_game_is5<G: std::fmt::Debug + anyply_game_core::Game>(it: anyply_learn::RecordedGame<G>) -> impl std::fmt::Debug where G::Move: std::fmt::Debug { it }
fn totals_has_games(it: anyply_learn::Totals) { let _: u64 = it.games; }
fn totals_has_positions(it: anyply_learn::Totals) { let _: u64 = it.positions; }
fn totals_is(it: anyply_learn::Totals) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq { it }
fn generation_has_games(it: anyply_learn::Generation) { let _: u64 = it.games; }
fn generation_has_epochs(it: anyply_learn::Generation) { let _: Vec<anyply_learn::Epoch> = it.epochs; }
fn generation_has_score(it: anyply_learn::Generation) { let _: f64 = it.score; }
fn generation_has_is_kept(it: anyply_learn::Generation) { let _: bool = it.is_kept; }
fn generation_has_seconds(it: anyply_learn::Generation) { let _: f64 = it.seconds; }
fn generation_is(it: anyply_learn::Generation) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::cmp::PartialEq + serde::Serialize { it }
fn generation_is1<'de>(it: anyply_learn::Generation) -> impl serde::Deserialize<'de> { it }
fn reinforcement_is<G: anyply_game_core::Features>(it: anyply_learn::Reinforcement<G>) -> impl std::marker::Send + std::marker::Sync { it }
fn reinforcement_is1<G: anyply_game_core::Features>(it: anyply_learn::Reinforcement<G>) -> impl std::marker::Unpin where G: std::marker::Unpin { it }
fn stage_has_playing<'a>(it: anyply_learn::Stage<'a>) -> bool { matches!(it, anyply_learn::Stage::Playing { .. }) }
fn stage_has_training<'a>(it: anyply_learn::Stage<'a>) -> bool { matches!(it, anyply_learn::Stage::Training { .. }) }
fn stage_has_testing<'a>(it: anyply_learn::Stage<'a>) -> bool { matches!(it, anyply_learn::Stage::Testing { .. }) }
fn stage_has_done<'a>(it: anyply_learn::Stage<'a>) -> bool { matches!(it, anyply_learn::Stage::Done { .. }) }
fn stage_is<'a>(it: anyply_learn::Stage<'a>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug { it }
fn epoch_has_positions(it: anyply_learn::Epoch) { let _: u64 = it.positions; }
fn epoch_has_loss(it: anyply_learn::Epoch) { let _: f64 = it.loss; }
fn epoch_has_held_out_loss(it: anyply_learn::Epoch) { let _: Option<f64> = it.held_out_loss; }
fn epoch_has_seconds(it: anyply_learn::Epoch) { let _: f64 = it.seconds; }
fn epoch_is(it: anyply_learn::Epoch) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + serde::Serialize { it }
fn epoch_is1<'de>(it: anyply_learn::Epoch) -> impl serde::Deserialize<'de> { it }
fn progress_has_done<'a>(it: anyply_learn::Progress<'a>) { let _: f64 = it.done; }
fn progress_has_epochs<'a>(it: anyply_learn::Progress<'a>) { let _: &'a [anyply_learn::Epoch] = it.epochs; }
fn progress_is<'a>(it: anyply_learn::Progress<'a>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug { it }
fn shape_has_linear(it: anyply_learn::Shape) -> bool { matches!(it, anyply_learn::Shape::Linear { .. }) }
fn shape_has_network(it: anyply_learn::Shape) -> bool { matches!(it, anyply_learn::Shape::Network { .. }) }
fn shape_has_bucketed(it: anyply_learn::Shape) -> bool { matches!(it, anyply_learn::Shape::Bucketed { .. }) }
fn shape_is(it: anyply_learn::Shape) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash { it }
fn trained_has_model(it: anyply_learn::Trained) { let _: anyply_network::Model = it.model; }
fn trained_has_epochs(it: anyply_learn::Trained) { let _: Vec<anyply_learn::Epoch> = it.epochs; }
fn trained_is(it: anyply_learn::Trained) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
fn trainer_for_game<G: anyply_game_core::Features + anyply_game_core::Notation>(start: &G) { let _: anyply_learn::Trainer = <anyply_learn::Trainer>::for_game::<G>(start); }
fn trainer_steepness(at0: anyply_learn::Trainer, steepness: f32) { let _: anyply_learn::Trainer = <anyply_learn::Trainer>::steepness(at0, steepness); }
fn trainer_starting_from(at0: anyply_learn::Trainer, model: anyply_network::Model) { let _: anyply_learn::Trainer = <anyply_learn::Trainer>::starting_from(at0, model); }
fn trainer_is(it: anyply_learn::Trainer) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
fn learn_error_has_input(it: anyply_learn::LearnError) -> bool { matches!(it, anyply_learn::LearnError::Input { .. }) }
fn learn_error_has_io(it: anyply_learn::LearnError) -> bool { matches!(it, anyply_learn::LearnError::Io { .. }) }
fn learn_error_has_player(it: anyply_learn::LearnError) -> bool { matches!(it, anyply_learn::LearnError::Player { .. }) }
fn learn_error_has_match(it: anyply_learn::LearnError) -> bool { matches!(it, anyply_learn::LearnError::Match { .. }) }
fn learn_error_has_interrupted(it: anyply_learn::LearnError) -> bool { matches!(it, anyply_learn::LearnError::Interrupted { .. }) }
fn learn_error_is(it: anyply_learn::LearnError) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display + std::convert::From<anyply_game_core::InputError> + std::convert::From<std::io::Error> + std::convert::From<anyply_arena::PlayerError> + std::convert::From<anyply_arena::MatchError> { it }
