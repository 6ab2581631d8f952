//! Where each round of a match starts.

use std::collections::HashSet;
use std::path::Path;

use anyply_game_core::text::{Lines, trim};
use anyply_game_core::{Game, InputError, Notation, Rng, key_of};

use super::schedule::Purpose;
use crate::Record;

/// Random openings start this short, so that they decide little, and grow when they run out.
const FEWEST_PLIES: usize = 2;
const MOST_PLIES: usize = 16;
/// After this many tries that give nothing new, a length is taken to have run out.
const TRIES: u32 = 32;
/// Only this many openings are remembered, so that memory does not grow with a match.
const MOST_REMEMBERED: usize = 1 << 16;

/// The openings in a file, and what was wrong with it.
#[derive(Debug)]
#[non_exhaustive]
pub struct OpeningFile<G: Game> {
    /// The good openings.
    pub openings: Vec<Record<G>>,
    /// What was repaired, each with its line.
    pub warnings: Vec<String>,
    /// What was left out, each with its line.
    pub errors: Vec<InputError>,
}

impl<G: Game> Default for OpeningFile<G> {
    fn default() -> Self {
        OpeningFile { openings: Vec::new(), warnings: Vec::new(), errors: Vec::new() }
    }
}

impl<G: Notation> OpeningFile<G> {
    /// Reads a position or a list of moves, cut to `plies`, from each line. `start` is a new game.
    /// Blank lines, a title, and lines that start with `#` are passed over.
    pub fn read_lines(path: &Path, start: &G, plies: Option<usize>) -> Result<Self, InputError> {
        let mut file = OpeningFile::default();
        let mut may_be_title = true;
        for line in Lines::open(path)? {
            let (number, text) = line.map_err(|error| error.at(path.display()))?;
            let text = trim(&text);
            if text.is_empty() || text.starts_with('#') {
                continue;
            }
            let mut warnings = Vec::new();
            let opening = match start.read_moves(text) {
                Ok(moves) => Ok(Record::with_moves(
                    start.clone(),
                    moves.into_iter().take(plies.unwrap_or(usize::MAX)),
                )),
                Err(_) => start.read_position(text, &mut warnings).map(Record::new),
            };
            match opening {
                Err(_) if may_be_title && is_prose(text) => warnings.push("a title".to_owned()),
                opening => file.add(number, opening),
            }
            file.warnings.extend(warnings.iter().map(|text| format!("line {number}: {text}")));
            may_be_title = false;
        }
        Ok(file)
    }
}

/// Whether `text` has a word in it, which no move or position looks like.
fn is_prose(text: &str) -> bool {
    const SHORTEST_WORD: usize = 5;
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.len() >= SHORTEST_WORD && word.contains(['a', 'e', 'i', 'u']))
}

impl<G: Game> OpeningFile<G> {
    /// Adds what was read at `line`. A finished game is no opening.
    pub fn add(&mut self, line: impl std::fmt::Display, opening: Result<Record<G>, InputError>) {
        let error = match opening {
            Ok(record) if record.position().outcome().is_none() => {
                return self.openings.push(record);
            }
            Ok(_) => InputError::new("the game is already over"),
            Err(error) => error,
        };
        self.errors.push(error.at(format_args!("line {line}")));
    }
}

type DrawStart<G> = Box<dyn Fn(&mut Rng) -> G + Send + Sync>;

/// A match's supply of openings.
pub(super) struct Openings<G: Game> {
    pub start: G,
    pub draw_start: Option<DrawStart<G>>,
    /// If there are any, these are played in turn.
    pub listed: Vec<Record<G>>,
    /// The length of a random opening, if it is fixed.
    pub plies: Option<usize>,
}

impl<G: Notation> Openings<G> {
    /// The position before the first move of a round's opening.
    pub fn start_of(&self, seed: u64, round: u64) -> G {
        match (self.listed_for(round), &self.draw_start) {
            (Some(opening), _) => opening.start().clone(),
            (None, Some(draw)) => draw(&mut Purpose::Start.rng(seed, round)),
            (None, None) => self.start.clone(),
        }
    }

    /// The opening of each round, without end.
    pub fn rounds(&self, seed: u64) -> impl Iterator<Item = Record<G>> + Send {
        let mut random = RandomOpenings {
            rng: Purpose::Openings.rng(seed, 0),
            seen: HashSet::new(),
            plies: self.plies.unwrap_or(FEWEST_PLIES),
            lengths: self.plies.map_or((FEWEST_PLIES, MOST_PLIES), |plies| (plies, plies)),
        };
        (0..).map(move |round| match self.listed_for(round) {
            Some(opening) => opening.clone(),
            None => random.next(&self.start_of(seed, round)),
        })
    }

    /// Words that differ for different openings.
    pub fn describe(&self) -> String {
        let name = |game: &G| game.write_position().unwrap_or_else(|| format!("{:x}", game.key()));
        let keys: Vec<u64> =
            self.listed.iter().map(|line| key_of(&name(line.position()))).collect();
        let length = self.plies.map_or(String::new(), |plies| format!("{plies} plies "));
        match (keys.len(), &self.draw_start) {
            (0, Some(_)) => format!("{length}at random, from random starts"),
            (0, None) => format!("{length}at random, from '{}'", name(&self.start)),
            (count, _) => format!("{count} listed, {:016x}", key_of(&keys)),
        }
    }

    fn listed_for(&self, round: u64) -> Option<&Record<G>> {
        self.listed.get(round.checked_rem(self.listed.len() as u64)? as usize)
    }
}

struct RandomOpenings {
    rng: Rng,
    seen: HashSet<u64>,
    plies: usize,
    /// The fewest plies and the most.
    lengths: (usize, usize),
}

impl RandomOpenings {
    /// An opening that leads to a new position, for as long as the game has any.
    fn next<G: Game>(&mut self, start: &G) -> Record<G> {
        let (fewest, most) = self.lengths;
        if self.seen.len() >= MOST_REMEMBERED {
            self.seen.clear();
        }
        while self.plies <= most {
            for _ in 0..TRIES {
                let opening = self.walk(start);
                if self.seen.insert(opening.position().key()) {
                    return opening;
                }
            }
            self.plies += 1;
        }
        self.plies = fewest;
        let opening = self.walk(start);
        self.seen = HashSet::from([opening.position().key()]);
        opening
    }

    /// Random moves, which stop short of ending the game.
    fn walk<G: Game>(&mut self, start: &G) -> Record<G> {
        let mut record = Record::new(start.clone());
        for _ in 0..self.plies {
            let game = record.position();
            let Some(mv) = self.rng.pick_move(game, &game.legal_moves()) else { break };
            record.play(mv);
            if record.position().outcome().is_some() {
                record.undo();
                break;
            }
        }
        record
    }
}
