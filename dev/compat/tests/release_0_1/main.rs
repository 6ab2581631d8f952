//! The Rust API of release 0.1 (commit `ad09909`), as a program that only has to compile.
//!
//! These files are never edited to follow a change: if they stop compiling, so may a user's program.
//! Each package's file calls every function, reads every field and names every trait of each type.

// Nothing here runs, and its style is that of a list.
#![allow(dead_code, missing_docs, clippy::all)]

#[rustfmt::skip]
mod cli;
#[rustfmt::skip]
mod app;
#[rustfmt::skip]
mod arena;
#[rustfmt::skip]
mod chess;
#[rustfmt::skip]
mod game_core;
#[rustfmt::skip]
mod games;
#[rustfmt::skip]
mod learn;
#[rustfmt::skip]
mod network;
#[rustfmt::skip]
mod picture;
#[rustfmt::skip]
mod search;
#[rustfmt::skip]
mod tictactoe;
#[rustfmt::skip]
mod uci;

#[rustfmt::skip]
mod implementations;
mod paths;

/// Stands for a value of any type.
fn any<T>() -> T {
    unreachable!("this program is compiled and never run")
}
