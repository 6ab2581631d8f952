use anyply_arena::{MatchError, PlayerError, PlayerSpec, Roster};
use anyply_game_core::{FeatureSet, Features, Game, InputError, Notation, Outcome, Score};
use anyply_learn::{Epoch, Generation, Generator, LearnError, Progress, RecordedGame, Reinforcement, Shape, Stage, Totals, Trained, Trainer};
use anyply_network::{Model};
use anyply_search::{Signal};
use std::fmt::{Debug, Display};
use std::hash::{Hash};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{PathBuf};
use std::time::{Duration};

fn epoch_fields(it: Epoch) { let _: u64 = it.positions; let _: f64 = it.loss; let _: Option<f64> = it.held_out_loss; let _: f64 = it.seconds; }
fn epoch_is(it: Epoch) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + serde::Serialize + serde::de::DeserializeOwned { it }

fn generation_fields(it: Generation) { let _: u64 = it.games; let _: Vec<Epoch> = it.epochs; let _: f64 = it.score; let _: bool = it.is_kept; let _: f64 = it.seconds; }
fn generation_is(it: Generation) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + serde::Serialize + serde::de::DeserializeOwned { it }

fn generator_new<G: Features>(start: G, folder: impl Into<PathBuf>) { let _: Generator<G> = <Generator<G>>::new(start, folder); }
fn generator_player<G: Features>(it: Generator<G>, roster: &Roster<G>, spec: &PlayerSpec) { let _: Generator<G> = <Generator<G>>::player(it, roster, spec); }
fn generator_seed<G: Features>(it: Generator<G>, seed: u64) { let _: Generator<G> = <Generator<G>>::seed(it, seed); }
fn generator_jobs<G: Features>(it: Generator<G>, jobs: usize) { let _: Generator<G> = <Generator<G>>::jobs(it, jobs); }
fn generator_opening_plies<G: Features>(it: Generator<G>, plies: usize) { let _: Generator<G> = <Generator<G>>::opening_plies(it, plies); }
fn generator_stop_on<G: Features>(it: Generator<G>, signal: &Signal) { let _: Generator<G> = <Generator<G>>::stop_on(it, signal); }
fn generator_self_play<G: Features>(it: &Generator<G>, games: u64, progress: &mut dyn FnMut(Totals)) { let _: Result<Totals, LearnError> = <Generator<G>>::self_play(it, games, progress); }
fn generator_label<G: Features>(it: &Generator<G>, games: impl Iterator<Item = RecordedGame<G>> + Send, progress: &mut dyn FnMut(Totals)) { let _: Result<Totals, LearnError> = <Generator<G>>::label(it, games, progress); }
fn generator_is<G: Features>(it: Generator<G>) -> impl Send + Sync { it }

fn learn_error_variants(it: LearnError) { match it { LearnError::Input { 0: f0 } => { let _: InputError = f0; } LearnError::Io { 0: f0 } => { let _: std::io::Error = f0; } LearnError::Player { 0: f0 } => { let _: PlayerError = f0; } LearnError::Match { 0: f0 } => { let _: MatchError = f0; } LearnError::Interrupted => {} _ => {} } }
fn learn_error_is(it: LearnError) -> impl Send + Sync + Unpin + Debug + std::error::Error + Display { it }
fn learn_error_is1(it: LearnError) -> impl From<InputError> { it }
fn learn_error_is2(it: LearnError) -> impl From<std::io::Error> { it }
fn learn_error_is3(it: LearnError) -> impl From<PlayerError> { it }
fn learn_error_is4(it: LearnError) -> impl From<MatchError> { it }

fn progress_fields<'a>(it: Progress<'a>) { let _: f64 = it.done; let _: &'a [Epoch] = it.epochs; }
fn progress_is<'a>(it: Progress<'a>) -> impl Send + Sync + Clone + Copy + Debug { it }

fn recorded_game_fields<G: Game>(it: RecordedGame<G>) { let _: G = it.start; let _: Vec<G::Move> = it.moves; let _: Option<Outcome> = it.outcome; let _: Vec<Option<Score>> = it.scores; let _: Vec<String> = it.warnings; }
fn recorded_game_new<G: Game>(start: G, moves: Vec<G::Move>, outcome: Option<Outcome>) { let _: RecordedGame<G> = <RecordedGame<G>>::new(start, moves, outcome); }
fn recorded_game_is<G: Game>(it: RecordedGame<G>) -> impl Send + Sync { it }
fn recorded_game_is1<G: Clone + Game>(it: RecordedGame<G>) -> impl Clone where G::Move: Clone { it }
fn recorded_game_is2<G: Debug + Game>(it: RecordedGame<G>) -> impl Debug where G::Move: Debug { it }

fn reinforcement_new<G: Features + Notation>(start: G, roster: &Roster<G>, player: &PlayerSpec, folder: impl Into<PathBuf>) { let _: Reinforcement<G> = <Reinforcement<G>>::new(start, roster, player, folder); }
fn reinforcement_trainer<G: Features + Notation>(it: Reinforcement<G>, trainer: Trainer) { let _: Reinforcement<G> = <Reinforcement<G>>::trainer(it, trainer); }
fn reinforcement_seed<G: Features + Notation>(it: Reinforcement<G>, seed: u64) { let _: Reinforcement<G> = <Reinforcement<G>>::seed(it, seed); }
fn reinforcement_jobs<G: Features + Notation>(it: Reinforcement<G>, jobs: usize) { let _: Reinforcement<G> = <Reinforcement<G>>::jobs(it, jobs); }
fn reinforcement_opening_plies<G: Features + Notation>(it: Reinforcement<G>, plies: usize) { let _: Reinforcement<G> = <Reinforcement<G>>::opening_plies(it, plies); }
fn reinforcement_stop_on<G: Features + Notation>(it: Reinforcement<G>, signal: &Signal) { let _: Reinforcement<G> = <Reinforcement<G>>::stop_on(it, signal); }
fn reinforcement_run<G: Features + Notation>(it: &Reinforcement<G>, time: Duration, progress: &mut dyn FnMut(usize, Stage<'_>)) { let _: Result<Trained, LearnError> = <Reinforcement<G>>::run(it, time, progress); }
fn reinforcement_is<G: Features>(it: Reinforcement<G>) -> impl Send + Sync { it }

fn shape_variants(it: Shape) { match it { Shape::Linear => {} Shape::Network { 0: f0 } => { let _: usize = f0; } _ => {} } }
fn shape_is(it: Shape) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash { it }

fn stage_variants<'a>(it: Stage<'a>) { match it { Stage::Playing { 0: f0 } => { let _: f64 = f0; } Stage::Training { 0: f0 } => { let _: f64 = f0; } Stage::Testing { 0: f0 } => { let _: f64 = f0; } Stage::Done { 0: f0 } => { let _: &'a Generation = f0; } _ => {} } }
fn stage_is<'a>(it: Stage<'a>) -> impl Send + Sync + Clone + Copy + Debug { it }

fn totals_fields(it: Totals) { let _: u64 = it.games; let _: u64 = it.positions; }
fn totals_is(it: Totals) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq { it }

fn trained_fields(it: Trained) { let _: Model = it.model; let _: Vec<Epoch> = it.epochs; }
fn trained_is(it: Trained) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug { it }

fn trainer_new(set: FeatureSet) { let _: Trainer = Trainer::new(set); }
fn trainer_shape(it: Trainer, shape: Shape) { let _: Trainer = Trainer::shape(it, shape); }
fn trainer_epochs(it: Trainer, epochs: u32) { let _: Trainer = Trainer::epochs(it, epochs); }
fn trainer_rate(it: Trainer, rate: f32) { let _: Trainer = Trainer::rate(it, rate); }
fn trainer_result_weight(it: Trainer, weight: f32) { let _: Trainer = Trainer::result_weight(it, weight); }
fn trainer_offset(it: Trainer, points: i16) { let _: Trainer = Trainer::offset(it, points); }
fn trainer_seed(it: Trainer, seed: u64) { let _: Trainer = Trainer::seed(it, seed); }
fn trainer_jobs(it: Trainer, jobs: usize) { let _: Trainer = Trainer::jobs(it, jobs); }
fn trainer_checkpoint(it: Trainer, path: impl Into<PathBuf>) { let _: Trainer = Trainer::checkpoint(it, path); }
fn trainer_stop_on(it: Trainer, signal: &Signal) { let _: Trainer = Trainer::stop_on(it, signal); }
fn trainer_run(it: &Trainer, data: &[PathBuf], progress: &mut dyn FnMut(Progress<'_>)) { let _: Result<Trained, LearnError> = Trainer::run(it, data, progress); }
fn trainer_check(it: &Trainer) { let _: Result<(), InputError> = Trainer::check(it); }
fn trainer_is(it: Trainer) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug { it }

fn learning_curve_fn(epochs: &[Epoch]) { let _: std::io::Result<String> = anyply_learn::learning_curve(epochs); }
