//! The parts that our searches are made of, for writing one of your own.
//!
//! A depth-first search is one function over a [`Walk`], which handles limits, extra turns, mate
//! distances, the transposition table and move ordering. [`Deepening`] turns that function into a
//! [`Search`](crate::Search):
//!
//! ```
//! use anyply_search::prelude::*;
//! use anyply_search::toolkit::{Deepening, Stopped, Walk};
//! use anyply_tictactoe::TicTacToe;
//!
//! fn negamax<G: Game, E: Evaluator<G>>(walk: &mut Walk<G, E>, depth: u32) -> Result<Score, Stopped> {
//!     let window = (-Score::INFINITE, Score::INFINITE);
//!     if let Some(score) = walk.enter(depth, window)? {
//!         return Ok(score);
//!     }
//!     let mut best = -Score::INFINITE;
//!     for index in 0..walk.moves().len() {
//!         let mv = walk.moves()[index];
//!         let score = walk.child(mv, |walk, turn| Ok(turn.value(negamax(walk, depth - 1)?)))?;
//!         if score > best {
//!             best = score;
//!             walk.set_best(mv);
//!         }
//!     }
//!     Ok(walk.leave(depth, window, best))
//! }
//!
//! let mut search = Deepening::new(Blind, |walk, depth, _last_score| negamax(walk, depth)).table(1)?;
//! assert_eq!(search.search(&TicTacToe::default(), &Limits::new())?.score, Score::DRAW);
//! # Ok::<(), SearchError>(())
//! ```
//!
//! A search of another shape implements `Search` itself, from the parts below `Walk`:
//!
//! | Part | Does |
//! |---|---|
//! | [`Budget`] | Says when the limits are reached |
//! | [`Cursor`] | Applies and undoes moves, with the evaluator in sync |
//! | [`TurnChange`] | Negates a score or a window if the side to move changed |
//! | [`Table`] | A transposition table, which adjusts mate distances |

mod budget;
mod cursor;
mod deepening;
mod table;
mod walk;

pub use budget::{Budget, Stopped};
pub use cursor::{AppliedMove, Cursor, TurnChange};
pub(crate) use deepening::DepthFirst;
pub use deepening::{Deepening, Iteration};
pub use table::{Bound, Entry, Table};
pub(crate) use walk::is_settled;
pub use walk::{MoveOrder, Walk};
