//! Makes an input from its recipe.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::collected::Collection;
use super::draws::Tape;
use super::input::{Input, print_input};
use super::obstacle::{Obstacle, Unjudged};
use super::recipe::{GeneratorArgs, Recipe};
use crate::base::text::shell_word;
use crate::judge::report::{Cause, HelperRole, Hint, RunFault};
use crate::judge::{Executable, HelperBuilder};
use crate::leetcode::Signature;
use crate::run::Runner;
use crate::workspace::Problem;

/// Whatever gives a problem its inputs.
pub struct Generators<'g> {
    pub own: Option<Generator>,
    pub collection: Option<Arc<Collection<'g>>>,
    /// The solution's, where an input is the arguments of a call.
    pub signature: Option<Signature>,
}

impl Generators<'_> {
    pub fn make(&self, runner: &mut Runner, recipe: &Recipe) -> Result<Input, Obstacle> {
        self.make_with(runner, recipe, Vec::new())
    }

    /// With the generator's tape, if it draws from `algo::Random`.
    pub fn make_recorded(&self, runner: &mut Runner, recipe: &Recipe) -> Result<Input, Obstacle> {
        let record = runner.fresh_file("record")?;
        let mut input = self.make_with(runner, recipe, vec![variable("LADLE_RECORD", &record)])?;
        if let (Some(GeneratorArgs { seed, size }), Ok(text)) =
            (recipe.arguments(), fs::read_to_string(record))
        {
            input.tape = Tape::read(seed, size, &text).map(Arc::new);
        }
        Ok(input)
    }

    fn make_with(
        &self,
        runner: &mut Runner,
        recipe: &Recipe,
        mut environment: Vec<(String, String)>,
    ) -> Result<Input, Obstacle> {
        if let (Recipe::Collected(wanted), Some(collection)) = (recipe, &self.collection) {
            return collection.make(runner, wanted);
        }
        let (Some(GeneratorArgs { seed, size }), Some(Generator(own))) =
            (recipe.arguments(), &self.own)
        else {
            return Err(anyhow::anyhow!("no generator gives {recipe}").into());
        };
        if let Recipe::Altered(_, plan, _) = recipe {
            environment.push(variable("LADLE_REPLAY", &runner.file_with("replay", plan.text())?));
        }
        let unjudged = |cause| Unjudged::new(recipe, cause);
        let printed = print_input(runner, own, &[seed, size], environment);
        let file = printed.unwrap_or_else(|error| Err(Cause::error(&error))).map_err(|cause| {
            let hint = is_over_limit(&cause).then(|| Hint::MendGenerator(own.name.clone()));
            Unjudged { hints: Vec::from_iter(hint), ..unjudged(cause) }
        })?;
        let origin = format!("the generator {} printed no case: its output", own.name);
        let input = self.stage(runner, recipe, file, &origin);
        Ok(input.map_err(|error| unjudged(Cause::error(&error)))?)
    }

    /// Makes `file` ready for the solution. `origin` names it in errors.
    pub fn stage(
        &self,
        runner: &Runner,
        recipe: &Recipe,
        file: PathBuf,
        origin: &str,
    ) -> Result<Input> {
        Input::stage(runner, self.signature.as_ref(), recipe.clone(), file, origin)
    }
}

fn is_over_limit(cause: &Cause) -> bool {
    let Cause::HelperFailed(failure) = cause else { return false };
    use RunFault::{CpuTime, Memory, Output, Waiting};
    matches!(failure.fault, Some(CpuTime { .. } | Memory { .. } | Output { .. } | Waiting { .. }))
}

fn variable(name: &str, file: &Path) -> (String, String) {
    (name.to_owned(), file.to_string_lossy().into_owned())
}

/// The user's program that prints an input for a seed and a size.
pub struct Generator(Executable);

impl Generator {
    /// Its file. `options` are those of `new` that the caller's job needs.
    pub fn find(problem: &Problem, options: &str) -> Result<PathBuf> {
        let (name, word) = (&problem.name, shell_word(&problem.word()));
        let missing = || {
            let stem = problem.own_stem("gen");
            format!(
                "{name} has no {stem}.rs, {stem}.cpp or {stem}.py; `new {word} {options}` starts one"
            )
        };
        problem.stress_program("gen")?.with_context(missing)
    }

    pub fn build(builder: HelperBuilder, path: &Path) -> Result<Self> {
        Ok(Generator(builder.build(HelperRole::Generator, path)?))
    }
}
