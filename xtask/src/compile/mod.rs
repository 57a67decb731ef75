//! Compiles a bundle as its site would, and remembers the result by its content.

mod crates;
mod diagnostics;
mod store;
mod toolchain;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result};

use crate::bundle::Bundle;
use crate::files;
use crate::settings::RustVersion;
use crate::site::Site;
use diagnostics::FILE;

pub use diagnostics::{Errors, relocate};
pub use toolchain::Compiler;

/// A bundle, and all else that decides how it is compiled.
pub struct Unit<'u> {
    pub bundle: &'u Bundle,
    /// What the site appends to it.
    pub driver: &'u str,
    pub site: Option<&'u Site>,
    pub compiler: &'u Compiler,
    pub cache: &'u Path,
}

#[derive(Debug, Clone, Copy)]
pub struct Profile {
    pub overflow_checks: bool,
    /// In bytes. Windows and macOS fix the main thread's stack when linking.
    pub stack: u64,
}

#[derive(Debug)]
pub struct Binary {
    pub path: PathBuf,
    /// It was compiled just now.
    pub fresh: bool,
}

impl Unit<'_> {
    /// Fails with [`Errors`] if the bundle does not compile.
    pub fn check(&self) -> Result<()> {
        let flags = ["--emit=metadata".to_owned(), "-Awarnings".to_owned()];
        self.remembered(&self.compiler.rustc, &flags, None).map(drop)
    }

    /// Fails with [`Errors`] if the bundle does not compile.
    pub fn build(&self, profile: Profile) -> Result<Binary> {
        let name = format!("main{}", std::env::consts::EXE_SUFFIX);
        let level = self.site.map_or(3, |site| site.opt_level);
        let mut flags = vec![
            format!("-Copt-level={level}"),
            "-Awarnings".to_owned(),
            "-o".to_owned(),
            name.clone(),
        ];
        flags.push("-Cdebug-assertions=off".to_owned());
        if profile.overflow_checks {
            flags.extend(
                ["-Coverflow-checks=on", "-Cdebuginfo=line-tables-only"].map(str::to_owned),
            );
        } else if self.compiler.host.contains("linux") {
            flags.push("-Cstrip=debuginfo".to_owned());
        }
        flags.extend(stack_flag(&self.compiler.host, profile.stack));
        let (folder, fresh) = self.remembered(&self.compiler.rustc, &flags, None)?;
        Ok(Binary { path: folder.join(name), fresh })
    }

    /// The uses of the standard library that are newer than `version`. `None` without clippy.
    pub fn newer_than(&self, version: RustVersion) -> Option<Vec<String>> {
        let clippy = self.compiler.clippy()?;
        let flags =
            ["--emit=metadata", "--cap-lints=allow", "--force-warn=clippy::incompatible_msrv"];
        let settings = format!("msrv = \"1.{}\"\n", version.minor);
        let (folder, _) =
            self.remembered(&clippy, &flags.map(str::to_owned), Some(&settings)).ok()?;
        Some(diagnostics::too_new(&fs::read_to_string(folder.join("messages")).ok()?, self.bundle))
    }

    /// The folder in which `program` has run with these flags, and whether that was just now.
    fn remembered(
        &self,
        program: &Path,
        flags: &[String],
        clippy_settings: Option<&str>,
    ) -> Result<(PathBuf, bool)> {
        let mut arguments: Vec<OsString> =
            vec![FILE.into(), "--crate-name=main".into(), "--error-format=json".into()];
        arguments.push(format!("--edition={}", self.bundle.edition).into());
        arguments.extend(
            self.site.iter().flat_map(|site| &site.cfg).map(|cfg| format!("--cfg={cfg}").into()),
        );
        arguments.extend(flags.iter().map(OsString::from));
        arguments.extend(crates::arguments(self.bundle, self.compiler, self.cache)?);
        let text = [&self.bundle.text, self.driver].concat();
        let inputs =
            [&text, &self.compiler.identity, clippy_settings.unwrap_or("")].map(str::as_bytes);
        let key = files::fingerprint(
            inputs.into_iter().chain(arguments.iter().map(|part| part.as_encoded_bytes())),
        );
        store::entry(&self.cache.join("builds"), &key, |folder| {
            fs::write(folder.join(FILE), &text)?;
            let mut command = Command::new(program);
            command.args(&arguments).current_dir(folder);
            // The site sets none of the variables that `cargo xtask` leaves in this process.
            let inherited = std::env::vars_os().map(|(name, _)| name);
            for name in inherited.filter(|name| name.to_string_lossy().starts_with("CARGO")) {
                command.env_remove(name);
            }
            if let Some(settings) = clippy_settings {
                fs::write(folder.join("clippy.toml"), settings)?;
                command.env("CLIPPY_CONF_DIR", folder);
            }
            let Output { status, stderr, .. } = command
                .output()
                .with_context(|| format!("cannot run {}", files::shown(program)))?;
            if !status.success() {
                return Err(diagnostics::failure(&String::from_utf8_lossy(&stderr), self.bundle));
            }
            Ok(fs::write(folder.join("messages"), stderr)?)
        })
    }
}

fn stack_flag(host: &str, bytes: u64) -> Option<String> {
    let argument = if host.ends_with("windows-msvc") {
        format!("/STACK:{bytes}")
    } else if host.contains("windows") {
        format!("-Wl,--stack,{bytes}")
    } else if host.contains("darwin") {
        format!("-Wl,-stack_size,{:#x}", bytes.min(512 << 20).next_multiple_of(16 << 10))
    } else {
        return None;
    };
    Some(format!("-Clink-arg={argument}"))
}
