//! Takes a problem as far as a checked bundle, or a binary of that bundle.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::bundle::{self, Bundle, Options};
use crate::compile::{self, Compiler, Errors, Profile, Unit};
use crate::fault::Rejected;
use crate::leetcode::Signature;
use crate::site::Site;
use crate::text::grouped;
use crate::workspace::{Problem, Workspace};

/// Whether integer overflow panics. Sites let it wrap.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Overflow {
    Wraps,
    Panics,
}

/// How the library part is written.
#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub prune: bool,
    pub minify: bool,
}

impl Default for Style {
    fn default() -> Self {
        Style { prune: true, minify: false }
    }
}

/// A compiled bundle.
#[derive(Debug)]
pub struct Program {
    pub binary: PathBuf,
    /// The binary was compiled just now, and has never been launched.
    pub fresh: bool,
    pub bundle: Bundle,
    /// What the stand-in for the site's driver calls, where there is one.
    pub signature: Option<Signature>,
    /// What the user should know about how it was made.
    pub warnings: Vec<String>,
}

impl Program {
    /// Rewrites each place in the bundle that `stderr` names to the original `file:line:column`.
    pub fn relocate(&self, stderr: &str) -> String {
        compile::relocate(stderr, &self.bundle)
    }
}

/// A bundle that is ready to paste.
#[derive(Debug)]
pub struct Submission {
    pub bundle: Bundle,
    /// The compiler that checked it, such as `rustc 1.89.0`.
    pub checked_by: Option<String>,
    /// The uses of the standard library that the site's compiler is too old for.
    pub too_new: Vec<String>,
    pub warnings: Vec<String>,
}

/// Bundles and compiles the solution, inside a stand-in for the site's driver where it has one.
pub fn solution(workspace: &Workspace, problem: &Problem, overflow: Overflow) -> Result<Program> {
    let mut program = Recipe::of(workspace, problem, Style::default())?.build(problem, overflow)?;
    program.warnings.extend(oversize(&program.bundle, problem.site.as_ref()));
    Ok(program)
}

/// Bundles and compiles `brute.rs` or another rival of the solution: as [`solution`] does, except
/// that a file with no method for the site's driver to call is an ordinary program.
pub fn rival(workspace: &Workspace, problem: &Problem, source: &Path) -> Result<Program> {
    let mut recipe = Recipe::plain(workspace, problem, source);
    if recipe.has_driver() {
        recipe.signature =
            bundle::parse_with(source, |text| Signature::find(text, source, &problem.settings))?;
    }
    recipe.build(problem, Overflow::Panics)
}

/// Bundles and compiles an ordinary program for this machine: a generator, checker or interactor.
pub fn tool(workspace: &Workspace, problem: &Problem, source: &Path) -> Result<Program> {
    let here = problem.site.clone().map(|site| Site { rustc: None, toolchain: None, ..site });
    Recipe { site: here.as_ref(), ..Recipe::plain(workspace, problem, source) }
        .build(problem, Overflow::Wraps)
}

/// Bundles the solution and checks all that can be checked before handing it in: that it
/// compiles, fits the size limit, and uses nothing newer than the site's compiler.
pub fn submission(workspace: &Workspace, problem: &Problem) -> Result<Submission> {
    let submission = checked(workspace, problem, Style::default())?;
    ensure_fit(&submission.bundle, problem.site.as_ref())?;
    ensure!(submission.too_new.is_empty(), Rejected(submission.too_new.join("\n")));
    Ok(submission)
}

/// As [`submission`], but only the compiler can refuse it.
pub fn checked(workspace: &Workspace, problem: &Problem, style: Style) -> Result<Submission> {
    let recipe = Recipe::of(workspace, problem, style)?;
    let compiler = recipe.compiler()?;
    let older = recipe.site.filter(|site| site.rustc.is_some() && site.rustc < compiler.version());
    let (mut bundle, too_new) = recipe.compiled(&compiler, |unit| {
        std::thread::scope(|scope| {
            let search = older.map(|site| scope.spawn(|| newer_than(unit, site)));
            unit.check()?;
            Ok(search.and_then(|search| search.join().ok()).unwrap_or(Ok(Vec::new())))
        })
    })?;
    let too_new = too_new.unwrap_or_else(|unknown| {
        bundle.warnings.push(unknown);
        Vec::new()
    });
    let checked_by = Some(format!("rustc {}", compiler.release));
    Ok(Submission { warnings: bundle.warnings.clone(), bundle, checked_by, too_new })
}

/// The bundle alone, with no compiler run. A signature that cannot be read does not stop it.
pub fn unchecked(workspace: &Workspace, problem: &Problem, style: Style) -> Result<Submission> {
    let bundle = match Recipe::of(workspace, problem, style) {
        Ok(recipe) => recipe.bundle(style.prune)?,
        Err(unread) => {
            let recipe = Recipe { style, ..Recipe::plain(workspace, problem, &problem.entry) };
            let mut bundle = recipe.bundle_without(Some(&["Solution"]), style.prune)?;
            bundle.warnings.push(format!("{unread:#}; only `main` and `Solution` were left out"));
            bundle
        }
    };
    Ok(Submission {
        warnings: bundle.warnings.clone(),
        bundle,
        checked_by: None,
        too_new: Vec::new(),
    })
}

pub fn ensure_fit(bundle: &Bundle, site: Option<&Site>) -> Result<()> {
    oversize(bundle, site).map_or(Ok(()), |message| Err(Rejected(message).into()))
}

fn oversize(bundle: &Bundle, site: Option<&Site>) -> Option<String> {
    let (site, size) = (site?, bundle.text.len() as u64);
    let limit = site.source_limit.filter(|&limit| size > limit)?;
    let mut message = format!(
        "the bundle is {} bytes, and {} takes at most {}",
        grouped(size),
        site.name,
        grouped(limit)
    );
    if !bundle.modules.is_empty() {
        let heaviest = bundle
            .modules
            .iter()
            .take(5)
            .map(|weight| format!("\n{:>9}  {}", grouped(weight.bytes as u64), weight.module));
        message += &format!("; the heaviest modules are:{}", heaviest.collect::<String>());
        message +=
            "\n`bundle --explain` shows what keeps them, and `bundle --minify` squeezes them";
    }
    Some(message)
}

/// Fails with a warning where there is no way to tell.
fn newer_than(unit: &Unit, site: &Site) -> Result<Vec<String>, String> {
    let Some(version) = site.rustc else { return Ok(Vec::new()) };
    let has = format!("{} has Rust 1.{}", site.name, version.minor);
    match unit.newer_than(version) {
        Some(uses) => Ok(uses.into_iter().map(|used| format!("{used}, and {has}")).collect()),
        None => Err(format!(
            "{has}, and nothing here can tell whether the bundle needs a newer one; run `rustup \
             toolchain install 1.{}` or `rustup component add clippy`",
            version.minor
        )),
    }
}

/// How one program is to be bundled and compiled.
struct Recipe<'r> {
    workspace: &'r Workspace,
    source: &'r Path,
    site: Option<&'r Site>,
    signature: Option<Signature>,
    style: Style,
}

impl<'r> Recipe<'r> {
    fn plain(workspace: &'r Workspace, problem: &'r Problem, source: &'r Path) -> Self {
        Recipe {
            workspace,
            source,
            site: problem.site.as_ref(),
            signature: None,
            style: Style::default(),
        }
    }

    fn of(workspace: &'r Workspace, problem: &'r Problem, style: Style) -> Result<Self> {
        let mut recipe = Recipe { style, ..Self::plain(workspace, problem, &problem.entry) };
        if recipe.has_driver() {
            let read = |text: &str| Signature::read(text, &problem.entry, &problem.settings);
            recipe.signature = Some(bundle::parse_with(&problem.entry, read)?);
        }
        Ok(recipe)
    }

    fn has_driver(&self) -> bool {
        self.site.is_some_and(|site| site.driver)
    }

    fn compiler(&self) -> Result<Compiler> {
        Compiler::find(self.site, &self.workspace.root, &self.workspace.cache)
    }

    fn bundle(&self, prune: bool) -> Result<Bundle> {
        self.bundle_without(self.signature.as_ref().map(Signature::supplied).as_deref(), prune)
    }

    fn bundle_without(&self, supplied: Option<&[&str]>, prune: bool) -> Result<Bundle> {
        let (site, minify, cache) = (self.site, self.style.minify, &*self.workspace.cache);
        bundle::bundle(self.source, &Options { site, supplied, prune, minify, cache })
    }

    fn build(self, problem: &Problem, overflow: Overflow) -> Result<Program> {
        let profile =
            Profile { overflow_checks: overflow == Overflow::Panics, stack: problem.stack_limit() };
        let (bundle, binary) = self.compiled(&self.compiler()?, |unit| unit.build(profile))?;
        let warnings = bundle.warnings.clone();
        Ok(Program {
            binary: binary.path,
            fresh: binary.fresh,
            bundle,
            signature: self.signature,
            warnings,
        })
    }

    /// The bundle, and what `compile` makes of it. If pruning broke it, that is the whole library.
    fn compiled<T>(
        &self,
        compiler: &Compiler,
        compile: impl Fn(&Unit) -> Result<T>,
    ) -> Result<(Bundle, T)> {
        let driver = self.signature.as_ref().map(Signature::stand_in).unwrap_or_default();
        let attempt = |bundle: &Bundle| {
            let unit = Unit {
                bundle,
                driver: &driver,
                site: self.site,
                compiler,
                cache: &self.workspace.cache,
            };
            compile(&unit).map(Ok).or_else(|error| error.downcast::<Errors>().map(Err))
        };
        let pruned = self.bundle(self.style.prune)?;
        let errors = match attempt(&pruned)? {
            Ok(made) => return Ok((pruned, made)),
            Err(errors) => errors,
        };
        let whole = errors.may_be_from_pruning.then(|| self.bundle(false).ok()).flatten();
        let Some(mut whole) = whole.filter(|whole| whole.text != pruned.text) else {
            return Err(errors.rejection());
        };
        match attempt(&whole) {
            Ok(Ok(made)) => {
                whole.warnings.push(format!(
                    "the pruned bundle does not compile, so this is the unpruned one. That is a bug \
                     in ladle; please report it with this error: {}",
                    errors.first
                ));
                Ok((whole, made))
            }
            // With the whole library there, the compiler can suggest the name that was meant.
            Ok(Err(better)) if better.all_in_solution => Err(better.rejection()),
            _ => Err(errors.rejection()),
        }
    }
}
