//! Builds a checker, an interactor, a generator or a brute force, by the ending of its name.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail, ensure};

use super::executable::{Executable, Language};
use super::helper_sources::{HelperLanguage, python_sources};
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
        match HelperLanguage::of(path) {
            Some(HelperLanguage::Rust) => self.compile_rust(role, path),
            Some(HelperLanguage::Cpp) => {
                let (binary, sources) =
                    cpp::build(workspace, path, problem.helper_stack(), schedule)?;
                Ok((Language::Native { binary }, sources))
            }
            Some(HelperLanguage::Python) => {
                let script = path.to_owned();
                Ok((Language::Python { interpreter: python()?, script }, python_sources(path)))
            }
            None => bail!("its name must end in .rs, .cpp or .py"),
        }
    }

    fn compile_rust(self, role: HelperRole, source: &Path) -> Result<(Language, Vec<PathBuf>)> {
        let kind = match role {
            HelperRole::BruteForce => prepare::HelperKind::BruteForce,
            HelperRole::Checker => prepare::HelperKind::Checker { solution: self.signature },
            HelperRole::Generator => prepare::HelperKind::Generator,
            _ => prepare::HelperKind::Other,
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

/// The interpreter itself. Asking it skips slow shims, and the Windows stub that opens the Store.
pub fn python() -> Result<PathBuf> {
    static FOUND: OnceLock<Option<PathBuf>> = OnceLock::new();
    const WHERE: &str = "import sys; sys.stdout.buffer.write(sys.executable.encode())";
    let ask = |name: &str| {
        let output = Command::new(name).args(["-c", WHERE]).stdin(Stdio::null()).output().ok()?;
        Some(PathBuf::from(String::from_utf8(output.stdout).ok()?)).filter(|path| path.exists())
    };
    let found = FOUND.get_or_init(|| ["python3", "python", "py"].into_iter().find_map(ask));
    found.clone().context("Python 3 was not found as python3, python or py; install it")
}
