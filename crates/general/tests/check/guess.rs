//! A small card game, into which one bug at a time can be put.

use std::cell::{Cell, RefCell};

use anyply_game_core::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bug {
    None,
    /// No bug: a resampler that often repeats its last draw.
    SlowMixing,
    Panics,
    NoMoves,
    ListsTwice,
    NamesAlike,
    NineSeats,
    TurnPastTheTable,
    PayoffMissing,
    PayoffNotFinite,
    ZeroWeight,
    RollsInApply,
    ShowsNextHand,
    ShowsHandLate,
    PublicSeesAll,
    NameTellsHand,
    FactTellsMoreThanItsKey,
    OmitsMovesByOthersHand,
    OrdersMovesByOthersHand,
    CellsTellHand,
    FactsPeek,
    MoveFactsPeek,
    ResamplesTheTruthAtTimes,
    TurnTellsHand,
    DealtAtStart,
    InnerGenerator,
    ForgetsSees,
    ForgetsSeesWithNoPicture,
    ForgetsSecondCard,
    ForgetsSealedGuess,
    ResamplesTheTruth,
    ResamplesOneDeal,
    ShufflesOnce,
    FavoursLowCards,
    ResamplesOwnCard,
    ResamplesTooFew,
}

const SEATS: usize = 3;
const DEALT: usize = 2 * SEATS;

thread_local! {
    /// The moves of the game that was last played in.
    static LATEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static COUNTER: Cell<u8> = const { Cell::new(0) };
}

/// Each of three seats is dealt two cards. Each names a card in the open, and then one in secret,
/// and scores if the next seat holds either.
#[derive(Clone)]
pub struct Guess {
    bug: Bug,
    cards: u8,
    past: Vec<u8>,
}

impl Guess {
    pub fn new(bug: Bug, cards: u8) -> Self {
        let past = if bug == Bug::DealtAtStart { vec![4, 1, 5, 0, 3, 2] } else { Vec::new() };
        Guess { bug, cards, past }
    }

    fn mover(&self) -> usize {
        self.past.len() % SEATS
    }

    fn hand(&self, seat: usize) -> impl Iterator<Item = u8> {
        self.past.iter().copied().take(DEALT).skip(seat % SEATS).step_by(SEATS)
    }

    /// The first card of the seat after the mover.
    fn secret(&self) -> u8 {
        self.hand(self.mover() + 1).next().unwrap_or(0)
    }

    fn is_dealing(&self) -> bool {
        self.past.len() < DEALT
    }

    fn has(&self, bug: Bug) -> bool {
        self.bug == bug && !self.is_dealing()
    }
}

impl GeneralGame for Guess {
    type Move = u8;

    fn seats(&self) -> usize {
        if self.bug == Bug::NineSeats { 9 } else { SEATS }
    }

    fn turn(&self) -> Turn {
        match self.bug {
            Bug::InnerGenerator => Turn::Seat(Seat(self.mover())),
            _ if self.is_dealing() => Turn::Chance(Seat(self.mover())),
            Bug::TurnPastTheTable => Turn::Seat(Seat(self.mover() + 1)),
            Bug::TurnTellsHand if self.past.len() == DEALT => {
                Turn::Seat(Seat(usize::from(self.past[2] % 2)))
            }
            _ => Turn::Seat(Seat(self.mover())),
        }
    }

    fn moves(&self, out: &mut Moves<u8>) {
        let (cards, secret) = (0..self.cards, self.secret());
        match self.bug {
            Bug::InnerGenerator if self.is_dealing() => out.push(0),
            _ if self.is_dealing() => out.extend(cards.filter(|card| !self.past.contains(card))),
            Bug::NoMoves if secret == 3 => {}
            Bug::ListsTwice => out.extend(cards.chain([0])),
            Bug::OmitsMovesByOthersHand => out.extend(cards.filter(|&card| card != secret)),
            Bug::OrdersMovesByOthersHand => out.extend(cards.map(|it| (it + secret) % self.cards)),
            _ => out.extend(cards),
        }
    }

    fn apply(&mut self, card: u8) {
        assert!(!self.has(Bug::Panics) || card != 2, "a bug");
        self.past.push(match self.bug {
            Bug::InnerGenerator if self.is_dealing() => (self.past.len() as u8 * 5 + 3) % 7,
            Bug::RollsInApply => COUNTER.replace((COUNTER.get() + 1) % self.cards),
            _ => card,
        });
        LATEST.with_borrow_mut(|latest| latest.clone_from(&self.past));
    }

    fn payoffs(&self) -> Option<Payoffs> {
        let guesses = self.past.get(DEALT..2 * DEALT)?;
        let score = |seat: usize| {
            let is_named = |card: &u8| [guesses[seat], guesses[seat + SEATS]].contains(card);
            self.hand(seat + 1).filter(is_named).count() as f64
        };
        Some(match self.bug {
            Bug::PayoffMissing => (0..2).map(score).collect(),
            Bug::PayoffNotFinite => (0..SEATS).map(|seat| 1.0 / score(seat)).collect(),
            _ => (0..SEATS).map(score).collect(),
        })
    }

    fn weight(&self, card: u8) -> u32 {
        u32::from(self.bug != Bug::ZeroWeight || card != 4)
    }

    fn sees(&self, _: u8, seat: Seat) -> Seen {
        let is_open = match self.bug {
            Bug::ForgetsSees | Bug::ForgetsSeesWithNoPicture => true,
            Bug::InnerGenerator | Bug::DealtAtStart => true,
            Bug::ForgetsSecondCard => (SEATS..DEALT + SEATS).contains(&self.past.len()),
            Bug::ForgetsSealedGuess => !self.is_dealing(),
            _ => (DEALT..DEALT + SEATS).contains(&self.past.len()),
        };
        let seen = Seen::the_move_if(is_open || seat.0 == self.mover());
        match self.has(Bug::FactTellsMoreThanItsKey) {
            true => seen.and_keyed(1, format!("aims at {}", self.secret())),
            false => seen,
        }
    }

    fn write_move(&self, card: u8) -> String {
        match self.hand(self.mover()).next() {
            Some(own) if self.has(Bug::NameTellsHand) => format!("{card}-with-{own}"),
            _ if self.has(Bug::NamesAlike) => (card / 2).to_string(),
            _ => card.to_string(),
        }
    }

    /// A row for each seat: its cards, its open guess and its secret one.
    fn picture(&self, viewer: Viewer) -> Picture {
        let token = |(column, seat): (usize, usize)| {
            let card = self.past.get(column * SEATS + seat)?;
            let is_open = match self.bug {
                Bug::ShowsNextHand => viewer == Viewer::Seat(Seat(seat).next(SEATS)),
                Bug::ShowsHandLate => self.past.len() == 2 * DEALT - 1,
                Bug::PublicSeesAll => viewer == Viewer::Public,
                Bug::DealtAtStart | Bug::InnerGenerator => column == 3,
                _ => self.payoffs().is_some(),
            };
            let is_shown = is_open || column == 2 || viewer.may_see(Seat(seat));
            Some(Token::new(None, if is_shown { card.to_string() } else { "?".to_owned() }))
        };
        Picture::new(if self.bug == Bug::ForgetsSeesWithNoPicture { 0 } else { 4 }, SEATS, token)
    }

    fn cells(&self, card: u8) -> Vec<(usize, usize)> {
        Vec::from_iter((self.has(Bug::CellsTellHand) && card == self.secret()).then_some((0, 0)))
    }

    fn facts(&self, seat: Seat, out: &mut Facts) {
        let seat = seat.0 + usize::from(self.bug == Bug::FactsPeek);
        self.hand(seat).for_each(|card| out.add(card));
    }

    fn move_facts(&self, card: u8, out: &mut Facts) {
        out.add((card, self.bug == Bug::MoveFactsPeek && card == self.secret()));
    }

    fn resampler(view: &SeatView<Self>) -> Option<Resampler<u8>> {
        let Guess { bug, cards, .. } = *view.start();
        if matches!(bug, Bug::TurnTellsHand | Bug::OmitsMovesByOthersHand | Bug::ForgetsSecondCard)
        {
            return None;
        }
        let sights = view.sights().to_vec();
        let truth = LATEST.with_borrow(Vec::clone);
        let is_unseen = |ply: &usize| sights[*ply].mv.is_none();
        let truth = Vec::from_iter(
            (0..sights.len()).filter(is_unseen).filter_map(|it| truth.get(it).copied()),
        );
        let own = Vec::from_iter(sights[..DEALT].iter().filter_map(|sight| sight.mv));
        let is_free = |card: &u8| !own.contains(card) || bug == Bug::ResamplesOwnCard;
        let mut pack = Vec::from_iter((0..cards).filter(is_free));
        let guesses = (DEALT..sights.len()).filter(is_unseen).count();
        let mut last: Vec<u8> = Vec::new();
        Some(Box::new(move |rng, out| {
            let repeats = bug == Bug::ShufflesOnce || bug == Bug::SlowMixing && rng.below(10) > 0;
            if last.is_empty() || !repeats {
                pack.sort_unstable();
                rng.shuffle(if bug == Bug::ResamplesOneDeal { &mut [] } else { &mut pack });
                if bug == Bug::FavoursLowCards && pack[0] > pack[4] {
                    pack.swap(0, 4);
                }
                last = pack[..if bug == Bug::ResamplesTooFew { 3 } else { 4 }].to_vec();
                last.extend((0..guesses).map(|_| rng.below(cards.into()) as u8));
            }
            let cheats = bug == Bug::ResamplesTheTruthAtTimes && rng.below(20) == 0;
            out.extend(if cheats || bug == Bug::ResamplesTheTruth { &truth } else { &last });
        }))
    }
}
