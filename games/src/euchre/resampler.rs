//! Deals and discards that fit what one seat has seen.

use anyply_game_core::{GeneralGame, Resampler, SeatView};

use super::{DEALER, Euchre, EuchreMove, HAND, PACK, Phase};
use crate::tricks::{Dealer, Holding, SEATS, shuffle};

/// The piles that are dealt to besides the hands: a discard that the seat did not see, and the
/// cards that were left over, with the up-card.
const DISCARD: usize = SEATS;
const KITTY: usize = SEATS + 1;

/// Draws what is left of each hand as dealt, with the dealer's discard as a pile of its own.
pub fn new(view: &SeatView<Euchre>) -> Option<Resampler<EuchreMove>> {
    if *view.start() != Euchre::new() {
        return None;
    }
    let (own, sights) = (view.seat().0, view.sights());
    let (deals, rest) = sights.split_at(sights.len().min(SEATS * HAND));
    let mut holdings = [Holding::default(); KITTY + 1];
    holdings[..SEATS].iter_mut().for_each(|holding| holding.size = HAND);
    holdings[KITTY].size = PACK.len() - SEATS * HAND;
    for sight in deals {
        if let Some(EuchreMove::Card(card)) = sight.mv {
            holdings[own].known.insert(card);
        }
    }
    // Nothing after the deal depends on the hands, so a table with none can follow it.
    let mut table = Euchre { phase: Phase::TurnUp, ..Euchre::new() };
    for sight in rest {
        let holding = &mut holdings[sight.by.seat().0];
        match (table.phase, sight.mv) {
            (Phase::TurnUp, Some(EuchreMove::Card(card))) => holdings[KITTY].known.insert(card),
            (Phase::Discard, None) => (holding.size, holdings[DISCARD].size) = (HAND - 1, 1),
            (Phase::Play, Some(EuchreMove::Card(card))) => {
                if table.up_card != Some(card) {
                    holding.known.insert(card);
                }
                if let Some(led) = table.led.filter(|&led| led != table.suit_of(card)) {
                    holding.lacks = holding.lacks | table.cards_of(led);
                }
            }
            _ => {}
        }
        table.apply(sight.mv.or(table.up_card.map(EuchreMove::Card))?);
    }

    let unseen_deals = Vec::from_iter((0..deals.len()).filter(|ply| ply % SEATS != own));
    let mut dealer = Dealer::new(PACK, holdings);
    Some(Box::new(move |rng, out| {
        let hands = dealer.deal(rng);
        let discard = hands[DISCARD].pop();
        hands[DEALER].extend(discard);
        (0..SEATS).filter(|&seat| seat != own).for_each(|seat| shuffle(&mut hands[seat], rng));
        let dealt = unseen_deals.iter().map(|ply| hands[ply % SEATS][ply / SEATS]);
        out.extend(dealt.chain(discard).map(EuchreMove::Card));
    }))
}
