//! The games against counts and values that other programs have found.

mod rules;
mod text;
