//! Tests of the public API.

mod specs;
