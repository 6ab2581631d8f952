//! What a player is told and shown besides the position. Learning reads none of it.

use crate::{Cell, Picture, Token};

/// What a move does, in words and as steps to show: the answer of [`View::effect`](crate::View::effect).
///
/// By default the move is told by its name, and its steps are worked out from its cells and from
/// the pictures before and after it.
///
/// ```
/// use anyply_game_core::{Effect, MoveStep, Token};
///
/// let seed = MoveStep::new().throw((0, 0), (1, 0)).set((1, 0), Token::heap(None, 5));
/// let effect = Effect::new().words("sowed a seed, and earned another turn").step(seed);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// What follows the mover's name in a sentence, such as `rolled a 1 and lost 12 points`.
    pub words: Option<String>,
    /// The steps, in order. Whatever else the move changes is shown after them.
    pub steps: Vec<MoveStep>,
    /// What stands for the next position's picture until another move is made.
    pub picture: Option<Picture>,
}

impl Effect {
    /// The default: no words and no steps of the game's own.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tells the move in these words, which follow the mover's name.
    pub fn words(self, words: impl Into<String>) -> Self {
        Effect { words: Some(words.into()), ..self }
    }

    /// Adds a step.
    pub fn step(mut self, step: MoveStep) -> Self {
        self.steps.push(step);
        self
    }

    /// Shows this after the move: the next position's picture, with what that position has
    /// forgotten, such as the die that was rolled.
    pub fn picture(self, picture: Picture) -> Self {
        Effect { picture: Some(picture), ..self }
    }
}

/// What happens on the board at one time.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MoveStep {
    /// The tokens that move, each from a cell to a cell.
    pub slides: Vec<(Cell, Cell)>,
    /// What flies from a cell to a cell, while the token in the first stays.
    pub throws: Vec<(Cell, Cell)>,
    /// What these cells hold once all has arrived.
    pub changes: Vec<(Cell, Option<Token>)>,
}

impl MoveStep {
    /// A step in which nothing happens yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves the token in `from` to `to`, where it replaces any other.
    pub fn slide(mut self, from: Cell, to: Cell) -> Self {
        self.slides.push((from, to));
        self
    }

    /// Shows something fly, such as an arrow or a seed. [`set`](MoveStep::set) says what it changes.
    pub fn throw(mut self, from: Cell, to: Cell) -> Self {
        self.throws.push((from, to));
        self
    }

    /// Puts a token in `cell`, or with `None` clears it.
    pub fn set(mut self, cell: Cell, token: impl Into<Option<Token>>) -> Self {
        self.changes.push((cell, token.into()));
        self
    }
}

/// A player's score or captures, which stand beside their name. Unlike a
/// [counter](Picture::counter), it only sums up what the picture shows anyway.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// What it counts, such as `Discs`.
    pub name: &'static str,
    /// The number.
    pub value: i32,
    /// The pieces that it stands for, if it is shown as pieces.
    pub pieces: Vec<Token>,
}

impl Standing {
    /// A number. One that does not fit an `i32` is shown as the largest.
    pub fn new(name: &'static str, value: impl TryInto<i32>) -> Self {
        Standing { name, value: value.try_into().unwrap_or(i32::MAX), pieces: Vec::new() }
    }

    /// The same with these pieces, such as those that were captured.
    pub fn pieces(self, pieces: impl IntoIterator<Item = Token>) -> Self {
        Standing { pieces: pieces.into_iter().collect(), ..self }
    }
}

impl Picture {
    /// The whole numbers in the caption, which a network reads. A minus counts as a sign, but not in `3-2`.
    pub fn caption_numbers(&self) -> impl Iterator<Item = i32> {
        let mut rest = self.caption.as_deref().unwrap_or_default().as_bytes();
        std::iter::from_fn(move || {
            let (before, digits) = rest.split_at(rest.iter().position(u8::is_ascii_digit)?);
            let length = digits.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let append =
                |sum: i32, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
            rest = &digits[length..];
            let size = digits[..length].iter().fold(0, append);
            Some(if before.ends_with(b" -") { -size } else { size })
        })
    }

    /// The caption as a drawing shows it. Only plain text needs to say which letter is whose, so a
    /// single letter or sign in brackets after a name is left out, as in `Black (x) 13`.
    pub fn drawn_caption(&self) -> Option<String> {
        let mut parts = self.caption.as_deref()?.split(" (");
        let mut drawn = parts.next()?.to_owned();
        for part in parts {
            let word = drawn.rsplit(' ').next().unwrap_or_default();
            let is_mark = matches!(part.as_bytes(), [mark, b')', ..] if !mark.is_ascii_digit());
            match is_mark && word.starts_with(char::is_uppercase) {
                true => drawn += &part[2..],
                false => drawn.extend([" (", part]),
            }
        }
        Some(drawn)
    }
}

#[test]
fn a_drawn_caption_has_no_marks_of_plain_text() {
    let drawn = |caption| Picture::new(1, 1, |_| None).caption(caption).drawn_caption().unwrap();
    assert_eq!(drawn("Black (x) 13, White (#) 0"), "Black 13, White 0");
    for kept in ["Round (2)", "Red (to move)", "choose (a) or (b)", "Red (é)", "Red ("] {
        assert_eq!(drawn(kept), kept);
    }
}

#[test]
fn a_caption_gives_its_numbers_in_order() {
    let picture = Picture::new(1, 1, |_| None).caption("x 12, o -3; sets 2-1, 99999999999");
    assert_eq!(Vec::from_iter(picture.caption_numbers()), [12, -3, 2, 1, i32::MAX]);
}
