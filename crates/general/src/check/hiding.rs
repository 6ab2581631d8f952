//! Looks for what the game treats as a secret, though a search is free to read it: whatever is in
//! the start, or follows from moves that every seat saw.

use anyply_game_core::conformance::FaultKind::{
    HiddenDeal, InnerGenerator, SecretStart, UnhiddenMove,
};
use anyply_game_core::conformance::is_pack_drawn_from;
use anyply_game_core::text::quote;
use anyply_game_core::{Card, GeneralGame, Seat, Sight, Turn, Viewer};

use super::sample::{Checked, RawFault, Sample, after};

/// The moves of a position whose pictures are compared.
const MOVES_COMPARED: usize = 8;
/// That takes many pictures, so only one position in this many is tried.
const STRIDE: usize = 8;

pub(super) fn examine<G: GeneralGame>(sample: &mut Sample<G>) -> Checked<G> {
    start(sample)?;
    let mut positions_left = sample.size.div_ceil(STRIDE);
    for moves in sample.games.clone() {
        let (mut game, mut is_all_seen) = (sample.start.clone(), true);
        sample.line.clear();
        for mv in moves {
            if positions_left == 0 || sample.is_late() {
                return open_deal(sample);
            }
            positions_left -= 1;
            unhidden_move(sample, &game)?;
            sample.line.push(mv);
            is_all_seen &= sample.seats().all(|seat| Sight::of(&game, mv, seat).mv.is_some());
            let next = after(&game, mv);
            if is_all_seen && next.payoffs().is_none() {
                secret_from_nowhere(sample, &game, mv, &next)?;
            }
            game = next;
        }
    }
    open_deal(sample)
}

/// A fault if that `is_certain`, and else a warning.
fn report<G: GeneralGame>(
    sample: &mut Sample<G>,
    fault: RawFault<G::Move>,
    is_certain: bool,
) -> Checked<G> {
    if is_certain {
        return Err(fault);
    }
    sample.warn(fault);
    Ok(())
}

fn start<G: GeneralGame>(sample: &mut Sample<G>) -> Checked<G> {
    let game = &sample.start;
    let Some(secret) = hidden_from(game, Viewer::Public).last().map(|it| quote(it)) else {
        return Ok(());
    };
    // Hands that differ at most in suit are no secret. They are drawn face down for what is played from them.
    let public = marks(game, Viewer::Public);
    let rank = |mark: String| mark.parse().map_or(mark, |card: Card| card.rank().to_string());
    let hand =
        |seat| Vec::from_iter(less(marks(game, Viewer::Seat(seat)), &public).into_iter().map(rank));
    let first = hand(Seat(0));
    if sample.hides_choices && !first.is_empty() && sample.seats().all(|seat| hand(seat) == first) {
        return Ok(());
    }
    let problem =
        format!("the picture hides {secret} before any move, but every player is given the start");
    report(sample, sample.fault(SecretStart, problem), !sample.hides_choices)
}

/// Looks for a seat that sees which move is made here, though its picture takes care not to show it.
fn unhidden_move<G: GeneralGame>(sample: &mut Sample<G>, game: &G) -> Checked<G> {
    let (turn, mut moves) = (game.turn(), game.legal_moves());
    sample.rng.shuffle(&mut moves);
    let children = moves.into_iter().take(MOVES_COMPARED).map(|mv| (mv, after(game, mv)));
    let children: Vec<_> = children.filter(|(_, child)| child.payoffs().is_none()).collect();
    let [(mv, first), others @ ..] = &children[..] else { return Ok(()) };
    let showing = |viewer| {
        let picture = first.picture(viewer);
        others.iter().find(|(_, other)| other.picture(viewer) != picture).map(|(other, _)| *other)
    };
    // A choice that tells a fact has plainly been thought about.
    let is_plain = |seat| {
        turn.is_chance() || children.iter().all(|&(mv, _)| Sight::of(game, mv, seat).is_plain())
    };
    let is_told_but_not_shown = |&seat: &Seat| {
        let viewer = Viewer::Seat(seat);
        turn != Turn::Seat(seat)
            && is_plain(seat)
            && children.iter().all(|&(mv, _)| Sight::of(game, mv, seat).mv.is_some())
            && showing(viewer).is_none()
            // A card that is played in the open may leave a hand and never be drawn again.
            && (turn.is_chance() || hidden_from(first, viewer).len() >= hidden_from(game, viewer).len())
    };
    let Some(seat) = sample.seats().find(is_told_but_not_shown) else { return Ok(()) };
    let other = showing(Viewer::Referee).or_else(|| showing(Viewer::Seat(turn.seat())));
    let Some(other) = other else { return Ok(()) };
    let name = game.seat_name(seat);
    let problem = format!("the picture hides the last move from {name}, but `sees` shows it");
    let [line, other_line] = [*mv, other].map(|mv| [&sample.line[..], &[mv]].concat());
    let fault = RawFault { line, ..sample.fault(UnhiddenMove, problem) }.and(other_line);
    report(sample, fault, turn.is_chance() || !sample.has_secrets())
}

/// Every seat has seen every move, `mv` too, so `next` can hold no secret.
fn secret_from_nowhere<G: GeneralGame>(
    sample: &mut Sample<G>,
    game: &G,
    mv: G::Move,
    next: &G,
) -> Checked<G> {
    let is_told = |&seat: &Seat| game.sees(mv, seat).fact().is_some();
    let told = sample.seats().find(is_told).filter(|_| !sample.seats().all(|it| is_told(&it)));
    let hidden = hidden_from(next, Viewer::Public);
    // What lay face up may be taken into a hand.
    let new =
        || less(less(hidden, &hidden_from(game, Viewer::Public)), &marks(game, Viewer::Public));
    let problem = match (told, new().pop()) {
        (_, Some(secret)) => format!("the picture hides {}", quote(&secret)),
        (Some(seat), _) => format!("{} is told what another seat is not", game.seat_name(seat)),
        _ => return Ok(()),
    };
    // With a chance move to blame, it is `sees` that is at fault.
    let kind = if game.turn().is_chance() { UnhiddenMove } else { InnerGenerator };
    let problem = format!("{problem}, though it follows from moves that every seat has seen");
    report(sample, sample.fault(kind, problem), !sample.has_secrets())
}

/// Warns of a game with no picture and no secrets that begins by dealing from a pack.
fn open_deal<G: GeneralGame>(sample: &mut Sample<G>) -> Checked<G> {
    let Some(&[first, second]) = sample.games[0].first_chunk() else { return Ok(()) };
    sample.line = vec![first, second];
    let games = [sample.start.clone(), after(&sample.start, first)];
    if sample.has_secrets() || games.iter().any(|game| !game.turn().is_chance()) {
        return Ok(());
    }
    let [before, later] = games
        .each_ref()
        .map(|game| Vec::from_iter(game.legal_moves().into_iter().map(|mv| (mv, game.weight(mv)))));
    let is_shown = games[0].picture(Viewer::Public) != games[1].picture(Viewer::Public);
    if !is_shown && is_pack_drawn_from(&before, first, &later) {
        let problem =
            "cards are dealt from a pack before anyone moves, and every seat sees them all";
        sample.warn(sample.fault(HiddenDeal, problem));
    }
    Ok(())
}

/// What the referee's picture has and that of `viewer` lacks.
fn hidden_from<G: GeneralGame>(game: &G, viewer: Viewer) -> Vec<String> {
    less(marks(game, Viewer::Referee), &marks(game, viewer))
}

/// The tokens and the counters of a picture, in order. Where they stand may depend on the viewer.
fn marks<G: GeneralGame>(game: &G, viewer: Viewer) -> Vec<String> {
    let picture = game.picture(viewer);
    let tokens = picture.rows.iter().flatten().flatten().map(|token| token.text.to_string());
    let counters = picture.counters.iter().map(|it| format!("{} {}", it.name, it.value));
    let mut marks: Vec<_> = tokens.chain(counters).collect();
    marks.sort_unstable();
    marks
}

/// The difference of two sorted multisets.
fn less(mut marks: Vec<String>, others: &[String]) -> Vec<String> {
    let mut others = others.iter().peekable();
    marks.retain(|mark| {
        while others.next_if(|other| *other < mark).is_some() {}
        others.next_if_eq(&mark).is_none()
    });
    marks
}
