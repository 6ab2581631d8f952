use std::hash::{Hash, Hasher};

use compact_str::CompactString;

use super::owner::LaterSeat;
use crate::{Card, Owner, Seat, Side};

/// The form in which a [`Token`] is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// A disc, a heap, a card or a figure, as its text, count and symbol say.
    #[default]
    Flat,
    /// An upright pawn.
    Pawn,
    /// As many discs as its count, one on another.
    Stack,
    /// A die that shows its count, or else its text.
    Die,
    /// An obstacle that fills its cell.
    Block,
}

/// What stands in a cell. A drawing shows it as a disc with its text, unless it says more.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// Whose it is, in a game of two sides. [`seat`](Self::seat) tells that in any game.
    pub side: Option<Side>,
    later_seat: LaterSeat,
    /// A few ASCII characters, which are all that a plain board shows.
    pub text: CompactString,
    /// A finer character, for boards in colour, such as `●`, `✕`, `○` or `♞`. `◉` is a crowned disc.
    pub symbol: Option<char>,
    /// What a screen reader calls it, after its side's name. Otherwise it reads the text.
    pub name: Option<&'static str>,
    /// The seeds of a heap, the height of a stack, or the face of a die.
    pub count: Option<u32>,
    /// The form in which it is drawn. Learning does not look at it.
    pub shape: Shape,
}

/// The shape is left out, so that what was learned of a game outlasts a change of its looks.
impl Hash for Token {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.side, self.later_seat, &self.text, self.symbol, self.name, self.count).hash(state);
    }
}

impl Token {
    /// The symbol of a token that is drawn as a card, with its text on it.
    pub const CARD: char = '▯';
    /// The symbol of a token that is drawn as the back of a card.
    pub const CARD_BACK: char = '🂠';

    /// A token that belongs to a side, to a seat, or with `None` to nobody.
    #[inline(always)]
    pub fn new(owner: impl Into<Owner>, text: impl ToString) -> Self {
        let Owner { side, later_seat } = owner.into();
        let (text, shape) = (short(text), Shape::Flat);
        Token { side, later_seat, text, symbol: None, name: None, count: None, shape }
    }

    /// A pit with `count` seeds in it.
    #[inline]
    pub fn heap(owner: impl Into<Owner>, count: u32) -> Self {
        let Owner { side, later_seat } = owner.into();
        Token {
            count: Some(count),
            side,
            later_seat,
            text: numeral(count as usize),
            symbol: None,
            name: None,
            shape: Shape::Flat,
        }
    }

    /// An upright pawn, which plain text shows as `text`.
    #[inline(always)]
    pub fn pawn(owner: impl Into<Owner>, text: impl ToString) -> Self {
        Token { shape: Shape::Pawn, ..Token::new(owner, text).symbol('●').name("pawn") }
    }

    /// A stack of `height` discs, with its owner's on top. Plain text shows `text` and the height: `x3`.
    #[inline(always)]
    pub fn stack(owner: impl Into<Owner>, text: impl ToString, height: u32) -> Self {
        let mut token = Token::new(owner, text);
        token.text.push_str(&numeral(height as usize));
        Token { count: Some(height), shape: Shape::Stack, ..token }
    }

    /// A die that stands in a cell. For one beside the board, see [`Picture::die`](crate::Picture::die).
    #[inline]
    pub fn die(owner: impl Into<Owner>, face: u32) -> Self {
        Token { shape: Shape::Die, ..Token::heap(owner, face) }
    }

    /// A die under its cup. It holds nothing of its face.
    pub fn hidden_die(owner: impl Into<Owner>) -> Self {
        Token { shape: Shape::Die, ..Token::new(owner, '?').name("hidden die") }
    }

    /// An obstacle that fills its cell, which plain text shows as `#`.
    #[inline]
    pub fn block(owner: impl Into<Owner>) -> Self {
        Token { shape: Shape::Block, ..Token::new(owner, '#').name("block") }
    }

    /// A card with this name on it. One of the standard pack, such as `QS`, shows its suit.
    pub fn card(name: impl ToString) -> Self {
        Token::new(None, name).symbol(Token::CARD)
    }

    /// A card that lies face down. It holds nothing of which card it is.
    pub fn face_down() -> Self {
        Token::new(None, "##").symbol(Token::CARD_BACK).name("face-down card")
    }

    /// Whose it is, if anyone's.
    #[inline]
    pub fn seat(&self) -> Option<Seat> {
        self.later_seat.or(self.side)
    }

    /// The card of the standard pack that it shows, if any.
    pub fn standard_card(&self) -> Option<Card> {
        let card = self.text.parse::<Card>().ok().filter(|_| self.symbol == Some(Token::CARD));
        card.filter(|card| self.text.chars().eq(card.letters()))
    }

    /// The same token with another owner.
    #[inline]
    pub fn owned_by(self, owner: impl Into<Owner>) -> Self {
        let Owner { side, later_seat } = owner.into();
        Token { side, later_seat, ..self }
    }

    /// The same token with another text, such as one that tells whose die it is.
    #[inline(always)]
    pub fn text(self, text: impl ToString) -> Self {
        Token { text: short(text), ..self }
    }

    /// The same token with a finer character.
    #[inline]
    pub fn symbol(self, symbol: char) -> Self {
        Token { symbol: Some(symbol), ..self }
    }

    /// The same token with a name, such as `knight`.
    #[inline]
    pub fn name(self, name: &'static str) -> Self {
        Token { name: Some(name), ..self }
    }
}

/// Where this is inlined for a character, the compiler leaves out the `String`, and a picture is
/// drawn five times as fast.
#[inline(always)]
pub(crate) fn short(text: impl ToString) -> CompactString {
    CompactString::new(text.to_string())
}

#[inline]
pub(crate) fn numeral(number: usize) -> CompactString {
    if number < 10 { short(char::from(b'0' + number as u8)) } else { short(number) }
}
