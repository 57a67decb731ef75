//! Sets an output against an answer, whichever program has printed it.

use std::path::Path;

use anyhow::Result;

use crate::base::files;
use crate::compare::{self, Comparison, Rules, Tolerance};
use crate::judge::checker::{Checker, Question};
use crate::judge::program::{Clean, StagedInput, cleaned};
use crate::judge::report::{Cause, Verdict};
use crate::run::Runner;
use crate::workspace::Problem;

/// The problem's checker, or else its rules of comparison. It needs no solution.
#[derive(Clone, Copy)]
pub struct Arbiter<'a> {
    pub problem: &'a Problem,
    pub checker: Option<&'a Checker>,
}

impl Arbiter<'_> {
    /// `AC` or `WA`, unless the checker says otherwise.
    pub fn verdict(
        self,
        runner: &mut Runner,
        input: &StagedInput,
        output: &Path,
        answer: &Path,
    ) -> Result<Verdict> {
        Ok(self.ruling(runner, input, output, answer)?.0)
    }

    /// The [verdict](Self::verdict), with its cause if a checker has given it.
    pub fn ruling(
        self,
        runner: &mut Runner,
        input: &StagedInput,
        output: &Path,
        answer: &Path,
    ) -> Result<(Verdict, Option<Cause>)> {
        let clean = cleaned(answer, runner, "answer")?;
        if let Some(checker) = self.checker {
            let result = checker.judge(runner, Question::new(input, output, Some(&clean.path)))?;
            return Ok((result.verdict, result.cause));
        }
        Ok(match self.compare(input, output, answer, &clean)? {
            Comparison::Same(_) => (Verdict::Accepted, None),
            Comparison::Different(_) => (Verdict::WrongAnswer, None),
        })
    }

    pub fn rejects(
        self,
        runner: &mut Runner,
        input: &StagedInput,
        output: &Path,
        answer: &Path,
    ) -> Result<bool> {
        Ok(self.verdict(runner, input, output, answer)? == Verdict::WrongAnswer)
    }

    pub fn compare(
        self,
        input: &StagedInput,
        output: &Path,
        original: &Path,
        answer: &Clean,
    ) -> Result<Comparison> {
        let settings = &self.problem.settings;
        if let Some((case, _)) = &input.leetcode {
            let (output, answer) = (files::read_text(output)?, files::read_text(&answer.path)?);
            return case.compare(&output, &answer, &self.problem.origin_of(original), settings);
        }
        let rules = Rules { last_newline_optional: answer.newline_added, ..self.rules() };
        compare::compare_files(output, &answer.path, rules)
    }

    pub fn rules(self) -> Rules {
        Rules {
            compare: self.problem.compare(),
            ignore_case: self.problem.ignore_case(),
            tolerance: Tolerance::of(&self.problem.settings),
            exact_integers: false,
            last_newline_optional: false,
        }
    }
}
