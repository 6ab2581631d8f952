//! What release 0.1.1 adds to the Rust API, as a program that only has to compile.
//!
//! `dev/scripts/compat.py` wrote each package's file. None is edited to follow a later change.

// Nothing here runs, and its style is that of a list.
#![allow(dead_code, missing_docs, unused_imports, unused_parens, clippy::all)]

#[rustfmt::skip]
mod anyply;
#[rustfmt::skip]
mod anyply_app;
#[rustfmt::skip]
mod anyply_arena;
#[rustfmt::skip]
mod anyply_chess;
#[rustfmt::skip]
mod anyply_game_core;
#[rustfmt::skip]
mod anyply_games;
#[rustfmt::skip]
mod anyply_learn;
#[rustfmt::skip]
mod anyply_network;
#[rustfmt::skip]
mod anyply_picture;
#[rustfmt::skip]
mod anyply_search;
#[rustfmt::skip]
mod anyply_session;
#[rustfmt::skip]
mod anyply_tictactoe;
#[rustfmt::skip]
mod anyply_uci;

#[rustfmt::skip]
mod implementations;
