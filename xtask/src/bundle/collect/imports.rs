//! Splits a `use` into its imports, and notes each `extern crate`.

use super::cursor::Cursor;
use super::{Collector, item_calls, items};
use crate::bundle::def_map::{Code, DefId, DefKind, ExternCrate, Import};
use crate::syntax::Tokens;
use crate::syntax::attributes::Attributes;
use crate::syntax::cfg::Cfg;
use crate::syntax::use_tree::{self, UseKind, UseTree};

pub fn add_use(collector: &mut Collector, id: DefId, cursor: &Cursor) {
    let map = &mut collector.map;
    let code = map[id].code;
    match use_tree::read(&map[code], map[id].name_index) {
        Some(tree) => add_branch(collector, id, code, tree, cursor),
        None => {
            map[id].kind = DefKind::Unknown;
            item_calls::give_up_on(map, id);
        }
    }
}

/// Makes `id` stand for `tree`, whose indices count from the start of the whole `use`.
fn add_branch(collector: &mut Collector, id: DefId, whole: Code, tree: UseTree, cursor: &Cursor) {
    let (map, scope) = (&mut collector.map, cursor.position.scope);
    let import = match tree.kind {
        UseKind::Group(branches) => {
            map[id].kind = DefKind::UseGroup;
            let inner = cursor.under(id, map[id].is_conditional_in_scope);
            for branch in branches {
                let map = &mut collector.map;
                let child =
                    items::add_def(map, whole.part(branch.tokens.clone()), 0, Cfg::True, &inner);
                map[child].private_to = map[id].private_to;
                add_branch(collector, child, whole, branch, &inner);
            }
            return;
        }
        UseKind::Glob(path) => {
            map.scopes[scope].globs.push(id);
            Import { path, is_glob: true, is_self: false }
        }
        UseKind::Name { path, name, is_self } => {
            map[id].name = name;
            map.declare(scope, id);
            Import { path, is_glob: false, is_self }
        }
    };
    let (first, krate) = (import.path.first(), map[scope].krate);
    map[id].kind = DefKind::Import(import);
    collector.mention(first, krate);
}

pub fn add_extern_crate(collector: &mut Collector, id: DefId, attributes: &Attributes) {
    let map = &mut collector.map;
    let (tokens, index, krate) = (&map[map[id].code], map[id].name_index, map.crate_of(id));
    let name = tokens[index].text.unraw();
    let alias = tokens.get(index + 2).filter(|_| tokens.at(index + 1) == "as");
    map[id].name = alias.map_or(name, |alias| alias.text.unraw());
    map[id].kind = DefKind::ExternCrate(match map[krate].extern_crate(&name) {
        _ if name == "self" => ExternCrate::Crate(krate),
        Some(other) => ExternCrate::Crate(other),
        None => ExternCrate::Std(name),
    });
    map.declare(map[id].position.scope, id);
    if attributes.has("macro_use") {
        map.macro_use_crates.push(id);
    }
    collector.mention(name, krate);
}
