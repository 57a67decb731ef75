//! Reads the settings in `.cargo/config.toml` that can change what a program means.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item, Value};

use crate::base::{files, sort};

/// What Cargo adds to a build on this machine, and no site does.
#[derive(Debug, Clone, Default)]
pub struct LocalSettings {
    /// What follows each `--cfg` in rustflags, with the file or the variable that has it.
    pub cfgs: BTreeMap<String, String>,
    /// The `[env]` table.
    pub variables: BTreeMap<String, ConfigVariable>,
    /// The keys of `[profile.release.package]`.
    pub release_overrides: BTreeSet<String>,
}

#[derive(Debug, Clone)]
pub struct ConfigVariable {
    pub value: String,
    pub file: PathBuf,
}

/// Every place where Cargo looks for its configuration when run in `folder`, nearest first.
pub fn config_files(folder: &Path) -> Vec<PathBuf> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".cargo")));
    let folders = folder.ancestors().map(|above| above.join(".cargo")).chain(home);
    folders.flat_map(|folder| [folder.join("config"), folder.join("config.toml")]).collect()
}

impl LocalSettings {
    /// Flags are taken from every source and for every target, since they only lead to warnings.
    pub fn of(folder: &Path) -> Self {
        let mut settings = LocalSettings::default();
        for (name, flags) in env::vars_os() {
            let name = name.to_string_lossy();
            if name == "RUSTFLAGS" || name.starts_with("CARGO_") && name.ends_with("_RUSTFLAGS") {
                let flags = flags.to_string_lossy();
                settings.add_flags(flags.split([' ', '\x1f']), &name);
            }
        }
        let mut read = Vec::new();
        for file in config_files(folder) {
            settings.add_file(&file, &mut read);
        }
        settings
    }

    /// A file that is not TOML is Cargo's to report.
    fn add_file(&mut self, file: &Path, read: &mut Vec<PathBuf>) {
        let Ok(file) = dunce::canonicalize(file) else { return };
        if read.contains(&file) {
            return;
        }
        read.push(file.clone());
        let text = files::read_text(&file).unwrap_or_default();
        let Ok(config) = text.parse::<DocumentMut>() else { return };

        let targets = entries(config.get("target")).map(|(_, table)| table);
        let tables = config.get("build").into_iter().chain(targets);
        for flags in tables.filter_map(|table| table.get("rustflags")) {
            let listed = flags.as_array().into_iter().flatten().filter_map(Value::as_str);
            let spaced = flags.as_str().unwrap_or_default().split_whitespace();
            self.add_flags(listed.chain(spaced), &files::shown(&file));
        }
        for (name, entry) in entries(config.get("env")) {
            if let Some(value) = value_of(name, entry, &file) {
                let variable = ConfigVariable { value, file: file.clone() };
                self.variables.entry(name.to_owned()).or_insert(variable);
            }
        }
        let overrides = config.get("profile").and_then(|it| it.get("release")?.get("package"));
        self.release_overrides.extend(entries(overrides).map(|(key, _)| key.to_owned()));
        let included = config.get("include").and_then(Item::as_array).into_iter().flatten();
        for entry in included {
            let path = entry.as_inline_table().and_then(|table| table.get("path")).unwrap_or(entry);
            if let Some(path) = path.as_str() {
                self.add_file(&file.with_file_name("").join(path), read);
            }
        }
    }

    fn add_flags<'f>(&mut self, flags: impl Iterator<Item = &'f str>, origin: &str) {
        let mut flags = flags.filter(|flag| !flag.is_empty());
        while let Some(flag) = flags.next() {
            let option = if flag == "--cfg" { flags.next() } else { flag.strip_prefix("--cfg=") };
            if let Some(option) = option {
                self.cfgs.entry(option.to_owned()).or_insert_with(|| origin.to_owned());
            }
        }
    }
}

fn entries(table: Option<&Item>) -> impl Iterator<Item = (&str, &Item)> {
    table.and_then(Item::as_table_like).into_iter().flat_map(|table| table.iter())
}

/// Reads `"text"` or `{ value = "text", relative = true, force = true }`. Gives nothing where the
/// user's environment takes precedence.
fn value_of(name: &str, entry: &Item, file: &Path) -> Option<String> {
    let is = |key| entry.get(key).and_then(Item::as_bool) == Some(true);
    let mut value = entry.get("value").unwrap_or(entry).as_str()?.to_owned();
    if is("relative") {
        value = file.parent()?.parent()?.join(value).to_string_lossy().into_owned();
    }
    let is_overridden = !is("force") && env::var(name).is_ok_and(|own| own != value);
    (!is_overridden).then_some(value)
}

/// These variables of the environment, sorted by name.
pub fn variables_named(is_wanted: &dyn Fn(&str) -> bool) -> Vec<(OsString, OsString)> {
    let mut all =
        Vec::from_iter(env::vars_os().filter(|(name, _)| is_wanted(&name.to_string_lossy())));
    sort::by(&mut all, Ord::cmp);
    all
}

/// Whether a variable can change what Cargo builds.
pub fn configures_cargo(variable: &str) -> bool {
    let families =
        ["RUSTFLAGS", "RUSTC", "CARGO_BUILD_", "CARGO_TARGET_", "CARGO_PROFILE_", "CARGO_ENCODED_"];
    families.iter().any(|family| variable.starts_with(family))
}
