//! Starts the compiler while the bundle is still being made.
//!
//! rustc spends over 10 ms on loading its own libraries, and only then reads its arguments. As
//! `rustc @/dev/stdin` it waits for them, so the command that runs in the end is the usual one.

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Output, Stdio};

use tempfile::TempDir;

use super::Compiler;
use super::command::{DEPENDENCIES, bare_command};
use super::diagnostics::FILE;
use crate::site::Site;

/// A compiler that is waiting for its arguments. Dropping it stops it.
pub(crate) struct Standby {
    /// `None` once it has been used.
    child: Option<Child>,
    /// Where it runs.
    folder: TempDir,
}

impl Standby {
    /// It must be used only for a compilation with this `compiler` and this `build`.
    ///
    /// There is none on Windows, nor for a wrapper, which may want to see the arguments.
    pub fn start(compiler: &Compiler, site: Option<&Site>, cache: &Path) -> Option<Self> {
        let sysroot = compiler.rustc.ancestors().nth(2)?;
        let is_real = compiler.rustc.ends_with("bin/rustc")
            && sysroot.join("lib/rustlib").join(&compiler.host).is_dir();
        if !cfg!(unix) || !is_real {
            return None;
        }
        let builds = cache.join("builds");
        let folder =
            fs::create_dir_all(&builds).and_then(|()| tempfile::tempdir_in(builds)).ok()?;
        let mut command = bare_command(&compiler.rustc, site);
        command.arg("@/dev/stdin").current_dir(folder.path());
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        Some(Standby { child: Some(command.spawn().ok()?), folder })
    }

    /// Compiles `text`, and moves all that this makes into `destination`. After `None`, the
    /// compiler has to be run in the ordinary way.
    pub(super) fn run(
        mut self,
        text: &str,
        arguments: &[OsString],
        destination: &Path,
    ) -> Option<Output> {
        let mut lines = String::new();
        for argument in arguments {
            lines += argument.to_str().filter(|it| !it.contains(['\n', '\r']))?;
            lines.push('\n');
        }
        let folder = self.folder.path();
        fs::write(folder.join(FILE), text).ok()?;
        self.child.as_mut()?.stdin.take()?.write_all(lines.as_bytes()).ok()?;
        let output = self.child.take()?.wait_with_output().ok()?;

        // Without its arguments it would list no dependencies, and would not complain in JSON.
        if !folder.join(DEPENDENCIES).exists() && !output.stderr.starts_with(b"{") {
            return None;
        }
        for file in fs::read_dir(folder).ok()? {
            let file = file.ok()?;
            fs::rename(file.path(), destination.join(file.file_name())).ok()?;
        }
        Some(output)
    }
}

impl Drop for Standby {
    fn drop(&mut self) {
        if let Some(child) = &mut self.child {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn start(cache: &Path) -> Standby {
        let compiler = Compiler::find(None, cache, cache).unwrap();
        Standby::start(&compiler, None, cache).unwrap()
    }

    fn run(cache: &Path, text: &str, arguments: &[&str]) -> Option<Output> {
        start(cache).run(text, &Vec::from_iter(arguments.iter().map(OsString::from)), cache)
    }

    #[test]
    fn it_gives_the_compilers_verdict_and_files() {
        let cache = tempfile::tempdir().unwrap();
        let emit = format!("--emit=metadata=made,dep-info={DEPENDENCIES}");
        let run = |text| run(cache.path(), text, &[FILE, "--error-format=json", &emit]).unwrap();
        assert!(!run("fn main( {}").status.success());
        assert!(run("fn main() {}").status.success());
        assert!(cache.path().join("made").is_file());
    }

    #[test]
    fn a_run_that_lacked_its_arguments_does_not_count() {
        let cache = tempfile::tempdir().unwrap();
        // With none, rustc prints its usage and succeeds.
        assert!(run(cache.path(), "fn main( {}", &[]).is_none());
        let split = [FILE, "--error-format=json", "-Ltwo\nlines"];
        assert!(run(cache.path(), "fn main() {}", &split).is_none());
    }

    #[test]
    fn an_unused_one_leaves_nothing() {
        let cache = tempfile::tempdir().unwrap();
        drop(start(cache.path()));
        assert_eq!(fs::read_dir(cache.path().join("builds")).unwrap().count(), 0);
    }

    #[test]
    fn a_wrapper_is_not_started_early() {
        let cache = tempfile::tempdir().unwrap();
        let real = Compiler::find(None, cache.path(), cache.path()).unwrap();
        let wrapper = Compiler { rustc: cache.path().join("bin/rustc"), ..real.clone() };
        fs::create_dir(cache.path().join("bin")).unwrap();
        std::os::unix::fs::symlink(&real.rustc, &wrapper.rustc).unwrap();
        assert!(Standby::start(&wrapper, None, cache.path()).is_none());
    }
}
