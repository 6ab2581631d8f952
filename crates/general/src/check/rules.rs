//! Plays the random games, and checks each position on the way.

use std::collections::HashSet;

use anyply_game_core::conformance::FaultKind::{
    self, DuplicateMove, MoveName, NoMoves, Odds, Seats, Unrepeatable,
};
use anyply_game_core::text::{self, quote};
use anyply_game_core::{Facts, GeneralGame, MAX_SEATS, Payoffs, Picture, Sight, Turn, Viewer};

use super::sample::{Checked, RawFault, Sample, after};

const MAX_PLIES: usize = 2_000;

pub(super) fn examine<G: GeneralGame>(sample: &mut Sample<G>) -> Checked<G> {
    let seats = sample.start.seats();
    sample.require((1..=MAX_SEATS).contains(&seats), Seats, || {
        format!("a game has 1 to {MAX_SEATS} seats, and this one has {seats}")
    })?;
    let (mut shortest, mut most_plies, mut has_ended) = (Ok(()), MAX_PLIES, false);
    while sample.games.is_empty() || sample.findings.positions < sample.size && !sample.is_late() {
        match play(sample, most_plies + sample.first_moves.len()) {
            Ok(is_over) => has_ended |= is_over,
            // The other games look for a shorter line to a fault.
            Err(fault) => match fault.line.len().checked_sub(sample.first_moves.len() + 1) {
                Some(plies) => (most_plies, shortest) = (plies, Err(fault)),
                None => return Err(fault),
            },
        }
        sample.games.push(sample.line.clone());
        sample.findings.games += 1;
    }
    if !has_ended && shortest.is_ok() {
        let longest = sample.games.iter().map(Vec::len).max().unwrap_or(0);
        sample.note(format!("no game ended within {longest} moves"));
    }
    shortest
}

/// Plays one game, and returns whether it ended. Rare rolls come up as often as the others.
fn play<G: GeneralGame>(
    sample: &mut Sample<G>,
    most_plies: usize,
) -> Result<bool, RawFault<G::Move>> {
    let (mut game, mut copy) = (sample.start.clone(), sample.start.clone());
    sample.line.clear();
    loop {
        sample.findings.positions += 1;
        let seen = Snapshot::of(&game);
        if let Some(what) = seen.difference(&Snapshot::of(&copy)) {
            return Err(
                sample.fault(Unrepeatable, format!("played twice, these moves differ in {what}"))
            );
        }
        position(sample, &game, &seen)?;
        let (Some(turn), moves) = (seen.turn, &seen.moves) else { return Ok(true) };
        if sample.line.len() >= most_plies || sample.is_late() {
            return Ok(false);
        }
        let forced = sample.first_moves.get(sample.line.len()).copied();
        let mv = forced.unwrap_or(moves[sample.rng.below(moves.len())]);
        sample.line.push(mv);
        for seat in sample.seats() {
            let sight = Sight::of(&game, mv, seat);
            sample.require(sight == Sight::of(&copy, mv, seat), Unrepeatable, || {
                format!("asked twice, `sees` tells {} two things", game.seat_name(seat))
            })?;
            let hides =
                if turn.is_chance() { &mut sample.hides_chance } else { &mut sample.hides_choices };
            *hides |= sight.mv.is_none();
        }
        let next = after(&game, mv);
        if let Some(what) = seen.difference(&Snapshot::of(&game)) {
            return Err(sample.fault(
                Unrepeatable,
                format!("the last move, made in a clone, changes {what} of the original"),
            ));
        }
        game = next;
        copy.apply(mv);
    }
}

fn position<G: GeneralGame>(sample: &mut Sample<G>, game: &G, seen: &Snapshot<G>) -> Checked<G> {
    let (seats, moves) = (sample.start.seats(), &seen.moves);
    sample.require(game.seats() == seats, Seats, || {
        format!("the game began with {seats} seats, and now has {}", game.seats())
    })?;
    // Only a panic can go wrong here, so one viewer in each position is enough.
    let onlooker = sample.seats().nth(sample.rng.below(seats + 1));
    game.picture(onlooker.map_or(Viewer::Public, Viewer::Seat));
    let Some(turn) = seen.turn else { return payoffs(sample, "payoffs", game.payoffs()) };
    sample.require(turn.seat().0 < seats, Seats, || {
        format!("it is the turn of seat {}, in a game of {seats} seats", turn.seat().0)
    })?;
    sample.require(!moves.is_empty(), NoMoves, || "the game goes on, but has no moves".into())?;
    payoffs(sample, "evaluate", game.evaluate())?;
    let (mut listed, mut names) = (HashSet::new(), HashSet::new());
    let picture = game.picture(Viewer::Seat(turn.seat()));
    let (flaw, plan) = (picture.flaw(), picture.to_plan());
    sample.require(flaw.is_none(), FaultKind::Picture, || flaw.clone().unwrap_or_default())?;
    for &mv in moves {
        let name = game.write_move(mv);
        let require = |holds, kind, problem| {
            sample.require(holds, kind, || format!("the move {} {problem}", quote(&name)))
        };
        require(listed.insert(mv), DuplicateMove, "is listed twice")?;
        require(text::words(&name).eq([&name[..]]), MoveName, "has a name that is not one word")?;
        require(names.insert(name.clone()), MoveName, "has the name of another")?;
        require(!turn.is_chance() || game.weight(mv) > 0, Odds, "has the weight 0")?;
        let is_on_board = game.cells(mv).iter().all(|&cell| plan.get(cell).is_some());
        require(is_on_board, FaultKind::Picture, "has a cell that is off the picture")?;
    }
    if let Turn::Seat(seat) = turn {
        game.facts(seat, &mut Facts::default());
        game.move_facts(moves[sample.rng.below(moves.len())], &mut Facts::default());
    }
    Ok(())
}

fn payoffs<G: GeneralGame>(sample: &Sample<G>, method: &str, given: Option<Payoffs>) -> Checked<G> {
    let (Some(Payoffs(given)), seats) = (given, sample.start.seats()) else { return Ok(()) };
    let are_sound = given.len() == seats && given.iter().all(|payoff| payoff.is_finite());
    sample.require(are_sound, FaultKind::Payoffs, || {
        format!("`{method}` gives {given:?}, in a game of {seats} seats")
    })
}

/// All that can be seen of a position without moving.
struct Snapshot<G: GeneralGame> {
    /// `None` once the game is over.
    turn: Option<Turn>,
    payoffs: Vec<u64>,
    moves: Vec<G::Move>,
    weights: Vec<u32>,
    picture: Picture,
}

impl<G: GeneralGame> Snapshot<G> {
    fn of(game: &G) -> Self {
        let (payoffs, moves) = (game.payoffs(), game.legal_moves());
        let turn = payoffs.is_none().then(|| game.turn());
        let rolls = moves.iter().filter(|_| turn.is_some_and(Turn::is_chance));
        let weights = rolls.map(|&roll| game.weight(roll)).collect();
        let payoffs = payoffs.into_iter().flat_map(|it| it.0).map(f64::to_bits).collect();
        Snapshot { turn, payoffs, moves, weights, picture: game.picture(Viewer::Referee) }
    }

    fn difference(&self, other: &Self) -> Option<&'static str> {
        let differences = [
            (self.payoffs != other.payoffs, "the payoffs"),
            (self.turn != other.turn, "the turn"),
            (self.moves != other.moves, "the list of moves"),
            (self.weights != other.weights, "the odds"),
            (self.picture != other.picture, "the picture"),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }
}
