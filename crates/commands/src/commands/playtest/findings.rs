//! The figures of one variant, from its rounds. The fields are the keys of `--json`.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use anyply_game_core::{Cell, Seat, key_of};
use anyply_io::layout::listed;
use anyply_session::{State, Viewer};
use serde::Serialize;

use super::estimate::{Estimate, Unit};
use super::exact::Exact;
use super::observation::STAGES;
use super::round::{GameSummary, Plan, Round, Strength, WEAK_PLAYERS, is_deterministic};

const SHARES: [f64; 2] = [0.0, 1.0];
/// A move or a place counts as unused only if it was open in this many games.
pub const FEWEST_CHANCES: usize = 30;

/// Seats, players and openings are compared by their *result*: the score in a game of two sides, and
/// otherwise the payoff.
#[derive(Serialize)]
pub struct Findings {
    pub game: String,
    pub is_for_payoffs: bool,
    pub conclusions: Vec<String>,
    #[serde(flatten)]
    pub strongest: Level,
    pub endings: Vec<Ending>,
    /// Weakest first.
    pub levels: Vec<Level>,
    /// The mean of the gains of the `doublings`.
    pub doubling_gain: Estimate,
    pub doublings: Vec<Challenge>,
    pub weak_players: Vec<Challenge>,
    /// Of the games that were won: the share that had passed when a winner took the lead for good.
    pub decided: Option<Estimate>,
    /// At each stage of those games, how often a winner led.
    pub winner_leads: Vec<f64>,
    pub lead_changes: Estimate,
    /// Best first. Their intervals hold all together.
    pub openings: Vec<Opening>,
    pub opening_nodes: u64,
    /// Those that were open most often come first.
    pub unused_moves: Vec<String>,
    pub places: Vec<Place>,
    pub max_plies: usize,
    pub all_games: usize,
    pub seconds: f64,
    /// The length of each of the strongest games.
    #[serde(skip)]
    pub lengths: Vec<usize>,
    #[serde(skip)]
    pub discounts_repeats: bool,
}

/// The games of one player against itself.
#[derive(Clone, Serialize)]
pub struct Level {
    pub player: String,
    pub nodes: Option<u64>,
    pub games: usize,
    pub distinct_games: usize,
    pub seats: Vec<SeatResult>,
    pub draws: Estimate,
    pub unfinished: Estimate,
    pub plies: Estimate,
}

#[derive(Clone, Serialize)]
pub struct SeatResult {
    pub name: &'static str,
    /// Its share of the wins, where seats that tie split one. With one seat, where its payoff lies
    /// between the lowest and the highest that were seen.
    pub score: Estimate,
    pub payoff: Estimate,
    /// Its result less the mean of all seats. These intervals hold all together.
    pub edge: Estimate,
    /// Its result with perfect play.
    pub exact: Option<f64>,
}

#[derive(Serialize)]
pub struct Ending {
    pub ending: String,
    pub share: Estimate,
    pub plies: f64,
    /// The shortest that was observed.
    pub example: Vec<String>,
}

/// One player in each seat in turn, with another in all the rest.
#[derive(Serialize)]
pub struct Challenge {
    pub player: String,
    pub against: String,
    /// Its result, less what the other gets in its place with the same dice.
    pub gain: Estimate,
    /// With one seat: how often it does better than the other with the same dice.
    pub wins: Estimate,
}

#[derive(Serialize)]
pub struct Opening {
    #[serde(rename = "move")]
    pub name: String,
    pub games: usize,
    /// For the seat that made it.
    pub result: Estimate,
    pub exact: Option<f64>,
}

#[derive(Serialize)]
pub struct Place {
    pub cell: Cell,
    /// The games in which a legal move had this cell, and in which a chosen one had.
    pub open: usize,
    pub used: usize,
}

impl Place {
    pub fn is_unused(&self) -> bool {
        self.used == 0 && self.open >= FEWEST_CHANCES
    }
}

impl Findings {
    pub fn new(
        name: &str,
        start: &State,
        plan: &Plan,
        exact: &Exact,
        rounds: &[Round],
        seconds: f64,
    ) -> Self {
        let data = Data::new(start, plan, exact, rounds);
        let strengths = plan.levels();
        let levels =
            Vec::from_iter((0..).zip(&strengths).map(|(index, &it)| data.level(index, it)));
        let challenges = plan.challenges();
        let doublings = 0..challenges.len() - WEAK_PLAYERS.len();
        let challenge = |index: usize| Challenge {
            player: challenges[index].0.to_string(),
            against: strengths[challenges[index].1].to_string(),
            gain: data.gain(index..index + 1),
            wins: data.wins(index),
        };

        let games = data.games_of(levels.len() - 1);
        let observed = Vec::from_iter(games.iter().copied().filter(|it| it.observation.is_some()));
        let won = Vec::from_iter(observed.iter().copied().filter(|it| !it.winners().is_empty()));
        let winner_leads = |stage: usize| {
            let leads = won.iter().filter(|game| leads_by_winner(game)[stage]);
            leads.count() as f64 / won.len() as f64
        };
        let observations = || observed.iter().flat_map(|game| game.observation.as_deref());
        let mut unused = usage(observations().map(|it| &it.choices[..]));
        unused.retain(|&(_, [open, used])| used == 0 && open >= FEWEST_CHANCES);
        unused.sort_by_key(|&(_, [open, _])| Reverse(open));
        // The cells of a card table are no places: they hold other cards in each deal.
        let is_board = start.picture_for(Viewer::Public).zones.is_empty();
        let places = usage(observations().filter(|_| is_board).map(|it| &it.places[..]));

        Findings {
            game: name.to_owned(),
            is_for_payoffs: data.is_for_payoffs(),
            conclusions: Vec::new(),
            strongest: levels[levels.len() - 1].clone(),
            endings: data.endings(&games),
            levels,
            doubling_gain: data.gain(doublings.clone()),
            doublings: doublings.clone().map(challenge).collect(),
            weak_players: (doublings.end..challenges.len()).map(challenge).collect(),
            decided: (!won.is_empty()).then(|| data.mean(&won, SHARES, decided)),
            winner_leads: (0..STAGES).filter(|_| !won.is_empty()).map(winner_leads).collect(),
            lead_changes: data.mean(&observed, SHARES, lead_changes),
            openings: data.openings(),
            opening_nodes: plan.opening_nodes(),
            unused_moves: unused.into_iter().map(|(name, _)| name).collect(),
            places: places
                .into_iter()
                .map(|(cell, [open, used])| Place { cell, open, used })
                .collect(),
            max_plies: plan.max_plies,
            all_games: rounds.iter().flat_map(Round::games).count(),
            seconds,
            lengths: games.iter().map(|game| game.plies).collect(),
            discounts_repeats: data.discounts_repeats,
        }
    }

    /// That of a result.
    pub fn unit(&self) -> Unit {
        if self.is_for_payoffs { Unit::Number } else { Unit::Share }
    }

    pub fn result_of(&self, seat: &SeatResult) -> Estimate {
        if self.is_for_payoffs { seat.payoff } else { seat.score }
    }
}

/// The rounds, with what is needed to measure their games.
struct Data<'a> {
    start: &'a State,
    plan: &'a Plan,
    exact: &'a Exact,
    rounds: &'a [Round],
    /// With dice or secrets, a game that comes up twice is a fair sample both times.
    discounts_repeats: bool,
    /// The lowest that was seen, and the highest.
    payoffs: [f64; 2],
}

impl<'a> Data<'a> {
    fn new(start: &'a State, plan: &'a Plan, exact: &'a Exact, rounds: &'a [Round]) -> Self {
        let payoffs = rounds.iter().flat_map(Round::games).flat_map(|game| game.payoffs.clone());
        let (discounts_repeats, payoffs) = (is_deterministic(start), range_of(payoffs));
        Data { start, plan, exact, rounds, discounts_repeats, payoffs }
    }

    fn is_for_payoffs(&self) -> bool {
        self.start.general().is_some()
    }

    fn score(&self, game: &GameSummary, seat: usize) -> f64 {
        let ([least, most], winners) = (self.payoffs, game.winners());
        match game.payoffs[..] {
            [only] if least < most => (only - least) / (most - least),
            _ if winners.is_empty() => 1.0 / game.payoffs.len() as f64,
            _ => f64::from(winners.contains(&seat)) / winners.len() as f64,
        }
    }

    fn result(&self, game: &GameSummary, seat: usize) -> f64 {
        if self.is_for_payoffs() { game.payoffs[seat] } else { self.score(game, seat) }
    }

    fn mean_result(&self, game: &GameSummary) -> f64 {
        mean((0..game.payoffs.len()).map(|seat| self.result(game, seat)))
    }

    /// The range of results.
    fn results(&self) -> [f64; 2] {
        if self.is_for_payoffs() { self.payoffs } else { SHARES }
    }

    /// The range of a result's distance from the middle.
    fn deviations(&self) -> [f64; 2] {
        let [least, most] = self.results();
        [(least - most) / 2.0, (most - least) / 2.0]
    }

    fn estimate(
        &self,
        samples: impl Iterator<Item = (u64, f64)>,
        range: [f64; 2],
        comparisons: usize,
    ) -> Estimate {
        let samples = samples.map(|(key, value)| (self.discounts_repeats.then_some(key), value));
        Estimate::of(&Vec::from_iter(samples), range, comparisons)
    }

    fn mean(
        &self,
        games: &[&GameSummary],
        range: [f64; 2],
        of: impl Fn(&GameSummary) -> f64,
    ) -> Estimate {
        self.estimate(games.iter().map(|game| (game.key, of(game))), range, 1)
    }

    fn games_of(&self, level: usize) -> Vec<&'a GameSummary> {
        self.rounds.iter().flat_map(|round| &round.levels[level]).collect()
    }

    fn level(&self, index: usize, strength: Strength) -> Level {
        let (games, seats) = (self.games_of(index), self.start.seats().len());
        let seat = |Seat(seat)| {
            let edges =
                games.iter().map(|it| (it.key, self.result(it, seat) - self.mean_result(it)));
            SeatResult {
                name: self.start.seat_name(Seat(seat)),
                score: self.mean(&games, SHARES, |game| self.score(game, seat)),
                payoff: self.mean(&games, self.payoffs, |game| game.payoffs[seat]),
                // The edges of two seats are opposite, and so make one comparison.
                edge: self.estimate(edges, self.deviations(), if seats > 2 { seats } else { 1 }),
                exact: self.exact.seats.get(seat).copied(),
            }
        };
        let is_draw =
            |game: &GameSummary| seats > 1 && game.winners().is_empty() && !game.is_unfinished;
        let lengths = range_of(games.iter().map(|game| game.plies as f64));
        Level {
            player: strength.to_string(),
            nodes: if let Strength::Nodes(nodes) = strength { Some(nodes) } else { None },
            games: games.len(),
            distinct_games: HashSet::<u64>::from_iter(games.iter().map(|game| game.key)).len(),
            seats: self.start.seats().map(seat).collect(),
            draws: self.mean(&games, SHARES, |game| is_draw(game).into()),
            unfinished: self.mean(&games, SHARES, |game| game.is_unfinished.into()),
            plies: self.mean(&games, lengths, |game| game.plies as f64),
        }
    }

    /// The game that the others of a challenge played among themselves, with the same dice.
    fn baseline(&self, round: &'a Round, challenge: usize) -> &'a GameSummary {
        &round.levels[self.plan.challenges()[challenge].1][0]
    }

    /// The games of a round share their dice, so the round is the sample.
    fn gain(&self, challenges: Range<usize>) -> Estimate {
        let samples = self.rounds.iter().map(|round| {
            let gains = challenges.clone().map(|index| {
                let games = (0..).zip(&round.challenges[index]);
                let own = mean(games.map(|(seat, game)| self.result(game, seat)));
                own - self.mean_result(self.baseline(round, index))
            });
            (joint_key(round.challenges[challenges.clone()].iter().flatten()), mean(gains))
        });
        self.estimate(samples, self.deviations(), 1)
    }

    fn wins(&self, challenge: usize) -> Estimate {
        let samples = self.rounds.iter().map(|round| {
            let games = &round.challenges[challenge];
            let wins = (0..).zip(games).map(|(seat, game)| match game.payoffs[..] {
                [only] => only > self.baseline(round, challenge).payoffs[0],
                _ => game.winners().contains(&seat),
            });
            (joint_key(games), mean(wins.map(f64::from)))
        });
        self.estimate(samples, SHARES, 1)
    }

    /// The most common come first.
    fn endings(&self, games: &[&GameSummary]) -> Vec<Ending> {
        let groups = grouped(games.iter().map(|&game| (self.ending_of(game), game)));
        let ending = |(ending, own): (String, Vec<&GameSummary>)| {
            let keys = HashSet::<u64>::from_iter(own.iter().map(|game| game.key));
            let examples = own.iter().filter_map(|game| Some(&game.observation.as_ref()?.moves));
            Ending {
                ending,
                share: self.mean(games, SHARES, |game| keys.contains(&game.key).into()),
                plies: mean(own.iter().map(|game| game.plies as f64)),
                example: examples.min_by_key(|moves| moves.len()).cloned().unwrap_or_default(),
            }
        };
        let mut endings = Vec::from_iter(groups.into_iter().map(ending));
        endings.sort_by(|a, b| b.share.mean.total_cmp(&a.share.mean));
        endings
    }

    fn ending_of(&self, game: &GameSummary) -> String {
        let winners =
            Vec::from_iter(game.winners().into_iter().map(|it| self.start.seat_name(Seat(it))));
        let result = match winners[..] {
            _ if game.is_unfinished => "Unfinished".to_owned(),
            _ if game.payoffs.len() == 1 => "Played out".to_owned(),
            [] => "Draw".to_owned(),
            [only] => format!("{only} wins"),
            _ => format!("{} win", listed(&winners)),
        };
        game.rule.as_ref().map_or(result.clone(), |rule| format!("{result}: {rule}"))
    }

    fn openings(&self) -> Vec<Opening> {
        let tried = self.rounds.iter().flat_map(|round| &round.openings);
        let groups =
            grouped(tried.map(|it| (&it.name, (it.game.key, self.result(&it.game, it.seat)))));
        let mut openings = Vec::from_iter(groups.iter().map(|(&name, samples)| Opening {
            name: name.clone(),
            games: samples.len(),
            result: self.estimate(samples.iter().copied(), self.results(), groups.len()),
            exact: self.exact.openings.get(name).copied(),
        }));
        openings.sort_by(|a, b| b.result.mean.total_cmp(&a.result.mean));
        openings
    }
}

fn leaders(game: &GameSummary) -> [Option<usize>; STAGES] {
    game.observation.as_deref().map_or([None; STAGES], |it| it.leaders)
}

fn leads_by_winner(game: &GameSummary) -> [bool; STAGES] {
    let winners = game.winners();
    leaders(game).map(|leader| leader.is_some_and(|seat| winners.contains(&seat)))
}

fn decided(game: &GameSummary) -> f64 {
    let last_open = leads_by_winner(game).iter().rposition(|&leads| !leads);
    last_open.map_or(0, |stage| stage + 1) as f64 / STAGES as f64
}

/// A winner that was not the last leader takes the lead in the end.
fn lead_changes(game: &GameSummary) -> f64 {
    let leaders = Vec::from_iter(leaders(game).into_iter().flatten());
    let winners = game.winners();
    let is_upset = leaders.last().is_some_and(|it| !winners.is_empty() && !winners.contains(it));
    (leaders.windows(2).filter(|pair| pair[0] != pair[1]).count() + usize::from(is_upset)) as f64
}

/// For each item, the games in which it was open, and those in which it was used.
fn usage<'a, T: Clone + Ord + 'a>(
    games: impl Iterator<Item = &'a [(T, bool)]>,
) -> Vec<(T, [usize; 2])> {
    let groups = grouped(games.flatten().map(|(item, is_used)| (item, *is_used)));
    let counts = |uses: Vec<bool>| [uses.len(), uses.into_iter().filter(|&it| it).count()];
    groups.into_iter().map(|(item, uses)| (item.clone(), counts(uses))).collect()
}

fn grouped<K: Ord, V>(pairs: impl Iterator<Item = (K, V)>) -> BTreeMap<K, Vec<V>> {
    let mut groups = BTreeMap::<K, Vec<V>>::new();
    pairs.for_each(|(key, value)| groups.entry(key).or_default().push(value));
    groups
}

fn joint_key<'a>(games: impl IntoIterator<Item = &'a GameSummary>) -> u64 {
    games.into_iter().fold(0, |key, game| key_of(&(key, game.key)))
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    sum / count
}

pub fn range_of(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], it| [low.min(it), high.max(it)])
}
