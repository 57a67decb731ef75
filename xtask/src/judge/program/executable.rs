//! A program that is ready to run, whether it was written in Rust, C++ or Python.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use crate::base::files;
use crate::base::process::Schedule;
use crate::compile::Linked;
use crate::leetcode::Signature;
use crate::prepare::{self, Program, SiteBuild};
use crate::run::{Job, Limits, Runner};
use crate::workspace::{Problem, Workspace};

const DEFAULT_OUTPUT_LIMIT: u64 = 256 << 20;

/// macOS and Windows scan a new binary before they first let it run.
const SCAN_TIME: Duration = Duration::from_secs(if cfg!(target_os = "linux") { 0 } else { 10 });

pub struct Executable {
    /// Its source file, as messages show it.
    pub name: String,
    /// The files that it is made of.
    pub sources: Vec<PathBuf>,
    pub limits: Limits,
    /// Its source is not to be shown, so neither is its stderr, which may quote that.
    pub is_spoiler: bool,
    language: Language,
}

pub enum Language {
    Rust(Box<Program>),
    LinkedRust { linked: Linked, signature: Option<Box<Signature>> },
    Native { binary: PathBuf },
    Python { interpreter: PathBuf, script: PathBuf },
    Bash { script: String },
}

impl Executable {
    /// The solution, held to the problem's limits.
    pub fn solution(workspace: &Workspace, problem: &Problem, program: Program) -> Self {
        let limits = limits_of(workspace, problem);
        let (name, sources) = (files::shown(&problem.entry), program.bundle.sources.clone());
        Executable {
            name,
            sources,
            limits,
            is_spoiler: false,
            language: Language::Rust(Box::new(program)),
        }
    }

    /// Builds the solution as the site would, in the style of its settings.
    pub fn for_site(workspace: &Workspace, problem: &Problem, schedule: &Schedule) -> Result<Self> {
        let program = prepare::build(workspace, problem, SiteBuild::of(problem), schedule)?;
        Ok(Self::solution(workspace, problem, program))
    }

    /// A helper program, with limits that only stop one that has run away.
    pub(super) fn helper(
        workspace: &Workspace,
        problem: &Problem,
        name: String,
        sources: Vec<PathBuf>,
        language: Language,
    ) -> Self {
        let limits = helper_limits(limits_of(workspace, problem), problem.helper_stack());
        Executable { name, sources, limits, is_spoiler: false, language }
    }

    pub fn program(&self) -> Option<&Program> {
        match &self.language {
            Language::Rust(program) => Some(program),
            _ => None,
        }
    }

    pub fn signature(&self) -> Option<&Signature> {
        match &self.language {
            Language::Rust(program) => program.signature.as_ref(),
            Language::LinkedRust { signature, .. } => signature.as_deref(),
            _ => None,
        }
    }

    /// A job with no input, in an empty folder. `label` names its scratch files.
    pub fn job(&self, runner: &Runner, label: &str, arguments: Vec<OsString>) -> Result<Job> {
        let mut environment = Vec::new();
        let (program, arguments) = match &self.language {
            Language::Rust(program) => (&program.binary, arguments),
            Language::LinkedRust { linked, .. } => (&linked.binary, arguments),
            Language::Native { binary } => (binary, arguments),
            Language::Bash { script } => (&bash(), vec!["-c".into(), script.into()]),
            Language::Python { interpreter, script } => {
                let switches = ["PYTHONUTF8", "PYTHONDONTWRITEBYTECODE"];
                environment.extend(switches.map(|name| (name.to_owned(), "1".to_owned())));
                (interpreter, [vec![script.into()], arguments].concat())
            }
        };
        let mut limits = self.limits;
        if !matches!(self.language, Language::Python { .. } | Language::Bash { .. }) {
            limits.wall += on_first_launch(program, SCAN_TIME);
        }
        Ok(Job {
            program: program.clone(),
            arguments,
            environment,
            folder: runner.fresh_folder(label)?,
            stdin: None,
            stdout: runner.fresh_file(&format!("{label}.stdout"))?,
            named_output: None,
            live_log: None,
            limits,
        })
    }

    /// `text` with places in the bundle turned into places in the original files.
    pub fn relocate(&self, text: &str) -> String {
        match &self.language {
            Language::Rust(program) => program.relocate(text),
            Language::LinkedRust { linked, .. } => linked.relocate(text),
            _ => text.to_owned(),
        }
    }

    pub fn is_rust(&self) -> bool {
        matches!(self.language, Language::Rust(_) | Language::LinkedRust { .. })
    }

    pub fn is_python(&self) -> bool {
        matches!(self.language, Language::Python { .. })
    }
}

/// `time` for the first job of `binary` in any process, and nothing for the rest.
fn on_first_launch(binary: &Path, time: Duration) -> Duration {
    let is_first = !time.is_zero() && File::create_new(binary.with_extension("launched")).is_ok();
    if is_first { time } else { Duration::ZERO }
}

fn limits_of(workspace: &Workspace, problem: &Problem) -> Limits {
    let output = problem.settings.output_limit.or(workspace.config.output_limit);
    Limits {
        cpu: problem.time_limit(),
        wall: 2 * problem.time_limit() + Duration::from_secs(1),
        memory: problem.memory_limit(),
        output: output.map_or(DEFAULT_OUTPUT_LIMIT, |size| size.0),
        stack: problem.stack_limit(),
    }
}

fn helper_limits(solution: Limits, stack: u64) -> Limits {
    let time = (5 * solution.cpu).max(Duration::from_secs(10));
    Limits {
        cpu: time,
        wall: time,
        memory: solution.memory.max(2 << 30),
        output: solution.output.max(DEFAULT_OUTPUT_LIMIT),
        stack,
    }
}

/// On Windows, Git's. A plain `bash` there is WSL's, which does not see the same paths.
fn bash() -> PathBuf {
    match std::env::var_os("ProgramFiles").filter(|_| cfg!(windows)) {
        Some(programs) => Path::new(&programs).join(r"Git\bin\bash.exe"),
        None => "bash".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_for_a_scan_is_given_once_for_each_binary() {
        let folder = tempfile::tempdir().unwrap();
        let given =
            |name| on_first_launch(&folder.path().join(name), Duration::from_secs(10)).as_secs();
        assert_eq!(["a.exe", "a.exe", "b.exe", "a.exe"].map(given), [10, 0, 10, 0]);
    }
}
