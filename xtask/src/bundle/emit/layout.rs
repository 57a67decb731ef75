//! Gives each bundled crate a module, and spells the paths between them.

use crate::bundle::Options;
use crate::bundle::cargo::{CrateId, SOLUTION};
use crate::bundle::mark::Marks;
use crate::bundle::names::Names;
use crate::bundle::tree::{Kind, Namespace, NodeId, ScopeId, Target, Tree};
use crate::files;

/// A module, by its crate and by how many modules of that crate are around it.
#[derive(Debug, Clone, Copy)]
pub struct Level {
    pub krate: CrateId,
    pub depth: usize,
}

impl Level {
    pub fn of(tree: &Tree, scope: ScopeId) -> Self {
        Level { krate: tree.scopes[scope].krate, depth: tree.modules_above(scope).count() - 1 }
    }
}

pub struct Layout {
    /// The libraries that are needed.
    pub order: Vec<CrateId>,
    names: Vec<String>,
    /// The one module around all libraries, where the site may put the bundle in a module of its
    /// own. Paths are then relative.
    pub wrapper: Option<String>,
}

impl Layout {
    pub fn new(tree: &Tree, marks: &Marks, options: &Options) -> Self {
        let crates = &tree.sources.graph.crates;
        let is_needed =
            |&krate: &CrateId| tree.root_of(krate).is_some_and(|root| marks.keeps(root));
        let mut order: Vec<CrateId> = (1..crates.len()).filter(is_needed).collect();
        order.sort_by_key(|&krate| {
            (known_as(tree, krate).is_none(), &crates[krate].name, &crates[krate].version)
        });

        let sources = tree.sources.all();
        let is_written = |name: &str| {
            let mut own = sources
                .iter()
                .filter(|source| source.krate == SOLUTION && source.text.contains(name));
            own.any(|source| (0..source.tokens.len()).any(|index| source.at(index) == name))
        };
        let mut names = vec![String::new(); crates.len()];
        for &krate in &order {
            let mut name = known_as(tree, krate).unwrap_or(&crates[krate].name).clone();
            let mut is_free = known_as(tree, krate).is_some() && !is_declared(tree, &name, krate);
            while !is_free {
                let is_taken =
                    names.contains(&name) || is_written(&name) || is_declared(tree, &name, krate);
                is_free = !is_taken && crates[SOLUTION].dependency(&name).is_none();
                name += if is_free { "" } else { "_" };
            }
            names[krate] = name;
        }
        let mut wrappers = (0..).map(|count| format!("ladle_library{}", "_".repeat(count)));
        let wrapper = options.supplied.and_then(|_| wrappers.find(|name| !is_written(name)));
        Layout { order, names, wrapper }
    }

    pub fn name(&self, krate: CrateId) -> &str {
        &self.names[krate]
    }

    /// The path from `from` to the root of `krate`.
    pub fn path(&self, krate: CrateId, from: Level) -> String {
        let name = self.name(krate);
        let up =
            |levels| if levels == 0 { "self".to_owned() } else { vec!["super"; levels].join("::") };
        match (&self.wrapper, krate, from.krate) {
            (None, SOLUTION, _) => "crate".to_owned(),
            (None, ..) => format!("crate::{name}"),
            _ if krate == from.krate => up(from.depth),
            (Some(_), SOLUTION, _) => up(from.depth + 2),
            (Some(wrapper), _, SOLUTION) => format!("{}::{wrapper}::{name}", up(from.depth)),
            (Some(_), ..) => format!("{}::{name}", up(from.depth + 1)),
        }
    }

    /// As [`Layout::path`], but ending in a name, as the path of an import must.
    pub fn outer_path(&self, krate: CrateId, from: Level) -> String {
        match self.wrapper {
            Some(_) if krate == from.krate && krate != SOLUTION => {
                "super::".repeat(from.depth + 1) + self.name(krate)
            }
            _ => self.path(krate, from),
        }
    }

    /// What `$crate` becomes where paths are relative. Each module that calls the macro imports it.
    pub fn anchor(&self, krate: CrateId) -> String {
        format!("__{}", self.name(krate))
    }

    /// Exported macros all land in the root of the bundle, and so take their crate's name.
    pub fn macro_name(&self, tree: &Tree, id: NodeId) -> String {
        format!("__{}_{}", self.name(tree.crate_of(id)), tree[id].name)
    }

    /// All that was renamed, so that messages can be given in the user's own names.
    pub fn names(&self, tree: &Tree, marks: &Marks) -> Names {
        let library = |&krate: &CrateId| {
            let name = known_as(tree, krate).unwrap_or(&tree.sources.graph.crates[krate].name);
            (self.name(krate).to_owned(), (krate, name.clone()))
        };
        let is_exported = |&&id: &&NodeId| tree.is_exported_library_macro(id);
        let renamed = |&id: &NodeId| {
            let library = self.name(tree.crate_of(id)).to_owned();
            (self.macro_name(tree, id), (library, tree[id].name.clone()))
        };
        let sources = tree.sources.all();
        Names {
            wrapper: self.wrapper.clone(),
            libraries: self.order.iter().map(library).collect(),
            macros: marks.order.iter().filter(is_exported).map(renamed).collect(),
            owners: sources.iter().map(|file| (files::tidied(&file.path), file.krate)).collect(),
        }
    }
}

/// What the solution calls `krate`, if it may name it.
fn known_as<'s>(tree: &Tree<'s>, krate: CrateId) -> Option<&'s String> {
    let dependencies = &tree.sources.graph.crates[SOLUTION].dependencies;
    dependencies.iter().find(|&&(_, id)| id == krate).map(|(name, _)| name)
}

/// Whether the solution's root has its own meaning for `name`, other than as `extern crate`.
fn is_declared(tree: &Tree, name: &str, krate: CrateId) -> bool {
    let found = tree.roots[SOLUTION].map(|root| tree.lookup(root, name, Namespace::Type));
    found.into_iter().flatten().any(|found| {
        let is_extern_crate =
            matches!(found.via[..], [id] if matches!(tree[id].kind, Kind::ExternCrate(_)));
        found.target != Target::Unknown
            && !(is_extern_crate && found.target == Target::Crate(krate))
    })
}
