//! Records the procedural macros that code calls.

use super::Mistake;
use super::paths::Recorder;
use crate::bundle::resolve::{Namespace, Res, Resolution};
use crate::bundle::std_library;
use crate::bundle::syntax::attributes::Attributes;
use crate::bundle::syntax::{Class, Path, Token, Tokens};

/// Records the macros that one attribute names, as in `#[fastout]` or `#[derive(Named)]`.
pub fn attribute(recorder: &mut Recorder, tokens: &[Token]) {
    for (_, meta) in Attributes::read(tokens, &recorder.sema.map[recorder.krate()]).metas {
        let is_derive = meta.at(0) == "derive" && meta.is(1, Class::Open);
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
    let Some(Res::External(krate)) =
        resolution.results().find(|res| res.is_missing_proc_macro(map))
    else {
        return;
    };
    // A glob or `#[macro_use]` offers every name, since the crate is not read.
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
