//! What a program could notice of its edition, as the words of all its live code show.

use super::destructors::{self, Destructors};
use super::live_code;
use crate::bundle::def_map::{Code, DefId, DefKind, DefMap};
use crate::bundle::liveness::Liveness;
use crate::bundle::output::Bundle;
use crate::bundle::references::generic_names;
use crate::bundle::types::Semantics;
use crate::syntax::{Symbol, Token, Tokens};

pub struct ProgramFacts {
    pub destructors: Destructors,
    pub may_have_boxed_slices: bool,
    /// It could tell what a closure holds, without dropping it.
    pub measures_closures: bool,
    /// It could tell `()` from `!` without failing to compile.
    pub names_types: bool,
    pub has_raw_pointers: bool,
    pub has_unexpanded_calls: bool,
    /// `Vec` or `vec!` may be something else than std's.
    pub has_its_own_vec: bool,
}

impl ProgramFacts {
    pub fn of(sema: &Semantics, liveness: &Liveness, bundle: &Bundle) -> Self {
        let map = sema.map;
        let mut program = ProgramFacts {
            destructors: destructors::of(sema, liveness, &bundle.imports),
            may_have_boxed_slices: false,
            measures_closures: false,
            names_types: false,
            has_raw_pointers: false,
            has_unexpanded_calls: false,
            has_its_own_vec: map.textual.has(Symbol::new("vec"))
                || ["Vec", "vec"].into_iter().any(|name| is_declared(map, name)),
        };
        for (id, code) in live_code(map, liveness) {
            let (tokens, is_own) = (&map[code], !map[map.crate_of(id)].third_party);
            program.has_unexpanded_calls |= has_unexpanded_call(map, id, code);
            for index in 0..tokens.len() {
                // An `Option<!>` is smaller than an `Option<()>`.
                program.names_types |=
                    tokens.reads(index, &["size_of", "::", "<"]) && tokens.at(index + 4) == "<";
                match (tokens.at(index), tokens.at(index + 1)) {
                    ("Box", _) => {
                        program.may_have_boxed_slices |= !is_other_box(sema, id, tokens, index)
                    }
                    ("size_of" | "size_of_val", _) | ("Clone", "for") => {
                        program.measures_closures = true
                    }
                    ("type_name", _) => program.names_types |= !is_harmless_name(tokens, index),
                    ("type_name_of_val" | "TypeId" | "type_id", _) => program.names_types = true,
                    ("*", "mut" | "const") | ("raw", "mut") | ("NonNull" | "UnsafeCell", _) => {
                        program.has_raw_pointers |= is_own;
                    }
                    (word, _) => program.may_have_boxed_slices |= word.starts_with("into_boxed_"),
                }
            }
        }
        program
    }
}

/// Whether the `type_name` at `index` is only for a panic's message, or is of a `T: FromStr`, which
/// `!` cannot be.
fn is_harmless_name(tokens: &[Token], index: usize) -> bool {
    let mut groups = tokens.all_enclosing(index);
    let is_message = |open: usize| match tokens.at(open.wrapping_sub(2)) {
        "panic" => true,
        "assert" => tokens.arguments(open).first().is_some_and(|test| test.end < index),
        _ => false,
    };
    let bound = [tokens.at(index + 3), ":", "FromStr"];
    groups.any(|open| tokens.before(open) == "!" && is_message(open))
        || tokens.reads(index + 1, &["::", "<", bound[0], ">"])
            && (0..index).any(|start| tokens.reads(start, &bound))
}

/// Whether the call whose arguments open at `open` in `code` has been read as its expansion.
pub fn is_expanded(map: &DefMap, code: Code, open: usize) -> bool {
    map.inner_calls.get(&(code.buffer, code.start + open)).is_some_and(|it| it.is_replaced(map))
}

/// Whether `code` may call a bundled macro whose expansion is not known.
fn has_unexpanded_call(map: &DefMap, id: DefId, code: Code) -> bool {
    let tokens = &map[code];
    let is_unexpanded = |index: usize| {
        let open = tokens.call_at(index).filter(|_| {
            map.names.contains_key(&tokens[index].text) || map.textual.has(tokens[index].text)
        });
        open.is_some_and(|open| !is_expanded(map, code, open))
    };
    map[id].is_opaque() || map[id].macro_rules().is_none() && (0..tokens.len()).any(is_unexpanded)
}

/// Whether a bundled item, or an import of something else, has this name.
fn is_declared(map: &DefMap, name: &str) -> bool {
    let mut all =
        map.names.get(&Symbol::new(name)).into_iter().flat_map(|it| it.values()).flatten();
    all.any(|&id| match &map[id].kind {
        DefKind::Import(import) => import.path.last() != name,
        kind => matches!(kind, DefKind::Adt(_) | DefKind::TypeAlias | DefKind::Macro(_)),
    })
}

/// Whether the `Box` at `index` surely holds no slice.
fn is_other_box(sema: &Semantics, id: DefId, tokens: &[Token], index: usize) -> bool {
    let map = sema.map;
    let is_struct = |name: Symbol| {
        let mut all = map.names.get(&name).into_iter().flat_map(|scopes| scopes.values()).flatten();
        let is_other = |&id: &DefId| match &map[id].kind {
            DefKind::Import(import) => import.path.last() != name,
            kind => !matches!(kind, DefKind::Adt(_)),
        };
        (map.names.contains_key(&name) || sema.host.declares(name)) && !all.any(is_other)
    };
    match (tokens.at(index + 1), tokens.at(index + 2)) {
        ("::", "new" | "leak" | "into_raw") | ("<", "dyn") => true,
        ("<", "Self") => {
            let header = map.owner(id).and_then(|owner| sema.ast.impl_header(owner));
            header.is_some_and(|header| header.trait_.is_none())
        }
        ("<", name) if parameters(map, id).iter().any(|own| own == name) => false,
        ("<", _) => tokens.get(index + 2).is_some_and(|name| is_struct(name.text)),
        _ => map[id].import().is_some() && map[id].name == "Box",
    }
}

/// The type parameters that a function may name.
pub fn parameters(map: &DefMap, id: DefId) -> Vec<String> {
    let names = map.owner(id).into_iter().chain([id]).flat_map(|id| generic_names(map, id));
    names.map(|name| name.to_string()).collect()
}
