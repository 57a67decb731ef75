//! Supplies, by `use`, the names that Cargo and `#[macro_export]` supplied.

use super::layout::Level;
use super::plan::{Edit, Planner, key};
use crate::bundle::cargo::SOLUTION;
use crate::bundle::mark::{Form, Meaning, Need};
use crate::bundle::source::Spot;
use crate::bundle::source::cfg::Truth;
use crate::bundle::tree::{Found, Kind, Namespace, NodeId, ScopeId, Target};

impl Planner<'_, '_> {
    /// Imports a name into the module that needs it. Where that cannot be, spells out its path.
    pub(super) fn supply(&mut self, need: &Need) {
        let (tree, layout, name) = (self.tree, self.layout, &need.name);
        let module = tree.scopes[need.scope].module;
        let from = Level::of(tree, module);
        let mut is_taken = tree.scopes[module].names.contains_key(name);
        let path = match &need.meaning {
            &Meaning::Crate(krate) if tree.sources.graph.crates[krate].provided => {
                self.plan.provided.insert(krate);
                let real = &tree.sources.graph.crates[krate].name;
                if real == name { return } else { format!("::{real}") }
            }
            &Meaning::Crate(krate) => {
                if self.is_top(module) && layout.name(krate) == name && need.form != Form::Global {
                    return;
                }
                layout.outer_path(krate, from)
            }
            Meaning::Standard if from.krate == SOLUTION && layout.wrapper.is_none() => return,
            Meaning::Standard => "::std".to_owned(),
            &Meaning::Macro(id) if need.form == Form::Import => layout.macro_name(tree, id),
            &Meaning::Macro(id) => {
                let found = tree.lookup(module, name, Namespace::Macro);
                let is_hidden = from.krate != SOLUTION && tree.solution_defines(name);
                let is_there = |found: &Found| {
                    found.target == Target::Node(id)
                        && found.via.iter().all(|&import| self.marks.keeps(import))
                };
                if !is_hidden && found.iter().any(is_there) {
                    return;
                }
                is_taken = is_hidden
                    || found
                        .iter()
                        .any(|found| found.target.node().is_some_and(|other| other != id));
                self.offer_macro(id, false);
                format!("{}::{}", layout.path(tree.crate_of(id), from), layout.macro_name(tree, id))
            }
            &Meaning::Root(krate) if krate != SOLUTION && layout.wrapper.is_some() => {
                let path = layout.outer_path(krate, from);
                return self.import(module, format!("use {path} as {};", layout.anchor(krate)));
            }
            Meaning::Root(_) => return,
            Meaning::Prelude(path) => {
                return self.import(module, format!("use ::{};", bound(path, name)));
            }
            Meaning::StandardMacro => return self.spell(need, format!("::std::{name}")),
            Meaning::ImportedMacro => return self.spell(need, format!("self::{name}")),
        };
        if is_taken || need.form != Form::Plain || !self.has_end(module) {
            self.spell(need, path);
        } else {
            self.import(module, format!("use {};", bound(&path, name)));
        }
    }

    fn spell(&mut self, need: &Need, path: String) {
        let Some(Spot { source, mut tokens }) = self.tree.sources.spot(need.span) else { return };
        let is_unnamed = need.form == Form::Import && source.at(tokens.end) != "as";
        if need.form == Form::Global && source.before(tokens.start) == "::" {
            tokens.start -= 1;
        }
        self.plan.edit_at(
            &source,
            tokens,
            Edit::Text(if is_unnamed { bound(&path, &need.name) } else { path }),
        );
    }

    fn import(&mut self, module: ScopeId, line: String) {
        self.plan.imports.entry(module).or_default().insert(line);
    }

    /// Whether `module` is the root of the bundle, where the libraries are.
    fn is_top(&self, module: ScopeId) -> bool {
        self.layout.wrapper.is_none() && Some(module) == self.tree.roots[SOLUTION]
    }

    /// Whether lines can be added at the end of `module`. One that a macro makes has no such place.
    fn has_end(&self, module: ScopeId) -> bool {
        let node = &self.tree[self.tree.scopes[module].node];
        node.parent.is_none() || matches!(&node.kind, Kind::Module(module) if module.body.is_some())
    }

    /// Renames an exported macro, and gives it back its name at the root of its crate.
    pub(super) fn export(&mut self, id: NodeId, local_inner: bool) {
        if let Some(name) = self.own_name(id) {
            let callers = self.marks.callers.get(&id).into_iter().flatten();
            self.plan.callers.insert(key(&name), callers.copied().collect());
            self.plan.local_inner.extend(local_inner.then(|| key(&name)));
            self.plan.edit(&name, Edit::Text(self.layout.macro_name(self.tree, id)));
        }
        self.offer_macro(id, true);
    }

    /// The name in a `macro_rules!`, unless another macro put it there.
    fn own_name(&self, id: NodeId) -> Option<Spot> {
        let name = self.tree.sources.spot(self.tree[id].span)?;
        name.source.reads(name.tokens.start.checked_sub(2)?, &["macro_rules", "!"]).then_some(name)
    }

    /// Re-exports a macro from module to module up to its crate's root, and there `as_written` or
    /// by its new name. A path through the bundle's root would not reach one that a macro made.
    fn offer_macro(&mut self, id: NodeId, as_written: bool) {
        let tree = self.tree;
        let unique = self.layout.macro_name(tree, id);
        let condition = Truth::all(tree.ancestry(id).map(|id| tree[id].truth.clone()))
            .attribute()
            .unwrap_or_default();
        let mut path =
            if self.own_name(id).is_some() { unique.clone() } else { tree[id].name.clone() };
        let scope = tree[id].position.scope;
        let mut modules: Vec<ScopeId> = tree.modules_above(scope).collect();
        if tree.scopes[scope].outer.is_some() || !modules.iter().all(|&module| self.has_end(module))
        {
            (path, modules) = (format!("crate::{path}"), modules.split_off(modules.len() - 1));
        }
        for module in modules {
            let is_root = tree.scopes[module].parent.is_none();
            let name = if is_root && as_written { &tree[id].name } else { &unique };
            self.import(module, format!("{condition}pub use {};", bound(&path, name)));
            path = format!("self::{}::{unique}", escaped(&tree[tree.scopes[module].node].name));
        }
    }

    pub(super) fn extern_crate(&mut self, id: NodeId, target: &Target) {
        let (tree, node) = (self.tree, &self.tree[id]);
        let Some(Spot { source, tokens }) = tree.sources.spot(node.span) else { return };
        let is_top = self.is_top(node.position.scope);
        let last = if source.at(tokens.end) == "as" { tokens.end + 2 } else { tokens.end };
        let statement = match *target {
            Target::Crate(krate) if tree.sources.graph.crates[krate].provided => {
                self.plan.provided.insert(krate);
                let real = &tree.sources.graph.crates[krate].name;
                if let (false, Some(root)) = (is_top, tree.roots[SOLUTION])
                    && tree.offers_macros(id)
                {
                    self.import(root, format!("#[macro_use] extern crate {real} as _;"));
                }
                Some(format!("extern crate {}", bound(real, &node.name)))
            }
            Target::Crate(SOLUTION) => None,
            Target::Crate(krate) if is_top && self.layout.name(krate) == node.name => {
                let bare = Spot { source, tokens: tokens.start.saturating_sub(2)..last + 1 };
                return self.plan.edit(node.spot.as_ref().unwrap_or(&bare), Edit::CutItem);
            }
            Target::Crate(krate) => {
                let path = self.layout.outer_path(krate, Level::of(tree, node.position.scope));
                Some(format!("use {}", bound(&path, &node.name)))
            }
            _ => None,
        };
        let stays_on_top =
            is_top && !statement.as_ref().is_some_and(|text| text.starts_with("use"));
        if let Some(statement) = statement.filter(|_| source.before(tokens.start) == "crate") {
            self.plan.edit_at(&source, tokens.start - 2..last, Edit::Text(statement));
        }
        let mut written = node.spot.iter().flat_map(|spot| spot.tokens.clone());
        if let Some(hash) = written.find(|&index| source.reads(index, &["#", "[", "macro_use"]))
            && !stays_on_top
        {
            self.plan.edit_at(&source, hash..source.partner(hash + 1) + 1, Edit::CutPart);
        }
    }
}

/// `path`, with an `as` unless it ends in `name` already.
fn bound(path: &str, name: &str) -> String {
    if path.rsplit("::").next() == Some(name) {
        path.to_owned()
    } else {
        format!("{path} as {}", escaped(name))
    }
}

fn escaped(name: &str) -> String {
    let is_plain = name == "_" || name != "gen" && syn::parse_str::<syn::Ident>(name).is_ok();
    if is_plain { name.to_owned() } else { format!("r#{name}") }
}
