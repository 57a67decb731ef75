//! Has each input validated, and says whose fault an invalid one is.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::collected::Collection;
use super::exam::trusted_cases;
use super::input::Input;
use super::obstacle::{Obstacle, Unjudged};
use super::omission::Reason;
use super::recipe::{CollectedInput, Recipe};
use super::validator::Validator;
use crate::base::files;
use crate::import::generator::is_unedited;
use crate::judge::report::{Cause, HelperRole, Hint};
use crate::judge::{HelperBuilder, StagedInput};
use crate::run::Runner;
use crate::workspace::cases::Case;

pub struct Validation<'v> {
    /// The user's, or else the collection's.
    validator: Option<Validator>,
    is_own: bool,
    collection: Option<Arc<Collection<'v>>>,
    /// The user's generator.
    generator: Option<PathBuf>,
    is_generator_unedited: bool,
    /// A case that a sound validator passes. A LeetCode case may be spelt in many ways, and is none.
    sample: Option<Case>,
}

impl<'v> Validation<'v> {
    pub fn build(
        builder: HelperBuilder,
        generator: Option<&Path>,
        collection: Option<Arc<Collection<'v>>>,
    ) -> Result<Self> {
        let HelperBuilder { workspace, problem, .. } = builder;
        let program = match (&problem.settings.validator, &collection) {
            (Some(name), _) => {
                Some(Arc::new(builder.build(HelperRole::Validator, &problem.folder.join(name))?))
            }
            (None, Some(collection)) => collection.validator()?,
            (None, None) => None,
        };
        let wants_sample = program.is_some() && !problem.has_driver();
        Ok(Validation {
            validator: program.map(Validator::new),
            is_own: problem.settings.validator.is_some(),
            collection,
            generator: generator.map(Path::to_owned),
            is_generator_unedited: generator.is_some_and(is_unedited),
            sample: wants_sample.then(|| trusted_cases(workspace, problem).next()).flatten(),
        })
    }

    /// Whether nothing vouches for the input: neither a validator, nor the user as its generator's
    /// author.
    pub fn may_be_invalid(&self, recipe: &Recipe) -> bool {
        let is_unvouched = match recipe {
            Recipe::Collected(CollectedInput::Seeded { .. } | CollectedInput::Single(_)) => true,
            Recipe::Collected(CollectedInput::Fixed(_) | CollectedInput::Empty) => false,
            Recipe::Own(_) | Recipe::Altered(..) => self.is_generator_unedited,
        };
        is_unvouched && self.validator.is_none()
    }

    /// For an input that no generator has printed, so that an invalid one is nobody's fault.
    pub fn passes(&self, runner: &mut Runner, input: &Input) -> bool {
        self.validator.as_ref().is_none_or(|it| it.check(runner, &input.staged.path).is_ok())
    }

    /// A fault of the user's programs stops a search. One of the collection's leaves the input out.
    pub fn check(&self, runner: &mut Runner, input: &Input) -> Result<(), Obstacle> {
        let has_input = input.recipe != Recipe::Collected(CollectedInput::Empty);
        let Some(validator) = self.validator.as_ref().filter(|_| has_input) else { return Ok(()) };
        if let Some(collection) = &self.collection
            && collection.has_given_up(&validator.program)
        {
            return Err(collection.leave_out(&input.recipe, Reason::LacksProgram));
        }
        let Err(cause) = validator.check(runner, &input.staged.path) else { return Ok(()) };
        let is_invalid = matches!(cause, Cause::InvalidInput { .. });
        let is_users_fault = if is_invalid { !input.is_collected() } else { self.is_own };
        if let Some(collection) = self.collection.as_ref().filter(|_| !is_users_fault) {
            return Err(collection.leave_out(&input.recipe, Reason::Fault(cause)));
        }
        let mut unjudged = Unjudged::on(input, cause);
        if is_invalid {
            let generator = self.generator.as_deref().map(files::shown).map(Hint::MendGenerator);
            let sample = self.rejected_sample(runner, validator).map(Hint::ValidatorRejectsCase);
            unjudged.hints.extend(generator.into_iter().chain(sample));
        }
        Err(unjudged.into())
    }

    fn rejected_sample(&self, runner: &mut Runner, validator: &Validator) -> Option<String> {
        let sample = self.sample.as_ref()?;
        let staged = StagedInput::stage_for(runner, None, &sample.input, &sample.name).ok()?;
        let checked = validator.check(runner, &staged.path);
        matches!(checked, Err(Cause::InvalidInput { .. })).then(|| sample.name.clone())
    }
}
