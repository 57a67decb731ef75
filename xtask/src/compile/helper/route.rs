//! Chooses between bundling a helper program and linking it with crates that Cargo builds.

use cargo_metadata::{self as cargo, Metadata, PackageId};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::toolchain::cargo::metadata::{edges, has_build_script, is_normal};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Route {
    Bundle,
    /// Cargo gets a program whose bundle cannot be made or compiled.
    BundleOrCargo,
    Cargo,
}

/// What a dependency is made of, as far as that decides the route.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum CrateKind {
    /// It and all that it uses are local code, with no build script and no procedural macro.
    PlainLocal,
    /// It is such code itself, but uses other crates, as `algo` does ac-library-rs.
    LocalOnOthers,
    /// From a registry or from git, with no build script in it or in what it links.
    PlainRemote,
    /// A dev-dependency, a procedural macro, or a crate that depends on what a build script does.
    NeedsCargo,
}

impl Route {
    /// For a program that names crates of these kinds.
    ///
    /// Cargo builds the whole of a library, and that of a local one again after each edit. A bundle
    /// has only the part in use. A remote crate is built once, which is quicker than bundling it
    /// for every run.
    pub fn for_crates(named: &[CrateKind]) -> Self {
        use CrateKind::*;
        if named.iter().all(|&kind| kind == PlainLocal) {
            Route::Bundle
        } else if named.contains(&NeedsCargo) || named.iter().all(|&kind| kind == PlainRemote) {
            Route::Cargo
        } else {
            Route::BundleOrCargo
        }
    }
}

impl CrateKind {
    pub fn of(metadata: &Metadata, id: &PackageId) -> Self {
        let (package, used) = (&metadata[id], packages_behind(metadata, id));
        let is_plain_local = |package: &cargo::Package| {
            package.source.is_none() && !has_build_script(package) && !is_procedural(package)
        };
        let mut linked = used.iter().filter(|package| !is_procedural(package));
        if used.iter().all(|package| is_plain_local(package)) {
            CrateKind::PlainLocal
        } else if is_plain_local(package) {
            CrateKind::LocalOnOthers
        } else if is_procedural(package) || linked.any(|package| has_build_script(package)) {
            CrateKind::NeedsCargo
        } else {
            CrateKind::PlainRemote
        }
    }
}

/// The package and all that it uses, but for what only procedural macros use.
fn packages_behind<'m>(metadata: &'m Metadata, id: &'m PackageId) -> Vec<&'m cargo::Package> {
    let (mut seen, mut waiting) = (FxHashSet::from_iter([id]), vec![id]);
    while let Some(next) = waiting.pop() {
        if !is_procedural(&metadata[next]) {
            let used = edges(metadata, next).iter().filter(|edge| is_normal(edge));
            waiting.extend(used.map(|edge| &edge.pkg).filter(|&id| seen.insert(id)));
        }
    }
    seen.into_iter().map(|id| &metadata[id]).collect()
}

fn is_procedural(package: &cargo::Package) -> bool {
    package.targets.iter().any(cargo::Target::is_proc_macro)
}

#[cfg(test)]
mod tests {
    use super::CrateKind::*;
    use super::*;

    #[test]
    fn a_bundle_is_tried_where_it_spares_the_build_of_a_local_library() {
        for (named, route) in [
            (&[][..], Route::Bundle),
            (&[PlainLocal], Route::Bundle),
            (&[LocalOnOthers], Route::BundleOrCargo),
            (&[LocalOnOthers, PlainRemote], Route::BundleOrCargo),
            (&[PlainLocal, PlainRemote], Route::BundleOrCargo),
            (&[PlainRemote, PlainRemote], Route::Cargo),
            (&[LocalOnOthers, NeedsCargo], Route::Cargo),
            (&[PlainLocal, NeedsCargo], Route::Cargo),
        ] {
            assert_eq!(Route::for_crates(named), route, "{named:?}");
        }
    }
}
