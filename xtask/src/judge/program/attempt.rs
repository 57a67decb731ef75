//! Gives a solution or a brute force its input as the site would, and finds what it answered.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::clean::{cleaned, crlf_copy};
use super::executable::Executable;
use crate::base::files;
use crate::base::settings::Settings;
use crate::base::text::clipped;
use crate::leetcode;
use crate::run::{Job, Outcome, Runner, Spent};

/// An input, made ready in a runner's scratch folder.
pub struct StagedInput {
    /// The clean text.
    pub path: PathBuf,
    /// Where the solution runs inside a driver: the case, and the file that the driver reads.
    pub leetcode: Option<(leetcode::TypedCase, PathBuf)>,
    /// What the solution reads in place of the clean text.
    with_crlf: Option<PathBuf>,
}

impl StagedInput {
    /// `origin` names the file in errors.
    pub fn stage(
        runner: &Runner,
        solution: &Executable,
        path: &Path,
        origin: &str,
    ) -> Result<Self> {
        Self::stage_for(runner, solution.signature(), path, origin)
    }

    /// As [`Self::stage`], for a solution of this signature, if it has one.
    pub fn stage_for(
        runner: &Runner,
        signature: Option<&leetcode::Signature>,
        path: &Path,
        origin: &str,
    ) -> Result<Self> {
        let Some(signature) = signature else {
            return Ok(StagedInput {
                path: cleaned(path, runner, "input")?.path,
                leetcode: None,
                with_crlf: None,
            });
        };
        let case = signature.case(&files::read_text(path)?, origin)?;
        let path = runner.file_with("input", &case.text)?;
        let feed = runner.file_with("feed", &case.feed)?;
        Ok(StagedInput { path, leetcode: Some((case, feed)), with_crlf: None })
    }

    pub fn with_crlf(self, runner: &Runner) -> Result<Self> {
        let copy = crlf_copy(&self.path, runner, "input.crlf")?;
        Ok(StagedInput { with_crlf: Some(copy), ..self })
    }

    /// False where the site has a format for answers, and `output` is not in it.
    pub fn may_be_answered_by(&self, output: &Path) -> Result<bool> {
        let Some((case, _)) = &self.leetcode else { return Ok(true) };
        Ok(case.is_answer(&files::read_text(output)?))
    }

    /// Fails where the site has a format for answers, and `answer` is not in it.
    pub fn validate_answer(&self, answer: &Path, origin: &str) -> Result<()> {
        if let Some((case, _)) = &self.leetcode {
            let answer = files::read_text(answer)?;
            ensure!(
                case.is_answer(&answer),
                "{origin} is no answer: `{}`",
                clipped(answer.trim(), 60)
            );
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Where the problem names files, it must use them, as on the site.
    Solution,
    /// It may use the named files, or stdin and stdout.
    Brute,
}

pub struct Attempt {
    pub outcome: Outcome,
    /// Its answer. The file exists, and is empty where none was written.
    pub output: PathBuf,
    /// Its stdout, where that is not its answer.
    pub prints: Option<PathBuf>,
    pub wrote_nothing: bool,
    /// Only of a solution.
    pub spent: Spent,
}

impl Attempt {
    pub fn job(
        runner: &Runner,
        executable: &Executable,
        role: Role,
        input: &StagedInput,
        settings: &Settings,
    ) -> Result<Job> {
        let label = if role == Role::Solution { "solution" } else { "brute" };
        let mut job = executable.job(runner, label, Vec::new())?;
        if executable.signature().is_some()
            && let Some((_, feed)) = &input.leetcode
        {
            let answer = runner.fresh_file(&format!("{label}.answer"))?;
            job.arguments.extend(leetcode::driver_arguments(&answer, job.limits.stack, 1));
            (job.stdin, job.named_output) = (Some(feed.clone()), Some(answer));
            return Ok(job);
        }
        let text = input.with_crlf.as_ref().unwrap_or(&input.path);
        if let Some(name) = &settings.input_file {
            // Not `fs::copy`, which would carry over a read-only flag.
            std::io::copy(&mut File::open(text)?, &mut File::create(job.folder.join(name))?)?;
        }
        if settings.input_file.is_none() || role == Role::Brute {
            job.stdin = Some(text.clone());
        }
        job.named_output = settings.output_file.as_ref().map(|name| job.folder.join(name));
        Ok(job)
    }

    pub fn run(runner: &mut Runner, role: Role, job: Job) -> Result<Self> {
        let (stdout, named) = (job.stdout.clone(), job.named_output.clone());
        let (outcome, spent) = match role {
            Role::Solution => runner.run_solution(job)?,
            Role::Brute => (runner.run(job)?, Spent::default()),
        };
        let (output, prints, wrote_nothing) = match named {
            Some(named) if named.is_file() => (named, Some(stdout), false),
            Some(_) if role == Role::Solution => (runner.empty_file()?, Some(stdout), true),
            _ => (stdout, None, false),
        };
        Ok(Attempt { outcome, output, prints, wrote_nothing, spent })
    }
}
