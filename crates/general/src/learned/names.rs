//! What the names of moves tell of them: `QS` is a queen and a spade, and `guess-5` is about a 5.

use anyply_game_core::{GeneralGame, KeyMap, Rng, key_of, stable_key};
use serde::{Deserialize, Serialize};

use crate::words::split;

/// A name is split into at most this many parts.
pub(super) const PARTS: usize = 3;
/// Names are forgotten, and words are no longer told apart, past this many.
const MOST_NAMES: usize = 1 << 15;
/// The plies of random play in which chance's moves are collected.
const SURVEYED_PLIES: usize = 200;
/// Chance is taken to deal no more than this many things.
const MOST_CARDS: usize = 256;

/// The names of the moves that chance makes, in the order in which the game lists them. They are
/// called cards here, and that order is taken for their rank.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pack(Vec<String>);

impl Pack {
    pub fn of<G: GeneralGame>(start: &G) -> Self {
        let (mut game, mut rng) = (start.clone(), Rng::new(0));
        let (mut moves, mut names) = (Vec::new(), Vec::new());
        for _ in 0..SURVEYED_PLIES {
            let legal = game.legal_moves();
            let Some(mv) = (!legal.is_empty()).then(|| rng.pick_general(&game, &legal)).flatten()
            else {
                break;
            };
            for &roll in legal.iter().filter(|_| game.turn().is_chance()) {
                if moves.len() < MOST_CARDS && !moves.contains(&roll) {
                    moves.push(roll);
                    names.push(game.write_move(roll));
                }
            }
            game.apply(mv);
        }
        Pack(names)
    }
}

/// A word's place in a [`Names`]. The first is no word.
pub(super) type WordId = u16;

#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    pub key: u64,
    /// Its place among the words of the cards, or else its value as a number.
    pub rank: Option<i16>,
    pub is_card: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Name {
    /// The words, and then none.
    pub parts: [WordId; PARTS],
    /// The whole name, if it is that of a card.
    pub card: WordId,
}

pub(super) struct Names {
    pub words: Vec<Word>,
    ids: KeyMap<WordId>,
    names: KeyMap<[Name; 2]>,
}

impl Names {
    pub fn new(Pack(cards): &Pack) -> Self {
        let mut names = Names {
            words: vec![Word::default()],
            ids: KeyMap::default(),
            names: KeyMap::default(),
        };
        let are_numbers = |part| {
            cards.iter().all(|card| {
                split(card).get(part).is_none_or(|it: &String| it.parse::<i16>().is_ok())
            })
        };
        for part in 0..PARTS {
            let (first, is_ranked) = (names.words.len(), !are_numbers(part));
            for word in cards.iter().filter_map(|card| split(card).into_iter().nth(part)) {
                let id = usize::from(names.id(&word));
                if is_ranked && id >= first {
                    names.words[id].rank = Some((id - first) as i16);
                }
            }
        }
        for card in cards {
            let id = usize::from(names.id(card));
            names.words[id].is_card = true;
        }
        names
    }

    /// A move is taken to have the same name wherever it is made.
    #[inline(always)]
    pub fn of_move<G: GeneralGame>(&mut self, game: &G, mv: G::Move) -> Name {
        self.of(key_of(&mv), || game.write_move(mv))[0]
    }

    /// The first words of a text, and its last if it has more. `text` is asked for only if `key` is new.
    #[inline(always)]
    pub fn of(&mut self, key: u64, text: impl FnOnce() -> String) -> [Name; 2] {
        self.names.get(&key).copied().unwrap_or_else(|| self.add(key, &text()))
    }

    fn add(&mut self, key: u64, text: &str) -> [Name; 2] {
        let (mut names, words) = ([Name::default(); 2], split(text));
        let (first, rest) = words.split_at(words.len().min(PARTS));
        for (name, words) in
            names.iter_mut().zip([first, &rest[rest.len().saturating_sub(PARTS)..]])
        {
            name.parts.iter_mut().zip(words).for_each(|(part, word)| *part = self.id(word));
        }
        names[0].card = self
            .ids
            .get(&stable_key(text))
            .copied()
            .filter(|&id| self.word(id).is_card)
            .unwrap_or(0);
        if self.names.len() == MOST_NAMES {
            self.names.clear();
        }
        self.names.insert(key, names);
        names
    }

    #[inline(always)]
    pub fn word(&self, id: WordId) -> &Word {
        &self.words[usize::from(id)]
    }

    fn id(&mut self, word: &str) -> WordId {
        let (key, next) = (stable_key(word), self.words.len());
        match self.ids.get(&key) {
            Some(&id) => id,
            None if next == MOST_NAMES => 0,
            None => {
                self.words.push(Word { key, rank: word.parse().ok(), is_card: false });
                self.ids.insert(key, next as WordId);
                next as WordId
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cards_rank_as_chance_lists_them() {
        let mut names = Names::new(&Pack(["9C", "TC", "AC", "9D"].map(String::from).into()));
        let ranks = ["9D", "TC", "AC"].map(|card| {
            let [name, _] = names.of(stable_key(card), || card.to_owned());
            names.word(name.parts[0]).rank
        });
        assert_eq!(ranks, [0, 1, 2].map(Some));
    }
}
