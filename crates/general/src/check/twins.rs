//! Plays two games side by side that one seat cannot tell apart, and compares all that it is given.

use anyply_game_core::conformance::FaultKind::{
    self, FactsLeak, LogLeak, MovesLeak, PictureLeak, SampleMisfit, SharedState,
};
use anyply_game_core::text::quote;
use anyply_game_core::{Facts, GeneralGame, Seat, Sight, Turn, Viewer};
use anyply_search::Limits;
use anyply_search::time::Instant;

use super::sample::{Checked, RawFault, Sample};
use crate::{GeneralSearch, Ismcts, Sampler};

/// A pair of games goes on for at most this many plies after the place where it was drawn.
const MOST_PLIES_ON: usize = 200;
/// The moves that are tried in one game for a move that looks the same in the other.
const MOVES_TRIED: usize = 12;
/// The moves that samplers may apply, for each position that the check may try.
const NODES_A_POSITION: u64 = 200;
/// The seeded choices that are compared, and the nodes of each.
const CHOICES: usize = 8;
const CHOICE_NODES: u64 = 1_000;
const TURN_NOTE: &str = "a secret can decide who moves next or whether the game ends, and every \
    seat is told that; to hide it, give the seat a turn in which it can only pass";

pub(super) fn examine<G: GeneralGame>(sample: &mut Sample<G>) -> Checked<G> {
    sample.applies = sample.has_secrets();
    if !sample.applies {
        sample.note("every seat sees every move, so the game has no secrets");
        return Ok(());
    }
    let is_hook_sound = sample.findings.faults.iter().all(|fault| fault.part != "resampler");
    let mut choices_left = if is_hook_sound { CHOICES } else { 0 };
    let (mut work, mut shortest) = (0, None::<RawFault<G::Move>>);
    while work < sample.size as u64 * NODES_A_POSITION && !sample.is_late() {
        let seat = Seat(sample.rng.below(sample.start.seats()));
        let view = sample.visit_any().view(seat);
        // A search asks for a resampler only in its own turn.
        let may_hook = is_hook_sound && view.turn() == Some(Turn::Seat(seat));
        let mut sampler = if may_hook { Sampler::new(&view) } else { Sampler::without_hook(&view) };
        let (line, twin) = (sample.line.clone(), sample.draw(&mut sampler));
        let mut twins =
            Twins { seat, games: [(); 2].map(|()| sample.start.clone()), other_line: Vec::new() };
        // A sampler keeps to games with the same turn and moves, so a leak through those shows only
        // when the games go on from there.
        let known = line.into_iter().zip(twin.unwrap_or_default()).map(<[_; 2]>::from).collect();
        let most_plies = shortest.as_ref().map_or(usize::MAX, |fault| fault.line.len() - 1);
        let checked = twins.play(sample, known, most_plies, &mut choices_left);
        work += sampler.nodes() + NODES_A_POSITION * (1 + sample.line.len() as u64);
        if let Err(fault) = checked {
            shortest = Some(fault.and(twins.other_line));
        }
    }
    shortest.map_or(Ok(()), Err)
}

/// Two games with the same sights for `seat`. The moves of the first are the sample's line.
struct Twins<G: GeneralGame> {
    seat: Seat,
    games: [G; 2],
    other_line: Vec<G::Move>,
}

impl<G: GeneralGame> Twins<G> {
    /// Plays the `known` pairs of moves, and then random ones for as long as they look the same.
    fn play(
        &mut self,
        sample: &mut Sample<G>,
        known: Vec<[G::Move; 2]>,
        most_plies: usize,
        choices_left: &mut usize,
    ) -> Checked<G> {
        sample.line.clear();
        let mut has_chosen = false;
        for ply in 0..most_plies.min(known.len() + MOST_PLIES_ON) {
            let moves = known.get(ply).copied().or_else(|| self.moves_alike(sample));
            let Some(moves) = moves.filter(|_| !sample.is_late()) else { break };
            sample.line.push(moves[0]);
            let [own, other] = &self.games;
            let fits = ply >= known.len()
                || other.legal_moves().contains(&moves[1])
                    && Sight::of(own, moves[0], self.seat) == Sight::of(other, moves[1], self.seat);
            sample.require(fits, SampleMisfit, || {
                format!(
                    "the second line is a sample, but its next move, {:?}, does not fit",
                    moves[1]
                )
            })?;
            self.other_line.push(moves[1]);
            let are_one = sample.line == self.other_line;
            if !are_one {
                self.compare_log(sample, moves)?;
            }
            self.games.iter_mut().zip(moves).for_each(|(game, mv)| game.apply(mv));
            let turns = self.games.each_ref().map(|it| it.payoffs().is_none().then(|| it.turn()));
            if turns[0] != turns[1] {
                sample.note(TURN_NOTE);
                break;
            }
            // The picture of a finished game may show everything.
            let Some(turn) = turns[0] else { break };
            if are_one {
                continue;
            }
            self.compare_position(sample, turn)?;
            if turn == Turn::Seat(self.seat)
                && ply >= known.len()
                && !has_chosen
                && *choices_left > 0
            {
                (has_chosen, *choices_left) = (true, *choices_left - 1);
                self.compare_choice(sample)?;
            }
        }
        Ok(())
    }

    /// A random move for each game, such that the two look the same.
    fn moves_alike(&self, sample: &mut Sample<G>) -> Option<[G::Move; 2]> {
        let [mut moves, mut others] = self.games.each_ref().map(G::legal_moves);
        sample.rng.shuffle(&mut moves);
        sample.rng.shuffle(&mut others);
        let [game, twin] = &self.games;
        moves.into_iter().take(MOVES_TRIED).find_map(|mv| {
            let sight = Sight::of(game, mv, self.seat);
            let mut possible = others.iter().filter(|&&it| sight.mv.is_none_or(|seen| seen == it));
            Some([mv, *possible.find(|&&it| Sight::of(twin, it, self.seat) == sight)?])
        })
    }

    /// A fault of this `kind` unless `what` the seat is given is the same in both games.
    fn require_same<T: PartialEq>(
        &self,
        sample: &Sample<G>,
        kind: FaultKind,
        [own, other]: [T; 2],
        what: impl Fn(&T, &T) -> String,
    ) -> Checked<G> {
        sample.require(own == other, kind, || {
            let name = sample.start.seat_name(self.seat);
            format!("{name} sees the same of these two games, but {}", what(&own, &other))
        })
    }

    /// What the seat is told of `moves`, which are about to be made.
    fn compare_log(&self, sample: &Sample<G>, moves: [G::Move; 2]) -> Checked<G> {
        let both = [0, 1].map(|index| (&self.games[index], moves[index]));
        let facts =
            both.map(|(game, mv)| game.sees(mv, self.seat).fact().unwrap_or_default().to_owned());
        self.require_same(sample, LogLeak, facts, |own, other| {
            format!("is told {} in one and {} in the other", quote(own), quote(other))
        })?;
        if Sight::of(&self.games[0], moves[0], self.seat).mv.is_none() {
            return Ok(());
        }
        // The move that ends a game may show everything.
        let effects = both.map(|(game, mv)| {
            let mut after = game.clone();
            after.apply(mv);
            after.payoffs().is_none().then(|| game.effect(mv, Viewer::Seat(self.seat)))
        });
        if effects.iter().all(Option::is_some) {
            self.require_same(sample, LogLeak, effects, |_, _| {
                "the `effect` of the last move differs".to_owned()
            })?;
        }
        self.compare_move(sample, LogLeak, moves[0], "the last move")
    }

    fn compare_move(
        &self,
        sample: &Sample<G>,
        kind: FaultKind,
        mv: G::Move,
        role: &str,
    ) -> Checked<G> {
        let games = self.games.each_ref();
        self.require_same(sample, kind, games.map(|game| game.write_move(mv)), |own, other| {
            format!("{role} is named {} in one and {} in the other", quote(own), quote(other))
        })?;
        self.require_same(sample, kind, games.map(|game| game.move_label(mv)), |_, _| {
            format!("{role}, {}, has another label in each", games[0].write_move(mv))
        })?;
        self.require_same(sample, kind, games.map(|game| game.cells(mv)), |_, _| {
            format!("{role}, {}, has other cells in each", games[0].write_move(mv))
        })
    }

    fn compare_position(&self, sample: &Sample<G>, turn: Turn) -> Checked<G> {
        let (games, seat) = (self.games.each_ref(), self.seat);
        let facts = |add: &dyn Fn(&G, &mut Facts)| {
            games.map(|game| {
                let mut facts = Facts::default();
                add(game, &mut facts);
                let mut keys = facts.keys().to_vec();
                keys.sort_unstable();
                keys
            })
        };
        if turn == Turn::Seat(seat) {
            let moves = games.map(G::legal_moves);
            self.require_same(sample, MovesLeak, moves.each_ref(), |own, other| {
                let only = |game: &G, own: &[G::Move], other: &[G::Move]| {
                    own.iter().find(|mv| !other.contains(mv)).map(|&mv| game.write_move(mv))
                };
                match only(games[0], own, other).or_else(|| only(games[1], other, own)) {
                    Some(name) => format!("may play {name} in only one"),
                    None => "its moves are listed in another order in each".to_owned(),
                }
            })?;
            for &mv in &moves[0] {
                self.compare_move(sample, MovesLeak, mv, "one of its moves")?;
                self.require_same(
                    sample,
                    FactsLeak,
                    facts(&|it, out| it.move_facts(mv, out)),
                    |_, _| format!("the `move_facts` of {} differ", games[0].write_move(mv)),
                )?;
            }
        }
        if !turn.is_chance() {
            let facts = facts(&|game, out| game.facts(seat, out));
            self.require_same(sample, FactsLeak, facts, |_, _| "its `facts` differ".to_owned())?;
        }
        let standings =
            games.map(|it| Vec::from_iter((0..it.seats()).map(|seat| it.standing(Seat(seat)))));
        self.require_same(sample, PictureLeak, standings, |_, _| {
            "a `standing` differs".to_owned()
        })?;
        // What is public is known to this seat too.
        for (viewer, whose) in [(Viewer::Seat(seat), "its"), (Viewer::Public, "the public")] {
            let pictures = games.map(|game| game.picture(viewer));
            self.require_same(sample, PictureLeak, pictures, |own, other| {
                let texts = [own, other].map(ToString::to_string);
                let mut lines = texts[0].lines().zip(texts[1].lines());
                let place = lines.find(|(own, other)| own != other).map(|(own, other)| {
                    format!(": {} against {}", quote(own.trim()), quote(other.trim()))
                });
                format!("{whose} picture differs{}", place.unwrap_or_default())
            })?;
        }
        Ok(())
    }

    /// The views are equal, so only state that the game keeps elsewhere can sway a search.
    fn compare_choice(&self, sample: &mut Sample<G>) -> Checked<G> {
        let choices = [&sample.line, &self.other_line].map(|line| {
            let time = sample.end.saturating_duration_since(Instant::now());
            let (mut search, limits) =
                (Ismcts::new(), Limits::new().nodes(CHOICE_NODES).time(time));
            let decision = search.choose(&sample.view(line, self.seat), &limits);
            decision.ok().map(|decision| (decision.best, decision.candidates))
        });
        if sample.is_late() {
            return Ok(());
        }
        self.require_same(sample, SharedState, choices, |_, _| {
            "a search with one seed judges its moves otherwise in each".to_owned()
        })
    }
}
