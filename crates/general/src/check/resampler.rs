//! Checks that a game's resampler draws games that fit the view, by the view alone, and each about as
//! often as it should.

use std::collections::{BTreeMap, BTreeSet};

use anyply_game_core::conformance::FaultKind::{SampleMisfit, SampleOdds, SharedState};
use anyply_game_core::{GeneralGame, Rng, SeatView, Sight, Turn, key_of};
use anyply_search::time::Instant;

use super::sample::{Checked, RawFault, Sample};
use crate::Sampler;

/// One view is tried for this many positions that the check may try, and one in so many of those
/// has its odds judged.
const POSITIONS_A_VIEW: usize = 100;
const VIEWS_A_JUDGEMENT: usize = 25;
/// The draws for each view that are played through.
const DRAWS_REPLAYED: usize = 4;
/// Successive draws may be alike, so the independent run is the unit of the statistics.
const RUNS: usize = 24;
const DRAWS_A_RUN: usize = 16;
/// A difference must show again in this many times the runs.
const CONFIRMATION: usize = 4;
const STANDARD_ERRORS: f64 = 4.0;
/// The difference in probability that is let pass besides, from exact odds and from those of a Markov
/// chain, which is itself a little off.
const TOLERANCES: [f64; 2] = [0.03, 0.1];
/// A chain's first draws are dropped.
const BURN_IN: usize = 48;

type Lines<G> = Vec<Vec<<G as GeneralGame>::Move>>;

pub(super) fn examine<G: GeneralGame>(sample: &mut Sample<G>) -> Checked<G> {
    let (mut views, wanted) = (Vec::new(), sample.size.div_ceil(POSITIONS_A_VIEW));
    // Half the time is kept for the odds.
    let now = Instant::now();
    let halfway = now + sample.end.saturating_duration_since(now) / 2;
    // Most positions may be in the deal, where nobody searches.
    for _ in 0..if sample.has_secrets() { 8 * wanted } else { 0 } {
        if views.len() == wanted || Instant::now() >= halfway {
            break;
        }
        let history = sample.visit_any();
        let game = history.position();
        let Some(Turn::Seat(seat)) = game.payoffs().is_none().then(|| game.turn()) else {
            continue;
        };
        let view = history.view(seat);
        let has_missed = view.sights().iter().any(|sight| sight.mv.is_none());
        let draws = if has_missed { run(&view, sample.rng.bits()) } else { Vec::new() };
        draws.iter().take(DRAWS_REPLAYED).try_for_each(|unseen| fit(sample, &view, unseen))?;
        views.extend((!draws.is_empty()).then(|| (sample.line.clone(), seat)));
    }
    sample.applies = !views.is_empty();
    views.sort_by_key(|(line, _)| line.len());
    for (line, seat) in views.into_iter().step_by(VIEWS_A_JUDGEMENT) {
        if sample.is_late() {
            break;
        }
        let view = sample.view(&line, seat);
        sample.line = line;
        independence(sample, &view)?;
        odds(sample, &view)?;
    }
    Ok(())
}

/// The draws of a new resampler.
fn run<G: GeneralGame>(view: &SeatView<G>, seed: u64) -> Lines<G> {
    let (Some(mut resampler), mut rng) = (G::resampler(view), Rng::new(seed)) else {
        return Vec::new();
    };
    let mut draws = vec![Vec::new(); DRAWS_A_RUN];
    draws.iter_mut().for_each(|unseen| resampler(&mut rng, unseen));
    draws
}

/// Plays the view with these `unseen` moves.
fn fit<G: GeneralGame>(sample: &Sample<G>, view: &SeatView<G>, unseen: &[G::Move]) -> Checked<G> {
    let (wanted, name) = (unseen_of(view, &sample.line).len(), view.start().seat_name(view.seat()));
    sample.require(unseen.len() == wanted, SampleMisfit, || {
        format!("{name} has missed {wanted} moves, but its resampler gives {}", unseen.len())
    })?;
    let (mut game, mut line, mut unseen) = (view.start().clone(), Vec::new(), unseen.iter());
    let misfit = |problem: String, line| {
        let problem = format!("the second line is a sample for {name}, but {problem}");
        Err(sample.fault(SampleMisfit, problem).and(line))
    };
    for sight in view.sights() {
        let Some(mv) = sight.mv.or_else(|| unseen.next().copied()) else { break };
        if !game.legal_moves().contains(&mv) {
            return misfit(format!("its next move, {mv:?}, is illegal"), line);
        }
        line.push(mv);
        if Sight::of(&game, mv, view.seat()) != *sight {
            return misfit("that seat would see its last move otherwise".to_owned(), line);
        }
        game.apply(mv);
    }
    if game.payoffs().is_some() || Some(game.turn()) != view.turn() {
        return misfit("it is then not that seat's turn".to_owned(), line);
    }
    Ok(())
}

fn unseen_of<G: GeneralGame>(view: &SeatView<G>, line: &[G::Move]) -> Vec<G::Move> {
    line.iter().zip(view.sights()).filter(|it| it.1.mv.is_none()).map(|it| *it.0).collect()
}

/// With one seed, the draws must be the same whichever game the view was last taken from.
fn independence<G: GeneralGame>(sample: &mut Sample<G>, view: &SeatView<G>) -> Checked<G> {
    let (mut sampler, line) = (Sampler::without_hook(view), sample.line.clone());
    let twin = (0..DRAWS_A_RUN).map_while(|_| sample.draw(&mut sampler)).find(|twin| *twin != line);
    let (Some(twin), seed) = (twin, sample.rng.bits()) else { return Ok(()) };
    let [own, again, other] =
        [&line, &line, &twin].map(|it| run(&sample.view(it, view.seat()), seed));
    let name = view.start().seat_name(view.seat());
    sample.require(own == again, SharedState, || {
        format!(
            "given the same view and generator twice, the resampler for {name} draws other games"
        )
    })?;
    let problem =
        || format!("{name} sees the same of these two games, but its resampler tells them apart");
    sample.require(own == other, SharedState, problem).map_err(|fault| fault.and(twin))
}

/// How often each event comes up. The order of a seat's unseen moves is ignored, since a resampler
/// may well deal a hand in a fixed order.
#[derive(Default)]
struct Frequencies {
    /// For each event, the sum of its share in each run, and of the squares.
    sums: BTreeMap<u64, (f64, f64)>,
    /// 0 if the probabilities are exact.
    runs: usize,
}

/// A key for each unseen move with its seat, and last, one for all of them together.
fn events<G: GeneralGame>(view: &SeatView<G>, unseen: &[G::Move]) -> Vec<u64> {
    let movers = view.sights().iter().filter(|sight| sight.mv.is_none()).map(|sight| sight.by);
    let mut keys = Vec::new();
    for mut key in movers.zip(unseen).map(|it| key_of(&it)) {
        while keys.contains(&key) {
            key = key_of(&(key, "again"));
        }
        keys.push(key);
    }
    keys.push(keys.iter().fold(1, |sum: u64, &key| sum.wrapping_add(key_of(&(key, "all")))));
    keys
}

impl Frequencies {
    /// Adds the events of each of these games, with its probability.
    fn add(&mut self, games: impl Iterator<Item = (Vec<u64>, f64)>) {
        let mut shares = BTreeMap::<u64, f64>::new();
        for (events, probability) in games {
            events.into_iter().for_each(|event| *shares.entry(event).or_default() += probability);
        }
        for (event, share) in shares {
            let (sum, squares) = self.sums.entry(event).or_default();
            (*sum, *squares) = (*sum + share, *squares + share * share);
        }
    }

    fn add_run<G: GeneralGame>(&mut self, view: &SeatView<G>, draws: &Lines<G>) {
        self.add(draws.iter().map(|unseen| (events(view, unseen), 1.0 / draws.len() as f64)));
        self.runs += 1;
    }

    fn mean(&self, event: u64) -> f64 {
        self.sums.get(&event).map_or(0.0, |sums| sums.0 / self.runs.max(1) as f64)
    }

    /// The variance of that mean: at least that of independent draws with this `probability`.
    fn variance(&self, event: u64, probability: f64) -> f64 {
        let (Some(degrees), runs) = (self.runs.checked_sub(1), self.runs as f64) else {
            return 0.0;
        };
        let (sum, squares) = self.sums.get(&event).copied().unwrap_or_default();
        let between_runs = (squares - sum * sum / runs) / degrees as f64;
        between_runs.max(probability * (1.0 - probability) / DRAWS_A_RUN as f64) / runs
    }

    /// The events whose frequencies here and in `truth` differ beyond doubt.
    fn misjudged(&self, truth: &Frequencies) -> BTreeSet<u64> {
        let is_off = |&event: &u64| {
            let (own, other) = (self.mean(event), truth.mean(event));
            let variance = [self, truth].map(|it| it.variance(event, own.midpoint(other)));
            let error = (variance[0] + variance[1]).sqrt();
            (own - other).abs() > TOLERANCES[usize::from(truth.runs > 0)] + STANDARD_ERRORS * error
        };
        self.sums.keys().chain(truth.sums.keys()).copied().filter(is_off).collect()
    }
}

/// The resampler's draws, and those that the rules alone give.
struct Comparison<G: GeneralGame> {
    drawn: Frequencies,
    truth: Frequencies,
    /// The unseen moves of the games on both sides.
    examples: Lines<G>,
    /// Whether any one resampler drew two games that differ.
    varies: bool,
}

/// `None` if it takes too long.
fn compare<G: GeneralGame>(
    sample: &mut Sample<G>,
    view: &SeatView<G>,
    runs: usize,
) -> Option<Comparison<G>> {
    let [mut drawn, mut truth] = [(); 2].map(|()| Frequencies::default());
    let (mut examples, mut varies) = (Vec::new(), false);
    for _ in 0..runs {
        let draws = run(view, sample.rng.bits());
        drawn.add_run(view, &draws);
        varies |= draws.iter().any(|draw| *draw != draws[0]);
        examples.extend(draws);
        if truth.runs > 0 || truth.sums.is_empty() {
            let mut sampler = Sampler::without_hook(view);
            sample.draw(&mut sampler)?;
            if let Some(worlds) = sampler.listed().filter(|_| truth.runs == 0) {
                let unseen =
                    worlds.iter().map(|(world, odds)| (unseen_of(view, &world.moves), *odds));
                truth.add(unseen.clone().map(|(unseen, odds)| (events(view, &unseen), odds)));
                examples.extend(unseen.map(|it| it.0));
            } else {
                let draws = (0..BURN_IN + DRAWS_A_RUN)
                    .map(|_| Some(unseen_of(view, &sample.draw(&mut sampler)?)));
                let draws = draws.collect::<Option<Lines<G>>>()?.split_off(BURN_IN);
                truth.add_run(view, &draws);
                examples.extend(draws);
            }
        }
        if sample.is_late() {
            return None;
        }
    }
    Some(Comparison { drawn, truth, examples, varies })
}

fn odds<G: GeneralGame>(sample: &mut Sample<G>, view: &SeatView<G>) -> Checked<G> {
    let Some(first) = compare(sample, view, RUNS) else { return Ok(()) };
    let name = view.start().seat_name(view.seat());
    // No resampler that draws afresh repeats itself in every run, if some move is this uncertain.
    let is_open = first.truth.sums.keys().any(|&it| (0.2..0.8).contains(&first.truth.mean(it)));
    sample.require(first.varies || !is_open, SampleOdds, || {
        format!("a resampler for {name} draws the same game every time, though others fit")
    })?;
    let suspects = first.drawn.misjudged(&first.truth);
    let second = (!suspects.is_empty()).then(|| compare(sample, view, CONFIRMATION * RUNS));
    let Some(Comparison { drawn, truth, examples, .. }) = second.flatten() else { return Ok(()) };
    let gap = |event: u64| (drawn.mean(event) - truth.mean(event)).abs();
    let confirmed = drawn.misjudged(&truth);
    let worst = confirmed.intersection(&suspects).max_by(|a, b| gap(**a).total_cmp(&gap(**b)));
    let Some(&event) = worst else { return Ok(()) };
    let place = |unseen: &Vec<G::Move>| events(view, unseen).iter().position(|&it| it == event);
    let Some((place, unseen)) = examples.iter().find_map(|it| Some((place(it)?, it))) else {
        return Ok(());
    };
    fit(sample, view, unseen)?;
    Err(wrong_odds(sample, view, unseen, place, [drawn.mean(event), truth.mean(event)]))
}

/// The event at this `place` among those of `unseen` is drawn with one probability, and has the other.
fn wrong_odds<G: GeneralGame>(
    sample: &Sample<G>,
    view: &SeatView<G>,
    unseen: &[G::Move],
    place: usize,
    probabilities: [f64; 2],
) -> RawFault<G::Move> {
    let (sights, mut moves) = (view.sights(), unseen.iter().copied());
    let mut line = Vec::from_iter(sights.iter().filter_map(|it| it.mv.or_else(|| moves.next())));
    let what = match (0..sights.len()).filter(|&ply| sights[ply].mv.is_none()).nth(place) {
        Some(ply) => {
            line.truncate(ply + 1);
            format!(
                "the last move of the second line for {}",
                view.start().seat_name(sights[ply].by.seat())
            )
        }
        None => "the unseen moves of the second line".to_owned(),
    };
    let ([drawn, truth], name) =
        (probabilities.map(|it| 100.0 * it), view.start().seat_name(view.seat()));
    let problem =
        format!("{drawn:.0}% of the samples for {name} have {what}, and {truth:.0}% should");
    sample.fault(SampleOdds, problem).and(line)
}
