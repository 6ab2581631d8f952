//! The facts of a game with no secrets that has none of its own, read from its picture.

use anyply_game_core::{Facts, GeneralGame, Picture, Rng, Seat, Token, Viewer, key_of};
use serde::{Deserialize, Serialize};

/// The plies of random play in which pictures are looked at.
const SURVEYED_PLIES: usize = 200;

/// What is the same in all of a game's pictures.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Legend {
    /// The key of each cell's token at the start, by rows. Only what differs from that is a fact.
    background: Vec<u64>,
    /// The letters that stand for one seat's tokens alone, each with that seat.
    marks: Vec<(char, usize)>,
    /// Whether seats have tokens at the start, and so perhaps each a goal of its own.
    is_sided: bool,
}

fn tokens(picture: &Picture) -> impl Iterator<Item = ((usize, usize), Option<&Token>)> {
    let rows = picture.rows.iter().enumerate();
    rows.flat_map(|(row, tokens)| {
        tokens.iter().enumerate().map(move |(column, it)| ((column, row), it.as_ref()))
    })
}

/// A seat's tokens are never background, since where they stand is counted from the mover.
fn background_key(token: Option<&Token>) -> u64 {
    token.filter(|token| token.seat().is_none()).map_or(0, |token| key_of(&token.text[..]))
}

impl Legend {
    pub fn of<G: GeneralGame>(start: &G) -> Self {
        let (mut game, mut rng, mut marks) = (start.clone(), Rng::new(0), Vec::new());
        for _ in 0..SURVEYED_PLIES {
            let picture = game.picture(Viewer::Public);
            for token in tokens(&picture).filter_map(|(_, token)| token) {
                let mark = token.text.parse::<char>().ok().filter(|mark| !mark.is_numeric());
                let mark = mark.zip(token.seat().map(|seat| seat.0));
                marks.extend(mark.filter(|mark| !marks.contains(mark)));
            }
            let moves = game.legal_moves();
            match (!moves.is_empty()).then(|| rng.pick_general(&game, &moves)).flatten() {
                Some(mv) => game.apply(mv),
                None => game = start.clone(),
            }
        }
        let is_exclusive =
            |mark: &&(char, usize)| marks.iter().filter(|it| it.0 == mark.0).count() == 1;
        Legend {
            background: tokens(&start.picture(Viewer::Public))
                .map(|it| background_key(it.1))
                .collect(),
            is_sided: tokens(&start.picture(Viewer::Public))
                .any(|it| it.1.and_then(Token::seat).is_some()),
            marks: marks.iter().filter(is_exclusive).copied().collect(),
        }
    }

    /// Seats are counted from `mover`, so that what is learned of one holds for all.
    pub fn add_facts(&self, picture: &Picture, (mover, seats): (Seat, usize), facts: &mut Facts) {
        let place = |seat: Seat| seat.places_after(mover, seats);
        for (index, (cell @ (column, row), token)) in tokens(picture).enumerate() {
            let owner = token.and_then(Token::seat);
            if owner.is_none() && self.background.get(index) == Some(&background_key(token)) {
                continue;
            }
            let Some(token) = token else {
                facts.add(("gone", cell));
                continue;
            };
            if let Some(number) =
                token.count.map(|count| count as i32).or_else(|| token.text.parse().ok())
            {
                facts.number((cell, mover), number);
                owner.into_iter().for_each(|seat| facts.number((column, place(seat), 0u8), number));
                // A stack's text also tells whose it is.
                if token.text.parse::<i64>().is_ok() {
                    continue;
                }
            }
            for letter in token.text.chars().take(4) {
                let mark = self.marks.iter().find(|mark| mark.0 == letter).map(|mark| Seat(mark.1));
                let kind = key_of(
                    &mark.map_or((letter, owner.map(place)), |seat| ('\0', Some(place(seat)))),
                );
                let [column, row] = [column, row].map(|it| it as u64 + 1);
                for at in [column << 16 | row, column << 16, row, 0] {
                    facts.add(kind ^ at);
                }
                if self.is_sided {
                    facts.add(kind ^ (mover.0 as u64 + 1) << 32 ^ (column << 16 | row));
                }
            }
        }
        picture.markers.iter().for_each(|cell| facts.add(("marker", cell)));
        for (index, counter) in picture.counters.iter().enumerate().filter(|it| !it.1.is_blank()) {
            facts.number((&counter.name, counter.seat().map(place)), counter.value);
            // A die's face is as often a name as an amount.
            if counter.is_die {
                facts.add(("die", index, counter.value));
            }
        }
        let caption = picture.caption.iter().flat_map(|caption| caption.chars());
        facts.add(
            caption
                .filter(|letter| letter.is_alphabetic())
                .fold(0, |key: u64, it| key_of(&(key, it))),
        );
    }
}
