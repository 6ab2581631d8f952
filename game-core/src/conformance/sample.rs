//! The sample of lines to check, and the search among them for a fault with the shortest line.

use std::cell::Cell;
use std::collections::HashSet;
use std::time::Instant;

use super::FaultKind;
use super::position::{
    CheckResult, Context, Position, RawFault, Snapshot, after, catch_panic, live_moves,
};
use crate::{Game, Rng};

/// One position in this many is on a short line; the rest are in random games.
const SHORT_LINE_SHARE: usize = 3;
const MAX_LINE_PLIES: usize = 600;
/// How many moves are tried in looking for one that ends the game, or one that does not.
const MOVES_CONSIDERED: usize = 40;
/// The most variants tried in shrinking a fault's line.
const VARIANTS_TRIED: usize = 20_000;

type Probe<'a, G> = &'a mut dyn FnMut(&Position<G>) -> CheckResult<G>;

pub(super) struct Sample<'a, G: Game> {
    pub context: &'a Context<G>,
    /// Every line, in order of length, as far as the sample's size allows.
    short_lines: Vec<Vec<G::Move>>,
    pub games: Vec<Vec<G::Move>>,
    pub met_ending: bool,
    met_chance: bool,
    cut_short: Cell<bool>,
}

impl<'a, G: Game> Sample<'a, G> {
    /// Also returns the panic that ended the gathering, if one did.
    pub fn gather(
        context: &'a Context<G>,
        positions: usize,
        end: Instant,
    ) -> (Self, Option<RawFault<G::Move>>) {
        let mut sample = Sample {
            context,
            short_lines: vec![Vec::new()],
            games: Vec::new(),
            met_ending: false,
            met_chance: false,
            cut_short: Cell::new(false),
        };
        let mut line = Vec::new();
        let gathered = catch_panic(|| {
            sample.add_short_lines(positions / SHORT_LINE_SHARE, &mut line, halfway_to(end));
            let (mut rng, mut count) = (Rng::new(context.seed), sample.short_lines.len());
            while sample.games.is_empty() || count < positions && Instant::now() < end {
                sample.add_game(&mut line, &mut rng);
                count += line.len().max(1);
            }
        });
        (sample, gathered.err().map(|problem| RawFault::new(FaultKind::Panic, problem, &line)))
    }

    /// `line` follows the play, so that it tells where a panic happened.
    fn add_short_lines(&mut self, count: usize, line: &mut Vec<G::Move>, end: Instant) {
        let mut seen = HashSet::new();
        let mut next = 0;
        while next < self.short_lines.len() && Instant::now() < end {
            line.clone_from(&self.short_lines[next]);
            next += 1;
            let game = self.context.replay(line);
            let is_new = seen.insert(Snapshot::of(&game));
            if is_new && self.short_lines.len() < count && line.len() < MAX_LINE_PLIES {
                let longer = live_moves(&game).into_iter().map(|mv| [&line[..], &[mv]].concat());
                self.short_lines.extend(longer);
            }
        }
    }

    /// Games take turns to be random, to prefer ending moves, and to avoid them. The second kind
    /// reaches endings that random play misses, and the third reaches full boards.
    fn add_game(&mut self, line: &mut Vec<G::Move>, rng: &mut Rng) {
        let wants_ending = [None, Some(true), Some(false)][self.games.len() % 3];
        let mut game = self.context.start.clone();
        line.clear();
        while line.len() < MAX_LINE_PLIES {
            let mut moves = live_moves(&game);
            rng.shuffle(&mut moves);
            let Some(&any) = moves.first() else { break };
            self.met_chance |= game.is_chance();
            let suits = |&mv: &G::Move| {
                line.push(mv);
                let ends = after(&game, mv).outcome().is_some();
                line.pop();
                Some(ends) == wants_ending
            };
            let considered = wants_ending.map_or(0, |_| MOVES_CONSIDERED);
            let mv = moves.into_iter().take(considered).find(suits).unwrap_or(any);
            line.push(mv);
            game.apply(mv);
        }
        self.met_ending |= game.outcome().is_some();
        self.games.push(line.clone());
    }

    pub fn positions(&self) -> usize {
        self.short_lines.len() + self.games.iter().map(Vec::len).sum::<usize>()
    }

    pub fn notes(&self) -> Vec<String> {
        let notes = [
            (!self.met_ending, format!("no game ended within {MAX_LINE_PLIES} moves")),
            (
                G::HAS_CHANCE && !self.met_chance,
                "the game declares dice, but none were rolled".into(),
            ),
        ];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
    }

    /// Whether a search has run out of time since this was last asked.
    pub fn take_cut_short(&self) -> bool {
        self.cut_short.take()
    }

    /// Shows `probe` one position in every `stride`, and returns the shortest fault that it finds.
    pub fn search(
        &self,
        probe: Probe<G>,
        stride: usize,
        end: Instant,
    ) -> Option<RawFault<G::Move>> {
        let mut shortest: Option<RawFault<G::Move>> = None;
        let mut rng = Rng::new(self.context.seed);
        // The very shortest lines are never skipped.
        let mut is_chosen = |line: &[G::Move]| line.len() < 2 || rng.below(stride) == 0;
        let halfway = halfway_to(end);
        for line in self.short_lines.iter().filter(|line| is_chosen(line)) {
            if let Err(fault) = self.examine(probe, line, &self.context.replay(line)) {
                return Some(fault);
            }
            if self.is_late(halfway) {
                break;
            }
        }
        'games: for moves in &self.games {
            let mut game = self.context.start.clone();
            for length in 1..=moves.len() {
                if self.is_late(end) {
                    break 'games;
                }
                let line = &moves[..length];
                // A nondeterministic game may leave the recorded line.
                if shortest.as_ref().is_some_and(|fault| length >= fault.length())
                    || !play(&mut game, line[length - 1])
                {
                    break;
                }
                match if is_chosen(line) { self.examine(probe, line, &game) } else { Ok(()) } {
                    // Each panic is printed, so one is enough.
                    Err(fault) if fault.kind == FaultKind::Panic => return Some(fault),
                    Err(fault) => {
                        shortest = shortest.into_iter().chain([fault]).min_by_key(RawFault::length)
                    }
                    Ok(()) => {}
                }
            }
        }
        shortest.map(|fault| self.shrink(probe, fault, end))
    }

    pub fn is_late(&self, end: Instant) -> bool {
        let is_late = Instant::now() >= end;
        self.cut_short.set(self.cut_short.get() || is_late);
        is_late
    }

    pub fn examine(&self, probe: Probe<G>, line: &[G::Move], game: &G) -> CheckResult<G> {
        catch_panic(|| probe(&Position { context: self.context, line, game }))
            .unwrap_or_else(|problem| Err(RawFault::new(FaultKind::Panic, problem, line)))
    }

    /// Shrinks a fault's line: varies it at random, and keeps each variant that is no longer and
    /// still shows the fault.
    fn shrink(
        &self,
        probe: Probe<G>,
        mut fault: RawFault<G::Move>,
        end: Instant,
    ) -> RawFault<G::Move> {
        let mut rng = Rng::new(self.context.seed);
        for _ in (0..VARIANTS_TRIED).take_while(|_| Instant::now() < end) {
            let Ok((line, game)) = catch_panic(|| self.vary(&fault.line, &mut rng)) else { break };
            match self.examine(probe, &line, &game) {
                Err(found) if found.kind == FaultKind::Panic => break,
                Err(found) if found.kind == fault.kind && found.length() <= fault.length() => {
                    fault = found;
                }
                _ => {}
            }
        }
        fault
    }

    /// Plays `line` with a few moves left out or replaced, and without those that become illegal.
    fn vary(&self, line: &[G::Move], rng: &mut Rng) -> (Vec<G::Move>, G) {
        // About half of these fall past the end, and change nothing.
        let [gap, other_gap, swap, other_swap] = [(); 4].map(|()| rng.below(2 * line.len()));
        let (mut varied, mut game) = (Vec::new(), self.context.start.clone());
        for (ply, &mv) in line.iter().enumerate().filter(|(ply, _)| ![gap, other_gap].contains(ply))
        {
            let moves = live_moves(&game);
            let mv = if [swap, other_swap].contains(&ply) {
                rng.pick_move(&game, &moves)
            } else {
                Some(mv)
            };
            if let Some(mv) = mv.filter(|mv| moves.contains(mv)) {
                game.apply(mv);
                varied.push(mv);
            }
        }
        (varied, game)
    }
}

/// Applies `mv`, if it is legal.
pub(super) fn play<G: Game>(game: &mut G, mv: G::Move) -> bool {
    catch_panic(|| live_moves(game).contains(&mv).then(|| game.apply(mv)).is_some()) == Ok(true)
}

pub(super) fn halfway_to(end: Instant) -> Instant {
    let now = Instant::now();
    now + end.saturating_duration_since(now) / 2
}
