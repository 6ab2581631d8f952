//! Tests of the manual: the README and the pages under `docs/`.

mod examples;
mod links;
mod pages;
mod tutorial;
