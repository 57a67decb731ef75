//! Where the right answer to an input comes from: the user's brute force, or else a collection.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::brute_force::BruteForce;
use super::collected::{Collection, References};
use super::exam::Exam;
use super::input::{Answer, Input};
use super::obstacle::Obstacle;
use super::omission::Reason;
use crate::base::files;
use crate::judge::{Arbiter, Executable, Verdict};
use crate::leetcode::Signature;
use crate::run::Runner;
use crate::workspace::{Problem, Workspace};

pub struct Answers<'a> {
    pub brute: Option<BruteForce>,
    /// Only where there is no brute force.
    references: Option<References<'a>>,
    collection: Option<Arc<Collection<'a>>>,
}

impl<'a> Answers<'a> {
    pub fn new(brute: Option<Arc<Executable>>, collection: Option<Arc<Collection<'a>>>) -> Self {
        let answering =
            |it: &Arc<Collection>| brute.is_none() && !it.contents.references.is_empty();
        let references = collection.clone().filter(answering).map(References::of);
        Answers { brute: brute.map(BruteForce::new), references, collection }
    }

    pub fn has_source(&self) -> bool {
        self.brute.is_some() || self.references.is_some()
    }

    /// Whether there are references to give the answers, and none can be used.
    pub fn has_lost_references(&self) -> bool {
        self.references.as_ref().is_some_and(References::are_all_lost)
    }

    /// One that is good enough to pass an output. Nothing fails or is saved by it before
    /// [`Self::confirm`].
    pub fn first(
        &self,
        runner: &mut Runner,
        exam: &Exam,
        input: &Input,
    ) -> Result<Option<Answer>, Obstacle> {
        let problem = exam.arbiter.problem;
        match (&self.brute, &input.stored_answer, &self.references) {
            (Some(brute), ..) => self.by_brute_force(runner, problem, brute, input).map(Some),
            (None, Some(file), _) => {
                let by = files::shown(file);
                Ok(Some(Answer { file: file.clone(), by, brute_time: Duration::ZERO }))
            }
            (None, None, Some(references)) => references.answer(runner, exam, input),
            (None, None, None) => Ok(None),
        }
    }

    /// No `--size` makes a collection's input smaller, so one that is too large is left out.
    fn by_brute_force(
        &self,
        runner: &mut Runner,
        problem: &Problem,
        brute: &BruteForce,
        input: &Input,
    ) -> Result<Answer, Obstacle> {
        let Some(collection) = self.collection.as_ref().filter(|_| input.is_collected()) else {
            return Ok(brute.solve(runner, problem, input)?);
        };
        if collection.has_given_up(&brute.program) {
            return Err(collection.leave_out(&input.recipe, Reason::LacksProgram));
        }
        brute.solve(runner, problem, input).map_err(|unjudged| match &unjudged.cause {
            Some(cause) if unjudged.is_too_large() => {
                collection.leave_out(&input.recipe, Reason::Fault((**cause).clone()))
            }
            _ => unjudged.into(),
        })
    }

    /// Fails where the other references or the stored answer contradict `answer`. `verdict` is the
    /// solution's, if that has run.
    pub fn confirm(
        &self,
        runner: &mut Runner,
        exam: &Exam,
        (input, answer): (&Input, &Answer),
        verdict: Option<Verdict>,
    ) -> Result<(), Obstacle> {
        if let (Some(collection), Some(stored)) = (&self.collection, &input.stored_answer)
            && let Some(reason) = exam.conflict(
                runner,
                input,
                (&answer.file, &answer.by),
                (stored, &files::shown(stored)),
            )?
        {
            return Err(collection.leave_out(&input.recipe, reason));
        }
        let Some(references) = &self.references else { return Ok(()) };
        references.confirm(runner, exam, (input, answer), verdict)
    }

    pub fn exam<'e>(
        &'e self,
        workspace: &'e Workspace,
        arbiter: Arbiter<'e>,
        signature: Option<&'e Signature>,
    ) -> Exam<'e> {
        let collected = self.collection.as_ref().filter(|_| self.brute.is_none());
        let collected = collected.map(|it| it.contents);
        Exam { workspace, arbiter, signature, collected }
    }
}
