//! What a name or a path resolves to.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::bundle::cargo::CrateId;
use crate::bundle::def_map::{DefId, DefMap, ExternCrate, ScopeId};
use crate::syntax::Symbol;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    Type,
    Value,
    Macro,
}

impl Namespace {
    pub const ALL: [Self; 3] = [Namespace::Type, Namespace::Value, Namespace::Macro];
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Res {
    Def(DefId),
    /// A variant of this enum.
    Variant(DefId),
    /// A whole crate.
    Crate(CrateId),
    /// Something in one of the site's crates.
    External(CrateId),
    /// A procedural macro that the site lacks, by its crate and its name there.
    ProcMacro(CrateId, Symbol),
    /// A path into the standard library, such as `std::fmt::Write`.
    Std(Symbol),
    /// Something that an opaque macro call, or a glob of what is not read, may declare.
    Unknown,
}

impl From<ExternCrate> for Res {
    fn from(target: ExternCrate) -> Self {
        match target {
            ExternCrate::Crate(krate) => Res::Crate(krate),
            ExternCrate::Std(name) => Res::Std(name),
        }
    }
}

impl Res {
    pub fn def(self) -> Option<DefId> {
        if let Res::Def(id) = self { Some(id) } else { None }
    }

    /// The definition that has to be kept for it to exist.
    pub fn def_in(self, map: &DefMap) -> Option<DefId> {
        match self {
            Res::Def(id) | Res::Variant(id) => Some(id),
            Res::Crate(krate) => map.root_of(krate),
            _ => None,
        }
    }

    /// Its scope, if it is a bundled module or crate.
    pub fn scope_in(self, map: &DefMap) -> Option<ScopeId> {
        match self {
            Res::Crate(krate) => map.roots.get(&krate).copied(),
            Res::Def(id) => Some(map[id].module()?.scope),
            _ => None,
        }
    }

    /// Whether it is, or is in, a crate of procedural macros that the site lacks.
    pub fn is_missing_proc_macro(self, map: &DefMap) -> bool {
        let (Res::Crate(id) | Res::ProcMacro(id, _)) = self else { return false };
        map[id].is_procedural && !map[id].provided
    }
}

/// What one name means in one place.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Meanings {
    pub results: Vec<Res>,
    /// One of the results exists whatever the `cfg`, and so shadows the same name further out.
    pub is_certain: bool,
    /// The named imports that declare it, and the globs on the way to its declarations.
    pub imports: Vec<DefId>,
}

impl Meanings {
    pub(super) fn remove_duplicates(&mut self) {
        remove_duplicates(&mut self.results);
    }
}

/// How the first segment of a path was found.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum FoundBy {
    #[default]
    Scope,
    /// As the name of a crate.
    ExternPrelude(Res),
    /// As a `macro_rules!` further up.
    TextualScope,
    /// In the root of a crate, through `#[macro_use] extern crate` or `local_inner_macros`.
    MacroUsePrelude,
}

#[derive(Default)]
pub struct Resolution {
    /// Each meaning, with the number of segments it accounts for. The rest name members of it.
    pub ends: Vec<(Res, usize)>,
    /// The modules and enums on the way.
    pub modules: Vec<DefId>,
    /// The lookups on the way that went through imports. They are shared, since one name may come
    /// through a thousand imports and be used in a thousand places.
    pub lookups: Vec<Rc<Meanings>>,
    pub found_by: FoundBy,
    pub is_certain: bool,
}

impl Resolution {
    pub fn results(&self) -> impl Iterator<Item = Res> {
        self.ends.iter().map(|&(res, _)| res)
    }

    pub fn defs(&self) -> impl Iterator<Item = DefId> {
        self.results().filter_map(Res::def)
    }

    /// Notes a lookup on the way, and adds its results to `current`.
    pub(super) fn pass(&mut self, meanings: &Rc<Meanings>, current: &mut Vec<Res>) {
        current.extend(&meanings.results);
        remove_duplicates(current);
        self.lookups.extend((!meanings.imports.is_empty()).then(|| meanings.clone()));
    }
}

fn remove_duplicates(known: &mut Vec<Res>) {
    if known.len() > 1 {
        let mut seen = FxHashSet::default();
        known.retain(|&res| seen.insert(res));
    }
}
