//! Keeps what a path names and the imports on the way, and notes the names that Cargo supplied.

use std::fmt;

use super::heads::Head;
use super::{Form, Marker, Meaning, Need, standard};
use crate::bundle::cargo::{CrateId, SOLUTION};
use crate::bundle::macros;
use crate::bundle::tree::{Kind, Namespace, NodeId, Position, Reach, Resolution, Route, Target};
use crate::fault::Rejected;

impl Marker<'_, '_> {
    /// Keeps what `route` means, members included, and returns those meanings.
    pub(super) fn use_path(
        &mut self,
        route: &Route,
        namespace: Namespace,
        at: Position,
    ) -> Vec<Target> {
        if self.tree.modules_above(at.scope).eq(self.tree.roots[SOLUTION])
            && self.is_supplied(&route.segments[0])
        {
            self.use_members(Head::Unsure, &route.segments[1..], at);
            return Vec::new();
        }
        let mut resolution = self.tree.resolve(route, namespace, at);
        if namespace == Namespace::Macro {
            self.refuse_procedural(route, &mut resolution);
        }
        self.use_resolution(route, &resolution, at, Form::Plain);
        if resolution.ends.is_empty() && route.segments[0].starts_with(char::is_uppercase) {
            self.mend_prelude(&route.segments[0], at.scope);
        }
        let all = route.segments.len();
        let mut is_foreign = resolution.ends.is_empty();
        for (target, length) in &resolution.ends {
            let head = match *target {
                Target::Outside(_) | Target::Unbundled(_) => {
                    is_foreign = true;
                    continue;
                }
                _ if *length == all => continue,
                Target::Node(id) if matches!(self.tree[id].kind, Kind::Trait) => Head::Foreign,
                Target::Node(id) => self.head_of_node(id),
                _ => Head::Unsure,
            };
            self.use_members(head, &route.segments[*length..], at);
        }
        if let [.., owner, name] = &route.segments[..]
            && is_foreign
            && namespace != Namespace::Macro
            && standard::may_be_type(owner)
        {
            self.use_member(&Head::Foreign, name, at.scope);
        }
        resolution
            .ends
            .into_iter()
            .filter(|(_, length)| *length == all)
            .map(|(target, _)| target)
            .collect()
    }

    /// Notes the rest of a path after a type. What an associated type stands for is not followed.
    pub(super) fn use_members(&mut self, mut head: Head, names: &[String], at: Position) {
        for name in names {
            self.use_member(&std::mem::replace(&mut head, Head::Unsure), name, at.scope);
        }
    }

    /// Keeps a constant or a variant that a pattern may name. A function cannot be meant, but one
    /// that is named like them may be hiding one.
    pub(super) fn use_pattern(&mut self, route: &Route, at: Position) {
        let resolution = self.tree.resolve(route, Namespace::Value, at);
        let is_function = |(target, _): &(Target, usize)| {
            target.node().is_some_and(|id| matches!(self.tree[id].kind, Kind::Function))
        };
        if route.last().starts_with(char::is_uppercase) || !resolution.ends.iter().all(is_function)
        {
            self.use_resolution(route, &resolution, at, Form::Plain);
        }
    }

    pub(super) fn follow_import(&mut self, id: NodeId) {
        let Kind::Leaf(leaf) = &self.tree[id].kind else { return };
        let (route, at) = (leaf.route.clone(), self.tree[id].position);
        let all = [Namespace::Type, Namespace::Value, Namespace::Macro];
        let namespaces = if leaf.is_glob || leaf.is_self { &all[..1] } else { &all[..] };
        let form = if route.segments.len() == 1 && namespaces.len() > 1 {
            Form::Import
        } else {
            Form::Plain
        };
        let resolve = |&namespace| self.tree.resolve_import(id, &route, namespace);
        let (lacking, usable): (Vec<_>, Vec<_>) =
            namespaces.iter().map(resolve).partition(|resolution| {
                resolution.ends.iter().any(|(target, _)| self.tree.is_procedural(target))
            });
        if !lacking.is_empty() && usable.iter().all(|resolution| resolution.ends.is_empty()) {
            self.marks.barred.insert(id);
            return;
        }
        // A path that leads nowhere keeps its modules, so that the compiler blames its end.
        usable.iter().for_each(|resolution| self.use_resolution(&route, resolution, at, form));
    }

    pub(super) fn follow_extern_crate(&mut self, id: NodeId) {
        let Kind::ExternCrate(target) = &self.tree[id].kind else { return };
        if self.tree.is_procedural(target) {
            self.marks.barred.insert(id);
        } else if let Some(root) = self.tree.node_of(target) {
            self.keep(root);
        }
    }

    fn use_resolution(&mut self, route: &Route, resolution: &Resolution, at: Position, form: Form) {
        let ends = resolution.ends.iter().filter_map(|(target, _)| self.tree.node_of(target));
        for id in resolution.passed.iter().copied().chain(ends).collect::<Vec<_>>() {
            self.keep(id);
        }
        if resolution.ends.is_empty() {
            self.refuse_path_into_bundle(route, at);
        }
        // `use ::*` has no first name.
        let Some(name) = route.segments.first() else { return };
        let meaning = match &resolution.reach {
            Reach::Prelude(target) if self.tree.is_procedural(target) => None,
            Reach::Prelude(Target::Crate(krate)) => Some(Meaning::Crate(*krate)),
            Reach::Prelude(Target::Outside(real)) => {
                (real != name && name != "std" || real == "alloc").then_some(Meaning::Standard)
            }
            Reach::Textual | Reach::MacroUse => resolution
                .ends
                .iter()
                .filter_map(|(target, _)| target.node())
                .find(|&id| self.tree.is_exported_library_macro(id))
                .map(Meaning::Macro),
            _ if name == "crate" && at.depth > 0 => {
                Some(Meaning::Root(self.tree.scopes[at.scope].krate))
            }
            _ => macros::marked_crate(name).map(Meaning::Root),
        };
        if let Some(meaning) = meaning {
            self.need(route, meaning, at, if route.is_global { Form::Global } else { form });
        }
    }

    pub(super) fn need(&mut self, route: &Route, meaning: Meaning, at: Position, form: Form) {
        let name = route.segments[0].clone();
        self.marks.needs.push(Need { scope: at.scope, name, meaning, span: route.head, form });
    }

    /// Fails on `crate::algo::io`, which Cargo rejects although the bundle has such a module.
    fn refuse_path_into_bundle(&mut self, route: &Route, at: Position) {
        let tree = &*self.tree;
        let is_keyword = |segment: &&String| matches!(segment.as_str(), "crate" | "self" | "super");
        let start = route.segments.iter().take_while(is_keyword).count();
        let Some(name) = route.segments.get(start).filter(|_| start > 0) else { return };
        if tree.scopes[at.scope].krate != SOLUTION
            || tree.krate(at.scope).dependency(name).is_none()
            || tree[self.current].is_conditional
            || at.depth > 0
        {
            return;
        }
        let library = Route { segments: route.segments[..=start].to_vec(), ..route.clone() };
        let is_missing = |namespace| tree.resolve(&library, namespace, at).ends.is_empty();
        if [Namespace::Type, Namespace::Value, Namespace::Macro].into_iter().all(is_missing)
            && let Some(spot) = tree.sources.spot(route.head)
        {
            let meant = route.segments[start..].join("::");
            let message = format!("`{name}` is a crate, and no part of this one; write `{meant}`");
            self.fail(spot.error(message));
        }
    }

    /// Fails on a use of a procedural macro that the site lacks.
    fn refuse_procedural(&mut self, route: &Route, resolution: &mut Resolution) {
        let lacking = resolution.ends.iter().find(|(target, _)| self.tree.is_procedural(target));
        let Some(&(Target::Unbundled(krate), _)) = lacking else { return };
        // A glob or `#[macro_use]` offers every name, since the crate is not read.
        resolution.ends.retain(|(target, _)| !self.tree.is_procedural(target));
        let is_other = resolution.ends.iter().any(|(target, _)| *target != Target::Unknown);
        let is_stated = route.bare().is_none()
            || resolution.passed.iter().any(|&id| self.tree[id].name == route.last());
        if is_other || !is_stated && standard::is_macro(route.last()) {
            return;
        }
        let package = &self.tree.sources.graph.crates[krate].package;
        let message = format!(
            "`{}` is a procedural macro from {package}, which cannot be bundled and which the site \
             does not provide; write out what it makes, or list the crate under the site's \
             `crates` in ladle.toml if it is there",
            route.last()
        );
        let spot = self.tree.sources.spot(route.head);
        let error =
            spot.map_or_else(|| Rejected(message.clone()).into(), |spot| spot.error(&message));
        self.fail(LacksMacro { krate, error }.into());
    }
}

/// The code uses a procedural macro of `krate`, which the site does not provide.
#[derive(Debug)]
pub struct LacksMacro {
    pub krate: CrateId,
    /// What the user is told.
    pub error: anyhow::Error,
}

impl fmt::Display for LacksMacro {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl std::error::Error for LacksMacro {}
