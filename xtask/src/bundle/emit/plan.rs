//! Turns what marking found into edits of the original tokens.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::layout::{Layout, Level};
use crate::bundle::cargo::{CrateId, SOLUTION};
use crate::bundle::macros;
use crate::bundle::mark::{Change, Marks};
use crate::bundle::source::{Source, SourceId, Spot};
use crate::bundle::tree::{Content, Kind, NodeId, ScopeId, Tree};

/// A token, by its file and its index.
pub type Key = (SourceId, usize);

#[derive(Clone)]
pub enum Edit {
    /// Removes tokens and the comments above them.
    CutItem,
    /// Removes tokens and the space after them.
    CutPart,
    Text(String),
    /// The body of a module, or of each of the files that `cfg` may choose for it.
    Body(Vec<NodeId>),
    /// An `include!` of items.
    Items(Rc<Source>),
    /// An `include!` of an expression.
    Value(Rc<Source>),
}

#[derive(Default)]
pub struct Plan {
    /// By its first token: the token after its last, and the edit.
    pub edits: FxHashMap<Key, (usize, Edit)>,
    pub prefixes: FxHashMap<Key, String>,
    /// The lines to add at the end of each module.
    pub imports: BTreeMap<ScopeId, BTreeSet<String>>,
    /// The crates that call each exported macro, by the token of its name.
    pub callers: FxHashMap<Key, Vec<CrateId>>,
    /// Those of them that are `local_inner_macros`.
    pub local_inner: BTreeSet<Key>,
    /// The site's crates that the bundle names.
    pub provided: BTreeSet<CrateId>,
    /// Some macro's rules may tell a doc comment from none.
    pub docs_matter: bool,
}

impl Plan {
    pub fn new(tree: &Tree, marks: &Marks, layout: &Layout) -> Self {
        let mut planner = Planner { tree, marks, layout, plan: Plan::default() };
        for id in 0..tree.nodes.len() {
            planner.node(id);
        }
        for (spot, change) in &marks.changes {
            match change {
                Change::Cut => planner.plan.cut_with_comma(spot, Edit::CutItem),
                Change::Replace(text) => planner.plan.edit(spot, Edit::Text(text.clone())),
                Change::Prefix(text) => drop(planner.plan.prefixes.insert(key(spot), text.clone())),
            }
        }
        marks.needs.iter().for_each(|need| planner.supply(need));
        planner.plan
    }

    /// Of two edits that start at one token, the first stands.
    pub fn edit(&mut self, spot: &Spot, edit: Edit) {
        self.edit_at(&spot.source, spot.tokens.clone(), edit);
    }

    pub fn edit_at(&mut self, source: &Source, tokens: Range<usize>, edit: Edit) {
        self.edits.entry((source.id, tokens.start)).or_insert((tokens.end, edit));
    }

    fn cut_with_comma(&mut self, Spot { source, tokens }: &Spot, cut: Edit) {
        self.edit_at(
            source,
            tokens.start..tokens.end + usize::from(source.at(tokens.end) == ","),
            cut,
        );
    }
}

pub fn key(spot: &Spot) -> Key {
    (spot.source.id, spot.tokens.start)
}

pub struct Planner<'p, 's> {
    pub tree: &'p Tree<'s>,
    pub marks: &'p Marks,
    pub layout: &'p Layout,
    pub plan: Plan,
}

impl Planner<'_, '_> {
    fn node(&mut self, id: NodeId) {
        let node = &self.tree[id];
        if !node.parent.is_none_or(|parent| self.is_written(parent)) {
            return;
        }
        if !self.is_written(id) {
            return self.cut(id);
        }
        match &node.kind {
            Kind::Module(_) => self.module(id),
            Kind::Include(source) => {
                let call = node.spot.clone().or_else(|| self.call_of(id));
                call.iter().for_each(|call| self.plan.edit(call, Edit::Items(source.clone())));
            }
            Kind::ExternCrate(target) => self.extern_crate(id, target),
            Kind::Macro(definition) => {
                self.plan.docs_matter |= macros::reads_docs(definition.body.clone());
                if self.tree.is_exported_library_macro(id) {
                    self.export(id, definition.origin.local_inner);
                }
            }
            _ if self.marks.shared.contains(&id) => {
                let site = self.layout.path(SOLUTION, Level::of(self.tree, node.position.scope));
                let alias = format!("pub type {0} = {site}::{0};", node.name);
                node.spot.iter().for_each(|spot| self.plan.edit(spot, Edit::Text(alias.clone())));
            }
            _ => {}
        }
    }

    /// A group of imports goes with the last of them.
    fn is_written(&self, id: NodeId) -> bool {
        let node = &self.tree[id];
        let has_content =
            || node.children.is_empty() || node.children.iter().any(|&id| self.is_written(id));
        self.marks.keeps(id) && (!matches!(node.kind, Kind::Group) || has_content())
    }

    fn cut(&mut self, id: NodeId) {
        let node = &self.tree[id];
        let (Some(spot), Some(parent)) = (&node.spot, node.parent) else { return };
        let siblings = &self.tree[parent].children;
        if !matches!(self.tree[parent].kind, Kind::Group) {
            let is_twin = |&other: &NodeId| {
                self.is_written(other) && self.tree[other].spot.as_ref().map(key) == Some(key(spot))
            };
            if !matches!(node.kind, Kind::Module(_)) || !siblings.iter().any(is_twin) {
                self.plan.edit(spot, Edit::CutItem);
            }
        } else if siblings.iter().any(|&other| other > id && self.is_written(other)) {
            self.plan.cut_with_comma(spot, Edit::CutPart);
        } else {
            self.plan.edit_at(&spot.source, spot.tokens.start - 1..spot.tokens.end, Edit::CutItem);
        }
    }

    fn module(&mut self, id: NodeId) {
        let Kind::Module(module) = &self.tree[id].kind else { return };
        let Some(body) = &module.body else { return };
        if matches!(module.content, Content::Inline) || !self.plan.edits.contains_key(&key(body)) {
            self.plan.edit(body, Edit::Body(Vec::new()));
            if let (Some(spot), Some(condition)) = (&self.tree[id].spot, module.variant.attribute())
            {
                self.plan.prefixes.insert(key(spot), condition);
            }
        }
        if let Some((_, Edit::Body(modules))) = self.plan.edits.get_mut(&key(body)) {
            modules.push(id);
        }
    }

    /// The tokens of a call that stands in another macro's arguments.
    fn call_of(&self, id: NodeId) -> Option<Spot> {
        let Spot { source, tokens } = self.tree.sources.spot(self.tree[id].span)?;
        let end = source.partner(source.call_at(tokens.start)?) + 1;
        Some(Spot { tokens: tokens.start..end + usize::from(source.at(end) == ";"), source })
    }
}
