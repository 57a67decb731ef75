//! Which compiler, site facts and profile each kind of program gets.
//!
//! A solution is built as its site would build it. A helper program only has to run on this
//! machine, but keeps the site's `cfg`, editions and crates, so that it can share the solution's code.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::editions::EditionChoice;
use crate::base::site::Site;
use crate::bundle::Crate;
use crate::compile::Profile;
use crate::leetcode::Signature;
use crate::syntax::parse_with;
use crate::workspace::Problem;

/// How the library part of a bundle is written.
#[derive(Debug, Clone, Copy)]
pub struct BundleStyle {
    pub prune: bool,
    pub minify: bool,
}

impl Default for BundleStyle {
    fn default() -> Self {
        BundleStyle { prune: true, minify: false }
    }
}

impl BundleStyle {
    /// How the problem's solution is handed in.
    pub fn of(problem: &Problem) -> Self {
        BundleStyle { minify: problem.settings.minify, ..BundleStyle::default() }
    }
}

#[derive(Clone, Copy)]
pub enum HelperKind<'s> {
    /// An overflow in it panics, since it is trusted to give the right answer.
    BruteForce,
    /// On a site with a driver it may take typed values, whose types are in the `solution`'s
    /// signature. With none given, that is read from the solution's file.
    Checker { solution: Option<&'s Signature> },
    /// ladle can alter its draws.
    Generator,
    /// An interactor or a validator.
    Other,
}

/// Where a program's `main` comes from.
pub enum MainSource {
    OwnMain,
    /// A stand-in for the site's driver, which calls this signature.
    StandIn(Box<Signature>),
    /// The site's driver, but what that calls has not been read.
    UnknownDriver,
}

impl MainSource {
    pub fn calling(signature: Option<Signature>) -> Self {
        signature.map_or(MainSource::OwnMain, |signature| MainSource::StandIn(signature.into()))
    }

    pub fn signature(&self) -> Option<&Signature> {
        match self {
            MainSource::StandIn(signature) => Some(signature),
            MainSource::OwnMain | MainSource::UnknownDriver => None,
        }
    }

    /// The names that a driver declares, and that the bundle must therefore leave out.
    pub fn supplied(&self) -> Option<Vec<&str>> {
        match self {
            MainSource::OwnMain => None,
            MainSource::StandIn(signature) => Some(signature.supplied()),
            MainSource::UnknownDriver => Some(vec!["Solution"]),
        }
    }
}

/// Whose versions a program gets of the crates that its bundle leaves to the site.
enum CrateVersions {
    Site,
    Project,
}

/// All that decides how one program is bundled and compiled.
pub struct Recipe<'p> {
    pub source: &'p Path,
    /// The site's facts, as far as they hold for this program. They also choose the compiler.
    pub site: Option<Cow<'p, Site>>,
    pub style: BundleStyle,
    pub edition: EditionChoice,
    pub main_source: MainSource,
    pub profile: Profile,
    pub is_generator: bool,
    crate_versions: CrateVersions,
}

impl<'p> Recipe<'p> {
    /// On a site with a driver, [`Self::read_signature`] must follow before it can be compiled.
    pub fn solution(problem: &'p Problem, style: BundleStyle) -> Result<Self> {
        Ok(Recipe {
            source: &problem.entry,
            site: problem.site.as_ref().map(Cow::Borrowed),
            style,
            edition: EditionChoice::for_solution(problem)?,
            main_source: if problem.has_driver() {
                MainSource::UnknownDriver
            } else {
                MainSource::OwnMain
            },
            profile: Profile { overflow_checks: false, stack: problem.stack_limit() },
            is_generator: false,
            crate_versions: CrateVersions::Site,
        })
    }

    /// Reads what the site's driver calls in the solution, if the site has a driver.
    pub fn read_signature(&mut self, problem: &Problem) -> Result<()> {
        if matches!(self.main_source, MainSource::UnknownDriver) {
            self.main_source = MainSource::StandIn(problem.signature()?.into());
        }
        Ok(())
    }

    pub fn helper(problem: &'p Problem, source: &'p Path, kind: HelperKind) -> Result<Self> {
        let with_default_compiler =
            |site| Cow::Owned(Site { rustc: None, toolchain: None, ..site });
        let overflow_checks = matches!(kind, HelperKind::BruteForce);
        Ok(Recipe {
            source,
            site: problem.site.clone().map(with_default_compiler),
            style: BundleStyle::default(),
            edition: EditionChoice::NotHandedIn,
            main_source: MainSource::calling(helper_signature(problem, source, kind)?),
            profile: Profile { overflow_checks, stack: problem.helper_stack() },
            is_generator: matches!(kind, HelperKind::Generator),
            crate_versions: CrateVersions::Project,
        })
    }

    /// The facts to compile by, for a bundle that leaves `imports` to the site.
    pub fn site_to_compile_for(&self, imports: &[Crate]) -> Option<Cow<'_, Site>> {
        let site = self.site.as_deref()?;
        Some(match self.crate_versions {
            CrateVersions::Site => Cow::Borrowed(site),
            CrateVersions::Project => Cow::Owned(on_this_machine(site, imports)),
        })
    }
}

/// What a stand-in driver is to call in a helper program. One with its own `main` needs none.
fn helper_signature(
    problem: &Problem,
    source: &Path,
    kind: HelperKind,
) -> Result<Option<Signature>> {
    if !problem.has_driver() {
        return Ok(None);
    }
    match kind {
        HelperKind::BruteForce => {
            parse_with(source, |text| Signature::find(text, source, &problem.settings))
        }
        HelperKind::Checker { solution } => {
            let solution = || match solution {
                Some(signature) => Ok(signature.clone()),
                None => problem.signature(),
            };
            parse_with(source, |text| Signature::of_checker(text, source, solution))
        }
        HelperKind::Generator | HelperKind::Other => Ok(None),
    }
}

/// `site` with this machine's platform and channel, and the project's versions of `imports`.
fn on_this_machine(site: &Site, imports: &[Crate]) -> Site {
    let mut crates = BTreeMap::new();
    let mut features = site.features.clone();
    for krate in imports {
        crates.insert(krate.package.clone(), krate.version.clone());
        features.entry(krate.package.clone()).or_default().extend(krate.features.iter().cloned());
    }
    Site { crates, features, target: None, is_stable: false, ..site.clone() }
}
