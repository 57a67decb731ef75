//! Works out which toolchain rustup would choose, without the time that it takes to ask.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, bail};
use toml_edit::DocumentMut;

use super::{Invocation, identity};
use crate::base::files;
use crate::base::process::Schedule;
use crate::base::settings::{COMPETE_CONFIG, RustVersion};
use crate::base::site::Site;

const PINS: [&str; 2] = ["rust-toolchain", "rust-toolchain.toml"];

/// One of Rust's programs, to be run in `folder`, where rustup chooses its version.
pub fn command_in(program: impl AsRef<OsStr>, folder: &Path, schedule: &Schedule) -> Invocation {
    let toolchain = in_place_of_stale_pin(folder).map(|name| ("RUSTUP_TOOLCHAIN", name));
    Invocation::new(program, schedule).current_dir(folder).envs(toolchain)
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

pub fn executable(name: &str) -> String {
    format!("{name}{}", env::consts::EXE_SUFFIX)
}

fn rustup_home() -> PathBuf {
    let stated = env::var_os("RUSTUP_HOME").map(PathBuf::from);
    stated.or_else(|| Some(env::home_dir()?.join(".rustup"))).unwrap_or_default()
}

/// The compiler that is configured for the site, or an installed one of its version.
pub fn for_site(site: &Site) -> Result<Option<PathBuf>> {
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
pub fn choice_digest(command: &Path, folder: &Path) -> String {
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
