//! Says what a path means, and which imports it passes through. When unsure it names every
//! candidate.

use proc_macro2::Span;

use super::{Kind, NodeId, Position, ScopeId, Tree, name_of};
use crate::bundle::cargo::CrateId;
use crate::bundle::macros;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    Type,
    Value,
    Macro,
}

#[derive(Debug, Clone)]
pub struct Route {
    /// It starts with `::`.
    pub is_global: bool,
    pub segments: Vec<String>,
    /// The span of the first segment.
    pub head: Span,
}

impl Route {
    pub fn of(path: &syn::Path) -> Self {
        let segments = path.segments.iter().map(|segment| name_of(&segment.ident)).collect();
        let head = path.segments.first().map_or_else(Span::call_site, |first| first.ident.span());
        Route { is_global: path.leading_colon.is_some(), segments, head }
    }

    pub fn word(name: &str, head: Span) -> Self {
        Route { is_global: false, segments: vec![name.to_owned()], head }
    }

    /// The name, if that is all there is to the path.
    pub fn bare(&self) -> Option<&str> {
        (self.segments.len() == 1 && !self.is_global).then(|| self.last())
    }

    pub fn last(&self) -> &str {
        self.segments.last().map_or("", String::as_str)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Target {
    Node(NodeId),
    /// A variant of this enum.
    Variant(NodeId),
    /// A whole crate.
    Crate(CrateId),
    /// Something in a crate that is not bundled: the site's, or a procedural macro's.
    Unbundled(CrateId),
    /// A path into the standard library.
    Outside(String),
    /// Something that a macro may have defined.
    Unknown,
}

/// A meaning of a name in a scope, and the imports that bring it there.
pub struct Found {
    pub target: Target,
    pub via: Vec<NodeId>,
}

/// How the first segment of a path was found.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Reach {
    #[default]
    InScope,
    /// As the name of a crate.
    Prelude(Target),
    /// As a `macro_rules!` further up.
    Textual,
    /// Through `#[macro_use] extern crate`.
    MacroUse,
}

#[derive(Default)]
pub struct Resolution {
    /// Each meaning, with the number of segments it accounts for. The rest are members of it.
    pub ends: Vec<(Target, usize)>,
    /// The modules and imports on the way.
    pub passed: Vec<NodeId>,
    pub reach: Reach,
}

impl Tree<'_> {
    pub fn resolve(&self, route: &Route, namespace: Namespace, at: Position) -> Resolution {
        let mut result = Resolution::default();
        let Some(first) = route.segments.first() else { return result };
        let space = |index: usize| {
            if index + 1 == route.segments.len() { namespace } else { Namespace::Type }
        };
        let mut current = self.head(first, route.is_global, space(0), at, &mut result.reach);
        for index in 1..=route.segments.len() {
            for Found { target, via } in std::mem::take(&mut current) {
                result.passed.extend(via);
                let step = route
                    .segments
                    .get(index)
                    .and_then(|name| self.step(&target, name, space(index)));
                match step {
                    Some(found) => {
                        result.passed.extend(self.node_of(&target));
                        current.extend(found);
                    }
                    None if result.ends.contains(&(target.clone(), index)) => {}
                    None => result.ends.push((target, index)),
                }
            }
        }
        result
    }

    /// Resolves the path of the import `id`, which cannot itself be part of the answer.
    pub fn resolve_import(&self, id: NodeId, route: &Route, namespace: Namespace) -> Resolution {
        if self.following.borrow().contains(&(id, namespace)) {
            return Resolution::default();
        }
        self.following.borrow_mut().push((id, namespace));
        let resolution = self.resolve(route, namespace, self[id].position);
        self.following.borrow_mut().pop();
        resolution
    }

    /// The node that has to be kept for `target` to exist.
    pub fn node_of(&self, target: &Target) -> Option<NodeId> {
        match *target {
            Target::Node(id) | Target::Variant(id) => Some(id),
            Target::Crate(krate) => self.root_of(krate),
            _ => None,
        }
    }

    /// Whether `target` is, or is in, a crate of procedural macros that the site lacks.
    pub fn is_procedural(&self, target: &Target) -> bool {
        let (Target::Crate(id) | Target::Unbundled(id)) = *target else { return false };
        let krate = &self.sources.graph.crates[id];
        krate.is_procedural && !krate.provided
    }

    /// The `macro_rules!` of this name that is in textual scope, or several if `cfg` chooses.
    pub fn textual_macros(&self, name: &str, at: Position) -> Vec<NodeId> {
        let mut found = Vec::new();
        let start = at.macros.filter(|_| self.macro_names.contains(name));
        for entry in std::iter::successors(start, |&entry| self.textual[entry].1) {
            if let Some(id) = self.textual[entry].0.filter(|&id| self[id].name == name) {
                found.push(id);
                if !self[id].is_conditional {
                    break;
                }
            }
        }
        found
    }

    /// What `name` means in one scope, with no look at the scopes around it.
    pub fn lookup(&self, scope: ScopeId, name: &str, namespace: Namespace) -> Vec<Found> {
        self.exported(scope, name, namespace, &mut vec![scope], &mut vec![scope])
    }

    /// Every type-namespace name of `scope`, those from globs too, that may be a trait.
    pub fn traits_in(&self, scope: ScopeId) -> Vec<Found> {
        let mut found = Vec::new();
        self.gather(scope, &mut vec![scope], &mut vec![scope], &mut Vec::new(), &mut found);
        found
    }

    fn gather(
        &self,
        scope: ScopeId,
        importers: &mut Vec<ScopeId>,
        seen: &mut Vec<ScopeId>,
        via: &mut Vec<NodeId>,
        out: &mut Vec<Found>,
    ) {
        let mut named: Vec<NodeId> = self.scopes[scope].names.values().flatten().copied().collect();
        named.retain(|&id| {
            matches!(self[id].kind, Kind::Trait | Kind::Leaf(_)) && self.is_visible(id, importers)
        });
        named.sort_unstable();
        for id in named {
            let mut meanings = self.meanings(id, Namespace::Type);
            meanings.iter_mut().for_each(|found| found.via.extend(via.iter()));
            out.extend(meanings);
        }
        if self.scopes[scope].is_opaque {
            out.push(Found { target: Target::Unknown, via: via.clone() });
        }
        for (glob, target) in self.globs(scope, importers) {
            via.push(glob);
            match self.scope_of(target) {
                Some(inner) if seen.contains(&inner) => {}
                Some(inner) => {
                    importers.push(scope);
                    seen.push(inner);
                    self.gather(inner, importers, seen, via, out);
                    importers.pop();
                }
                None if target.node().is_some() || self.is_procedural(target) => {}
                None => out.push(Found { target: Target::Unknown, via: via.clone() }),
            }
            via.pop();
        }
    }

    fn head(
        &self,
        name: &str,
        is_global: bool,
        namespace: Namespace,
        at: Position,
        reach: &mut Reach,
    ) -> Vec<Found> {
        let plain = |target| Found { target, via: Vec::new() };
        let scope = &self.scopes[at.scope];
        let module = |scope: ScopeId| plain(Target::Node(self.scopes[scope].node));
        match name {
            "crate" => return vec![plain(Target::Crate(scope.krate))],
            "self" if namespace == Namespace::Type => return vec![module(scope.module)],
            "super" => return scope.parent.map(module).into_iter().collect(),
            _ => {}
        }
        if let Some(krate) = macros::marked_crate(name) {
            return vec![plain(Target::Crate(krate))];
        }
        let mut found = Vec::new();
        if namespace == Namespace::Macro {
            found.extend(self.textual_macros(name, at).into_iter().map(Target::Node).map(plain));
            if !found.is_empty() {
                *reach = Reach::Textual;
            }
        }
        let scopes = std::iter::successors(Some(at.scope), |&scope| self.scopes[scope].outer);
        for scope in scopes.filter(|_| !is_global) {
            if self.is_certain(&found) {
                break;
            }
            found.extend(self.lookup(scope, name, namespace));
        }
        if found.iter().any(|found| found.target != Target::Unknown) {
            return found;
        }
        if namespace == Namespace::Type
            && let Some(target) = self.prelude(name, scope.krate)
        {
            *reach = Reach::Prelude(target.clone());
            return vec![plain(target)];
        }
        let preludes = self.macro_preludes.iter().filter(|&&id| self.crate_of(id) == scope.krate);
        for &id in preludes.filter(|_| namespace == Namespace::Macro).rev() {
            let Kind::ExternCrate(krate) = &self[id].kind else { continue };
            let offered = self.step(krate, name, namespace).unwrap_or_default();
            if offered.iter().any(|found| found.target.node().is_some()) {
                *reach = Reach::MacroUse;
                return offered;
            }
            found.extend(offered.into_iter().map(|found| Found { via: vec![id], ..found }));
        }
        found
    }

    /// The crate that `name` means anywhere in `krate`.
    fn prelude(&self, name: &str, krate: CrateId) -> Option<Target> {
        let declared = self.scopes[self.roots[krate]?].names.get(name).into_iter().flatten();
        let mut declared = declared.filter_map(|&id| match &self[id].kind {
            Kind::ExternCrate(target) => Some(target.clone()),
            _ => None,
        });
        let dependency = || self.sources.graph.crates[krate].dependency(name).map(Target::Crate);
        let standard = || matches!(name, "std" | "core").then(|| Target::Outside(name.to_owned()));
        declared.next().or_else(dependency).or_else(standard)
    }

    /// What `name` means inside `target`, or `None` if that is a matter of members.
    fn step(&self, target: &Target, name: &str, namespace: Namespace) -> Option<Vec<Found>> {
        let only = |target| Some(vec![Found { target, via: Vec::new() }]);
        if let Some(scope) = self.scope_of(target) {
            return match name {
                "super" => only(Target::Node(self.scopes[self.scopes[scope].parent?].node)),
                _ => Some(self.lookup(scope, name, namespace)),
            };
        }
        match target {
            Target::Node(id) => match &self[*id].kind {
                Kind::Type { variants, .. } if variants.iter().any(|own| own == name) => {
                    only(Target::Variant(*id))
                }
                _ => None,
            },
            _ if self.is_procedural(target) && namespace != Namespace::Macro => Some(Vec::new()),
            Target::Crate(krate) | Target::Unbundled(krate) => only(Target::Unbundled(*krate)),
            Target::Outside(path) => only(Target::Outside(format!("{path}::{name}"))),
            Target::Variant(_) | Target::Unknown => None,
        }
    }

    fn scope_of(&self, target: &Target) -> Option<ScopeId> {
        match target {
            Target::Crate(krate) => self.roots[*krate],
            Target::Node(id) => match &self[*id].kind {
                Kind::Module(module) => Some(module.scope),
                _ => None,
            },
            _ => None,
        }
    }

    /// What `name` means in `scope`, as far as each of the globs in `importers` may see it.
    fn exported(
        &self,
        scope: ScopeId,
        name: &str,
        namespace: Namespace,
        importers: &mut Vec<ScopeId>,
        seen: &mut Vec<ScopeId>,
    ) -> Vec<Found> {
        let mut found = Vec::new();
        let mut is_hidden = false;
        for &id in self.scopes[scope].names.get(name).into_iter().flatten() {
            let meanings = self.meanings(id, namespace);
            if self.is_visible(id, importers) {
                found.extend(meanings);
            } else {
                is_hidden |= self.is_certain(&meanings);
            }
        }
        if is_hidden || self.is_certain(&found) {
            return found;
        }
        if self.scopes[scope].is_opaque {
            found.push(Found { target: Target::Unknown, via: Vec::new() });
        }
        for (glob, target) in self.globs(scope, importers) {
            let offered = match self.scope_of(target) {
                Some(inner) if seen.contains(&inner) => continue,
                Some(inner) => {
                    importers.push(scope);
                    seen.push(inner);
                    let offered = self.exported(inner, name, namespace, importers, seen);
                    importers.pop();
                    // A later glob may reach the same module, and be the one that `cfg` leaves.
                    if !offered.is_empty() {
                        seen.retain(|&other| other != inner);
                    }
                    offered
                }
                None if target.node().is_some() && namespace != Namespace::Macro => {
                    self.step(target, name, namespace).unwrap_or_default()
                }
                None if target.node().is_some() => continue,
                None if self.is_procedural(target) => {
                    self.step(target, name, namespace).unwrap_or_default()
                }
                None => vec![Found { target: Target::Unknown, via: Vec::new() }],
            };
            for mut offer in offered {
                offer.via.push(glob);
                found.push(offer);
            }
        }
        found
    }

    /// The globs of `scope` that `importers` may see, each with what it imports from.
    fn globs(&self, scope: ScopeId, importers: &[ScopeId]) -> Vec<(NodeId, &Target)> {
        let visible =
            self.scopes[scope].globs.iter().filter(|&&glob| self.is_visible(glob, importers));
        let targets = |&glob| {
            self.glob_targets.get(&glob).into_iter().flatten().map(move |target| (glob, target))
        };
        visible.flat_map(targets).collect()
    }

    /// What the declaration `id` binds its name to.
    fn meanings(&self, id: NodeId, namespace: Namespace) -> Vec<Found> {
        let own = match &self[id].kind {
            Kind::Leaf(leaf) if leaf.is_self && namespace != Namespace::Type => return Vec::new(),
            Kind::Leaf(leaf) => {
                let ends = self.resolve_import(id, &leaf.route, namespace).ends;
                return ends
                    .into_iter()
                    .map(|(target, _)| Found { target, via: vec![id] })
                    .collect();
            }
            Kind::ExternCrate(target) if namespace == Namespace::Type => {
                return vec![Found { target: target.clone(), via: vec![id] }];
            }
            Kind::Type { is_value: true, .. } if namespace == Namespace::Value => Namespace::Value,
            Kind::Module(_) | Kind::Type { .. } | Kind::Alias | Kind::Trait => Namespace::Type,
            Kind::Function | Kind::Value => Namespace::Value,
            Kind::Macro(_) => Namespace::Macro,
            _ => return Vec::new(),
        };
        Vec::from_iter(
            (own == namespace).then(|| Found { target: Target::Node(id), via: Vec::new() }),
        )
    }

    /// Whether one of these surely exists, and so hides the same name further out.
    fn is_certain(&self, found: &[Found]) -> bool {
        found.iter().any(|Found { target, via }| {
            let is_ours = matches!(target, Target::Node(_) | Target::Variant(_) | Target::Crate(_));
            is_ours && !via.iter().copied().chain(target.node()).any(|id| self[id].is_conditional)
        })
    }

    fn is_visible(&self, id: NodeId, importers: &[ScopeId]) -> bool {
        let sees = |within| {
            importers.iter().all(|&from| self.modules_above(from).any(|scope| scope == within))
        };
        self[id].within.is_none_or(sees)
    }
}
