//! What can be asked of [`super::build`].

use std::path::Path;

use anyhow::anyhow;

use super::builder::RecipeBuilder;
use super::failure::BuildFailure;
use super::product::{HelperProgram, PreparedBundle, Program};
use super::recipe::{BundleStyle, HelperKind, MainSource, Recipe};
use super::{fallback, site_checks};
use crate::base::fault;
use crate::base::process::Schedule;
use crate::bundle::Bundle;
use crate::compile::Route;
use crate::compile::instrument::Instrumented;
use crate::leetcode::Signature;
use crate::syntax::parse_with;
use crate::workspace::{Problem, Workspace};

pub trait Goal {
    type Product;

    fn make(
        self,
        workspace: &Workspace,
        problem: &Problem,
        schedule: &Schedule,
    ) -> Result<Self::Product, BuildFailure>;
}

pub type OnCompiling<'f> = &'f dyn Fn(&Bundle, Option<&Signature>);

/// The solution as the site would build it, inside a stand-in for the site's driver if it has one.
pub struct SiteBuild<'f> {
    pub style: BundleStyle,
    /// Hears of each bundle that is not in the cache, just before the compiler starts on it.
    pub on_compiling: Option<OnCompiling<'f>>,
}

impl SiteBuild<'_> {
    /// In the style of the problem's settings.
    pub fn of(problem: &Problem) -> Self {
        SiteBuild { style: BundleStyle::of(problem), on_compiling: None }
    }
}

impl Goal for SiteBuild<'_> {
    type Product = Program;

    fn make(
        self,
        workspace: &Workspace,
        problem: &Problem,
        schedule: &Schedule,
    ) -> Result<Program, BuildFailure> {
        let recipe = &compilable_solution(problem, self.style)?;
        let signature = recipe.main_source.signature();
        let builder = RecipeBuilder { workspace, recipe, schedule };
        let (bundle, checked) = builder.compile(&builder.compiler()?, |compilation| {
            if let Some(on_compiling) = self.on_compiling
                && !compilation.is_built(recipe.profile)?
            {
                on_compiling(compilation.bundle, signature);
            }
            site_checks::beside(compilation, || compilation.build(recipe.profile))
        })?;
        Program::for_site(bundle, checked, signature.cloned(), problem.site.as_ref())
    }
}

/// The solution with debug assertions and no optimisation, which compiles in a third of the time.
/// No verdict may come of it.
pub struct UnoptimisedBuild;

impl Goal for UnoptimisedBuild {
    type Product = Program;

    fn make(
        self,
        workspace: &Workspace,
        problem: &Problem,
        schedule: &Schedule,
    ) -> Result<Program, BuildFailure> {
        let recipe = &compilable_solution(problem, BundleStyle::default())?;
        let builder = RecipeBuilder { workspace, recipe, schedule };
        let compiler = builder.compiler()?;
        let (bundle, binary) = builder.compile(&compiler, |compilation| {
            compilation.build_unoptimised(recipe.profile.stack)
        })?;
        Ok(Program::new(bundle, binary, recipe.main_source.signature().cloned()))
    }
}

/// Another build of the very bundle of a [`SiteBuild`], whatever has been saved since.
pub struct InstrumentedBuild<'b> {
    pub bundle: &'b Bundle,
    pub signature: Option<&'b Signature>,
    pub kind: Instrumented,
}

impl Goal for InstrumentedBuild<'_> {
    type Product = Program;

    fn make(
        self,
        workspace: &Workspace,
        problem: &Problem,
        schedule: &Schedule,
    ) -> Result<Program, BuildFailure> {
        let mut recipe = Recipe::solution(problem, BundleStyle::default())?;
        recipe.main_source = MainSource::calling(self.signature.cloned());
        let builder = RecipeBuilder { workspace, recipe: &recipe, schedule };
        let compiled =
            builder.with_compilation(self.bundle, &builder.compiler()?, |compilation| {
                compilation.build_instrumented(self.kind, recipe.profile.stack)
            })?;
        // The site's build is the one that says whether the solution compiles.
        let binary = compiled.map_err(|errors| anyhow!(errors.report))?;
        Ok(Program::new(self.bundle.clone(), binary, self.signature.cloned()))
    }
}

/// A helper program that is written in Rust.
pub struct HelperBuild<'h> {
    pub source: &'h Path,
    pub kind: HelperKind<'h>,
}

impl Goal for HelperBuild<'_> {
    type Product = HelperProgram;

    fn make(
        self,
        workspace: &Workspace,
        problem: &Problem,
        schedule: &Schedule,
    ) -> Result<HelperProgram, BuildFailure> {
        let recipe = &Recipe::helper(problem, self.source, self.kind)?;
        let signature = || recipe.main_source.signature().cloned();
        let builder = RecipeBuilder { workspace, recipe, schedule };
        let compiler = builder.compiler()?;
        let helper = builder.helper(&compiler)?;
        let bundled = || {
            let (bundle, binary) =
                builder.compile(&compiler, |compilation| compilation.build(recipe.profile))?;
            Ok(HelperProgram::Bundled(Program::new(bundle, binary, signature()).into()))
        };
        let linked = || Ok(HelperProgram::Linked(helper.link()?, signature().map(Box::new)));
        match helper.route()? {
            Route::Bundle => bundled(),
            Route::BundleOrCargo => bundled().or_else(|_| linked()),
            Route::Cargo => linked(),
        }
    }
}

/// The solution's bundle, checked as the site would compile it. No binary is made.
pub struct CheckedBundle(pub BundleStyle);

impl Goal for CheckedBundle {
    type Product = PreparedBundle;

    fn make(
        self,
        workspace: &Workspace,
        problem: &Problem,
        schedule: &Schedule,
    ) -> Result<PreparedBundle, BuildFailure> {
        let recipe = &compilable_solution(problem, self.0)?;
        let builder = RecipeBuilder { workspace, recipe, schedule };
        let compiler = builder.compiler()?;
        let (bundle, checked) = builder.compile(&compiler, |compilation| {
            site_checks::beside(compilation, || compilation.check())
        })?;
        Ok(PreparedBundle::checked(bundle, checked, &compiler.release, problem.site.as_ref()))
    }
}

/// The solution's bundle with no check. The compiler runs only if another edition leaves a doubt,
/// and a signature that cannot be read is only a warning.
pub struct UncheckedBundle(pub BundleStyle);

impl Goal for UncheckedBundle {
    type Product = PreparedBundle;

    fn make(
        self,
        workspace: &Workspace,
        problem: &Problem,
        schedule: &Schedule,
    ) -> Result<PreparedBundle, BuildFailure> {
        let mut recipe = Recipe::solution(problem, self.0)?;
        let signature_error = recipe.read_signature(problem).err();
        let mut bundle =
            fallback::unchecked(&RecipeBuilder { workspace, recipe: &recipe, schedule })?;
        if let Some(error) = signature_error {
            let error = fault::message(&error);
            bundle.warnings.push(format!("{error}; only `main` and `Solution` were left out"));
        }
        Ok(PreparedBundle::unchecked(bundle, problem.site.as_ref()))
    }
}

/// A bundle that is only written out. It does not ask which method the site calls, unless its text
/// depends on that.
pub struct ForAnyEntry<G>(pub G);

impl<G: Goal<Product = PreparedBundle>> Goal for ForAnyEntry<G> {
    type Product = PreparedBundle;

    fn make(
        self,
        workspace: &Workspace,
        problem: &Problem,
        schedule: &Schedule,
    ) -> Result<PreparedBundle, BuildFailure> {
        let Problem { entry, settings, .. } = problem;
        let read = |source: &str| {
            Ok(Signature::settings_for_any_entry(source, entry, settings, &workspace.cache))
        };
        // The goal itself reports a file that cannot be read.
        let settled = problem.has_driver().then(|| parse_with(entry, read).ok()?).flatten();
        let mut problem = problem.clone();
        if let Some(settings) = settled {
            problem.settings = settings;
        }
        self.0.make(workspace, &problem, schedule)
    }
}

fn compilable_solution(problem: &Problem, style: BundleStyle) -> anyhow::Result<Recipe<'_>> {
    let mut recipe = Recipe::solution(problem, style)?;
    recipe.read_signature(problem)?;
    Ok(recipe)
}
