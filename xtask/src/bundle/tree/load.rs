//! Loads the solution, then each crate that loaded code mentions, until nothing more turns up.

use std::fmt;
use std::rc::Rc;

use anyhow::Result;
use syn::{ImplItem, Item, TraitItem, TraitItemFn};

use super::cursor::{Cursor, Folders};
use super::{Content, Kind, Module, Namespace, Node, NodeId, Position, Syntax, Tree, extent};
use crate::bundle::cargo::{CrateId, SOLUTION};
use crate::bundle::source::cfg::Truth;
use crate::bundle::source::lexer::Class;
use crate::bundle::source::{Source, Sources};

/// The crate cannot be read before its build script has run.
#[derive(Debug)]
pub struct AwaitingScript(pub CrateId);

impl fmt::Display for AwaitingScript {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a build script has not run")
    }
}

impl std::error::Error for AwaitingScript {}

impl<'s> Tree<'s> {
    pub fn load(sources: &'s Sources<'s>) -> Result<Self> {
        let mut tree = Tree {
            sources,
            nodes: Vec::new(),
            scopes: Vec::new(),
            roots: vec![None; sources.graph.crates.len()],
            deepest: 0,
            textual: Vec::new(),
            macro_names: Default::default(),
            solution_end: Position { scope: 0, macros: None, depth: 0 },
            macro_preludes: Vec::new(),
            pending: Vec::new(),
            glob_targets: Default::default(),
            unsettled_globs: Vec::new(),
            following: Default::default(),
            searched: 0,
            budget: Default::default(),
        };
        tree.add_crate(SOLUTION)?;
        tree.settle()?;
        Ok(tree)
    }

    /// Parses the body of a function, which the outline of its file left empty.
    pub fn fill_body(&mut self, id: NodeId) -> Result<()> {
        let Node { syntax: Some(syntax), spot: Some(spot), .. } = &mut self.nodes[id] else {
            return Ok(());
        };
        let body = match Rc::make_mut(syntax) {
            Syntax::Item(Item::Fn(function)) => &mut *function.block,
            Syntax::ImplItem(ImplItem::Fn(method)) => &mut method.block,
            Syntax::TraitItem(TraitItem::Fn(TraitItemFn { default: Some(body), .. })) => body,
            _ => return Ok(()),
        };
        let braces = extent::braces(spot);
        if body.stmts.is_empty() && braces.len() > 2 && spot.source.at(braces.start + 1) != "#" {
            *body = self.sources.parse_part(&spot.source, braces)?;
        }
        Ok(())
    }

    /// Opens a scope for the items of a block.
    pub fn open_block(&mut self, position: Position) -> Position {
        let outer = &self.scopes[position.scope];
        let module = outer.module;
        let scope = self.add_scope(outer.krate, outer.node, outer.parent);
        (self.scopes[scope].outer, self.scopes[scope].module) = (Some(position.scope), module);
        Position { scope, ..position }
    }

    /// Adds an item of a block in the body of `parent`, and moves `position` past it.
    pub fn add_local(
        &mut self,
        item: Item,
        parent: NodeId,
        position: &mut Position,
    ) -> Result<NodeId> {
        let file = self.ancestry(parent).find_map(|id| self[id].spot.as_ref());
        let folders = Folders::beside(
            file.map_or(&self.krate(position.scope).root, |spot| &spot.source.path),
        );
        let mut at = Cursor { parent, position: *position, folders };
        let id = self.add_item(item, None, &mut at)?;
        // The parent's children are what it declares, and this is only in its body.
        self.nodes[parent].children.pop();
        *position = at.position;
        self.settle()?;
        Ok(id)
    }

    /// Finishes what the items added so far call for: crates, globs and macro calls.
    pub fn settle(&mut self) -> Result<()> {
        loop {
            while let Some(source) = self.sources.get(self.searched) {
                self.searched += 1;
                for krate in self.mentioned(&source) {
                    if self.roots[krate].is_none() {
                        self.add_crate(krate)?;
                    }
                }
            }
            self.settle_globs();
            if !self.expand_pending()? {
                break;
            }
        }
        self.abandon_pending();
        self.settle_globs();
        self.unsettled_globs.clear();
        Ok(())
    }

    fn add_crate(&mut self, id: CrateId) -> Result<()> {
        let graph = self.sources.graph;
        if graph.awaits_script(id) {
            return Err(AwaitingScript(id).into());
        }
        let (krate, root) = (&graph.crates[id], self.nodes.len());
        let scope = self.add_scope(id, root, None);
        self.roots[id] = Some(scope);
        let position = Position { scope, macros: None, depth: 0 };
        let module =
            Module { scope, body: None, content: Content::Inline, variant: Truth::Known(true) };
        let name = if id == SOLUTION { String::new() } else { krate.name.clone() };
        self.nodes.push(Node { kind: Kind::Module(module), name, ..Node::blank(position) });
        let source = self.sources.read(&krate.root, id, None)?;
        let mut at = Cursor { parent: root, position, folders: Folders::beside(&krate.root) };
        self.add_file(root, source, &mut at)?;
        if id == SOLUTION {
            self.solution_end = at.position;
        }
        Ok(())
    }

    /// The crates to be bundled whose names stand in `source` where a path or an import could.
    fn mentioned(&self, source: &Source) -> Vec<CrateId> {
        let crates = &self.sources.graph.crates;
        let mut wanted = crates[source.krate].dependencies.clone();
        wanted.retain(|&(_, id)| crates[id].is_bundled() && self.roots[id].is_none());
        let may_be_path = |index: usize| {
            let is_listed =
                matches!(source.before(index), "use" | "crate" | "::" | "{" | "(" | ",");
            source.is(index, Class::Word) && (source.at(index + 1) == "::" || is_listed)
        };
        let is_named = |name: &str| {
            source.text.match_indices(name).any(|(offset, _)| {
                let index = source.index_at(offset + 1).wrapping_sub(1);
                source.at(index).trim_start_matches("r#") == name && may_be_path(index)
            })
        };
        wanted.into_iter().filter(|(name, _)| is_named(name)).map(|(_, id)| id).collect()
    }

    /// Finds what each glob imports from. One glob's path may need another's names.
    fn settle_globs(&mut self) {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for id in self.unsettled_globs.clone() {
                let Kind::Leaf(leaf) = &self[id].kind else { continue };
                let ends = self.resolve_import(id, &leaf.route, Namespace::Type).ends;
                let known = self.glob_targets.entry(id).or_default();
                for (target, _) in ends {
                    if !known.contains(&target) {
                        known.push(target);
                        changed = true;
                    }
                }
            }
        }
    }
}
