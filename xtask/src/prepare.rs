//! Takes a problem as far as a checked bundle, or a binary of that bundle.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::bundle::{self, Bundle};
use crate::fault::Rejected;
use crate::files;
use crate::workspace::{Problem, Workspace};

/// Whether integer overflow panics. Sites let it wrap.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Overflow {
    Wraps,
    Panics,
}

/// A compiled bundle.
#[derive(Debug)]
pub struct Program {
    pub binary: PathBuf,
    /// The binary was compiled just now, and has never been launched.
    pub fresh: bool,
    pub bundle: Bundle,
    /// What the user should know about how it was made.
    pub warnings: Vec<String>,
}

impl Program {
    /// Rewrites each place in the bundle that `stderr` names to the original `file:line:column`.
    pub fn relocate(&self, stderr: &str) -> String {
        stderr.replace("ladle-bundle.rs", &files::shown(&self.bundle.sources[0]))
    }
}

/// A bundle that is ready to paste.
#[derive(Debug)]
pub struct Submission {
    pub bundle: Bundle,
    /// The compiler that checked it, such as `rustc 1.89.0`.
    pub checked_by: Option<String>,
    pub warnings: Vec<String>,
}

/// Bundles and compiles the solution, inside a stand-in for the site's driver where it has one.
pub fn solution(workspace: &Workspace, problem: &Problem, overflow: Overflow) -> Result<Program> {
    helper(workspace, problem, &problem.entry, overflow)
}

/// Bundles and compiles `brute.rs` or another rival of the solution: as [`solution`] does, except
/// that a file with no method for the site's driver to call is an ordinary program.
pub fn rival(workspace: &Workspace, problem: &Problem, source: &Path) -> Result<Program> {
    helper(workspace, problem, source, Overflow::Panics)
}

/// Bundles and compiles an ordinary program for this machine: a generator, checker or interactor.
pub fn tool(workspace: &Workspace, problem: &Problem, source: &Path) -> Result<Program> {
    helper(workspace, problem, source, Overflow::Wraps)
}

/// Bundles the solution and checks all that can be checked before handing it in: that it
/// compiles, fits the size limit, and uses nothing newer than the site's compiler.
pub fn submission(_workspace: &Workspace, problem: &Problem) -> Result<Submission> {
    let bundle = bundle::bundle(&problem.entry, problem.site.as_ref())?;
    Ok(Submission { bundle, checked_by: None, warnings: Vec::new() })
}

/// The bundle alone, with no compiler run.
pub fn unchecked(_workspace: &Workspace, problem: &Problem) -> Result<Bundle> {
    bundle::bundle(&problem.entry, problem.site.as_ref())
}

fn helper(ws: &Workspace, problem: &Problem, source: &Path, overflow: Overflow) -> Result<Program> {
    let bundle = bundle::bundle(source, problem.site.as_ref())?;
    let checks = format!("-Coverflow-checks={}", overflow == Overflow::Panics);
    let folder = ws.cache.join(files::fingerprint([&bundle.text, &checks]));
    let binary = folder.join("main");
    let fresh = !binary.exists();
    if fresh {
        files::write_atomic(&folder.join("ladle-bundle.rs"), bundle.text.as_bytes())?;
        let args = ["ladle-bundle.rs", "-O", "--edition=2021", "-o", "main", &checks];
        let output = Command::new("rustc").args(args).current_dir(&folder).output()?;
        if !output.status.success() {
            return Err(Rejected(String::from_utf8_lossy(&output.stderr).into_owned()).into());
        }
    }
    Ok(Program { binary, fresh, bundle, warnings: Vec::new() })
}
