//! Keeps the page's types of the requests and their answers the same as ours.

use std::collections::BTreeMap;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::moves::Ply;
use super::positions::PositionRef;
use super::trees::Annotations;
use super::*;

/// The declaration of each type that has been visited, and of those in its fields.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            self.1.insert(T::ident(&self.0), T::decl(&self.0));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_current() {
    let mut all = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    <(ExploreRequest, LearnRequest, PositionRequest, SaveRequest, ThinkRequest)>::visit_generics(
        &mut all,
    );
    <(Explored, Games, LearnStatus, Loaded, Position, Saved, SearchReport)>::visit_generics(
        &mut all,
    );
    // The page names these, though the others only have their fields.
    <(Annotations, Ply, PositionRef)>::visit_generics(&mut all);
    let declarations = Vec::from_iter(all.1.into_values()).join("\n\n").replace(" \n", "\n");
    let text = format!("// Generated from `src/api`: do not edit.\n\n{declarations}\n");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/page/routes.d.ts");
    if env::var_os("ANYPLY_UPDATE").is_some() {
        fs::write(path, &text).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == text, "run this test with ANYPLY_UPDATE=1");
}
