use anyply_game_core::{AnyEvaluator, Blind, Book, Cell, Colour, Evaluator, FeatureSet, Features, Game, InputError, Moves, NoTactics, Notation, Outcome, Picture, Playouts, Rng, Score, ScoreKind, Side, Surface, Tablebase, Tactics, Token, View};
use anyply_game_core::conformance::{Check, Fault, FaultKind, Findings};
use anyply_game_core::text::{Lines};
use std::fmt::{Debug, Display};
use std::fs::{File};
use std::hash::{Hash};
use std::io::{Read};
use std::ops::{Deref, DerefMut, Neg, Not};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path};
use std::slice::{Iter};
use std::time::{Duration};

fn any_evaluator_new<G: Game>(evaluator: impl Evaluator<G> + Clone) { let _: AnyEvaluator<G> = <AnyEvaluator<G>>::new(evaluator); }
fn any_evaluator_is<G: Game>(it: AnyEvaluator<G>) -> impl Send + Clone + Evaluator<G> { it }

fn blind_literal() -> Blind { Blind {  } }
fn blind_is(it: Blind) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default { it }
fn blind_is1<G: Game>(it: Blind) -> impl Evaluator<G> { it }

fn book_entries<It: Book<G>, G: Game>(it: &It, game: &G) { let _: Vec<(G::Move, u32)> = <It as Book<G>>::entries(it, game); }
fn book_object<G: Game>(_: &dyn Book<G>) {}

fn cell_alias(it: Cell) -> (usize, usize) { it }

fn colour_alias(it: Colour) -> u32 { it }

fn evaluator_evaluate<It: Evaluator<G>, G: Game>(it: &mut It, game: &G) { let _: Score = <It as Evaluator<G>>::evaluate(it, game); }
fn evaluator_reset<It: Evaluator<G>, G: Game>(it: &mut It, root: &G) { let _: () = <It as Evaluator<G>>::reset(it, root); }
fn evaluator_push<It: Evaluator<G>, G: Game>(it: &mut It, before: &G, mv: Option<G::Move>) { let _: () = <It as Evaluator<G>>::push(it, before, mv); }
fn evaluator_pop<It: Evaluator<G>, G: Game>(it: &mut It) { let _: () = <It as Evaluator<G>>::pop(it); }
fn evaluator_ending<It: Evaluator<G>, G: Game>(it: &mut It, game: &G, exact: Score) { let _: Score = <It as Evaluator<G>>::ending(it, game, exact); }
fn evaluator_object<G: Game>(_: &dyn Evaluator<G>) {}

fn feature_set_fields(it: FeatureSet) { let _: String = it.game; let _: String = it.name; let _: usize = it.count; let _: usize = it.most_at_once; let _: Vec<Vec<usize>> = it.mirrors; }
const fn feature_set_max_count_const() -> usize { FeatureSet::MAX_COUNT }
fn feature_set_new(game: impl Into<String>, name: impl Into<String>, count: usize) { let _: FeatureSet = FeatureSet::new(game, name, count); }
fn feature_set_most_at_once(it: FeatureSet, features: usize) { let _: FeatureSet = FeatureSet::most_at_once(it, features); }
fn feature_set_mirror(it: FeatureSet, image: impl Fn(usize) -> usize) { let _: FeatureSet = FeatureSet::mirror(it, image); }
fn feature_set_check(it: &FeatureSet) { let _: Result<(), InputError> = FeatureSet::check(it); }
fn feature_set_is(it: FeatureSet) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq { it }

fn features_feature_set<It: Features>(it: &It) { let _: FeatureSet = <It as Features>::feature_set(it); }
fn features_features<It: Features>(it: &It, add: impl FnMut(Side, usize)) { let _: () = <It as Features>::features(it, add); }
fn features_feature_changes<It: Features>(it: &It, mv: It::Move, change: impl FnMut(Side, usize, i32)) { let _: bool = <It as Features>::feature_changes(it, mv, change); }
fn features_phase<It: Features>(it: &It) { let _: u8 = <It as Features>::phase(it); }
fn features_is_calm<It: Features>(it: &It, best: It::Move) { let _: bool = <It as Features>::is_calm(it, best); }

fn game_turn<It: Game>(it: &It) { let _: Side = <It as Game>::turn(it); }
fn game_moves<It: Game>(it: &It, out: &mut Moves<It::Move>) { let _: () = <It as Game>::moves(it, out); }
fn game_apply<It: Game>(it: &mut It, mv: It::Move) { let _: It::Undo = <It as Game>::apply(it, mv); }
fn game_undo<It: Game>(it: &mut It, mv: It::Move, undo: It::Undo) { let _: () = <It as Game>::undo(it, mv, undo); }
fn game_outcome<It: Game>(it: &It) { let _: Option<Outcome> = <It as Game>::outcome(it); }
fn game_key<It: Game>(it: &It) { let _: u64 = <It as Game>::key(it); }
fn game_quick_outcome<It: Game>(it: &It) { let _: Option<Outcome> = <It as Game>::quick_outcome(it); }
fn game_is_chance<It: Game>(it: &It) { let _: bool = <It as Game>::is_chance(it); }
fn game_weight<It: Game>(it: &It, roll: It::Move) { let _: u32 = <It as Game>::weight(it, roll); }
fn game_priority<It: Game>(it: &It, mv: It::Move) { let _: i16 = <It as Game>::priority(it, mv); }
fn game_move_code<It: Game>(it: &It, mv: It::Move) { let _: u16 = <It as Game>::move_code(it, mv); }
fn game_bounds<It: Game>(it: &It) { let _: (Score, Score) = <It as Game>::bounds(it); }
fn game_candidate_moves<It: Game>(it: &It, out: &mut Moves<It::Move>) { let _: () = <It as Game>::candidate_moves(it, out); }
fn game_symmetric_key<It: Game>(it: &It) { let _: u64 = <It as Game>::symmetric_key(it); }
fn game_settled_lead<It: Game>(it: &It) { let _: i32 = <It as Game>::settled_lead(it); }
fn game_legal_moves<It: Game>(it: &It) { let _: Vec<It::Move> = <It as Game>::legal_moves(it); }

fn input_error_new(message: impl Into<String>) { let _: InputError = InputError::new(message); }
fn input_error_at(it: InputError, place: impl Display) { let _: InputError = InputError::at(it, place); }
fn input_error_is(it: InputError) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + std::error::Error + Display { it }

const fn moves_new<M>() -> Moves<M> { <Moves<M>>::new() }
fn moves_push<M>(it: &mut Moves<M>, mv: M) { let _: () = <Moves<M>>::push(it, mv); }
fn moves_clear<M>(it: &mut Moves<M>) { let _: () = <Moves<M>>::clear(it); }
fn moves_retain<M>(it: &mut Moves<M>, keep: impl FnMut(&M) -> bool) { let _: () = <Moves<M>>::retain(it, keep); }
fn moves_is<M>(it: Moves<M>) -> impl Send where M: Send { it }
fn moves_is1<M>(it: Moves<M>) -> impl Sync where M: Sync { it }
fn moves_is2<M: Clone>(it: Moves<M>) -> impl Clone { it }
fn moves_is3<M: Debug>(it: Moves<M>) -> impl Debug { it }
fn moves_is4<M: PartialEq>(it: Moves<M>) -> impl PartialEq { it }
fn moves_is5<M: Eq>(it: Moves<M>) -> impl Eq { it }
fn moves_is6<M>(it: Moves<M>) -> impl Default { it }
fn moves_is7<M>(it: Moves<M>) -> impl Deref<Target = [M]> { it }
fn moves_is8<M>(it: Moves<M>) -> impl DerefMut { it }
fn moves_is9<'a, M>(it: &'a Moves<M>) -> impl IntoIterator<Item = &'a M, IntoIter = Iter<'a, M>> { it }
fn moves_is10<M>(it: Moves<M>) -> impl Extend<M> { it }
fn moves_is11<M>(it: Vec<M>) -> impl From<Moves<M>> { it }
fn moves_is12<M>(it: Moves<M>) -> impl From<Vec<M>> { it }

fn no_tactics_literal() -> NoTactics { NoTactics {  } }
fn no_tactics_is(it: NoTactics) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default { it }
fn no_tactics_is1<G: Game>(it: NoTactics) -> impl Tactics<G> { it }

fn notation_write_move<It: Notation>(it: &It, mv: It::Move) { let _: String = <It as Notation>::write_move(it, mv); }
fn notation_read_move<It: Notation>(it: &It, text: &str) { let _: Result<It::Move, InputError> = <It as Notation>::read_move(it, text); }
fn notation_read_moves<It: Notation>(it: &It, text: &str) { let _: Result<Vec<It::Move>, InputError> = <It as Notation>::read_moves(it, text); }
fn notation_write_moves<It: Notation>(it: &It, moves: &[It::Move]) { let _: Vec<String> = <It as Notation>::write_moves(it, moves); }
fn notation_write_position<It: Notation>(it: &It) { let _: Option<String> = <It as Notation>::write_position(it); }
fn notation_read_position<It: Notation>(it: &It, text: &str, warnings: &mut Vec<String>) { let _: Result<It, InputError> = <It as Notation>::read_position(it, text, warnings); }
fn notation_side_name<It: Notation>(side: Side) { let _: &'static str = <It as Notation>::side_name(side); }
fn notation_ending<It: Notation>(it: &It) { let _: Option<&'static str> = <It as Notation>::ending(it); }
fn notation_remarks<It: Notation>(it: &It) { let _: Vec<String> = <It as Notation>::remarks(it); }

fn outcome_variants(it: Outcome) { match it { Outcome::Win { 0: f0 } => { let _: Side = f0; } Outcome::Draw => {} Outcome::Margin { 0: f0 } => { let _: i32 = f0; } } }
fn outcome_winner(it: Outcome) { let _: Option<Side> = Outcome::winner(it); }
fn outcome_is(it: Outcome) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash { it }

fn picture_fields(it: Picture) { let _: Vec<Vec<Option<Token>>> = it.rows; let _: Vec<String> = it.column_labels; let _: Vec<String> = it.row_labels; let _: Surface = it.surface; let _: Colour = it.board_colour; let _: [Colour; 2] = it.side_colours; let _: Vec<Cell> = it.alerts; let _: Option<String> = it.caption; }
fn picture_new(columns: usize, rows: usize, token: impl Fn(Cell) -> Option<Token>) { let _: Picture = Picture::new(columns, rows, token); }
fn picture_column_labels(it: Picture, labels: impl IntoIterator<Item = impl ToString>) { let _: Picture = Picture::column_labels(it, labels); }
fn picture_row_labels(it: Picture, labels: impl IntoIterator<Item = impl ToString>) { let _: Picture = Picture::row_labels(it, labels); }
fn picture_lettered(it: Picture) { let _: Picture = Picture::lettered(it); }
fn picture_surface(it: Picture, surface: Surface) { let _: Picture = Picture::surface(it, surface); }
fn picture_colours(it: Picture, board_colour: Colour, side_colours: [Colour; 2]) { let _: Picture = Picture::colours(it, board_colour, side_colours); }
fn picture_alerts(it: Picture, cells: impl IntoIterator<Item = Cell>) { let _: Picture = Picture::alerts(it, cells); }
fn picture_caption(it: Picture, caption: impl Into<String>) { let _: Picture = Picture::caption(it, caption); }
fn picture_size(it: &Picture) { let _: (usize, usize) = Picture::size(it); }
fn picture_token(it: &Picture, a1: Cell) { let _: Option<&Token> = Picture::token(it, a1); }
fn picture_opposite(it: &Picture, a1: Cell) { let _: Cell = Picture::opposite(it, a1); }
fn picture_flipped(it: Picture) { let _: Picture = Picture::flipped(it); }
fn picture_draw(it: &Picture, draw: impl Fn(Cell, Option<&Token>, usize) -> String) { let _: String = Picture::draw(it, draw); }
fn picture_plain(it: &Picture, marked: &[Cell]) { let _: String = Picture::plain(it, marked); }
fn picture_is(it: Picture) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + Display { it }

fn playouts_new<G: Game>(games: u32) { let _: Playouts<G> = <Playouts<G>>::new(games); }
fn playouts_is<G: Game>(it: Playouts<G>) -> impl Send + Sync + Default + Evaluator<G> { it }
fn playouts_is1<G: Clone + Game>(it: Playouts<G>) -> impl Clone where G::Move: Clone { it }
fn playouts_is2<G: Debug + Game>(it: Playouts<G>) -> impl Debug where G::Move: Debug { it }

const fn rng_new(seed: u64) -> Rng { Rng::new(seed) }
fn rng_of(parts: &[u64]) { let _: Rng = Rng::of(parts); }
const fn rng_bits(it: &mut Rng) -> u64 { Rng::bits(it) }
fn rng_below(it: &mut Rng, end: usize) { let _: usize = Rng::below(it, end); }
fn rng_fraction(it: &mut Rng) { let _: f64 = Rng::fraction(it); }
fn rng_shuffle<T>(it: &mut Rng, items: &mut [T]) { let _: () = Rng::shuffle::<T>(it, items); }
fn rng_weighted<T: Copy>(it: &mut Rng, items: &[T], weight: impl Fn(T) -> u32) { let _: Option<T> = Rng::weighted::<T>(it, items, weight); }
fn rng_pick_move<G: Game>(it: &mut Rng, game: &G, moves: &[G::Move]) { let _: Option<G::Move> = Rng::pick_move::<G>(it, game, moves); }
fn rng_is(it: Rng) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug { it }

const fn score_draw_const() -> Score { Score::DRAW }
const fn score_infinite_const() -> Score { Score::INFINITE }
const fn score_max_value_const() -> i32 { Score::MAX_VALUE }
const fn score_max_margin_const() -> i32 { Score::MAX_MARGIN }
const fn score_max_plies_const() -> u32 { Score::MAX_PLIES }
fn score_new(value: i32) { let _: Score = Score::new(value); }
fn score_margin(lead: i32) { let _: Score = Score::margin(lead); }
fn score_win_in(plies: u32) { let _: Score = Score::win_in(plies); }
fn score_loss_in(plies: u32) { let _: Score = Score::loss_in(plies); }
fn score_known_win(plies: u32) { let _: Score = Score::known_win(plies); }
fn score_of(outcome: Outcome, side: Side, plies: u32) { let _: Score = Score::of(outcome, side, plies); }
fn score_kind(it: Score) { let _: ScoreKind = Score::kind(it); }
fn score_is_win(it: Score) { let _: bool = Score::is_win(it); }
fn score_is_loss(it: Score) { let _: bool = Score::is_loss(it); }
fn score_is_decisive(it: Score) { let _: bool = Score::is_decisive(it); }
fn score_offset(it: Score, steps: i32) { let _: Score = Score::offset(it, steps); }
const fn score_raw(it: Score) -> i32 { Score::raw(it) }
fn score_from_raw(place: i32) { let _: Score = Score::from_raw(place); }
fn score_utility(it: Score) { let _: f64 = Score::utility(it); }
fn score_from_utility(utility: f64) { let _: Score = Score::from_utility(utility); }
fn score_is(it: Score) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Default + PartialEq + Eq + PartialOrd + Ord + Hash + Neg<Output = Score> + Display + Debug { it }

fn score_kind_variants(it: ScoreKind) { match it { ScoreKind::Value { 0: f0 } => { let _: i32 = f0; } ScoreKind::Margin { 0: f0 } => { let _: i32 = f0; } ScoreKind::KnownWin { 0: f0 } => { let _: u32 = f0; } ScoreKind::KnownLoss { 0: f0 } => { let _: u32 = f0; } ScoreKind::WinIn { 0: f0 } => { let _: u32 = f0; } ScoreKind::LossIn { 0: f0 } => { let _: u32 = f0; } _ => {} } }
fn score_kind_is(it: ScoreKind) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }

fn side_variants(it: Side) { match it { Side::First => {} Side::Second => {} } }
const fn side_both_const() -> [Side; 2] { Side::BOTH }
const fn side_index(it: Side) -> usize { Side::index(it) }
const fn side_sign(it: Side) -> i32 { Side::sign(it) }
fn side_is(it: Side) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq + Hash + Not<Output = Side> { it }

fn surface_variants(it: Surface) { match it { Surface::Ruled => {} Surface::Checkered => {} Surface::Rack => {} Surface::Bare => {} _ => {} } }
fn surface_is(it: Surface) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq { it }

fn tablebase_probe<It: Tablebase<G>, G: Game>(it: &It, game: &G) { let _: Option<Score> = <It as Tablebase<G>>::probe(it, game); }
fn tablebase_best_moves<It: Tablebase<G>, G: Game>(it: &It, game: &G, moves: &[G::Move]) { let _: Option<(Score, Vec<G::Move>)> = <It as Tablebase<G>>::best_moves(it, game, moves); }
fn tablebase_object<G: Game>(_: &dyn Tablebase<G>) {}

fn tactics_unit<It: Tactics<G>, G: Game>(it: &It) { let _: Option<i32> = <It as Tactics<G>>::unit(it); }
fn tactics_is_noisy<It: Tactics<G>, G: Game>(it: &It, game: &G, mv: G::Move) { let _: bool = <It as Tactics<G>>::is_noisy(it, game, mv); }
fn tactics_noisy_moves<It: Tactics<G>, G: Game>(it: &It, game: &G, out: &mut Moves<G::Move>) { let _: () = <It as Tactics<G>>::noisy_moves(it, game, out); }
fn tactics_quiet_moves<It: Tactics<G>, G: Game>(it: &It, game: &G, out: &mut Moves<G::Move>) { let _: () = <It as Tactics<G>>::quiet_moves(it, game, out); }
fn tactics_decode<It: Tactics<G>, G: Game>(it: &It, game: &G, code: u16) { let _: Option<G::Move> = <It as Tactics<G>>::decode(it, game, code); }
fn tactics_likely_key<It: Tactics<G>, G: Game>(it: &It, game: &G, mv: G::Move) { let _: Option<u64> = <It as Tactics<G>>::likely_key(it, game, mv); }
fn tactics_in_check<It: Tactics<G>, G: Game>(it: &It, game: &G) { let _: bool = <It as Tactics<G>>::in_check(it, game); }
fn tactics_gives_check<It: Tactics<G>, G: Game>(it: &It, game: &G, mv: G::Move) { let _: bool = <It as Tactics<G>>::gives_check(it, game, mv); }
fn tactics_exchange<It: Tactics<G>, G: Game>(it: &It, game: &G, mv: G::Move) { let _: i32 = <It as Tactics<G>>::exchange(it, game, mv); }
fn tactics_exchange_reaches<It: Tactics<G>, G: Game>(it: &It, game: &G, mv: G::Move, threshold: i32) { let _: bool = <It as Tactics<G>>::exchange_reaches(it, game, mv, threshold); }
fn tactics_allows_null<It: Tactics<G>, G: Game>(it: &It, game: &G) { let _: bool = <It as Tactics<G>>::allows_null(it, game); }
fn tactics_apply_null<It: Tactics<G>, G: Game>(it: &It, game: &mut G) { let _: Option<G::Undo> = <It as Tactics<G>>::apply_null(it, game); }
fn tactics_undo_null<It: Tactics<G>, G: Game>(it: &It, game: &mut G, undo: G::Undo) { let _: () = <It as Tactics<G>>::undo_null(it, game, undo); }
fn tactics_slot<It: Tactics<G>, G: Game>(it: &It, game: &G, mv: G::Move) { let _: usize = <It as Tactics<G>>::slot(it, game, mv); }
fn tactics_victim<It: Tactics<G>, G: Game>(it: &It, game: &G, mv: G::Move) { let _: usize = <It as Tactics<G>>::victim(it, game, mv); }
fn tactics_structure_key<It: Tactics<G>, G: Game>(it: &It, game: &G) { let _: Option<u64> = <It as Tactics<G>>::structure_key(it, game); }
fn tactics_simple_ending<It: Tactics<G>, G: Game>(it: &It, game: &G) { let _: Option<Score> = <It as Tactics<G>>::simple_ending(it, game); }
fn tactics_repeats_within<It: Tactics<G>, G: Game>(it: &It, game: &G, plies: u32) { let _: bool = <It as Tactics<G>>::repeats_within(it, game, plies); }
fn tactics_plies_until_draw<It: Tactics<G>, G: Game>(it: &It, game: &G) { let _: u32 = <It as Tactics<G>>::plies_until_draw(it, game); }

fn token_fields(it: Token) { let _: Option<Side> = it.side; let _: String = it.text; let _: Option<char> = it.symbol; let _: Option<&'static str> = it.name; let _: Option<u32> = it.count; }
fn token_new(side: impl Into<Option<Side>>, text: impl ToString) { let _: Token = Token::new(side, text); }
fn token_heap(side: impl Into<Option<Side>>, count: u32) { let _: Token = Token::heap(side, count); }
fn token_symbol(it: Token, symbol: char) { let _: Token = Token::symbol(it, symbol); }
fn token_name(it: Token, name: &'static str) { let _: Token = Token::name(it, name); }
fn token_is(it: Token) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + Hash { it }

fn view_picture<It: View>(it: &It) { let _: Picture = <It as View>::picture(it); }
fn view_cells<It: View>(it: &It, mv: It::Move) { let _: Vec<Cell> = <It as View>::cells(it, mv); }

fn conformance_check_new<G: Game>(start: G) { let _: Check<G> = <Check<G>>::new(start); }
fn conformance_check_notation<G: Game>(it: Check<G>) where G: Notation { let _: Check<G> = <Check<G>>::notation(it); }
fn conformance_check_view<G: Game>(it: Check<G>) where G: View { let _: Check<G> = <Check<G>>::view(it); }
fn conformance_check_evaluator<G: Game>(it: Check<G>, name: &str, evaluator: impl Evaluator<G> + Clone) { let _: Check<G> = <Check<G>>::evaluator(it, name, evaluator); }
fn conformance_check_tactics<G: Game, T: Tactics<G>>(it: Check<G>, tactics: T) { let _: Check<G> = <Check<G>>::tactics::<T>(it, tactics); }
fn conformance_check_odds<G: Game>(it: Check<G>, odds: impl Fn(&G, G::Move) -> f64 + 'static) { let _: Check<G> = <Check<G>>::odds(it, odds); }
fn conformance_check_seed<G: Game>(it: Check<G>, seed: u64) { let _: Check<G> = <Check<G>>::seed(it, seed); }
fn conformance_check_positions<G: Game>(it: Check<G>, positions: usize) { let _: Check<G> = <Check<G>>::positions(it, positions); }
fn conformance_check_time<G: Game>(it: Check<G>, time: Duration) { let _: Check<G> = <Check<G>>::time(it, time); }
fn conformance_check_run<G: Game>(it: Check<G>) { let _: Findings = <Check<G>>::run(it); }
fn conformance_check_assert_sound<G: Game>(it: Check<G>) { let _: () = <Check<G>>::assert_sound(it); }

fn conformance_fault_fields(it: Fault) { let _: FaultKind = it.kind; let _: String = it.part; let _: String = it.problem; let _: Vec<String> = it.moves; let _: Option<Vec<String>> = it.other_moves; }
fn conformance_fault_is(it: Fault) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + Display { it }

fn conformance_fault_kind_variants(it: FaultKind) { match it { FaultKind::Panic => {} FaultKind::DuplicateMove => {} FaultKind::NoMoves => {} FaultKind::MovesAfterEnd => {} FaultKind::QuickOutcome => {} FaultKind::MixedOutcomes => {} FaultKind::Alternates => {} FaultKind::UndeclaredChance => {} FaultKind::Odds => {} FaultKind::Unrepeatable => {} FaultKind::Undo => {} FaultKind::KeyIgnoresSide => {} FaultKind::KeyCollision => {} FaultKind::Bounds => {} FaultKind::CandidateMoves => {} FaultKind::SymmetricKey => {} FaultKind::MoveName => {} FaultKind::PositionText => {} FaultKind::Picture => {} FaultKind::EvaluatorSide => {} FaultKind::EvaluatorOutOfStep => {} FaultKind::NoisyMoves => {} FaultKind::Decode => {} FaultKind::Exchange => {} FaultKind::NullMove => {} FaultKind::Slot => {} _ => {} } }
fn conformance_fault_kind_name(it: FaultKind) { let _: &'static str = FaultKind::name(it); }
fn conformance_fault_kind_fix(it: FaultKind) { let _: &'static str = FaultKind::fix(it); }
fn conformance_fault_kind_is(it: FaultKind) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash { it }

fn conformance_findings_fields(it: Findings) { let _: usize = it.positions; let _: usize = it.games; let _: Vec<String> = it.passed; let _: Vec<Fault> = it.faults; let _: Vec<String> = it.notes; }
fn conformance_findings_is_sound(it: &Findings) { let _: bool = Findings::is_sound(it); }
fn conformance_findings_is(it: Findings) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + Display { it }

fn key_of_fn<T: Hash + ?Sized>(value: &T) { let _: u64 = anyply_game_core::key_of::<T>(value); }

const fn mix_fn(bits: u64) -> u64 { anyply_game_core::mix(bits) }

fn perft_fn<G: Game>(game: &mut G, depth: u32) { let _: u64 = anyply_game_core::perft::<G>(game, depth); }

fn text_lines_open(path: impl AsRef<Path>) { let _: Result<Lines, InputError> = Lines::open(path); }
fn text_lines_new<R: Read>(source: R) { let _: Lines<R> = <Lines<R>>::new(source); }
fn text_lines_records<R: Read>(it: Lines<R>) -> impl Iterator<Item = Result<(usize, String), InputError>> { <Lines<R>>::records(it) }
fn text_lines_is<R>(it: Lines<R>) -> impl Send where R: Send { it }
fn text_lines_is1<R>(it: Lines<R>) -> impl Sync where R: Sync { it }
fn text_lines_is2<R: Debug>(it: Lines<R>) -> impl Debug { it }
fn text_lines_is3<R: Read>(it: Lines<R>) -> impl Iterator<Item = Result<(usize, String), InputError>> { it }

const _: usize = anyply_game_core::text::MAX_LINE_BYTES;

fn text_bare_fn(text: &str) { let _: String = anyply_game_core::text::bare(text); }

fn text_count_fn(text: &str) { let _: Option<u64> = anyply_game_core::text::count(text); }

fn text_duration_fn(text: &str, bare_unit: Duration) { let _: Option<Duration> = anyply_game_core::text::duration(text, bare_unit); }

fn text_find_move_fn<G: Notation>(game: &G, text: &str) { let _: Result<G::Move, InputError> = anyply_game_core::text::find_move::<G>(game, text); }

fn text_move_words_fn(text: &str) { let _: Vec<String> = anyply_game_core::text::move_words(text); }

fn text_nearest_fn<S: AsRef<str>>(text: &str, choices: impl IntoIterator<Item = S>) { let _: Option<S> = anyply_game_core::text::nearest::<S>(text, choices); }

fn text_open_file_fn(path: &Path) { let _: Result<File, InputError> = anyply_game_core::text::open_file(path); }

fn text_quote_fn(text: &str) { let _: String = anyply_game_core::text::quote(text); }

fn text_read_each_fn<G: Notation>(start: &G, names: impl IntoIterator<Item = impl AsRef<str>>) { let _: Result<Vec<G::Move>, InputError> = anyply_game_core::text::read_each::<G>(start, names); }

fn text_switch_fn(text: &str) { let _: Option<bool> = anyply_game_core::text::switch(text); }

fn text_trim_fn(text: &str) { let _: &str = anyply_game_core::text::trim(text); }

fn text_words_fn(text: &str) -> impl Iterator<Item = &str> { anyply_game_core::text::words(text) }
