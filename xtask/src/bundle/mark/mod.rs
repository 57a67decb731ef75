//! Finds what the solution needs, and what has to change for it to mean the same in one file.

mod bodies;
mod calls;
mod closures;
mod destructors;
mod drops;
mod edition;
mod facts;
mod headers;
mod heads;
mod hosting;
mod members;
mod mismatch;
mod paths;
mod standard;
mod templates;
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use anyhow::{Error, Result};
use proc_macro2::{Span, TokenStream};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Options;
use super::cargo::CrateId;
use super::source::Spot;
use super::tree::{Kind, NodeId, ScopeId, Tree};
use bodies::Reader;
use facts::{Fact, Facts};
use mismatch::Mismatches;

pub use paths::LacksMacro;

/// What marking found.
#[derive(Default)]
pub struct Marks {
    /// Each node that is needed, with the one that needs it.
    pub live: FxHashMap<NodeId, Option<NodeId>>,
    /// The same nodes, in the order in which they were found.
    pub order: Vec<NodeId>,
    /// Nodes that must not be written, needed or not: the site has them, or cannot have them.
    pub barred: FxHashSet<NodeId>,
    /// Library types that stand for the site's own.
    pub shared: FxHashSet<NodeId>,
    pub needs: Vec<Need>,
    pub changes: Vec<(Spot, Change)>,
    /// The crates from which each macro is called.
    pub callers: FxHashMap<NodeId, BTreeSet<CrateId>>,
    pub mismatches: Mismatches,
}

impl Marks {
    pub fn keeps(&self, id: NodeId) -> bool {
        self.live.contains_key(&id) && !self.barred.contains(&id)
    }
}

/// A name that Cargo or textual scope supplied, and that the bundle has to supply otherwise.
pub struct Need {
    pub scope: ScopeId,
    pub name: String,
    pub meaning: Meaning,
    pub span: Span,
    pub form: Form,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Meaning {
    Crate(CrateId),
    /// `alloc`, or `std` or `core` under another name. `std` has all that the other two have.
    Standard,
    /// An exported macro, which the bundle renames.
    Macro(NodeId),
    /// A `crate` or `$crate` that came out of a macro.
    Root(CrateId),
    /// A trait that is in the prelude of its own edition, and not of the bundle's.
    Prelude(&'static str),
    /// A macro of std's that one of the solution's would hide.
    StandardMacro,
    /// An imported macro that one of the solution's would hide.
    ImportedMacro,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Form {
    Plain,
    /// After a leading `::`.
    Global,
    /// The whole path of an import, which may or may not have an `as`.
    Import,
}

pub enum Change {
    /// Switched off by `cfg`.
    Cut,
    /// Text to go before the spot.
    Prefix(String),
    Replace(String),
}

pub fn mark(tree: &mut Tree, options: &Options) -> Result<Marks> {
    let mut marker = Marker {
        tree,
        options,
        marks: Marks::default(),
        facts: Facts::default(),
        current: 0,
        adopted: 0,
        heads: FxHashMap::default(),
        rivals: BTreeMap::new(),
        implemented: FxHashMap::default(),
        offers: FxHashMap::default(),
        asked: FxHashSet::default(),
        scanned: FxHashSet::default(),
        templates: BTreeMap::new(),
        by_name: None,
        expansions: Vec::new(),
        error: None,
    };
    marker.bar_what_the_site_has();
    marker.adopt_new_nodes();
    while let Some((fact, cause)) = marker.facts.next() {
        match fact {
            Fact::Live(id) => marker.follow(id, cause),
            Fact::Possible(id) => marker.offer_inherent_members(id),
            _ => {}
        }
        if let Some(error) = marker.error {
            return Err(error);
        }
    }
    marker.cut_templates();
    marker.marks.mismatches = mismatch::find(marker.tree, &marker.marks.order, &marker.expansions);
    Ok(marker.marks)
}

struct Marker<'m, 's> {
    tree: &'m mut Tree<'s>,
    options: &'m Options<'m>,
    marks: Marks,
    facts: Facts,
    /// The node being read.
    current: NodeId,
    /// How many nodes have been given their rules. Reading a body can add more.
    adopted: usize,
    /// The type of each impl.
    heads: FxHashMap<NodeId, heads::Head>,
    /// The new impls that have markers, by their scope and shape.
    rivals: BTreeMap<(ScopeId, String), Vec<(NodeId, headers::Conditions)>>,
    /// The bundled traits that each impl is of.
    implemented: FxHashMap<NodeId, Vec<NodeId>>,
    offers: FxHashMap<ScopeId, Rc<members::Offers>>,
    /// The member names already looked for among the traits of a scope.
    asked: FxHashSet<(ScopeId, String)>,
    /// The macros whose words have been read, and for which scope.
    scanned: FxHashSet<(NodeId, ScopeId)>,
    /// The members that can be cut from the rules of the macro that made them.
    templates: BTreeMap<NodeId, Spot>,
    by_name: Option<FxHashMap<String, Vec<NodeId>>>,
    /// What the calls of macros from another edition than the bundle's have made.
    expansions: Vec<TokenStream>,
    error: Option<Error>,
}

impl Marker<'_, '_> {
    fn keep(&mut self, id: NodeId) {
        self.facts.assert(Fact::Live(id), Some(self.current));
    }

    /// Sets up the ways in which new nodes can be needed without being named.
    fn adopt_new_nodes(&mut self) {
        for id in std::mem::replace(&mut self.adopted, self.tree.nodes.len())..self.adopted {
            let node = &self.tree[id];
            let Some(root) = self.tree.root_of(self.tree.crate_of(id)) else { continue };
            let is_unnamed = match node.kind {
                Kind::Off => continue,
                Kind::Call { is_opaque } => is_opaque && self.tree.owner(id).is_none(),
                Kind::Value => node.name == "_",
                _ => false,
            };
            let is_in_entry = self.tree.is_in_entry(id);
            if node.is_linked || is_in_entry && self.is_wanted_in_entry(id) {
                self.facts.assert(Fact::Live(id), None);
            } else if !is_in_entry && (is_unnamed || !self.options.prune) {
                self.facts.when(vec![Fact::Live(root)], Fact::Live(id));
            }
            self.adopt_impls(id);
            self.adopt_template(id);
        }
        self.adopt_rivals();
    }

    /// Keeps all that the live node `id` needs.
    fn follow(&mut self, id: NodeId, cause: Option<NodeId>) {
        if self.marks.barred.contains(&id) {
            return;
        }
        self.marks.live.insert(id, cause);
        self.marks.order.push(id);
        self.current = id;
        let node = &self.tree[id];
        let inseparable = node.children.iter().copied().filter(|&child| {
            let can_be_cut = self.tree[child].spot.is_some() || self.templates.contains_key(&child);
            !can_be_cut && !matches!(self.tree[child].kind, Kind::Off)
        });
        for other in node.parent.into_iter().chain(inseparable).collect::<Vec<_>>() {
            self.keep(other);
        }
        match self.tree[id].kind {
            Kind::Trait => self.offer_trait_members(id),
            Kind::Impl => self.follow_impl(id),
            Kind::Member { .. } | Kind::Call { .. } => self.follow_member(id),
            Kind::Leaf(_) => self.follow_import(id),
            Kind::ExternCrate(_) => self.follow_extern_crate(id),
            _ => {}
        }
        match self.tree.fill_body(id) {
            Ok(()) if self.marks.shared.contains(&id) => {}
            Ok(()) => Reader::read(self, id),
            Err(error) => self.fail(error),
        }
    }

    fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    fn change(&mut self, span: Span, change: Change) {
        self.marks.changes.extend(self.tree.sources.spot(span).map(|spot| (spot, change)));
    }
}
