//! The site's compiler command. Every check and every build starts from it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Output;
use std::{env, fs};

use anyhow::{Context, Result};

use super::diagnostics::FILE;
use super::{Compilation, crates};
use crate::base::cache::{Entry, Inputs};
use crate::base::files;
use crate::base::site::Site;
use crate::toolchain::{Invocation, cfg_flags};

/// What the compiler printed, in the folder of a run that succeeded.
pub const MESSAGES: &str = "messages";
/// The list of all that the compiler read.
const DEPENDENCIES: &str = "dependencies";

/// One run of the compiler, with the site's flags. Callers add only flags that the site leaves open,
/// such as what to emit.
pub struct Rustc<'u> {
    pub text: String,
    arguments: Vec<OsString>,
    /// What it is to produce, as `--emit` names it.
    emit: &'static str,
    clippy_settings: Option<String>,
    has_unstable_flags: bool,
    compilation: &'u Compilation<'u>,
}

/// A run that succeeded.
pub struct Made {
    pub folder: PathBuf,
}

/// The messages of a run that failed, a line of JSON each.
#[derive(Debug)]
pub struct Failed(pub String);

impl Failed {
    pub fn of(output: &Output) -> Self {
        Failed(String::from_utf8_lossy(&output.stderr).into_owned())
    }
}

impl<'u> Rustc<'u> {
    /// The site's command, for `target` or else for this machine.
    pub fn of(
        compilation: &'u Compilation<'u>,
        target: Option<&str>,
        emit: &'static str,
    ) -> Result<Self> {
        let mut arguments = vec![
            FILE.to_owned(),
            "--crate-name=main".to_owned(),
            "--error-format=json".to_owned(),
            format!("--edition={}", compilation.bundle.edition),
            format!("-Copt-level={}", compilation.site.map_or(3, |site| site.opt_level)),
            "-Cdebug-assertions=off".to_owned(),
        ];
        arguments.extend(compilation.site.iter().flat_map(|site| cfg_flags(&site.cfg)));
        arguments.extend(target.map(|target| format!("--target={target}")));
        let mut arguments: Vec<OsString> = arguments.into_iter().map(OsString::from).collect();
        arguments
            .extend(crates::arguments(compilation, target.unwrap_or(&compilation.compiler.host))?);
        let text = [&compilation.bundle.text, compilation.driver].concat();
        Ok(Rustc {
            text,
            arguments,
            emit,
            clippy_settings: None,
            has_unstable_flags: false,
            compilation,
        })
    }

    pub fn with(mut self, flags: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.arguments.extend(flags.into_iter().map(Into::into));
        self
    }

    /// Runs clippy's driver in place of the compiler, with this `clippy.toml`.
    pub fn by_clippy(self, settings: String) -> Self {
        Rustc { clippy_settings: Some(settings), ..self }
    }

    /// Lets a stable compiler take `-Z` flags. It then takes `#![feature]` too, so such a run is no
    /// proof that the code compiles.
    pub fn with_unstable_flags(self) -> Self {
        Rustc { has_unstable_flags: true, ..self }
    }

    /// Runs it, unless the same run has succeeded before.
    pub fn run(&self) -> Result<Result<Made, Failed>> {
        let entry = self.entry().try_folder(Inputs::none, |folder| self.run_in(folder))?;
        Ok(entry.map(|folder| Made { folder }))
    }

    pub fn has_succeeded_before(&self) -> bool {
        self.entry().has_folder(&Inputs::none())
    }

    fn entry(&self) -> Entry<'_> {
        self.compilation.entry([self.key()])
    }

    pub fn key(&self) -> String {
        let channel =
            if self.compilation.site.is_some_and(|site| site.is_stable) { "stable" } else { "" };
        let settings = self.clippy_settings.as_deref().unwrap_or("");
        let inputs =
            [&self.text, &self.compilation.compiler.identity, self.emit, channel, settings];
        let arguments = self.arguments.iter().map(|argument| argument.as_encoded_bytes());
        files::fingerprint(inputs.map(str::as_bytes).into_iter().chain(arguments))
    }

    /// Runs it in `folder`, with no cache.
    ///
    /// A linker may need any of the user's variables, so only those that the code reads are
    /// hidden. The compiler lists them, even when a macro puts a name together.
    pub fn run_in(&self, folder: &Path) -> Result<Result<(), Failed>> {
        fs::write(folder.join(FILE), &self.text)?;
        let is_to_hide = |name: &&str| *name != "PATH" && env::var_os(name).is_some();
        let named = self.text.split("env!(\"").skip(1).filter_map(|rest| rest.split('"').next());
        let mut hidden: Vec<String> = named.filter(is_to_hide).map(str::to_owned).collect();
        loop {
            let output = self.output(folder, &hidden)?;
            let listing = fs::read_to_string(folder.join(DEPENDENCIES)).unwrap_or_default();
            let read = listing.lines().filter_map(|line| line.strip_prefix("# env-dep:"));
            let mut seen = read.filter_map(|line| Some(line.split_once('=')?.0)).filter(is_to_hide);
            match seen.find(|name| !hidden.iter().any(|known| known == name)) {
                Some(name) => hidden.push(name.to_owned()),
                None if output.status.success() => {
                    fs::write(folder.join(MESSAGES), output.stderr)?;
                    return Ok(Ok(()));
                }
                None => return Ok(Err(Failed::of(&output))),
            }
        }
    }

    fn output(&self, folder: &Path, hidden: &[String]) -> Result<Output> {
        let Compilation { compiler, site, schedule, .. } = self.compilation;
        let mut command = match &self.clippy_settings {
            None => as_on_site(compiler.command(schedule), *site),
            Some(settings) => {
                fs::write(folder.join("clippy.toml"), settings)?;
                let clippy =
                    compiler.clippy_command(schedule).context("clippy is not installed")?;
                as_on_site(clippy, *site).env("CLIPPY_CONF_DIR", folder)
            }
        };
        if self.has_unstable_flags {
            command = command.env("RUSTC_BOOTSTRAP", "1");
        }
        let program = command.program().to_owned();
        command
            .args(&self.arguments)
            .arg(format!("--emit={},dep-info={DEPENDENCIES}", self.emit))
            // A backtrace then names the bundle as a panic does, and not by this folder.
            .arg(format!("--remap-path-prefix={}=", folder.display()))
            .without_variables(|name| hidden.iter().any(|hidden| is_same_variable(hidden, name)))
            .current_dir(folder)
            .output()
            .with_context(|| format!("cannot run {}", files::shown(&program)))
    }
}

/// Gives a compiler the site's environment.
pub fn as_on_site(compiler: Invocation, site: Option<&Site>) -> Invocation {
    // These steer the compiler itself, or are left in this process by `cargo xtask`.
    let compiler = compiler.without_variables(|name| {
        matches!(name, "RUSTC_BOOTSTRAP" | "RUST_MIN_STACK")
            || ["CARGO", "CLIPPY_"].iter().any(|start| name.starts_with(start))
    });
    match site {
        // A nightly compiler then refuses `#![feature]`.
        Some(site) if site.is_stable => compiler.env("RUSTC_BOOTSTRAP", "-1"),
        _ => compiler,
    }
}

fn is_same_variable(one: &str, other: &str) -> bool {
    if cfg!(windows) { one.eq_ignore_ascii_case(other) } else { one == other }
}
