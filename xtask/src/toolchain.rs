//! Finds the compiler: the site's version where that is installed, and otherwise the usual one.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use toml_edit::DocumentMut;

use crate::settings::{COMPETE_CONFIG, RustVersion};
use crate::site::Site;
use crate::{cache, files, text};

const PINS: [&str; 2] = ["rust-toolchain", "rust-toolchain.toml"];

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Compiler {
    /// The compiler itself, since rustup's proxy is slow to start.
    pub rustc: PathBuf,
    /// Such as `1.89.0`.
    pub release: String,
    pub host: String,
    /// Changes whenever the compiler does.
    pub identity: String,
}

impl Compiler {
    /// The compiler for `site`. Rustup's choice is the one for `folder`.
    pub fn find(site: Option<&Site>, folder: &Path, cache: &Path) -> Result<Self> {
        let command = match site.map(for_site).transpose()?.flatten() {
            Some(path) => folder.join(path),
            None => env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()).into(),
        };
        let file = cache.join("compilers").join(choice_digest(&command, folder));
        let known = cache::load::<Self>(&file);
        if let Some(known) = known.filter(|known| known.identity == identity(&known.rustc)) {
            return Ok(known);
        }
        let compiler = Self::ask(&command, folder)?;
        cache::save(&file, &compiler);
        Ok(compiler)
    }

    pub fn version(&self) -> Option<RustVersion> {
        self.release.parse().ok()
    }

    pub fn clippy(&self) -> Option<PathBuf> {
        self.beside("clippy-driver")
    }

    /// The Cargo of the same toolchain. Another may pass flags that this compiler does not know.
    pub(crate) fn cargo(&self) -> Option<PathBuf> {
        self.beside("cargo")
    }

    /// The command that installs the standard library of `target` for this compiler.
    pub(crate) fn install_command(&self, target: &str) -> String {
        let is_pinned = |name: &&str| name.starts_with("1.");
        let toolchain =
            self.rustc.ancestors().nth(2).and_then(|folder| folder.file_name()?.to_str());
        let choice = toolchain.filter(is_pinned).map(|name| format!(" --toolchain {name}"));
        format!("rustup target add {target}{}", choice.unwrap_or_default())
    }

    fn beside(&self, program: &str) -> Option<PathBuf> {
        Some(self.rustc.with_file_name(executable(program))).filter(|path| path.is_file())
    }

    /// The targets whose standard library is installed.
    pub(crate) fn targets(&self) -> Vec<String> {
        let libraries = |sysroot: &Path| sysroot.join("lib").join("rustlib");
        let own = self.rustc.ancestors().nth(2).map(libraries);
        // A wrapper lies anywhere, and has to be asked.
        let folder = own.filter(|folder| folder.join(&self.host).is_dir()).or_else(|| {
            let output = Command::new(&self.rustc).arg("--print=sysroot").output().ok()?;
            Some(libraries(String::from_utf8_lossy(&output.stdout).trim().as_ref()))
        });
        let entries = folder.into_iter().flat_map(fs::read_dir).flatten().flatten();
        let is_filled = |entry: &fs::DirEntry| {
            fs::read_dir(entry.path().join("lib")).is_ok_and(|mut files| files.next().is_some())
        };
        entries.filter(is_filled).filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn ask(command: &Path, folder: &Path) -> Result<Self> {
        let ask = |argument| {
            let output = command_in(command, folder).arg(argument).output();
            let name = files::shown(command);
            let output = output.with_context(|| {
                format!("cannot run `{name}`; install Rust from https://rustup.rs")
            })?;
            let stderr = text::quoted_stderr(&output.stderr);
            ensure!(output.status.success(), "`{name}` does not work: {stderr}");
            Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
        };
        let (about, sysroot) = (ask("-vV")?, ask("--print=sysroot")?);
        let field =
            |name| about.lines().find_map(|line| line.strip_prefix(name)).unwrap_or("").to_owned();
        let real = Path::new(&sysroot).join("bin").join(executable("rustc"));
        // A compiler that the user named may be a wrapper that matters.
        let rustc =
            if real.is_file() && !command.is_absolute() { real } else { command.to_owned() };
        Ok(Compiler {
            identity: identity(&rustc),
            rustc,
            release: field("release: "),
            host: field("host: "),
        })
    }
}

/// One of Rust's programs, to be run in `folder`, where rustup chooses its version.
pub(crate) fn command_in(program: impl AsRef<OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder);
    command.envs(in_place_of_stale_pin(folder).map(|name| ("RUSTUP_TOOLCHAIN", name)));
    command
}

/// `cargo compete init` pins the Rust that AtCoder had then, such as 1.70. One that is too old for
/// the 2024 edition, the only one that the site has now, gives way to rustup's default toolchain.
fn in_place_of_stale_pin(folder: &Path) -> Option<String> {
    let config = files::find_above(folder, COMPETE_CONFIG)?;
    let pin = PINS.iter().find_map(|name| files::read_text(&config.with_file_name(name)).ok())?;
    let setting = |source: &str, keys: &[&str]| {
        let document = source.parse::<DocumentMut>().ok()?;
        let value = keys.iter().try_fold(document.as_item(), |table, key| table.get(key));
        Some(value?.as_str()?.to_owned())
    };
    let channel = setting(&pin, &["toolchain", "channel"]).unwrap_or(pin);
    let is_stale = channel.trim().parse::<RustVersion>().ok()? < RustVersion { minor: 85 };
    if !is_stale || env::var_os("RUSTUP_TOOLCHAIN").is_some() {
        return None;
    }
    setting(&files::read_text(&rustup_home().join("settings.toml")).ok()?, &["default_toolchain"])
}

fn executable(name: &str) -> String {
    format!("{name}{}", env::consts::EXE_SUFFIX)
}

fn rustup_home() -> PathBuf {
    let stated = env::var_os("RUSTUP_HOME").map(PathBuf::from);
    stated.or_else(|| Some(env::home_dir()?.join(".rustup"))).unwrap_or_default()
}

/// The compiler that is configured for the site, or an installed one of its version.
fn for_site(site: &Site) -> Result<Option<PathBuf>> {
    let installed = |name: &str| {
        let entries =
            fs::read_dir(rustup_home().join("toolchains")).into_iter().flatten().flatten();
        let is_it = |entry: &fs::DirEntry| {
            let own = entry.file_name().to_string_lossy().into_owned();
            own.strip_prefix(name)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['-', '.']))
        };
        entries
            .filter(is_it)
            .map(|entry| entry.path().join("bin").join(executable("rustc")))
            .filter(|path| path.is_file())
            .max()
    };
    match &site.toolchain {
        Some(path) if path.contains(['/', '\\']) => Ok(Some(path.into())),
        Some(name) => match installed(name) {
            None => bail!(
                "ladle.toml gives {} the toolchain `{name}`; install it with `rustup toolchain install {name}`",
                site.name
            ),
            found => Ok(found),
        },
        None => Ok(site.rustc.and_then(|version| installed(&format!("1.{}", version.minor)))),
    }
}

/// A digest of all that decides which compiler `command` is.
fn choice_digest(command: &Path, folder: &Path) -> String {
    let variables = ["PATH", "RUSTUP_TOOLCHAIN", "RUSTUP_HOME"]
        .map(|name| env::var_os(name).unwrap_or_default());
    let pins = folder.ancestors().flat_map(|above| PINS.map(|name| above.join(name)));
    let pins = pins
        .chain([rustup_home().join("settings.toml")])
        .map(|path| fs::read(path).unwrap_or_default());
    let search_path =
        env::split_paths(&variables[0]).map(|folder| folder.join(executable("rustc")));
    let first = search_path
        .into_iter()
        .find(|path| path.is_file())
        .map(|path| identity(&path))
        .unwrap_or_default();
    let unpinned = in_place_of_stale_pin(folder).unwrap_or_default();
    let stated = [command.into(), folder.into(), first.into(), unpinned.into()]
        .into_iter()
        .chain(variables.clone());
    files::fingerprint(stated.map(std::ffi::OsString::into_encoded_bytes).chain(pins))
}

/// Changes whenever the program does.
pub(crate) fn identity(program: &Path) -> String {
    let state = fs::metadata(program).ok().map(|file| (file.len(), file.modified().ok()));
    format!("{:?} {state:?}", dunce::canonicalize(program).ok())
}
