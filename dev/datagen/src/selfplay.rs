//! One quick game, and the scored positions taken from it.

use std::collections::HashSet;
use std::error::Error;

use anyply_chess::{Chess, ChessMove, ChessTactics, nnue};
use anyply_learn::{MoveTree, MoveTreeWriter};
use anyply_search::prelude::*;

use crate::sampler::{Sampler, is_kept_anyway, is_lopsided};
use crate::scorer::{MAX_MOVES, StaticScorer};
use crate::walker::Walker;

const NODES_PER_MOVE: u64 = 500;
const MAX_PLIES: usize = 60;
/// A game ends once it has gone this long without a capture or a pawn move.
const MAX_HALFMOVE_CLOCK: u32 = 24;

pub struct SelfPlay {
    engine: Engine<Chess, Sampler, ChessTactics>,
    sampler: Sampler,
    scorer: StaticScorer,
}

impl SelfPlay {
    pub fn new(scorer: StaticScorer) -> Result<Self, SearchError> {
        let sampler = Sampler::new(nnue());
        let engine = Engine::new(sampler.clone()).tactics(ChessTactics).table(1)?;
        Ok(SelfPlay { engine, sampler, scorer })
    }

    /// Returns the tree, and the number of its scored positions.
    pub fn game(
        &mut self,
        (start, opening): (Chess, Vec<ChessMove>),
        rng: &mut Rng,
    ) -> Result<(MoveTree, usize), Box<dyn Error>> {
        let (mut walker, mut queries) = (Walker::new(&start), Vec::new());
        for mut line in self.sample_lines(&start, opening, rng)? {
            // More moves in the same position cost a third as much each.
            let sampled = line.pop();
            let parent = walker.after(&line);
            let mut others = parent.legal_moves();
            rng.shuffle(&mut others);
            // A move that hangs a piece would make most positions lopsided.
            let safe = others.into_iter().filter(|&mv| Some(mv) != sampled && parent.exchange(mv) >= 0);
            queries.push((line, sampled.into_iter().chain(safe).take(MAX_MOVES).collect()));
        }
        let (mut tree, mut seen) = (MoveTreeWriter::new(start.clone()), HashSet::new());
        self.scorer.score(&start, &queries, |line, key, score| {
            if seen.insert(key) {
                tree.add(line, score);
            }
        })?;
        Ok((tree.finish(), seen.len()))
    }

    /// Plays a game, and returns lines from `start` to the positions to score.
    fn sample_lines(
        &mut self,
        start: &Chess,
        mut played: Vec<ChessMove>,
        rng: &mut Rng,
    ) -> Result<Vec<Vec<ChessMove>>, SearchError> {
        let (mut game, mut lines) = (Walker::new(start).after(&played).clone(), Vec::new());
        let draw_distance = ChessTactics.plies_until_draw(&Chess::default());
        self.engine.reset(Some(rng.bits()));
        while game.outcome().is_none()
            && played.len() < MAX_PLIES
            && ChessTactics.plies_until_draw(&game) + MAX_HALFMOVE_CLOCK > draw_distance
        {
            self.sampler.start(rng.bits());
            let report = self.engine.search(&game, &Limits::new().nodes(NODES_PER_MOVE))?;
            lines.extend(self.sampler.take().iter().map(|line| [&played[..], line].concat()));
            game.apply(report.best);
            played.push(report.best);
            lines.push(played.clone());
            if is_lopsided(report.score) && is_kept_anyway(rng) {
                break;
            }
        }
        Ok(lines)
    }
}
