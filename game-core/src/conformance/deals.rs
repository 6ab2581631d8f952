//! Looks for cards that are dealt as dice. Every search of a [`Game`] would read them.

use std::time::Instant;

use super::FaultKind::HiddenDeal;
use super::position::{RawFault, after, live_moves};
use super::sample::Sample;
use crate::{Game, Picture, Rng, Score, Side};

/// The pairs of games that are played side by side, and the most plies of each.
const PAIRS: usize = 200;
const PLIES: usize = 100;
/// A picture with this many rows and columns is taken for a board.
const SMALLEST_BOARD: usize = 3;

type Draw<G> = Option<fn(&G) -> Picture>;

/// Whether the chance moves `later`, with their weights, are those of a pack that held `before` and
/// has lost `drawn`.
pub fn is_pack_drawn_from<M: Copy + Eq>(before: &[(M, u32)], drawn: M, later: &[(M, u32)]) -> bool {
    let total = |pack: &[(M, u32)]| pack.iter().map(|it| f64::from(it.1)).sum::<f64>();
    let odds = |pack: &[(M, u32)]| {
        pack.iter().find(|it| it.0 == drawn).map(|it| f64::from(it.1) / total(pack))
    };
    let has_same_kinds = before.iter().map(|it| it.0).eq(later.iter().map(|it| it.0));
    later.len() + 1 == before.len()
        || total(later) + 1.0 == total(before)
        || has_same_kinds && odds(later) < odds(before)
}

pub(super) fn examine<G: Game>(
    sample: &Sample<G>,
    draw: Draw<G>,
    end: Instant,
) -> Option<RawFault<G::Move>> {
    let (context, first_game) = (sample.context, sample.games.first()?);
    // A picture that never changes is no picture.
    let draw = draw.filter(|draw| {
        let (mut game, start) = (context.start.clone(), draw(&context.start));
        first_game.iter().any(|&mv| {
            game.apply(mv);
            game.outcome().is_none() && draw(&game) != start
        })
    });
    let mut rng = Rng::new(context.seed);
    let games = || sample.games.iter().cycle().take(PAIRS).take_while(|_| Instant::now() < end);
    let rolls_later = |line: &Vec<G::Move>| {
        let rolls = chance_plies(&context.start, line);
        rolls.last().is_some_and(|&last| last >= rolls.len())
    };
    pack(sample, first_game, draw).or_else(|| {
        // With no picture, only a roll that comes before all the play can be told from open dice.
        let can_tell = draw.is_some() || !games().any(rolls_later);
        games().filter(|_| can_tell).find_map(|line| unseen_roll(sample, line, draw, &mut rng))
    })
}

fn chance_plies<G: Game>(start: &G, line: &[G::Move]) -> Vec<usize> {
    let mut game = start.clone();
    let is_chance = |&ply: &usize| {
        let is_chance = game.is_chance();
        game.apply(line[ply]);
        is_chance
    };
    (0..line.len()).filter(is_chance).collect()
}

/// A pack that is dealt from before anyone moves. Pieces that are set up at random are drawn in the
/// same way, but then there is a board to show them, or the game goes on with dice.
fn pack<G: Game>(sample: &Sample<G>, line: &[G::Move], draw: Draw<G>) -> Option<RawFault<G::Move>> {
    let context = sample.context;
    let rolls = chance_plies(&context.start, line);
    let dealt = rolls.iter().enumerate().take_while(|(count, ply)| count == *ply).count();
    let offered = |ply: usize| {
        let game = context.replay(&line[..ply]);
        Vec::from_iter(live_moves(&game).into_iter().map(|mv| (mv, game.weight(mv))))
    };
    let shrinks = |count: usize| {
        let (earlier, later) = (rolls[count - 1], rolls[count]);
        is_pack_drawn_from(&offered(earlier), line[earlier], &offered(later))
    };
    let is_board = |draw: fn(&G) -> Picture| {
        let (columns, rows) = draw(&context.replay(&line[..dealt])).size();
        columns.min(rows) >= SMALLEST_BOARD
    };
    let is_deal = (1..dealt).any(shrinks)
        && if dealt < rolls.len() { shrinks(dealt) } else { !draw.is_some_and(is_board) };
    let problem =
        "cards seem to be dealt from a pack before anyone moves, and both sides see them all";
    is_deal.then(|| RawFault::new(HiddenDeal, problem.to_owned(), &line[..dealt]))
}

/// Changes one roll of `line`, and plays on with the same moves in both games. The roll looks hidden
/// if someone has to choose with nothing to tell the games apart, and they later differ.
fn unseen_roll<G: Game>(
    sample: &Sample<G>,
    line: &[G::Move],
    draw: Draw<G>,
    rng: &mut Rng,
) -> Option<RawFault<G::Move>> {
    let rolls = chance_plies(&sample.context.start, line);
    let among = if rng.below(2) == 0 { rolls.len().min(4) } else { rolls.len() };
    let count = rng.below(among);
    let ply = *rolls.get(count)?;
    let is_dealt = count == ply && (draw.is_none() || rolls.get(1) == Some(&1));
    let before = sample.context.replay(&line[..ply]);
    let pair = [line[ply], rng.pick_move(&before, &live_moves(&before))?];
    let (mut games, mut is_unseen) = (pair.map(|roll| after(&before, roll)), false);
    let mut played = Vec::new();
    let what = loop {
        let [a, b] = &games;
        let results = [a, b].map(|game| game.outcome().map(|it| Score::of(it, Side::First, 0)));
        let [mut moves, others] = [a, b].map(live_moves);
        if results[0] != results[1] {
            break "the result";
        } else if results[0].is_some() || a.key() == b.key() || played.len() == PLIES {
            return None;
        }
        let is_choice = !a.is_chance();
        let are_alike = (a.turn(), is_choice) == (b.turn(), !b.is_chance())
            && (!is_choice
                || moves.len() == others.len() && moves.iter().all(|it| others.contains(it)));
        if !are_alike {
            draw?;
            break "the legal moves";
        }
        // A side's own die that the picture merely leaves out is for the check of the picture.
        let counts = is_choice && (is_dealt || a.turn() != before.turn());
        is_unseen |= counts && draw.is_none_or(|draw| draw(a) == draw(b));
        moves.retain(|mv| others.contains(mv));
        let mv = rng.pick_move(a, &moves)?;
        played.push(mv);
        games.iter_mut().for_each(|game| _ = game.apply(mv));
    };
    let shown = if draw.is_some() { "the picture does not show" } else { "changes no legal move" };
    let problem = format!("move {} is a roll that {shown}, but it later decides {what}", ply + 1);
    let [line, other] = pair.map(|roll| [&line[..ply], &[roll], &played].concat());
    is_unseen.then(|| RawFault::new(HiddenDeal, problem, &line).and(&other))
}
