//! Games of two sides, each of which tries the traits in its own way.
//!
//! | Game | Has | Evaluator | Tactics |
//! |---|---|---|---|
//! | [`ConnectFour`] | Every hook that speeds up exact solving | [`connect_four::basic`] | [`ConnectFourTactics`] |
//! | [`Othello`] | Passes and margins | [`othello::basic`] | [`OthelloTactics`] |
//! | [`Kalah`] | Extra turns | [`kalah::basic`] | [`KalahTactics`] |
//! | [`Pig`] | Dice | [`pig::basic`] | |
//! | [`Hex`] | Many moves, and no simple evaluator | | |
//! | [`Checkers`] | Moves of several steps, and draws by repetition | [`checkers::basic`] | |
//! | [`Dots`] | Long runs of extra turns | [`dots::basic`] | |
//! | [`QuoridorDuel`] | Many moves, most of them poor | [`quoridor::basic`] | |
//!
//! And games with secrets or more seats, each a [`GeneralGame`](anyply_game_core::GeneralGame):
//!
//! | Game | Seats | Has |
//! |---|---|---|
//! | [`Kuhn`] | 2 to 8 | The smallest poker |
//! | [`Leduc`] | 2 | Two rounds of betting, and a shared card |
//! | [`LiarsDice`] | 2 to 8 | Secret dice |
//! | [`Goofspiel`] | 2 | Simultaneous moves |
//! | [`Hearts`] | 4 | Tricks, passed cards, and a resampler |
//! | [`Euchre`] | 4 | Partnerships, bidding, and a resampler |
//! | [`PigTable`] | 2 to 8 | Dice, and no secrets |
//! | [`Quoridor`] | 2 or 4 | An evaluator, and no chance |
//!
//! ```
//! use anyply_game_core::{Game, Notation};
//! use anyply_games::ConnectFour;
//!
//! let game = ConnectFour::default().read_position("4453", &mut Vec::new())?;
//! assert_eq!(game.legal_moves().len(), 7);
//! # Ok::<(), anyply_game_core::InputError>(())
//! ```

mod bits;
pub mod checkers;
pub mod connect_four;
pub mod dots;
pub mod euchre;
mod fields;
pub mod goofspiel;
pub mod hearts;
pub mod hex;
pub mod kalah;
pub mod kuhn;
pub mod leduc;
pub mod liars_dice;
pub mod othello;
pub mod pig;
pub mod pig_table;
pub mod quoridor;
mod tricks;

pub use checkers::{Checkers, CheckersMove};
pub use connect_four::{ConnectFour, ConnectFourTactics};
pub use dots::{Dots, DotsMove};
pub use euchre::{Euchre, EuchreMove};
pub use goofspiel::Goofspiel;
pub use hearts::Hearts;
pub use hex::{Hex, HexMove};
pub use kalah::{Kalah, KalahTactics};
pub use kuhn::{Kuhn, KuhnMove};
pub use leduc::{Leduc, LeducMove};
pub use liars_dice::{LiarsDice, LiarsDiceMove};
pub use othello::{Othello, OthelloMove, OthelloTactics};
pub use pig::{Pig, PigMove};
pub use pig_table::PigTable;
pub use quoridor::{Quoridor, QuoridorDuel, QuoridorMove};
