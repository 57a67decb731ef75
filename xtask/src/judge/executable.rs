//! A program that is ready to run, whether it was written in Rust, C++ or Python.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::panic::Panic;
use super::report::abridged;
use super::verdict::Verdict;
use crate::compile::{Linked, cpp};
use crate::fault::Fault;
use crate::leetcode::Signature;
use crate::prepare::{self, HelperBuild, HelperProgram, HelperRole, Program};
use crate::process::Schedule;
use crate::run::{Exit, Job, Limit, Limits, Outcome, Runner};
use crate::settings::{Size, Time};
use crate::workspace::{Problem, Workspace};
use crate::{fault, files};

const DEFAULT_OUTPUT_LIMIT: u64 = 256 << 20;

/// macOS and Windows scan a new binary before they first let it run.
const SCAN_TIME: Duration = Duration::from_secs(if cfg!(target_os = "linux") { 0 } else { 10 });

pub struct Executable {
    /// Its source file, as messages show it.
    pub name: String,
    /// The files that it is made of.
    pub sources: Vec<PathBuf>,
    pub limits: Limits,
    language: Language,
}

enum Language {
    Rust(Box<Program>),
    LinkedRust { linked: Linked, signature: Option<Box<Signature>> },
    Cpp { binary: PathBuf },
    Python { interpreter: PathBuf, script: PathBuf },
    Bash { script: String },
}

impl Language {
    /// Builds the file by the ending of its name. Also gives the files that it is made of.
    fn build(
        workspace: &Workspace,
        problem: &Problem,
        path: &Path,
        helper_role: HelperRole,
    ) -> Result<(Self, Vec<PathBuf>)> {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let goal = HelperBuild { source: path, role: helper_role };
        match ending.as_str() {
            "rs" => match prepare::build(workspace, problem, goal, &Schedule::default())? {
                HelperProgram::Bundled(program) => {
                    let sources = program.bundle.sources.clone();
                    Ok((Language::Rust(program), sources))
                }
                HelperProgram::Linked(linked, signature) => {
                    let sources = linked.sources.clone();
                    Ok((Language::LinkedRust { linked, signature }, sources))
                }
            },
            "cpp" | "cc" | "cxx" => {
                let (binary, sources) =
                    cpp::build(workspace, path, problem.helper_stack(), &Schedule::default())?;
                Ok((Language::Cpp { binary }, sources))
            }
            "py" => {
                let script = path.to_owned();
                Ok((Language::Python { interpreter: python()?, script }, vec![path.to_owned()]))
            }
            _ => bail!("its name must end in .rs, .cpp or .py"),
        }
    }
}

impl Executable {
    /// The solution, held to the problem's limits.
    pub fn solution(workspace: &Workspace, problem: &Problem, program: Program) -> Self {
        let limits = limits_of(workspace, problem);
        let (name, sources) = (files::shown(&problem.entry), program.bundle.sources.clone());
        Executable { name, sources, limits, language: Language::Rust(Box::new(program)) }
    }

    /// A checker, an interactor or a generator.
    pub(crate) fn helper(
        workspace: &Workspace,
        problem: &Problem,
        role: &str,
        path: &Path,
    ) -> Result<Self> {
        Self::build(workspace, problem, role, path, HelperRole::Other)
    }

    /// A checker. It has a signature if it takes typed values.
    pub(super) fn checker(
        workspace: &Workspace,
        problem: &Problem,
        path: &Path,
        solution: Option<&Signature>,
    ) -> Result<Self> {
        Self::build(workspace, problem, "checker", path, HelperRole::Checker { solution })
    }

    /// A helper whose text stands in `file`.
    pub(super) fn bash(
        workspace: &Workspace,
        problem: &Problem,
        script: &str,
        file: &Path,
    ) -> Self {
        Executable {
            name: format!("in {}", files::shown(file)),
            sources: vec![file.to_owned()],
            limits: helper_limits(limits_of(workspace, problem), problem.helper_stack()),
            language: Language::Bash { script: script.to_owned() },
        }
    }

    pub(crate) fn brute_force(
        workspace: &Workspace,
        problem: &Problem,
        path: &Path,
    ) -> Result<Self> {
        Self::build(workspace, problem, "brute force", path, HelperRole::BruteForce)
    }

    fn build(
        workspace: &Workspace,
        problem: &Problem,
        role: &str,
        path: &Path,
        helper_role: HelperRole,
    ) -> Result<Self> {
        let name = files::shown(path);
        ensure!(path.is_file(), "the {role} {name} does not exist");
        // A new error, so that the solution is not blamed for this one.
        let (language, sources) =
            Language::build(workspace, problem, path, helper_role).map_err(|error| {
                let report =
                    format!("the {role} {name} cannot be built:\n{}", fault::message(&error));
                Fault::in_setup(report).at(Fault::of(&error).diagnostics)
            })?;
        let limits = helper_limits(limits_of(workspace, problem), problem.helper_stack());
        Ok(Executable { name, sources, limits, language })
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
            Language::Cpp { binary } => (binary, arguments),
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

    /// Whether a status of 1, which is testlib's for a wrong answer, is rather the language's own:
    /// for an exception in Python, or for an I/O error that Rust's `main` returned.
    pub(super) fn exited_with_own_error(&self, outcome: &Outcome) -> bool {
        let marks = ["Os {", "(os error ", "Custom { kind", "Error { kind", "Kind("];
        // `ParseIntError { kind: … }` is about the output, and is no `Error { kind: … }`.
        let has_mark = |error: &str, mark: &&str| {
            error.match_indices(mark).any(|(at, _)| !error[..at].ends_with(char::is_alphanumeric))
        };
        let returned = outcome.stderr.rsplit_once("Error: ").map(|(_, error)| error);
        let is_io_error =
            returned.is_some_and(|error| marks.iter().any(|mark| has_mark(error, mark)));
        let is_rust = matches!(self.language, Language::Rust(_) | Language::LinkedRust { .. });
        self.raised_exception(outcome) || is_rust && is_io_error
    }

    /// Python exits with 1 on an exception, which is also testlib's code for a wrong answer.
    pub fn raised_exception(&self, outcome: &Outcome) -> bool {
        let marks = ["Traceback (most recent call last)", "  File \"", "SyntaxError"];
        let is_mark = |line: &str| marks.iter().any(|mark| line.starts_with(mark));
        matches!(self.language, Language::Python { .. }) && outcome.stderr.lines().any(is_mark)
    }

    /// What was wrong with a run, if anything, and the rest of what it wrote to stderr.
    pub fn fault(&self, outcome: &Outcome) -> (Option<(Verdict, String)>, String) {
        let Limits { cpu, memory, output, stack, .. } = self.limits;
        let mut stderr = self.relocate(&outcome.stderr);
        let crash = |how: String| Some((Verdict::RuntimeError, how));
        let fault = match (outcome.exceeded, &outcome.exit) {
            (Some(Limit::Cpu), _) => {
                Some((Verdict::TimeLimit, format!("used more than {} of CPU time", Time(cpu))))
            }
            (Some(Limit::Wall), _) => {
                let waited = outcome.wall.as_secs_f64();
                Some((
                    Verdict::TimeLimit,
                    format!("stopped after {waited:.1}s, mostly spent waiting"),
                ))
            }
            (Some(Limit::Memory), _) => {
                Some((Verdict::MemoryLimit, format!("needed more than {} of memory", Size(memory))))
            }
            (Some(Limit::Output), _) => {
                Some((Verdict::OutputLimit, format!("printed more than {}", Size(output))))
            }
            (None, Exit::Status(0)) => None,
            (None, Exit::StackOverflow) if overflowed_in_own_thread(&outcome.stderr) => crash(
                "stack overflow in a thread; `thread::Builder::stack_size` sets its stack, and \
                 `stack_limit` only that of `main`"
                    .to_owned(),
            ),
            (None, Exit::StackOverflow) => crash(format!(
                "stack overflow (the stack is {}; `stack_limit` in problem.toml sets it)",
                Size(stack)
            )),
            (None, Exit::Killed(cause)) => crash(format!("killed by {cause}")),
            (None, Exit::Status(status)) => match Panic::take_from(&mut stderr) {
                Some(Panic { place, message }) => crash(format!("panicked at {place}: {message}")),
                None => crash(format!("exit status {status}")),
            },
        };
        (fault, abridged(&stderr))
    }

    /// How a helper program's run went wrong, with all that it said.
    pub fn failure(&self, role: &str, outcome: &Outcome) -> String {
        let (fault, stderr) = self.fault(outcome);
        let how = fault.map_or("exit status 0".to_owned(), |(_, how)| how);
        format!("the {role} {} failed: {how}\n{stderr}", self.name).trim_end().to_owned()
    }
}

/// Rust's runtime says `thread 'main' has overflowed its stack`.
fn overflowed_in_own_thread(stderr: &str) -> bool {
    let report = stderr.lines().rfind(|line| line.contains("has overflowed its stack"));
    report.is_some_and(|line| !line.contains("'main'"))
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

/// Limits that only stop a helper program that has run away.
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

/// The interpreter itself. Asking it skips slow shims, and the Windows stub that opens the Store.
fn python() -> Result<PathBuf> {
    static FOUND: OnceLock<Option<PathBuf>> = OnceLock::new();
    const WHERE: &str = "import sys; sys.stdout.buffer.write(sys.executable.encode())";
    let ask = |name: &str| {
        let output = Command::new(name).args(["-c", WHERE]).stdin(Stdio::null()).output().ok()?;
        Some(PathBuf::from(String::from_utf8(output.stdout).ok()?)).filter(|path| path.exists())
    };
    let found = FOUND.get_or_init(|| ["python3", "python", "py"].into_iter().find_map(ask));
    found.clone().context("Python 3 was not found as python3, python or py; install it")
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
