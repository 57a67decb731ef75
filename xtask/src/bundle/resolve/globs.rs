//! The graph that glob imports make of the modules, and a search through it.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Res;
use crate::bundle::budget::Budget;
use crate::bundle::def_map::{Declarations, DefId, DefMap, ScopeId};

#[derive(Default)]
pub struct GlobGraph {
    /// What each glob imports from.
    targets: FxHashMap<DefId, Vec<Res>>,
    edges: RefCell<FxHashMap<ScopeId, Rc<Edges>>>,
}

/// The globs of one scope.
#[derive(Default)]
struct Edges {
    /// By module, the globs of the modules that offer only what they declare. A root with a
    /// thousand `pub use part::*;` is searched by the name's few declarations instead.
    to_leaves: FxHashMap<ScopeId, Vec<DefId>>,
    others: Vec<(DefId, Res)>,
}

impl GlobGraph {
    /// Says whether any of them is new.
    pub fn add_targets(&mut self, glob: DefId, targets: impl Iterator<Item = Res>) -> bool {
        let known = self.targets.entry(glob).or_default();
        let before = known.len();
        let new: Vec<Res> = targets.filter(|target| !known.contains(target)).collect();
        known.extend(new);
        if known.len() > before && !self.edges.get_mut().is_empty() {
            self.edges = RefCell::default();
        }
        known.len() > before
    }

    fn edges_of(&self, map: &DefMap, scope: ScopeId, budget: &Budget) -> Rc<Edges> {
        let sort = || {
            let here = Reached { scope, viewer: Some(map[scope].module), index: 0 };
            // A module that says `pub use crate::*;` offers the root nothing that it has not seen.
            let leads_back = |glob| {
                self.targets
                    .get(&glob)
                    .into_iter()
                    .flatten()
                    .all(|target| target.scope_in(map) == Some(scope))
            };
            let is_leaf = |&module: &ScopeId| {
                let leads_on = |&glob: &DefId| here.sees(map, glob) && !leads_back(glob);
                !map[module].is_opaque && !map[module].globs.iter().any(leads_on)
            };
            let mut edges = Edges::default();
            budget.charge(map[scope].globs.len());
            for &glob in &map[scope].globs {
                for &target in self.targets.get(&glob).into_iter().flatten() {
                    match target.scope_in(map).filter(is_leaf) {
                        Some(leaf) => edges.to_leaves.entry(leaf).or_default().push(glob),
                        None => edges.others.push((glob, target)),
                    }
                }
            }
            Rc::new(edges)
        };
        self.edges.borrow_mut().entry(scope).or_insert_with(sort).clone()
    }
}

/// A scope that a search has reached.
#[derive(Clone, Copy)]
pub struct Reached {
    pub scope: ScopeId,
    /// The innermost module around all the scopes on the way here, unless they are in several
    /// crates. A name comes through only if each of them may see it, and so if this module may.
    viewer: Option<ScopeId>,
    index: usize,
}

impl Reached {
    pub fn sees(self, map: &DefMap, id: DefId) -> bool {
        let Some(private_to) = map[id].private_to else { return true };
        self.viewer
            .is_some_and(|viewer| map.modules_above(viewer).any(|module| module == private_to))
    }
}

/// A way out of the graph: a glob of an enum or of what is not read, or with no glob, whatever an
/// opaque macro call declares.
pub struct GlobExit {
    pub glob: Option<DefId>,
    pub target: Res,
}

/// Visits each scope at most once for each viewer, however many ways lead to it.
pub struct GlobSearch<'s> {
    map: &'s DefMap<'s>,
    graph: &'s GlobGraph,
    budget: &'s Budget,
    /// What is looked for. A leaf that has none of it is not visited.
    wanted: &'s Declarations,
    ignored: Option<DefId>,
    /// Each place, with the places and globs that lead to it.
    places: Vec<(Reached, Vec<(usize, DefId)>)>,
    indices: FxHashMap<(ScopeId, Option<ScopeId>), usize>,
    visited: usize,
}

impl<'s> GlobSearch<'s> {
    pub fn new(
        map: &'s DefMap,
        graph: &'s GlobGraph,
        budget: &'s Budget,
        scope: ScopeId,
        wanted: &'s Declarations,
        ignored: Option<DefId>,
    ) -> Self {
        let start = Reached { scope, viewer: Some(map[scope].module), index: 0 };
        let places = vec![(start, Vec::new())];
        GlobSearch {
            map,
            graph,
            budget,
            wanted,
            ignored,
            places,
            indices: FxHashMap::default(),
            visited: 0,
        }
    }

    pub fn next_place(&mut self) -> Option<Reached> {
        let &(place, _) = self.places.get(self.visited).filter(|_| self.budget.spend(1))?;
        self.visited += 1;
        Some(place)
    }

    /// Goes on to the modules whose globs `from` has, and gives its other steps.
    pub fn follow_globs(&mut self, from: Reached) -> Vec<GlobExit> {
        let map = self.map;
        let opaque =
            map[from.scope].is_opaque.then_some(GlobExit { glob: None, target: Res::Unknown });
        let mut steps = Vec::from_iter(opaque);
        if map[from.scope].globs.is_empty() {
            return steps;
        }
        let edges = self.graph.edges_of(map, from.scope, self.budget);
        let (fewer, more) = (&edges.to_leaves, self.wanted);
        let (fewer, more) = if fewer.len() < more.len() { (fewer, more) } else { (more, fewer) };
        self.budget.charge(fewer.len() + edges.others.len());
        let mut leaves: Vec<ScopeId> =
            fewer.keys().copied().filter(|scope| more.contains_key(scope)).collect();
        leaves.sort_unstable();
        let to_leaf = |&leaf: &ScopeId| {
            edges.to_leaves[&leaf].iter().map(move |&glob| (glob, Res::Def(map[leaf].def)))
        };

        let viewer = common_module(map, from.viewer, map[from.scope].module);
        for (glob, target) in leaves.iter().flat_map(to_leaf).chain(edges.others.iter().copied()) {
            match target.scope_in(map) {
                _ if Some(glob) == self.ignored || !from.sees(map, glob) => {}
                Some(scope) if scope == self.places[0].0.scope => {}
                Some(scope) => {
                    let index = *self.indices.entry((scope, viewer)).or_insert(self.places.len());
                    if index == self.places.len() {
                        self.places.push((Reached { scope, viewer, index }, Vec::new()));
                    }
                    self.places[index].1.push((from.index, glob));
                }
                None => steps.push(GlobExit { glob: Some(glob), target }),
            }
        }
        steps
    }

    /// Every glob on a way to one of `ends`. All are needed, as `cfg` may leave only one way.
    pub fn globs_to(&self, ends: &[Reached]) -> Vec<DefId> {
        let mut waiting: Vec<usize> = ends.iter().map(|place| place.index).collect();
        let mut seen: FxHashSet<usize> = waiting.iter().copied().collect();
        let mut globs = Vec::new();
        while let Some(index) = waiting.pop() {
            for &(from, glob) in &self.places[index].1 {
                globs.push(glob);
                waiting.extend(seen.insert(from).then_some(from));
            }
        }
        self.budget.charge(globs.len());
        globs.sort_unstable();
        globs.dedup();
        globs
    }
}

fn common_module(map: &DefMap, viewer: Option<ScopeId>, module: ScopeId) -> Option<ScopeId> {
    // A module's scope is made after that of its parent.
    let (mut a, mut b) = (viewer?, module);
    while a != b {
        if a > b { a = map[a].parent? } else { b = map[b].parent? }
    }
    Some(a)
}
