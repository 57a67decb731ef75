//! Takes a problem as far as a checked bundle, or a binary of that bundle.

mod editions;
mod fallback;
mod helper;
mod plan;
mod site_checks;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::bundle::Bundle;
use crate::cache;
use crate::compile::instrument::Instrumented;
use crate::compile::{self, Profile, Schedule};
use crate::fault::{self, Fault};
use crate::leetcode::Signature;
use crate::site::Site;
use crate::text::grouped;
use crate::workspace::{Problem, Workspace};
pub(crate) use helper::HelperProgram;
use plan::BuildPlan;
pub(crate) use plan::OnCompiling;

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

impl Style {
    /// How the problem's solution is handed in.
    pub(crate) fn of(problem: &Problem) -> Self {
        Style { minify: problem.settings.minify, ..Style::default() }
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
    /// What the site's compiler is too old for, or why that could not be found out.
    pub too_new: Vec<String>,
    /// What to say on handing it in, where that search could not be thorough.
    pub caveat: Option<String>,
    pub warnings: Vec<String>,
}

impl Submission {
    /// Fails if it is too large for the site, or too new for its compiler.
    pub(crate) fn ensure_acceptable(&self, site: Option<&Site>) -> Result<()> {
        ensure_fit(&self.bundle, site)?;
        ensure!(self.too_new.is_empty(), Fault::in_solution(self.too_new.join("\n")));
        Ok(())
    }
}

/// Bundles and compiles the solution, inside a stand-in for the site's driver where it has one.
pub fn solution(workspace: &Workspace, problem: &Problem, overflow: Overflow) -> Result<Program> {
    let style = Style::of(problem);
    scheduled_solution(workspace, problem, style, overflow, Schedule::default(), &|_, _| {})
}

/// As [`solution`]. `on_compiling` hears of a bundle that is about to be compiled as the site
/// would.
pub(crate) fn scheduled_solution(
    workspace: &Workspace,
    problem: &Problem,
    style: Style,
    overflow: Overflow,
    schedule: Schedule,
    on_compiling: OnCompiling,
) -> Result<Program> {
    let _lease = cache::lease(&workspace.cache);
    let mut plan = BuildPlan::solution(workspace, problem, style)?;
    plan.schedule = schedule;
    let mut program =
        plan.build_announced(profile(overflow, problem.stack_limit()), on_compiling)?;
    program.warnings.extend(oversize(&program.bundle, problem.site.as_ref()));
    Ok(program)
}

/// Another build of the solution's very bundle, whatever has been saved since.
pub(crate) fn instrumented(
    workspace: &Workspace,
    problem: &Problem,
    (bundle, signature): (&Bundle, Option<&Signature>),
    kind: Instrumented,
    schedule: &Schedule,
) -> Result<Program> {
    let mut plan = BuildPlan::without_signature(workspace, problem, Style::default())?;
    (plan.signature, plan.schedule) = (signature.cloned(), schedule.clone());
    plan.rebuild(bundle.clone(), kind, problem.stack_limit())
}

/// The solution with debug assertions and no optimisation, which compiles in a third of the time.
pub(crate) fn unoptimised(workspace: &Workspace, problem: &Problem) -> Result<Program> {
    BuildPlan::solution(workspace, problem, Style::default())?
        .build_unoptimised(problem.stack_limit())
}

fn profile(overflow: Overflow, stack: u64) -> Profile {
    Profile { overflow_checks: overflow == Overflow::Panics, stack }
}

/// Bundles the solution, and checks it as the site would compile it.
pub fn checked(workspace: &Workspace, problem: &Problem, style: Style) -> Result<Submission> {
    let _lease = cache::lease(&workspace.cache);
    BuildPlan::solution(workspace, problem, style)?.check()
}

/// The bundle, with no check by the compiler. A signature that cannot be read does not stop it.
pub fn unchecked(workspace: &Workspace, problem: &Problem, style: Style) -> Result<Submission> {
    let _lease = cache::lease(&workspace.cache);
    let bundle = match BuildPlan::solution(workspace, problem, style) {
        Ok(plan) => plan.bundle()?,
        Err(error) => {
            let mut bundle = BuildPlan::without_signature(workspace, problem, style)?.bundle()?;
            let error = fault::message(&error);
            bundle.warnings.push(format!("{error}; only `main` and `Solution` were left out"));
            bundle
        }
    };
    Ok(Submission {
        warnings: bundle.warnings.clone(),
        bundle,
        checked_by: None,
        too_new: Vec::new(),
        caveat: None,
    })
}

pub fn ensure_fit(bundle: &Bundle, site: Option<&Site>) -> Result<()> {
    match oversize(bundle, site) {
        Some(message) => Err(Fault::in_solution(message).into()),
        None => Ok(()),
    }
}

/// The message for a bundle that is past the site's size limit.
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
        message += "\n`bundle --explain` shows what keeps them; `minify = true` in problem.toml, or \
                    `--minify` on `bundle`, `judge` and `submit`, squeezes them";
    }
    Some(message)
}
