//! The conformance kit, on games that are broken on purpose and on sound ones that look suspect.

mod broken;
mod deals;
mod features;
mod looks;
mod mine;
mod notation;
mod progress;
mod sound;
mod transpositions;
