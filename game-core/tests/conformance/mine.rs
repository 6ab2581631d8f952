//! A small game that uses every hook, and can be given one bug.

use std::sync::atomic::{AtomicU8, Ordering};

use anyply_game_core::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bug {
    None,
    Panics,
    ListsTwice,
    ForgetsToEnd,
    PlaysOnAfterWin,
    QuickOutcomeIsLate,
    MixesOutcomes,
    ExtraTurn,
    RollsUndeclared,
    ImpossibleRoll,
    EvenOdds,
    RollsInApply,
    UndoKeepsGold,
    UndoRemembersOneMove,
    KeyWithoutTurn,
    KeyWithoutGold,
    KeyOfTenBits,
    BoundsOffByOne,
    CandidatesShunGold,
    SymmetryOfAllHeaps,
    NamesAlike,
    ReadsWrongMove,
    ReadsNoTurn,
    CellsTransposed,
    NoisyMoveMissing,
    DecodesAnything,
    ExchangeOffByOne,
    NullMoveStays,
    SlotTooHigh,
}

/// Take one to three stones from a heap. The first heap is gold, of which there is an odd amount,
/// and whoever has more at the end wins. With `DICE`, taking three brings a roll for extra gold.
#[derive(Clone, Copy, Debug)]
pub struct Mine<const DICE: bool = false> {
    bug: Bug,
    heaps: [u8; 3],
    /// The first side's lead in gold.
    pub lead: i8,
    turn: Side,
    rolling: bool,
    last_lead: i8,
}

/// A heap and the stones to take from it; or [`DIE`] and a roll.
pub type Take = (u8, u8);
const GOLD: u8 = 0;
const DIE: u8 = 3;

impl<const DICE: bool> Mine<DICE> {
    pub fn new(bug: Bug) -> Self {
        Mine { bug, heaps: [17, 6, 6], lead: 0, turn: Side::First, rolling: false, last_lead: 0 }
    }

    /// The gold that `take` brings the first side.
    pub fn gain(&self, (heap, count): Take) -> i8 {
        let gold = [count, 0, 0, 2 * count][usize::from(heap)];
        gold as i8 * self.turn.sign() as i8
    }

    fn stones(&self) -> u32 {
        self.heaps.iter().sum::<u8>().into()
    }
}

impl<const DICE: bool> Game for Mine<DICE> {
    type Move = Take;
    type Undo = Self;

    const ALTERNATES: bool = !DICE;
    const HAS_CHANCE: bool = DICE;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, out: &mut Moves<Take>) {
        if self.rolling {
            return out.extend((0..3).map(|roll| (DIE, roll)));
        }
        for (heap, stones) in (0..).zip(self.heaps) {
            out.extend((1..=stones.min(3)).map(|count| (heap, count)));
        }
        match self.bug {
            Bug::ListsTwice if self.heaps[1] == 1 => out.push((1, 1)),
            Bug::PlaysOnAfterWin if self.stones() == 0 => out.push((1, 0)),
            _ => {}
        }
    }

    fn apply(&mut self, take @ (heap, count): Take) -> Self {
        static SECRET_DIE: AtomicU8 = AtomicU8::new(0);
        let before = *self;
        assert!(self.bug != Bug::Panics || self.heaps[2] > 0, "the third heap is empty");
        self.last_lead = self.lead;
        self.lead += self.gain(take);
        if self.bug == Bug::RollsInApply {
            self.lead += 2 * (SECRET_DIE.fetch_add(1, Ordering::Relaxed) % 2) as i8;
        }
        if heap != DIE {
            self.heaps[usize::from(heap)] -= count;
        }
        self.rolling = count == 3 && (DICE || self.bug == Bug::RollsUndeclared);
        if !(DICE && self.rolling || self.bug == Bug::ExtraTurn && self.heaps[0] == 10) {
            self.turn = !self.turn;
        }
        before
    }

    fn undo(&mut self, _: Take, before: Self) {
        *self = match self.bug {
            Bug::UndoKeepsGold => Mine { lead: self.lead, ..before },
            Bug::UndoRemembersOneMove => {
                Mine { lead: self.last_lead, last_lead: self.last_lead, ..before }
            }
            _ => before,
        };
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.bug {
            _ if self.stones() > 0 || self.rolling => None,
            Bug::ForgetsToEnd if self.lead == 1 => None,
            Bug::MixesOutcomes if self.lead < 0 => Some(Outcome::Margin(self.lead.into())),
            _ => Some(Outcome::Win(Side::BOTH[usize::from(self.lead < 0)])),
        }
    }

    fn quick_outcome(&self) -> Option<Outcome> {
        let late = |_| Outcome::Win(self.turn);
        if self.bug == Bug::QuickOutcomeIsLate { self.outcome().map(late) } else { self.outcome() }
    }

    fn key(&self) -> u64 {
        let whole = key_of(&(self.heaps, self.lead, self.turn, self.rolling));
        match self.bug {
            Bug::KeyWithoutTurn => key_of(&(self.heaps, self.lead)),
            Bug::KeyWithoutGold => key_of(&(self.heaps, self.turn)),
            Bug::KeyOfTenBits => whole % 512 * 2 + self.turn as u64,
            _ => whole,
        }
    }

    fn is_chance(&self) -> bool {
        self.rolling
    }

    fn weight(&self, take: Take) -> u32 {
        match (self.bug, take) {
            (Bug::ImpossibleRoll, (DIE, 0)) => 0,
            (Bug::EvenOdds, _) => 1,
            (_, take) => 1 + u32::from(take == (DIE, 1)),
        }
    }

    fn move_code(&self, (heap, count): Take) -> u16 {
        (4 * heap + count).into()
    }

    fn bounds(&self) -> (Score, Score) {
        let plies = self.stones().div_ceil(3) + u32::from(self.bug == Bug::BoundsOffByOne);
        (Score::loss_in(plies), Score::win_in(plies))
    }

    fn candidate_moves(&self, out: &mut Moves<Take>) {
        self.moves(out);
        out.retain(|&(heap, _)| heap != 2 || self.heaps[1] != self.heaps[2]);
        if self.bug == Bug::CandidatesShunGold && self.heaps[1] > 0 {
            out.retain(|&(heap, _)| heap != GOLD);
        }
    }

    fn symmetric_key(&self) -> u64 {
        let mut heaps = self.heaps;
        heaps[usize::from(self.bug != Bug::SymmetryOfAllHeaps)..].sort();
        key_of(&(heaps, i32::from(self.lead) * self.turn.sign(), self.rolling))
    }
}

impl<const DICE: bool> Notation for Mine<DICE> {
    fn write_move(&self, (heap, count): Take) -> String {
        let letters = if self.bug == Bug::NamesAlike { b"gaad" } else { b"gabd" };
        format!("{}{count}", char::from(letters[usize::from(heap)]))
    }

    fn read_move(&self, name: &str) -> Result<Take, InputError> {
        let is_misread = self.bug == Bug::ReadsWrongMove && name == "b2";
        text::find_move(self, if is_misread { "b1" } else { name })
    }

    fn write_position(&self) -> Option<String> {
        let ([gold, a, b], lead) = (self.heaps, self.lead);
        Some(format!("{gold} {a} {b} {lead} {} {}", self.turn.index(), u8::from(self.rolling)))
    }

    fn read_position(&self, position: &str, _: &mut Vec<String>) -> Result<Self, InputError> {
        let numbers: Vec<i8> = text::words(position).map(|word| word.parse().unwrap()).collect();
        let turn = if self.bug == Bug::ReadsNoTurn { 0 } else { numbers[4] as usize };
        let heaps = [0, 1, 2].map(|heap| numbers[heap] as u8);
        let (lead, rolling) = (numbers[3], numbers[5] == 1);
        Ok(Mine { heaps, lead, turn: Side::BOTH[turn], rolling, ..*self })
    }
}

impl<const DICE: bool> View for Mine<DICE> {
    fn picture(&self) -> Picture {
        Picture::new(4, 1, |(heap, _)| self.heaps.get(heap).map(|stones| Token::new(None, stones)))
    }

    fn cells(&self, (heap, _): Take) -> Vec<Cell> {
        vec![if self.bug == Bug::CellsTransposed { (0, heap.into()) } else { (heap.into(), 0) }]
    }
}

#[derive(Clone)]
pub struct MineTactics;

impl Tactics<Mine> for MineTactics {
    const SLOTS: usize = 3;

    fn is_noisy(&self, _: &Mine, (heap, _): Take) -> bool {
        heap == GOLD
    }

    fn noisy_moves(&self, game: &Mine, out: &mut Moves<Take>) {
        let most = if game.bug == Bug::NoisyMoveMissing { 2 } else { 3 };
        out.extend((1..=game.heaps[0].min(most)).map(|count| (GOLD, count)));
    }

    fn decode(&self, game: &Mine, code: u16) -> Option<Take> {
        let take = (code < 12).then_some((code as u8 / 4, code as u8 % 4));
        take.filter(|take| game.bug == Bug::DecodesAnything || game.legal_moves().contains(take))
    }

    fn exchange(&self, game: &Mine, take: Take) -> i32 {
        game.gain(take).abs().into()
    }

    fn exchange_reaches(&self, game: &Mine, take: Take, threshold: i32) -> bool {
        self.exchange(game, take) >= threshold + i32::from(game.bug == Bug::ExchangeOffByOne)
    }

    fn allows_null(&self, _: &Mine) -> bool {
        true
    }

    fn apply_null(&self, game: &mut Mine) -> Option<Mine> {
        Some(std::mem::replace(game, Mine { turn: !game.turn, ..*game }))
    }

    fn undo_null(&self, game: &mut Mine, before: Mine) {
        if game.bug != Bug::NullMoveStays {
            *game = before;
        }
    }

    fn slot(&self, game: &Mine, (heap, _): Take) -> usize {
        usize::from(heap) + usize::from(game.bug == Bug::SlotTooHigh)
    }
}

/// An evaluator that keeps a running total of the gold.
#[derive(Clone, Default)]
pub struct Incremental {
    pub leads: Vec<i8>,
    pub ignores_pop: bool,
    pub ignores_threes: bool,
}

impl Evaluator<Mine> for Incremental {
    fn evaluate(&mut self, game: &Mine) -> Score {
        Score::new(30 * i32::from(self.leads[self.leads.len() - 1]) * game.turn.sign())
    }

    fn reset(&mut self, root: &Mine) {
        self.leads = vec![root.lead];
    }

    fn push(&mut self, before: &Mine, take: Option<Take>) {
        let take = take.filter(|take| !self.ignores_threes || take.1 != 3);
        self.leads
            .push(self.leads[self.leads.len() - 1] + take.map_or(0, |take| before.gain(take)));
    }

    fn pop(&mut self) {
        self.leads.pop_if(|_| !self.ignores_pop);
    }
}
