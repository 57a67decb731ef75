//! Everything that can be kept or dropped, and the scopes in which its names mean something.

mod calls;
mod cursor;
mod extent;
mod imports;
mod load;
mod modules;
mod outline;
mod resolve;

use std::cell::{OnceCell, RefCell};
use std::ops::Index;
use std::ops::Range;
use std::rc::Rc;

use proc_macro2::{Span, TokenStream};
use rustc_hash::{FxHashMap, FxHashSet};
use syn::ext::IdentExt;

use super::cargo::{Crate, CrateId, SOLUTION};
use super::macros::{Budget, Origin, Rules};
use super::source::cfg::Truth;
use super::source::{Source, Sources, Spot};

pub use extent::attributes;
pub use load::AwaitingScript;
pub use resolve::{Found, Namespace, Reach, Resolution, Route, Target};

pub type NodeId = usize;
pub type ScopeId = usize;

pub struct Node {
    pub kind: Kind,
    /// Without any `r#`. Empty if it has none.
    pub name: String,
    /// Of its name, or of a token that stands for it.
    pub span: Span,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    pub position: Position,
    /// Its text, if that can be cut out. Otherwise it lives and dies with its parent.
    pub spot: Option<Spot>,
    /// The module outside which it is private.
    pub within: Option<ScopeId>,
    /// Its own `cfg`.
    pub truth: Truth,
    /// It, or something around it, exists only under a `cfg` that the site decides.
    pub is_conditional: bool,
    /// It acts without being named: `#[global_allocator]`, `#[no_mangle]`, `#[used]`.
    pub is_linked: bool,
    /// What has to be read to learn the names that it uses.
    pub syntax: Option<Rc<Syntax>>,
}

pub enum Kind {
    Module(Module),
    /// A struct, an enum or a union.
    Type {
        variants: Vec<String>,
        is_value: bool,
        is_marker: bool,
    },
    Alias,
    Trait,
    Function,
    /// A constant or a static.
    Value,
    Impl,
    /// A function, constant or type in an impl or a trait.
    Member {
        /// How many arguments `value.name(…)` takes, as `cfg` decides. Empty without a `self`.
        arguments: Range<usize>,
    },
    /// A `use`, a branch of one, or an `extern` block.
    Group,
    /// One name of a `use`, or its `*`.
    Leaf(Leaf),
    ExternCrate(Target),
    Macro(Definition),
    /// A macro call in item position. Its children are what it makes, unless that is not known.
    Call {
        is_opaque: bool,
    },
    /// A call that is replaced by other text.
    Include(Rc<Source>),
    /// Removed by `cfg`.
    Off,
}

pub struct Module {
    pub scope: ScopeId,
    /// Its `;`, or its braces and all between them. A crate's root has none.
    pub body: Option<Spot>,
    pub content: Content,
    /// With `cfg_attr(…, path = …)`, the condition under which this is the file that is read.
    pub variant: Truth,
}

pub enum Content {
    Inline,
    File(Rc<Source>),
    /// Its file is missing, but the site's `cfg` may never ask for it.
    Missing,
}

pub struct Leaf {
    pub route: Route,
    pub is_glob: bool,
    /// It is written `self`, and so imports no function or macro.
    pub is_self: bool,
}

pub struct Definition {
    pub body: TokenStream,
    pub origin: Origin,
    pub is_exported: bool,
    rules: OnceCell<Option<Rules>>,
}

/// An impl or a trait is stored without its members.
#[derive(Clone)]
pub enum Syntax {
    Item(syn::Item),
    ImplItem(syn::ImplItem),
    TraitItem(syn::TraitItem),
    ForeignItem(syn::ForeignItem),
    Call(syn::Macro),
}

/// All that decides what a name means at some point in the code.
#[derive(Debug, Clone, Copy)]
pub struct Position {
    pub scope: ScopeId,
    /// The last entry of [`Tree::textual`] that is in scope.
    pub macros: Option<usize>,
    /// How many macro calls the code came out of.
    pub depth: usize,
}

/// A module, or a block that declares items.
pub struct Scope {
    pub krate: CrateId,
    /// The module that this is, or that this block is in.
    pub node: NodeId,
    /// For a block, the scope around it.
    pub outer: Option<ScopeId>,
    /// What `self` means.
    pub module: ScopeId,
    /// What `super` means.
    pub parent: Option<ScopeId>,
    pub names: FxHashMap<String, Vec<NodeId>>,
    globs: Vec<NodeId>,
    /// A macro call that could not be expanded may have defined more.
    is_opaque: bool,
}

pub struct Tree<'s> {
    pub sources: &'s Sources<'s>,
    pub nodes: Vec<Node>,
    pub scopes: Vec<Scope>,
    /// The root scope of each crate that was loaded.
    pub roots: Vec<Option<ScopeId>>,
    /// The deepest that macro calls have nested.
    pub deepest: usize,
    /// Chains of `macro_rules!` in textual scope: a macro, or room for some, and the entry before.
    textual: Vec<(Option<NodeId>, Option<usize>)>,
    macro_names: FxHashSet<String>,
    solution_end: Position,
    /// Each `#[macro_use] extern crate`.
    macro_preludes: Vec<NodeId>,
    /// Calls whose macro has not been found yet.
    pending: Vec<calls::Pending>,
    glob_targets: FxHashMap<NodeId, Vec<Target>>,
    unsettled_globs: Vec<NodeId>,
    /// The imports being followed, so that one cannot explain itself.
    following: RefCell<Vec<(NodeId, Namespace)>>,
    /// How many sources have been searched for the names of crates.
    searched: usize,
    budget: Budget,
}

impl Index<NodeId> for Tree<'_> {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl<'s> Tree<'s> {
    pub fn krate(&self, scope: ScopeId) -> &'s Crate {
        &self.sources.graph.crates[self.scopes[scope].krate]
    }

    pub fn crate_of(&self, id: NodeId) -> CrateId {
        self.scopes[self[id].position.scope].krate
    }

    /// Whether `id` is a `#[macro_export]` macro of a library. The bundle renames those.
    pub fn is_exported_library_macro(&self, id: NodeId) -> bool {
        self.crate_of(id) != SOLUTION
            && matches!(&self[id].kind, Kind::Macro(own) if own.is_exported)
    }

    /// The root module of a crate that was loaded.
    pub fn root_of(&self, krate: CrateId) -> Option<NodeId> {
        self.roots[krate].map(|scope| self.scopes[scope].node)
    }

    /// `id`, then all that it lies in.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    /// The modules from `scope` up to the root of its crate.
    pub fn modules_above(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(self.scopes[scope].module), |&scope| self.scopes[scope].parent)
    }

    /// The impl or the trait that holds a member, or a call among members.
    pub fn owner(&self, id: NodeId) -> Option<NodeId> {
        let above =
            self.ancestry(id).skip(1).find(|&id| !matches!(self[id].kind, Kind::Call { .. }));
        above.filter(|&id| matches!(self[id].kind, Kind::Impl | Kind::Trait))
    }

    /// The members of an impl or a trait, and the calls in it that could not be expanded.
    pub fn members(&self, owner: NodeId) -> Vec<NodeId> {
        let within = |&id: &NodeId| match self[id].kind {
            Kind::Call { is_opaque: false } => self.members(id),
            Kind::Off => Vec::new(),
            _ => vec![id],
        };
        self[owner].children.iter().flat_map(within).collect()
    }

    pub fn item(&self, id: NodeId) -> Option<&syn::Item> {
        match self[id].syntax.as_deref()? {
            Syntax::Item(item) => Some(item),
            _ => None,
        }
    }

    /// Whether any `macro_rules!` has this name.
    pub fn has_macro(&self, name: &str) -> bool {
        self.macro_names.contains(name)
    }

    /// Whether `id` is a `#[macro_use] extern crate`.
    pub fn offers_macros(&self, id: NodeId) -> bool {
        self.macro_preludes.contains(&id)
    }

    /// Whether a macro of this name is still in textual scope where the solution ends.
    pub fn solution_defines(&self, name: &str) -> bool {
        !self.textual_macros(name, self.solution_end).is_empty()
    }

    /// Whether `id` is in the solution's own file, which is kept as it is written.
    pub fn is_in_entry(&self, id: NodeId) -> bool {
        let is_file =
            |id| matches!(&self[id].kind, Kind::Module(m) if !matches!(m.content, Content::Inline));
        let file = self.ancestry(id).skip(1).find(|&id| is_file(id)).unwrap_or(id);
        Some(file) == self.root_of(super::cargo::SOLUTION)
    }

    /// A name for people, such as `algo::io::Io::read`.
    pub fn title(&self, id: NodeId) -> String {
        let named = |id: NodeId| match (&self[id].kind, self.item(id)) {
            (Kind::Impl, Some(syn::Item::Impl(header))) => Some(outline::impl_title(header)),
            (Kind::Call { .. } | Kind::Macro(_), _) if !self[id].name.is_empty() => {
                Some(format!("{}!", self[id].name))
            }
            (Kind::Leaf(leaf), _) if leaf.is_glob => Some("*".to_owned()),
            _ => Some(self[id].name.clone()).filter(|name| !name.is_empty()),
        };
        // What a macro made goes by its own name.
        let tells = |&other: &NodeId| other == id || !matches!(self[other].kind, Kind::Call { .. });
        let mut parts: Vec<String> = self.ancestry(id).filter(tells).filter_map(named).collect();
        parts.reverse();
        parts.join("::")
    }
}

pub fn name_of(ident: &syn::Ident) -> String {
    let name = ident.to_string();
    if name.starts_with("r#") { ident.unraw().to_string() } else { name }
}
