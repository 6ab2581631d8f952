//! One quick game, and the scored positions taken from it.

use std::collections::HashSet;
use std::error::Error;

use anyply_chess::{Chess, ChessMove, ChessTactics, small_nnue};
use anyply_game_core::Tactics;
use anyply_learn::{MoveTree, MoveTreeWriter};
use anyply_search::prelude::*;

use crate::greedy::Greedy;
use crate::sampler::{Sampler, is_kept_anyway, is_lopsided};
use crate::scorer::{MAX_MOVES, StaticScorer};
use crate::starts::Start;
use crate::walker::Walker;

/// Neighbouring positions teach much the same, so only one in this many is sampled.
const PLIES_PER_SAMPLE: usize = 3;
/// One of those in this many is searched for so many nodes, and the samples come from the search.
const SEARCHED_ONE_IN: usize = 7;
const NODES_PER_SEARCH: u64 = 100;
/// A game ends once it has gone this long without a capture or a pawn move.
const MAX_HALFMOVE_CLOCK: u32 = 24;

pub struct SelfPlay {
    engine: Engine<Chess, Sampler, ChessTactics>,
    sampler: Sampler,
    greedy: Greedy,
    scorer: StaticScorer,
}

impl SelfPlay {
    pub fn new(scorer: StaticScorer) -> Result<Self, SearchError> {
        let sampler = Sampler::new(small_nnue());
        let engine = Engine::new(sampler.clone()).tactics(ChessTactics).table(1)?;
        Ok(SelfPlay { engine, sampler, greedy: Greedy::new(small_nnue()), scorer })
    }

    /// Forgets earlier games, so that what follows depends only on `seed`.
    pub fn reset(&mut self, seed: u64) {
        self.engine.reset(Some(seed));
    }

    /// Returns the tree, and the number of its scored positions.
    pub fn game(
        &mut self,
        Start { game: start, opening, plies }: Start,
        rng: &mut Rng,
    ) -> Result<(MoveTree, usize), Box<dyn Error>> {
        let (mut walker, mut queries) = (Walker::new(&start), Vec::new());
        for mut line in self.sample_lines(&start, opening, plies, rng)? {
            // More moves in the same position cost a third as much each.
            let sampled = line.pop();
            let parent = walker.after(&line);
            let mut others = parent.legal_moves();
            rng.shuffle(&mut others);
            // A move that hangs a piece would make most positions lopsided.
            let safe = others
                .into_iter()
                .filter(|&mv| Some(mv) != sampled && ChessTactics.exchange_reaches(parent, mv, 0));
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
        plies: usize,
        rng: &mut Rng,
    ) -> Result<Vec<Vec<ChessMove>>, SearchError> {
        let (mut game, mut lines) = (Walker::new(start).after(&played).clone(), Vec::new());
        let last_ply = played.len() + plies;
        while game.outcome().is_none()
            && played.len() < last_ply
            && game.idle_plies() < MAX_HALFMOVE_CLOCK
            && let Some((mut mv, score)) = self.greedy.choose(&mut game, rng)
        {
            if (last_ply - played.len()).is_multiple_of(PLIES_PER_SAMPLE) {
                let samples = if rng.below(SEARCHED_ONE_IN) == 0 {
                    self.sampler.start(rng.bits());
                    mv = self.engine.search(&game, &Limits::new().nodes(NODES_PER_SEARCH))?.best;
                    self.sampler.take()
                } else {
                    vec![vec![mv]]
                };
                lines.extend(samples.iter().map(|sample| [&played[..], sample].concat()));
            }
            game.apply(mv);
            played.push(mv);
            if is_lopsided(score) && is_kept_anyway(rng) {
                break;
            }
        }
        Ok(lines)
    }
}
