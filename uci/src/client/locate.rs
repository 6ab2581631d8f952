//! Finds the program that `cmd` names, just as a match does to tell whether it has changed.

pub(super) use anyply_arena::{Program, locate_program as locate};
