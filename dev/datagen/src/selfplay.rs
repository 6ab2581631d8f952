//! One quick game, and the scored positions taken from it.

use std::collections::HashSet;
use std::error::Error;

use anyply_bundled::chess::StaticScorer;
use anyply_chess::{Chess, ChessMove, ChessTactics, nnue};
use anyply_learn::{MoveTree, MoveTreeWriter};
use anyply_search::prelude::*;

use crate::sampler::Sampler;

const NODES_PER_MOVE: u64 = 500;
const MAX_PLIES: usize = 60;
/// A game ends once it has gone this long without a capture or a pawn move.
const MAX_HALFMOVE_CLOCK: u32 = 24;
/// The positions taken from each search, besides the one after its best move.
const SAMPLES_PER_MOVE: usize = 5;
/// Each sample's last move is scored with this many others, which cost a third as much each.
const SIBLINGS: usize = 2;
/// Beyond this score a position teaches little: most such samples are dropped, and the game ends.
const LOPSIDED: i32 = 800;
const LOPSIDED_KEPT_ONE_IN: usize = 6;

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
        let (mut lines, mut questions) = (Vec::new(), Vec::new());
        for mut line in self.sample_lines(&start, opening, rng)? {
            let mut moves = Vec::from_iter(line.pop());
            let parent = after(&start, &line);
            let mut others = parent.legal_moves();
            others.retain(|mv| !moves.contains(mv));
            rng.shuffle(&mut others);
            // A move that hangs a piece would make most positions lopsided.
            let safe = others.into_iter().filter(|&mv| parent.exchange(mv) >= 0);
            moves.extend(safe.take(SIBLINGS));
            lines.push(line);
            questions.push((parent, moves));
        }
        let (mut tree, mut seen) = (MoveTreeWriter::new(start), HashSet::new());
        let answers = self.scorer.score(&questions)?;
        for ((line, (parent, _)), answer) in lines.iter().zip(&questions).zip(answers) {
            for (rest, score) in answer {
                if seen.insert(after(parent, &rest).key()) {
                    tree.add(&[&line[..], &rest].concat(), score);
                }
            }
        }
        Ok((tree.finish(), seen.len()))
    }

    /// Plays a game, and returns lines from `start` to the positions to score.
    fn sample_lines(
        &mut self,
        start: &Chess,
        mut played: Vec<ChessMove>,
        rng: &mut Rng,
    ) -> Result<Vec<Vec<ChessMove>>, SearchError> {
        let (mut game, mut lines) = (after(start, &played), Vec::new());
        let draw_distance = ChessTactics.plies_until_draw(&Chess::default());
        self.engine.reset(Some(rng.bits()));
        while game.outcome().is_none()
            && played.len() < MAX_PLIES
            && ChessTactics.plies_until_draw(&game) + MAX_HALFMOVE_CLOCK > draw_distance
        {
            let report = self.engine.search(&game, &Limits::new().nodes(NODES_PER_MOVE))?;
            let mut evaluated = self.sampler.take();
            evaluated.retain(|(_, score)| !is_dropped(*score, rng));
            rng.shuffle(&mut evaluated);
            let samples = evaluated.into_iter().take(SAMPLES_PER_MOVE);
            lines.extend(samples.map(|(line, _)| [&played[..], &line].concat()));
            game.apply(report.best);
            played.push(report.best);
            lines.push(played.clone());
            if report.score.raw().abs() > LOPSIDED && rng.below(LOPSIDED_KEPT_ONE_IN) == 0 {
                break;
            }
        }
        Ok(lines)
    }
}

fn is_dropped(score: Score, rng: &mut Rng) -> bool {
    score.raw().abs() > LOPSIDED && rng.below(LOPSIDED_KEPT_ONE_IN) != 0
}

fn after(start: &Chess, line: &[ChessMove]) -> Chess {
    let mut game = start.clone();
    for &mv in line {
        game.apply(mv);
    }
    game
}
