//! Builds a checker, an interactor, a generator or a brute force, by the ending of its name.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail, ensure};

use super::executable::{Executable, Language};
use crate::base::fault::Fault;
use crate::base::files;
use crate::base::process::Schedule;
use crate::compile::cpp;
use crate::judge::report::HelperRole;
use crate::leetcode::Signature;
use crate::prepare::{self, HelperBuild, HelperProgram};
use crate::workspace::{Problem, Workspace};

#[derive(Clone, Copy)]
pub struct HelperBuilder<'b> {
    pub workspace: &'b Workspace,
    pub problem: &'b Problem,
    /// The solution's, from which a typed checker has its types.
    pub signature: Option<&'b Signature>,
    pub schedule: &'b Schedule,
}

impl HelperBuilder<'_> {
    pub fn build(self, role: HelperRole, path: &Path) -> Result<Executable> {
        let name = files::shown(path);
        ensure!(path.is_file(), "the {role} {name} does not exist");
        let (language, sources) = self.compile(role, path).map_err(|error| {
            // The solution is not to blame, whatever the error says.
            let Fault { message, diagnostics, .. } = Fault::of(&error);
            Fault::in_setup(format!("the {role} {name} cannot be built:\n{message}"))
                .at(diagnostics)
        })?;
        Ok(Executable::helper(self.workspace, self.problem, name, sources, language))
    }

    /// One whose text stands in `file`.
    pub fn bash(self, script: &str, file: &Path) -> Executable {
        let (name, sources) = (format!("in {}", files::shown(file)), vec![file.to_owned()]);
        let language = Language::Bash { script: script.to_owned() };
        Executable::helper(self.workspace, self.problem, name, sources, language)
    }

    /// Also gives the files that it is made of.
    fn compile(self, role: HelperRole, path: &Path) -> Result<(Language, Vec<PathBuf>)> {
        let HelperBuilder { workspace, problem, schedule, .. } = self;
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "rs" => self.compile_rust(role, path),
            "cpp" | "cc" | "cxx" => {
                let (binary, sources) =
                    cpp::build(workspace, path, problem.helper_stack(), schedule)?;
                Ok((Language::Cpp { binary }, sources))
            }
            "py" => {
                let script = path.to_owned();
                Ok((Language::Python { interpreter: python()?, script }, python_sources(path)))
            }
            _ => bail!("its name must end in .rs, .cpp or .py"),
        }
    }

    fn compile_rust(self, role: HelperRole, source: &Path) -> Result<(Language, Vec<PathBuf>)> {
        let kind = match role {
            HelperRole::BruteForce => prepare::HelperKind::BruteForce,
            HelperRole::Checker => prepare::HelperKind::Checker { solution: self.signature },
            HelperRole::Interactor | HelperRole::Generator => prepare::HelperKind::Other,
        };
        Ok(
            match prepare::build(
                self.workspace,
                self.problem,
                HelperBuild { source, kind },
                self.schedule,
            )? {
                HelperProgram::Bundled(program) => {
                    let sources = program.bundle.sources.clone();
                    (Language::Rust(program), sources)
                }
                HelperProgram::Linked(linked, signature) => {
                    let sources = linked.sources.clone();
                    (Language::LinkedRust { linked, signature }, sources)
                }
            },
        )
    }
}

/// A script may import any of the Python files beside it.
fn python_sources(script: &Path) -> Vec<PathBuf> {
    let beside = script.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
    let is_module =
        |path: &PathBuf| path != script && path.extension().is_some_and(|it| it == "py");
    let modules = BTreeSet::from_iter(beside.map(|file| file.path()).filter(is_module));
    [script.to_owned()].into_iter().chain(modules).collect()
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
