use anyply_game_core::{Evaluator, FeatureSet, Features, InputError};
use anyply_network::{Model, VectorPath};
use std::fmt::{Debug};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path};

fn model_linear(set: &FeatureSet, table: Vec<[i16; 2]>, tempo: [i16; 2]) { let _: Result<Model, InputError> = Model::linear(set, table, tempo); }
fn model_open(path: impl AsRef<Path>, set: &FeatureSet) { let _: Result<Model, InputError> = Model::open(path, set); }
fn model_from_bytes(bytes: &[u8], set: &FeatureSet) { let _: Result<Model, InputError> = Model::from_bytes(bytes, set); }
fn model_to_bytes(it: &Model) { let _: Vec<u8> = Model::to_bytes(it); }
fn model_on_path(it: Model, path: VectorPath) { let _: Model = Model::on_path(it, path); }
fn model_is(it: Model) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug { it }
fn model_is1<G: Features>(it: Model) -> impl Evaluator<G> { it }

const fn vector_path_portable_const() -> VectorPath { VectorPath::PORTABLE }
fn vector_path_best() { let _: VectorPath = VectorPath::best(); }
fn vector_path_available() { let _: Vec<VectorPath> = VectorPath::available(); }
fn vector_path_name(it: VectorPath) { let _: &'static str = VectorPath::name(it); }
fn vector_path_is(it: VectorPath) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug { it }
