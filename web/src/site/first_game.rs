//! A smaller module, with the code of only the game that the page opens with.
//!
//! The searches are compiled for each game, and are reached through function pointers. So the
//! functions to keep are the exports, the pointers' targets whose names mention no other game's
//! type, and all that those call. Every other body traps, and the page then takes the whole module.

use std::collections::{HashMap, HashSet};

use wasm_encoder::{CodeSection, Module, RawSection};
use wasmparser::{
    ElementItems, ExternalKind, FunctionBody, KnownCustom, Name, Operator, Parser, Payload, Result,
    TypeRef,
};

/// No locals, `unreachable`, `end`.
const TRAP: [u8; 3] = [0, 0, 0x0b];
/// The compiler merges equal functions, so one of ours may bear another game's name. Such a one needs
/// little code that we lack, so any target that adds at most this many bytes is kept.
const CHEAP_BYTES: usize = 600;

/// The functions of a module, by their indices.
#[derive(Default)]
struct Functions<'a> {
    /// `None` for an import.
    bodies: Vec<Option<FunctionBody<'a>>>,
    exported: Vec<u32>,
    pointed_to: Vec<u32>,
    names: HashMap<u32, &'a str>,
}

/// `module` without its names. A pointer's target whose name `is_left_out` loses its code, and so
/// does all that only such targets call.
pub fn stripped(module: &[u8], is_left_out: impl Fn(&str) -> bool) -> Result<Vec<u8>> {
    let functions = Functions::read(module)?;
    let is_kept = functions.reachable(is_left_out)?;
    let mut smaller = Module::new();
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::CodeSectionStart { .. } => {
                let mut code = CodeSection::new();
                for (body, &is_kept) in functions.bodies.iter().zip(&is_kept) {
                    let Some(body) = body else { continue };
                    code.raw(if is_kept { body.as_bytes() } else { &TRAP });
                }
                smaller.section(&code);
            }
            Payload::CustomSection(_) => {}
            other => {
                if let Some((id, range)) = other.as_section() {
                    let data = &module[range.start as usize..range.end as usize];
                    smaller.section(&RawSection { id, data });
                }
            }
        }
    }
    Ok(smaller.finish())
}

impl<'a> Functions<'a> {
    fn read(module: &'a [u8]) -> Result<Self> {
        let mut all = Functions::default();
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        all.bodies.extend(matches!(import?.ty, TypeRef::Func(_)).then_some(None));
                    }
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        let export = export?;
                        let is_function = export.kind == ExternalKind::Func;
                        all.exported.extend(is_function.then_some(export.index));
                    }
                }
                Payload::ElementSection(elements) => {
                    for element in elements {
                        let ElementItems::Functions(indices) = element?.items else { continue };
                        all.pointed_to.extend(indices.into_iter().collect::<Result<Vec<_>>>()?);
                    }
                }
                Payload::CodeSectionEntry(body) => all.bodies.push(Some(body)),
                Payload::CustomSection(section) => {
                    let KnownCustom::Name(kinds) = section.as_known() else { continue };
                    for kind in kinds {
                        let Name::Function(names) = kind? else { continue };
                        let names = names.into_iter().map(|it| it.map(|it| (it.index, it.name)));
                        all.names = names.collect::<Result<_>>()?;
                    }
                }
                _ => {}
            }
        }
        Ok(all)
    }

    fn reachable(&self, is_left_out: impl Fn(&str) -> bool) -> Result<Vec<bool>> {
        let name = |index| self.names.get(index).copied().unwrap_or_default();
        let readable = |index| format!("{:#}", rustc_demangle::demangle(name(index)));
        let (others, wanted): (Vec<u32>, Vec<u32>) =
            self.pointed_to.iter().partition(|index| is_left_out(&readable(*index)));
        let mut is_kept = vec![false; self.bodies.len()];
        self.keep([wanted, self.exported.clone()].concat(), usize::MAX, &mut is_kept)?;
        others.into_iter().try_for_each(|it| self.keep(vec![it], CHEAP_BYTES, &mut is_kept))?;
        Ok(is_kept)
    }

    /// Keeps the functions that are `waiting` and all that they call, unless that adds over `most_bytes`.
    fn keep(&self, mut waiting: Vec<u32>, most_bytes: usize, is_kept: &mut [bool]) -> Result<()> {
        let (mut added, mut bytes) = (HashSet::new(), 0);
        while let Some(index) = waiting.pop().map(|index| index as usize) {
            let is_new = !is_kept[index] && added.insert(index);
            let (true, Some(body)) = (is_new, &self.bodies[index]) else { continue };
            bytes += body.as_bytes().len();
            if bytes > most_bytes {
                return Ok(());
            }
            for operator in body.get_operators_reader()? {
                if let Operator::Call { function_index } = operator? {
                    waiting.push(function_index);
                }
            }
        }
        added.into_iter().for_each(|index| is_kept[index] = true);
        Ok(())
    }
}
