//! Deals and passes that fit what one seat has seen.

use anyply_game_core::{Card, Cards, Resampler, SeatView, Turn};

use super::{HAND, Hearts, PACK, PASSED_EACH, Phase, TWO_OF_CLUBS, right_of};
use crate::tricks::{Dealer, Holding, SEATS, shuffle};

const KEPT: usize = HAND - PASSED_EACH;

/// Draws the hands as they were when play began, and works back from there to the deal.
pub fn new(view: &SeatView<Hearts>) -> Option<Resampler<Card>> {
    let start = *view.start();
    if start != Hearts::new(start.has_passing) {
        return None;
    }
    let (own, sights) = (view.seat().0, view.sights());
    let (deals, rest) = sights.split_at(sights.len().min(PACK.into()));
    let all_passes = if start.has_passing { SEATS * PASSED_EACH } else { 0 };
    let (passes, plays) = rest.split_at(rest.len().min(all_passes));
    let given: Cards = passes.iter().filter_map(|sight| sight.mv).collect();
    let received = Cards::from_bits(passes.last().map_or(0, |sight| sight.fact));
    let has_exchanged = !received.is_empty();

    let mut holdings = [Holding { size: HAND, ..Holding::default() }; SEATS];
    holdings[own].known = deals.iter().filter_map(|sight| sight.mv).collect();
    if has_exchanged {
        holdings[own].known = (holdings[own].known - given) | received;
        holdings[(own + 1) % SEATS].known = given;
    }
    if let Some(Turn::Seat(leader)) = view.turn()
        && rest.len() == all_passes
    {
        holdings[leader.0].known.insert(TWO_OF_CLUBS);
    }
    // The duties depend only on the cards played, so a table with no hands can follow them.
    let mut table = Hearts { phase: Phase::Play, ..start };
    for sight in plays {
        let (seat, card) = (sight.by.seat().0, sight.mv?);
        holdings[seat].known.insert(card);
        let mut open = Cards::PACK;
        for duty in table.duties() {
            match duty.contains(card) {
                true => open = open & duty,
                false => holdings[seat].lacks = holdings[seat].lacks | (open & duty),
            }
        }
        table.mover = seat as u8;
        table.play(card);
    }

    let unseen = |count: usize, seat_of: fn(usize) -> usize| {
        Vec::from_iter((0..count).filter(|&ply| seat_of(ply) != own))
    };
    let unseen_deals = unseen(deals.len(), |ply| ply % SEATS);
    let unseen_passes = unseen(passes.len(), |ply| ply / PASSED_EACH);
    let mut dealer = Dealer::new(Cards::PACK, holdings);
    Some(Box::new(move |rng, out| {
        let hands = dealer.deal(rng);
        // Each row ends up as the hand that was dealt, with the cards that it passed at the end.
        let mut rows = [[TWO_OF_CLUBS; HAND]; SEATS];
        for seat in 0..SEATS {
            rows[seat].copy_from_slice(&hands[seat]);
            if seat != own && !unseen_passes.is_empty() {
                shuffle(&mut rows[seat], rng);
            }
        }
        if has_exchanged {
            // What came from the right goes to the end, and from there back to the right.
            for (seat, came) in [(own, received), ((own + 1) % SEATS, given)] {
                rows[seat].sort_by_key(|&card| came.contains(card));
            }
            shuffle(&mut rows[own][KEPT..], rng);
            let after = rows;
            for seat in 0..SEATS {
                rows[right_of(seat)][KEPT..].copy_from_slice(&after[seat][KEPT..]);
            }
        }
        let mut dealt = rows;
        (0..SEATS).filter(|&seat| seat != own).for_each(|seat| shuffle(&mut dealt[seat], rng));
        out.extend(unseen_deals.iter().map(|ply| dealt[ply % SEATS][ply / SEATS]));
        out.extend(
            unseen_passes.iter().map(|ply| rows[ply / PASSED_EACH][KEPT + ply % PASSED_EACH]),
        );
    }))
}
