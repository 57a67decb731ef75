//! Makes one of a collection's inputs.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::programs::Collection;
use crate::base::files;
use crate::run::Runner;
use crate::stress::input::{Input, print_input};
use crate::stress::obstacle::Obstacle;
use crate::stress::omission::Reason;
use crate::stress::recipe::{CollectedInput, Recipe};

impl Collection<'_> {
    pub fn make(&self, runner: &mut Runner, wanted: &CollectedInput) -> Result<Input, Obstacle> {
        let recipe = Recipe::Collected(wanted.clone());
        let file = match wanted {
            CollectedInput::Seeded { generator, .. } | CollectedInput::Single(generator) => {
                self.print(runner, generator, &recipe)?
            }
            CollectedInput::Fixed(file) => file.to_path_buf(),
            CollectedInput::Empty => runner.file_with("no.in", "")?,
        };
        let origin = files::shown(&file);
        let stored_answer = wanted.source().and_then(|source| self.stored_answer(source));
        Ok(Input { stored_answer, ..Input::stage(runner, None, recipe, file, &origin)? })
    }

    fn print(
        &self,
        runner: &mut Runner,
        path: &Path,
        recipe: &Recipe,
    ) -> Result<PathBuf, Obstacle> {
        let singles = self.contents.single_generators.iter().map(|it| &it.program);
        let mut all = self.contents.generators.iter().chain(singles);
        let program = all.find(|it| it.path == path).context("no such generator")?;
        let Some(generator) = self.program(program)? else {
            return Err(self.leave_out(recipe, Reason::LacksProgram));
        };
        let printed = print_input(runner, &generator, recipe.seed().as_slice(), Vec::new())?;
        printed.map_err(|cause| self.leave_out(recipe, Reason::Fault(cause)))
    }

    fn stored_answer(&self, source: &Path) -> Option<PathBuf> {
        let fixed = self.contents.samples.iter().chain(&self.contents.fixed_inputs);
        let singles = self.contents.single_generators.iter();
        let mut all = (fixed.map(|case| (&case.input, &case.answer)))
            .chain(singles.map(|single| (&single.program.path, &single.answer)));
        all.find(|(path, _)| *path == source)?.1.clone()
    }
}
