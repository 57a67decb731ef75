//! Makes one of a collection's inputs.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};

use super::programs::Collection;
use crate::base::files;
use crate::judge::StagedInput;
use crate::judge::report::{Cause, HelperRole};
use crate::run::Runner;
use crate::stress::input::Input;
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
        let staged = StagedInput::stage_for(runner, None, &file, &files::shown(&file))?;
        let bytes = fs::read(&staged.path)?;
        let stored_answer = wanted.source().and_then(|source| self.stored_answer(source));
        Ok(Input { recipe, file, staged, bytes, stored_answer, tape: None })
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
        let seed = recipe.seed().map(|seed| seed.to_string().into());
        let job = generator.job(runner, "generator", Vec::from_iter(seed))?;
        let printed = job.stdout.clone();
        let outcome = runner.run(job)?;
        let cause = if !outcome.succeeded() {
            Cause::HelperFailed(generator.failure(HelperRole::Generator, &outcome))
        } else if fs::metadata(&printed)?.len() == 0 {
            Cause::error(&anyhow!("the generator {} printed nothing", generator.name))
        } else {
            return Ok(printed);
        };
        Err(self.leave_out(recipe, Reason::Fault(cause)))
    }

    fn stored_answer(&self, source: &Path) -> Option<PathBuf> {
        let fixed = self.contents.samples.iter().chain(&self.contents.fixed_inputs);
        let singles = self.contents.single_generators.iter();
        let mut all = (fixed.map(|case| (&case.input, &case.answer)))
            .chain(singles.map(|single| (&single.program.path, &single.answer)));
        all.find(|(path, _)| *path == source)?.1.clone()
    }
}
