//! The games against counts and values that other programs have found.

mod conformance;
mod rules;
mod text;
