//! The games against counts and values that other programs have found.

mod checkers;
mod conformance;
mod dots;
mod effects;
mod general;
mod hex;
mod records;
mod reference;
mod rules;
mod secrets;
mod text;
