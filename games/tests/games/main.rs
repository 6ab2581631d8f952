//! The games against counts and values that other programs have found.

mod checkers;
mod conformance;
mod dots;
mod hex;
mod records;
mod reference;
mod rules;
mod text;
