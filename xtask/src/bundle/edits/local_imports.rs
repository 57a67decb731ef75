//! Cuts the imports of procedural macros from blocks and from macros' rules, where nothing else is
//! cut item by item.
//!
//! ```text
//! fn main() { use paste::paste; … }
//! ```

use super::{Edits, TokenEdit};
use crate::bundle::def_map::{DefId, DefKind, DefMap};
use crate::bundle::liveness::Liveness;
use crate::bundle::resolve::{Namespace, Res};
use crate::bundle::types::Semantics;
use crate::syntax::{Span, Tokens};

pub fn plan(sema: &Semantics, liveness: &Liveness, edits: &mut Edits) {
    let map = sema.map;
    if map.proc_macros.is_empty() {
        return;
    }
    let is_in_kept = |id: DefId| map[id].parent.is_some_and(|parent| liveness.keeps(parent));
    for id in map.ids().filter(|&id| map[id].span.is_none() && is_in_kept(id)) {
        let Some(span) = is_gone(sema, liveness, id).then(|| written(map, id)).flatten() else {
            continue;
        };
        let has_comma = map.sources[span.file].at(span.end) == ",";
        let edit = if has_comma { TokenEdit::CutPart } else { TokenEdit::CutItem };
        edits.add(Span { end: span.end + usize::from(has_comma), ..span }, edit);
    }
}

/// Whether `id` imports nothing but procedural macros and their crates.
fn is_gone(sema: &Semantics, liveness: &Liveness, id: DefId) -> bool {
    let (map, def) = (sema.map, &sema.map[id]);
    let is_missing = |res: Res| res.is_missing_proc_macro(map);
    let imports_one =
        |namespace| sema.resolver.resolve_import(id, namespace).results().any(is_missing);
    match def.kind {
        DefKind::UseGroup => {
            !def.children.is_empty() && def.children.iter().all(|&id| is_gone(sema, liveness, id))
        }
        DefKind::Import(_) => !liveness.keeps(id) && Namespace::ALL.into_iter().any(imports_one),
        DefKind::ExternCrate(target) => is_missing(target.into()),
        _ => false,
    }
}

/// The text of an import, unless a macro has pieced it together from several.
fn written(map: &DefMap, id: DefId) -> Option<Span> {
    let tokens = &map[map[id].code];
    let (first, last) = (tokens.first()?.span(), tokens.last()?.span());
    let file = &map.sources[first.file];
    let is_in_one_text = first.file == last.file
        && first.start <= last.start
        && file.enclosing(first.start) == file.enclosing(file.partner(last.start));
    is_in_one_text.then_some(Span { end: last.end, ..first })
}
