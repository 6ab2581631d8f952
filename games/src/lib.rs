//! Four games, each of which tries the traits in its own way.
//!
//! | Game | Has | Evaluator | Tactics |
//! |---|---|---|---|
//! | [`ConnectFour`] | Every hook that speeds up exact solving | [`connect_four::basic`] | [`ConnectFourTactics`] |
//! | [`Othello`] | Passes and margins | [`othello::basic`] | [`OthelloTactics`] |
//! | [`Kalah`] | Extra turns | [`kalah::basic`] | [`KalahTactics`] |
//! | [`Pig`] | Dice | [`pig::basic`] | |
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
pub mod connect_four;
mod fields;
pub mod kalah;
pub mod othello;
pub mod pig;

pub use connect_four::{ConnectFour, ConnectFourTactics};
pub use kalah::{Kalah, KalahTactics};
pub use othello::{Othello, OthelloMove, OthelloTactics};
pub use pig::{Pig, PigMove};
