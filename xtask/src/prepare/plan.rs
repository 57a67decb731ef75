//! How one program is bundled and compiled. The check, `judge`, `stress` and `submit` all use it.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::editions::{self, Settled};
use super::fallback::{self, Bundler, CompileResult};
use super::site_checks::Compiled;
use super::{Program, Style, Submission};
use crate::bundle::{self, Bundle, Draft, Driver, Options, Pruning};
use crate::compile::instrument::Instrumented;
use crate::compile::probe;
use crate::compile::too_new::Verdict;
use crate::compile::{Binary, Compilation, Compiler, Helper, Linked, Profile, Schedule, Standby};
use crate::fault::{Diagnostic, Fault};
use crate::leetcode::{Signature, with_stand_in};
use crate::settings::Edition;
use crate::site::{self, Site};
use crate::syntax::parse_with;
use crate::workspace::{Problem, Workspace};

const ONLY_ON_THE_SITE: &str = "it compiles for the site, but cannot be judged here";

pub type OnCompiling<'f> = &'f dyn Fn(&Bundle, Option<&Signature>);

pub struct BuildPlan<'r> {
    workspace: &'r Workspace,
    source: &'r Path,
    site: Option<Cow<'r, Site>>,
    pub signature: Option<Signature>,
    style: Style,
    /// The edition that `problem.toml` chooses.
    edition: Option<Edition>,
    /// A solution is checked against the site. A helper program only has to run on this machine.
    is_solution: bool,
    pub schedule: Schedule,
}

impl<'r> BuildPlan<'r> {
    pub fn solution(workspace: &'r Workspace, problem: &'r Problem, style: Style) -> Result<Self> {
        let mut plan = Self::without_signature(workspace, problem, style)?;
        if plan.has_driver() {
            plan.signature = Some(problem.signature()?);
        }
        Ok(plan)
    }

    pub fn without_signature(
        workspace: &'r Workspace,
        problem: &'r Problem,
        style: Style,
    ) -> Result<Self> {
        let site = problem.site.as_ref().map(Cow::Borrowed);
        Ok(BuildPlan {
            workspace,
            source: &problem.entry,
            site,
            signature: None,
            style,
            edition: editions::chosen(problem)?,
            is_solution: true,
            schedule: Schedule::default(),
        })
    }

    pub fn brute_force(
        workspace: &'r Workspace,
        problem: &'r Problem,
        source: &'r Path,
    ) -> Result<Self> {
        let find = |text: &str| Signature::find(text, source, &problem.settings);
        Self::helper(workspace, problem, source).with_signature(find)
    }

    pub fn checker(
        workspace: &'r Workspace,
        problem: &'r Problem,
        source: &'r Path,
    ) -> Result<Self> {
        let solution = || problem.signature();
        let find = |text: &str| Signature::of_checker(text, source, solution);
        Self::helper(workspace, problem, source).with_signature(find)
    }

    /// On a site with a driver, the stand-in calls what `find` finds in the source, if anything.
    fn with_signature(
        mut self,
        find: impl FnOnce(&str) -> Result<Option<Signature>> + Send,
    ) -> Result<Self> {
        if self.has_driver() {
            self.signature = parse_with(self.source, find)?;
        }
        Ok(self)
    }

    /// A helper program is compiled with the default compiler, whichever version the site has.
    pub fn helper(workspace: &'r Workspace, problem: &'r Problem, source: &'r Path) -> Self {
        let with_default_compiler =
            |site| Cow::Owned(Site { rustc: None, toolchain: None, ..site });
        let site = problem.site.clone().map(with_default_compiler);
        BuildPlan {
            workspace,
            source,
            site,
            signature: None,
            style: Style::default(),
            edition: None,
            is_solution: false,
            schedule: Schedule::default(),
        }
    }

    fn has_driver(&self) -> bool {
        self.site.as_ref().is_some_and(|site| site.driver)
    }

    fn compiler(&self) -> Result<Compiler> {
        Compiler::find(self.site.as_deref(), &self.workspace.root, &self.workspace.cache)
    }

    /// The bundle, unchecked. The compiler runs only if another edition leaves a doubt.
    pub fn bundle(&self) -> Result<Bundle> {
        fallback::unchecked(self)
    }

    pub fn build(self, profile: Profile) -> Result<Program> {
        self.build_announced(profile, &|_, _| {})
    }

    /// Tells `on_compiling` of each bundle that is not in the cache, before the compiler starts on
    /// it.
    pub fn build_announced(self, profile: Profile, on_compiling: OnCompiling) -> Result<Program> {
        let is_what_the_site_runs = self.is_solution && !profile.overflow_checks;
        let (bundle, compiled) = self.compile(&self.compiler()?, |compilation| {
            if is_what_the_site_runs {
                if !compilation.is_built(profile)? {
                    on_compiling(compilation.bundle, self.signature.as_ref());
                }
                Compiled::with_site_checks(compilation, || compilation.build(profile))
            } else {
                compilation.build(profile).map(Compiled::unchecked)
            }
        })?;
        self.into_program(bundle, compiled)
    }

    /// Compiles a bundle that has been made already. No fallback is tried.
    pub fn rebuild(self, bundle: Bundle, kind: Instrumented, stack: u64) -> Result<Program> {
        let binary = self.with_compilation(&bundle, &self.compiler()?, |compilation| {
            compilation.build_instrumented(kind, stack)
        })?;
        let (signature, warnings) = (self.signature, Vec::new());
        Ok(Program { binary: binary.path, fresh: binary.fresh, bundle, signature, warnings })
    }

    /// A quick build for trying things out. No verdict may come of it.
    pub fn build_unoptimised(self, stack: u64) -> Result<Program> {
        let compiler = self.compiler()?;
        let standby = self.standby(&compiler);
        let (bundle, compiled) = self.compile(&compiler, |compilation| {
            compilation.build_unoptimised(stack, standby.take()).map(Compiled::unchecked)
        })?;
        self.into_program(bundle, compiled)
    }

    fn standby(&self, compiler: &Compiler) -> Cell<Option<Standby>> {
        Cell::new(Standby::start(compiler, self.site.as_deref(), &self.workspace.cache))
    }

    fn into_program(
        self,
        mut bundle: Bundle,
        compiled: Compiled<(Binary, Vec<Diagnostic>)>,
    ) -> Result<Program> {
        let (binary, lints) = compiled.made.map_err(|errors| {
            Fault::in_setup(format!("{ONLY_ON_THE_SITE}:\n{errors}")).at(errors.diagnostics)
        })?;
        bundle.lints = lints;
        bundle.warnings.extend(compiled.warnings);
        Ok(Program {
            binary: binary.path,
            fresh: binary.fresh,
            warnings: [bundle.warnings.clone(), compiled.version.too_new].concat(),
            bundle,
            signature: self.signature,
        })
    }

    /// Builds a helper program against crates that Cargo builds, if it uses any that need Cargo.
    pub fn link(&self, profile: Profile) -> Result<Option<Linked>> {
        let (source, site) = (self.source, self.site.as_deref());
        let text = match &self.signature {
            Some(signature) => Some(parse_with(source, |it| with_stand_in(it, signature))?),
            None => None,
        };
        let (compiler, cache) = (&self.compiler()?, &self.workspace.cache);
        Helper { source, text, site, profile, compiler, cache }.link()
    }

    pub fn check(self) -> Result<Submission> {
        let compiler = self.compiler()?;
        let standby = self.standby(&compiler);
        let (mut bundle, compiled) = self.compile(&compiler, |compilation| {
            Compiled::with_site_checks(compilation, || compilation.check(standby.take()))
        })?;
        bundle.warnings.extend(compiled.warnings);
        match compiled.made {
            Ok(lints) => bundle.lints = lints,
            Err(errors) => bundle.warnings.push(format!("{ONLY_ON_THE_SITE}: {}", errors.first)),
        }
        let Verdict { too_new, undecided, caveat } = compiled.version;
        Ok(Submission {
            warnings: bundle.warnings.clone(),
            bundle,
            checked_by: Some(format!("rustc {}", compiler.release)),
            too_new: too_new.into_iter().chain(undecided).collect(),
            caveat,
        })
    }

    /// The bundle, and what `compile` makes of it.
    fn compile<T>(
        &self,
        compiler: &Compiler,
        compile: impl Fn(&Compilation) -> Result<T>,
    ) -> Result<(Bundle, T)> {
        let cache = &self.workspace.cache;
        let attempt = |bundle: &Bundle| match self.with_compilation(bundle, compiler, &compile) {
            Ok(made) => Ok(CompileResult::Compiles(made)),
            Err(error) => error.downcast().map(CompileResult::Fails),
        };
        fallback::first_that_compiles(self, attempt, || bundle::cargo_check(self.source, cache))
    }

    fn with_compilation<T>(
        &self,
        bundle: &Bundle,
        compiler: &Compiler,
        compile: impl FnOnce(&Compilation) -> Result<T>,
    ) -> Result<T> {
        let driver = &self.signature.as_ref().map(Signature::stand_in).unwrap_or_default();
        let site = self.site_for(bundle);
        let (site, cache) = (site.as_deref(), &self.workspace.cache);
        let schedule = self.schedule.clone();
        compile(&Compilation { bundle, driver, site, compiler, cache, schedule })
    }

    /// A helper gets this machine's platform and compiler, and the user's versions of crates.
    fn site_for(&self, bundle: &Bundle) -> Option<Cow<'_, Site>> {
        let site = self.site.as_deref()?;
        if self.is_solution {
            return Some(Cow::Borrowed(site));
        }
        let (mut crates, mut features) = (BTreeMap::new(), site.features.clone());
        for krate in &bundle.imports {
            crates.insert(krate.package.clone(), krate.version.clone());
            features
                .entry(krate.package.clone())
                .or_default()
                .extend(krate.features.iter().cloned());
        }
        Some(Cow::Owned(Site { crates, features, target: None, is_stable: false, ..site.clone() }))
    }
}

impl Bundler for BuildPlan<'_> {
    fn draft(&self, pruning: Pruning, edition: Option<Edition>) -> Result<Draft> {
        let supplied = match &self.signature {
            Some(signature) => Some(signature.supplied()),
            None => (self.is_solution && self.has_driver()).then(|| vec!["Solution"]),
        };
        let options = Options {
            site: self.site.as_deref(),
            edition: edition.or(self.edition),
            driver: supplied.as_deref().map(|names| Driver { names, types: site::DRIVER_TYPES }),
            site_cfgs: site::known_cfgs(),
            prune: self.style.prune,
            minify: self.style.minify,
            cache: &self.workspace.cache,
        };
        let mut draft = bundle::draft(self.source, &options, pruning)?;
        draft.bundle.warnings.extend(self.signature.iter().flat_map(Signature::warnings).cloned());
        Ok(draft)
    }

    fn settle(&self, draft: &Draft, has_failed: bool) -> Result<Settled> {
        let offers = |edition| self.site.as_ref().is_none_or(|it| it.editions.contains(&edition));
        let choice = editions::Choice {
            // A helper is compiled only by ladle, and so only in the edition that it picks.
            is_own_on_offer: offers(draft.own) && self.is_solution,
            is_chosen: self.edition.is_some(),
        };
        if !has_failed && !editions::has_doubts(draft, choice) {
            return Ok(editions::without_compiler(draft, choice));
        }
        let Workspace { root, cache, .. } = self.workspace;
        let compiler = probe::compiler(self.compiler()?, root, cache)?;
        self.with_compilation(&draft.bundle, &compiler, |compilation| {
            editions::settle(draft, choice, has_failed, compilation)
        })
    }
}
