//! Runs the bundler and the compiler on one recipe.

use anyhow::Result;

use super::editions::{self, EditionRound, Scrutiny, Settled};
use super::failure::BuildFailure;
use super::fallback::{self, Bundler};
use super::recipe::Recipe;
use crate::base::process::Schedule;
use crate::base::settings::Edition;
use crate::base::site;
use crate::bundle::{self, Bundle, CargoCheck, Draft, Driver, Options, Pruning};
use crate::compile::{Compilation, Compiled, Helper, probe};
use crate::leetcode::{Signature, with_stand_in};
use crate::syntax::parse_with;
use crate::toolchain::Compiler;
use crate::workspace::Workspace;

pub struct RecipeBuilder<'b> {
    pub workspace: &'b Workspace,
    pub recipe: &'b Recipe<'b>,
    pub schedule: &'b Schedule,
}

impl RecipeBuilder<'_> {
    pub fn compiler(&self) -> Result<Compiler> {
        Compiler::find(
            self.recipe.site.as_deref(),
            &self.workspace.root,
            &self.workspace.cache,
            self.schedule,
        )
    }

    /// The first bundle that compiles, and what `compile` has made of it.
    pub fn compile<T>(
        &self,
        compiler: &Compiler,
        compile: impl Fn(&Compilation) -> Result<Compiled<T>>,
    ) -> Result<(Bundle, T), BuildFailure> {
        let compile = |bundle: &Bundle| self.with_compilation(bundle, compiler, &compile);
        fallback::first_that_compiles(self, &compile)
    }

    pub fn with_compilation<T>(
        &self,
        bundle: &Bundle,
        compiler: &Compiler,
        work: impl FnOnce(&Compilation) -> T,
    ) -> T {
        let driver =
            self.recipe.main_source.signature().map(Signature::stand_in).unwrap_or_default();
        let site = self.recipe.site_to_compile_for(&bundle.imports);
        work(&Compilation {
            bundle,
            driver: &driver,
            site: site.as_deref(),
            compiler,
            cache: &self.workspace.cache,
            schedule: self.schedule,
        })
    }

    /// The recipe's program as one that may be linked with crates that Cargo builds.
    pub fn helper<'h>(&'h self, compiler: &'h Compiler) -> Result<Helper<'h>> {
        let source = self.recipe.source;
        let with_driver = |signature| parse_with(source, |it| with_stand_in(it, signature));
        let mut cfg = self.recipe.site.as_ref().map_or(Vec::new(), |site| site.cfg.clone());
        cfg.extend(self.recipe.is_generator.then(|| bundle::GENERATOR_CFG.to_owned()));
        Ok(Helper {
            source,
            text: self.recipe.main_source.signature().map(with_driver).transpose()?,
            site: self.recipe.site.as_deref(),
            cfg,
            profile: self.recipe.profile,
            compiler,
            cache: &self.workspace.cache,
            schedule: self.schedule,
        })
    }
}

impl Bundler for RecipeBuilder<'_> {
    fn draft(&self, pruning: Pruning, edition: Option<Edition>) -> Result<Draft> {
        self.schedule.cancellation.check()?;
        let recipe = self.recipe;
        let supplied = recipe.main_source.supplied();
        let options = Options {
            site: recipe.site.as_deref(),
            edition: edition.or(recipe.edition.stated()),
            driver: supplied.as_deref().map(|names| Driver { names, types: site::DRIVER_TYPES }),
            site_cfgs: site::known_cfgs(),
            is_generator: recipe.is_generator,
            minify: recipe.style.minify,
            cache: &self.workspace.cache,
            schedule: self.schedule,
        };
        let pruning = if recipe.style.prune { pruning } else { Pruning::Off };
        let mut draft = bundle::draft(recipe.source, &options, pruning)?;
        if let Some(signature) = recipe.main_source.signature() {
            draft.bundle.warnings.extend_from_slice(signature.warnings());
        }
        Ok(draft)
    }

    fn settle(&self, draft: &Draft, scrutiny: Scrutiny) -> Result<Settled> {
        let Workspace { root, cache, .. } = self.workspace;
        // Most drafts leave no doubt, and need no compiler to be installed.
        let mut found = None;
        editions::settle(draft, &self.recipe.edition, scrutiny, &mut |edition, changes| {
            let compiler = match &found {
                Some(compiler) => compiler,
                None => {
                    found.insert(probe::compiler(self.compiler()?, root, cache, self.schedule)?)
                }
            };
            let rewritten = &draft.rewritten(changes);
            self.with_compilation(&draft.bundle, compiler, |compilation| {
                EditionRound { draft, rewritten, edition, compilation, changes }.run()
            })
        })
    }

    fn ask_cargo(&self) -> CargoCheck {
        bundle::cargo_check(self.recipe.source, &self.workspace.cache, self.schedule)
    }
}
