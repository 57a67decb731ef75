//! Records the procedural macros that code calls, and the names that one may have to declare.

use super::Mistake;
use super::paths::Recorder;
use crate::bundle::def_map::ScopeId;
use crate::bundle::resolve::{Namespace, Res, Resolution};
use crate::bundle::std_library;
use crate::syntax::attributes::Attributes;
use crate::syntax::{Path, Token, TokenClass, Tokens};

/// Records the macros that one attribute names, as in `#[fastout]` or `#[derive(Named)]`.
pub fn attribute(recorder: &mut Recorder, tokens: &[Token]) {
    for (_, meta) in Attributes::read(tokens, &recorder.sema.map[recorder.krate()]).metas {
        let is_derive = meta.at(0) == "derive" && meta.is(1, TokenClass::Open);
        let starts = if is_derive {
            meta.arguments(1).into_iter().map(|part| part.start).collect()
        } else {
            vec![0]
        };
        for (path, _) in starts.into_iter().filter_map(|start| Path::read(meta, start)) {
            if is_derive || !path.bare().is_some_and(|name| std_library::is_macro(&name)) {
                recorder.path(&path, Namespace::Macro, path.span);
            }
        }
    }
}

pub fn refuse_missing(recorder: &mut Recorder, path: &Path, resolution: &mut Resolution) {
    let (map, name) = (recorder.sema.map, path.last());
    let Some(Res::ProcMacro(krate, _)) =
        resolution.results().find(|res| res.is_missing_proc_macro(map))
    else {
        return;
    };
    // A glob or `#[macro_use]` offers every name, if the crate's macros could not all be listed.
    resolution.ends.retain(|(res, _)| !res.is_missing_proc_macro(map));
    let has_other_meaning = resolution.results().any(|res| res != Res::Unknown);
    let mut imports = resolution.lookups.iter().flat_map(|lookup| &lookup.imports);
    let is_stated = path.bare().is_none() || imports.any(|&id| map[id].name == name);
    if !has_other_meaning && (is_stated || !std_library::is_macro(&name)) {
        recorder.found.notes.mistakes.push(Mistake::MissingProcMacro {
            krate,
            name,
            span: path.span,
        });
    }
}

/// Whether an import of a procedural macro brings nothing else, given its `others`. A glob
/// of std in the same module could offer any name, and is believed only about std's traits:
///
/// ```text
/// pub use std::fmt::*;
/// pub use made::{Display, table};
/// ```
pub fn are_all_there_is(path: &Path, others: &[Resolution]) -> bool {
    let mut results = others.iter().flat_map(Resolution::results);
    results.all(|res| res == Res::Unknown && !std_library::is_trait(&path.last()))
}

/// Notes where a path that leads nowhere was looked for. `#[derive(Builder)] struct Map;` may be
/// needed by code that names only `MapBuilder`.
pub fn note_undeclared(recorder: &mut Recorder, path: &Path, resolution: &Resolution) {
    let (map, resolver, position) = (recorder.sema.map, &recorder.sema.resolver, recorder.position);
    let is_unknown = |resolution: &Resolution| resolution.results().all(|res| res == Res::Unknown);
    if map.proc_macros.is_empty()
        || !is_unknown(resolution)
        || std_library::is_in_prelude(&path.first())
    {
        return;
    }
    // In an expansion, variables are looked up as items are.
    let is_called = map.sources[path.span.file].at(path.span.end) == "(";
    let may_be_variable = recorder.is_in_expansion
        && !is_called
        && path.bare().is_some_and(|name| !name.starts_with(char::is_uppercase));
    let resolve = |namespace| resolver.resolve(path, namespace, position);
    if may_be_variable || !Namespace::ALL.map(resolve).iter().all(is_unknown) {
        return;
    }
    let modules = |length: usize| {
        let prefix = resolver.resolve(&path.prefix(length), Namespace::Type, position);
        let scopes: Vec<ScopeId> = prefix.results().filter_map(|res| res.scope_in(map)).collect();
        (!scopes.is_empty()).then(|| (scopes, path.segments[length]))
    };
    let in_module = (1..path.segments.len()).rev().find_map(modules);
    let (scopes, name) =
        in_module.unwrap_or_else(|| (map.scopes_around(position.scope).collect(), path.first()));
    let may_be_foreign = !resolution.ends.is_empty();
    let mistake = |scope| Mistake::Undeclared { scope, name, may_be_foreign };
    recorder.found.notes.mistakes.extend(scopes.into_iter().map(mistake));
}
