//! How one program is bundled and compiled. The check, `judge`, `stress` and `submit` all use it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::thread;

use anyhow::Result;

use super::fallback::{self, Attempt};
use super::{Program, Style, Submission};
use crate::bundle::{self, Bundle, Options};
use crate::compile::{Compilation, Compiler, Errors, Profile};
use crate::leetcode::Signature;
use crate::settings::Edition;
use crate::site::{Site, SiteBuild};
use crate::workspace::{Problem, Workspace};

pub struct Recipe<'r> {
    workspace: &'r Workspace,
    source: &'r Path,
    site: Option<Cow<'r, Site>>,
    signature: Option<Signature>,
    style: Style,
    /// It goes to the site. Any other program only has to run here.
    is_solution: bool,
}

/// What the compiler made of a bundle, and what else may keep it from compiling on the site.
struct Compiled<T> {
    made: T,
    warnings: Vec<String>,
    /// The uses of the standard library that the site's compiler lacks. `None` if nothing can tell.
    too_new: Option<Vec<String>>,
}

impl<'r> Recipe<'r> {
    pub fn solution(workspace: &'r Workspace, problem: &'r Problem, style: Style) -> Result<Self> {
        let mut recipe = Self::without_signature(workspace, problem, style);
        if recipe.has_driver() {
            let read = |text: &str| Signature::read(text, &problem.entry, &problem.settings);
            recipe.signature = Some(bundle::parse_with(&problem.entry, read)?);
        }
        Ok(recipe)
    }

    pub fn without_signature(workspace: &'r Workspace, problem: &'r Problem, style: Style) -> Self {
        let site = problem.site.as_ref().map(Cow::Borrowed);
        Recipe {
            workspace,
            source: &problem.entry,
            site,
            signature: None,
            style,
            is_solution: true,
        }
    }

    pub fn brute_force(
        workspace: &'r Workspace,
        problem: &'r Problem,
        source: &'r Path,
    ) -> Result<Self> {
        let mut recipe = Self::helper(workspace, problem, source);
        if recipe.has_driver() {
            let find = |text: &str| Signature::find(text, source, &problem.settings);
            recipe.signature = bundle::parse_with(source, find)?;
        }
        Ok(recipe)
    }

    /// It is compiled with the usual compiler, whichever the site has.
    pub fn helper(workspace: &'r Workspace, problem: &'r Problem, source: &'r Path) -> Self {
        let here = |site| Cow::Owned(Site { rustc: None, toolchain: None, ..site });
        let site = problem.site.clone().map(here);
        Recipe {
            workspace,
            source,
            site,
            signature: None,
            style: Style::default(),
            is_solution: false,
        }
    }

    fn has_driver(&self) -> bool {
        self.site.as_ref().is_some_and(|site| site.driver)
    }

    fn compiler(&self) -> Result<Compiler> {
        Compiler::find(self.site.as_deref(), &self.workspace.root, &self.workspace.cache)
    }

    pub fn bundle(&self) -> Result<Bundle> {
        self.bundle_as(self.style.prune, None)
    }

    /// With `edition`, as though the site offered no other.
    fn bundle_as(&self, prune: bool, edition: Option<Edition>) -> Result<Bundle> {
        let mut site = self.site.clone();
        if let (Some(site), Some(edition)) = (&mut site, edition) {
            site.to_mut().editions = vec![edition];
        }
        let supplied = match &self.signature {
            Some(signature) => Some(signature.supplied()),
            None => (self.is_solution && self.has_driver()).then(|| vec!["Solution"]),
        };
        let options = Options {
            site: site.as_deref(),
            supplied: supplied.as_deref(),
            prune,
            minify: self.style.minify,
            cache: &self.workspace.cache,
        };
        bundle::bundle(self.source, &options)
    }

    pub fn build(self, profile: Profile) -> Result<Program> {
        let build = |compilation: &Compilation| match self.is_solution && !profile.overflow_checks {
            true => with_site_checks(compilation, || compilation.build(profile), |_| None),
            false => Ok(Compiled {
                made: compilation.build(profile)?,
                warnings: Vec::new(),
                too_new: None,
            }),
        };
        let (mut bundle, Compiled { made, warnings, too_new }) =
            self.compile(&self.compiler()?, build)?;
        bundle.warnings.extend(warnings);
        let warnings = [bundle.warnings.clone(), too_new.unwrap_or_default()].concat();
        Ok(Program {
            binary: made.path,
            fresh: made.fresh,
            bundle,
            signature: self.signature,
            warnings,
        })
    }

    pub fn check(self) -> Result<Submission> {
        // Unix's fast input is fine for Baekjoon, although a user on Windows cannot judge it.
        let excuse = |errors: &Errors| {
            Some((
                (),
                format!("it compiles for the site, but cannot be judged here: {}", errors.first),
            ))
        };
        let compiler = self.compiler()?;
        let (mut bundle, Compiled { warnings, too_new, .. }) = self
            .compile(&compiler, |compilation| {
                with_site_checks(compilation, || compilation.check(), excuse)
            })?;
        bundle.warnings.extend(warnings);
        if let (None, Some(Site { name, rustc: Some(version), .. })) =
            (&too_new, self.site.as_deref())
        {
            bundle.warnings.push(format!(
                "{name} has Rust 1.{0}, and nothing here can tell whether the bundle needs a newer \
                 one; run `rustup toolchain install 1.{0}` or `rustup component add clippy`",
                version.minor
            ));
        }
        Ok(Submission {
            warnings: bundle.warnings.clone(),
            bundle,
            checked_by: Some(format!("rustc {}", compiler.release)),
            too_new: too_new.unwrap_or_default(),
        })
    }

    /// The bundle, and what `compile` makes of it.
    fn compile<T>(
        &self,
        compiler: &Compiler,
        compile: impl Fn(&Compilation) -> Result<T>,
    ) -> Result<(Bundle, T)> {
        let driver = self.signature.as_ref().map(Signature::stand_in).unwrap_or_default();
        let cache = &self.workspace.cache;
        let attempt = |bundle: &Bundle| {
            let (site, build) = self.site_for(bundle);
            let site = site.as_deref();
            match compile(&Compilation { bundle, driver: &driver, site, build, compiler, cache }) {
                Ok(made) => Ok(Attempt::Compiles(made)),
                Err(error) => error.downcast().map(Attempt::Fails),
            }
        };
        let bundle = |prune, edition| self.bundle_as(prune && self.style.prune, edition);
        fallback::first_that_compiles(bundle, attempt, || bundle::cargo_check(self.source, cache))
    }

    /// A helper gets this machine's platform and compiler, and the user's versions of crates.
    fn site_for(&self, bundle: &Bundle) -> (Option<Cow<'_, Site>>, SiteBuild) {
        let Some(site) = self.site.as_deref() else { return (None, SiteBuild::default()) };
        let build = self.workspace.sites.build_of(site);
        if self.is_solution {
            return (Some(Cow::Borrowed(site)), build);
        }
        let (mut crates, mut features) = (BTreeMap::new(), build.features);
        for krate in &bundle.imports {
            crates.insert(krate.package.clone(), krate.version.clone());
            features
                .entry(krate.package.clone())
                .or_default()
                .extend(krate.features.iter().cloned());
        }
        let build = SiteBuild { target: None, features, is_stable: false };
        (Some(Cow::Owned(Site { crates, ..site.clone() })), build)
    }
}

/// Runs `compile`, and beside it the checks for how the site's platform and compiler differ from
/// this machine's. `excuse` may turn errors into a warning where the site's platform has none.
fn with_site_checks<T>(
    compilation: &Compilation,
    compile: impl FnOnce() -> Result<T>,
    excuse: impl FnOnce(&Errors) -> Option<(T, String)>,
) -> Result<Compiled<T>> {
    let (made, portability, too_new) = thread::scope(|scope| {
        let others = scope.spawn(|| (compilation.check_platform(), too_new(compilation)));
        let made = compile();
        let (portability, too_new) = others.join().expect("a check panicked");
        (made, portability, too_new)
    });
    let (made, warnings) = match (made, portability) {
        (Ok(made), portability) => (made, portability?.warnings),
        (Err(error), Ok(portability)) if portability.is_proven => {
            let Some((made, warning)) = error.downcast_ref().and_then(excuse) else {
                return Err(error);
            };
            (made, [portability.warnings, vec![warning]].concat())
        }
        (Err(error), _) => return Err(error),
    };
    Ok(Compiled { made, warnings, too_new })
}

fn too_new(compilation: &Compilation) -> Option<Vec<String>> {
    let older = compilation.site.and_then(|site| Some((site, site.rustc?)));
    let Some((site, version)) =
        older.filter(|&(_, version)| Some(version) < compilation.compiler.version())
    else {
        return Some(Vec::new());
    };
    let described = |used| format!("{used}, and {} has Rust 1.{}", site.name, version.minor);
    Some(compilation.newer_than(version)?.into_iter().map(described).collect())
}
