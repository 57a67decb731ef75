//! Builds the crates that a helper program uses, in a Cargo workspace of ladle's own.
//!
//! The workspace's one member repeats every dependency of the user's package, with its lock file
//! and its patches, so versions and features come out as they do for the user. Cargo is asked to
//! build a second package, which is no member and lists only the crates in use. So a broken library
//! that the program does not use stops nothing.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;
use toml_edit::{DocumentMut, InlineTable, Item, TableLike, value};

use super::dependency::Dependency;
use super::package::HelperPackage;
use super::{Helper, dep_info, overrides};
use crate::base::cache::{Entry, FileStamp, Folder, Inputs, is_touched_since};
use crate::base::files;
use crate::base::text::quoted_stderr;
use crate::toolchain::cargo::{
    BuildReport, Linkage, LocalSettings, release_build, shared_target_folder,
};

pub struct Libraries {
    pub linkage: Linkage,
    /// The files of those that are local.
    pub sources: BTreeSet<PathBuf>,
}

/// Runs Cargo every time, since only it knows whether a build script has to run again.
pub fn build(helper: &Helper, package: &HelperPackage, used: &[Dependency]) -> Result<Libraries> {
    let (manifest, name) = write_workspace(helper, package, used)?;
    let cargo = helper.cargo(manifest);
    let host = &helper.compiler.host;
    let mut arguments = release_build(host, helper.opt_level());
    arguments.push(format!("--package={name}"));
    let has_checks = helper.profile.overflow_checks;
    let checked = if has_checks { &package.local_packages } else { &FxHashMap::default() };
    let configured = LocalSettings::of(helper.folder()).release_overrides;
    arguments.extend(overrides::arguments(&configured, checked));

    let generated = Folder::Crates.path(helper.cache);
    let mut is_cleaned = false;
    loop {
        let started = SystemTime::now();
        let output = cargo.run_offline_first(&arguments)?;
        ensure!(
            output.status.success(),
            "Cargo failed:\n{}",
            errors_in(&quoted_stderr(&output.stderr))
        );
        let report = BuildReport::read(&output.stdout);
        let mut linkage = report.linkage();
        for dependency in used {
            let found = report.library(|id| dependency.resolves_to(id));
            let missing = || format!("Cargo reported no library of {}", dependency.key);
            linkage.add_extern(&dependency.crate_name, found.with_context(missing)?);
        }

        // Beside what it was asked to build, Cargo lists every local file behind that.
        let root = report.libraries().find(|artifact| artifact.target.name == name);
        let lists = root.iter().flat_map(|root| &root.filenames).map(|it| it.with_extension("d"));
        let sources = lists.flat_map(|list| dep_info::read(list.as_ref()).files);
        let sources = BTreeSet::from_iter(sources.filter(|file| !file.starts_with(&generated)));

        let is_current =
            !has_backdated_change(helper.cache, &sources) && !any_touched(&sources, started);
        if is_current || is_cleaned {
            record_contents(helper.cache, &sources, started)?;
            return Ok(Libraries { linkage, sources });
        }
        let built = BTreeSet::from_iter(report.libraries().map(|library| &library.package_id));
        let local = built.into_iter().filter(|id| package.local_packages.contains_key(id));
        let mut clean = vec!["clean", "--release", "--offline", "--target", host];
        clean.extend(local.flat_map(|id| ["--package", &id.repr]));
        let output = cargo.run(&clean)?;
        ensure!(output.status.success(), "Cargo failed:\n{}", quoted_stderr(&output.stderr));
        is_cleaned = true;
    }
}

/// What Cargo printed, from its first error on.
fn errors_in(stderr: &str) -> &str {
    stderr.find("\nerror").map_or(stderr, |start| &stderr[start + 1..])
}

/// Gives the workspace's manifest, and the name of the package to build.
fn write_workspace(
    helper: &Helper,
    package: &HelperPackage,
    used: &[Dependency],
) -> Result<(PathBuf, String)> {
    let mut member = manifest("ladle-helper", &package.dependencies);
    member["workspace"]["exclude"] = value(toml_edit::Array::from_iter(["subset"]));
    member["workspace"]["resolver"] = value("2");
    copy_patches(&package.workspace, &mut member)?;
    let lock = files::read_bytes(&package.lock_file())?;

    let texts = [member.to_string(), manifest("subset", used).to_string()];
    let key = files::fingerprint(texts.iter().map(String::as_bytes).chain([&lock[..]]));
    let name = format!("subset_{}", &key[..16]);
    let entry = Entry::new(helper.cache, Folder::Crates, [key], helper.schedule);
    let folder = entry.folder(Inputs::none, |draft| {
        member["dependencies"][&name] = value(InlineTable::from_iter([("path", "subset")]));
        let (member, subset) = (member.to_string(), manifest(&name, used).to_string());
        let contents: [(&str, &[u8]); 5] = [
            ("lib.rs", b""),
            ("subset/lib.rs", b""),
            ("subset/Cargo.toml", subset.as_bytes()),
            ("Cargo.lock", &lock),
            ("Cargo.toml", member.as_bytes()),
        ];
        for (file, bytes) in contents {
            files::write_new(&draft.join(file), bytes)?;
        }
        Ok(())
    })?;
    Ok((folder.join("Cargo.toml"), name))
}

fn manifest(name: &str, dependencies: &[Dependency]) -> DocumentMut {
    let start = format!(
        "[package]\nname = \"{name}\"\nversion = \"0.0.0\"\nedition = \"2021\"\n\
         [lib]\npath = \"lib.rs\"\n[dependencies]\n"
    );
    let mut manifest: DocumentMut = start.parse().expect("this is TOML");
    for dependency in dependencies {
        manifest["dependencies"][&dependency.key] = value(dependency.entry());
    }
    manifest
}

/// Copies `[patch]` and `[replace]` from the root of the user's `workspace`, with full paths.
fn copy_patches(workspace: &Path, to: &mut DocumentMut) -> Result<()> {
    fn anchor_paths(table: &mut dyn TableLike, workspace: &Path) {
        for (key, item) in table.iter_mut() {
            if let Some(inner) = item.as_table_like_mut() {
                anchor_paths(inner, workspace);
            } else if let ("path", Some(path)) = (key.get(), item.as_str()) {
                *item = value(&*workspace.join(path).to_string_lossy());
            }
        }
    }
    let path = workspace.join("Cargo.toml");
    let root = files::read_text(&path)?.parse::<DocumentMut>();
    let mut root = root.with_context(|| format!("cannot read {}", files::shown(&path)))?;
    for key in ["patch", "replace"] {
        // Inline, since a table would keep its position in the other document.
        if let Some(Ok(mut patches)) = root.remove(key).map(Item::into_value)
            && let Some(table) = patches.as_inline_table_mut()
        {
            anchor_paths(table, workspace);
            to[key] = Item::Value(patches);
        }
    }
    Ok(())
}

/// Whether a source has new contents and an old time, as after `mv backup.rs lib.rs`. Cargo goes
/// by times, and would miss that.
fn has_backdated_change(cache: &Path, sources: &BTreeSet<PathBuf>) -> bool {
    let modified = |path: &Path| FileStamp::of(path).map(|stamp| stamp.modified);
    sources.iter().any(|source| {
        let record = record_of(cache, source);
        let has_changed = fs::read_to_string(&record).is_ok_and(|old| old != digest(source));
        has_changed && modified(source) <= modified(&record)
    })
}

/// Whether a source was saved since Cargo `started`, which may then have compiled either text.
fn any_touched(sources: &BTreeSet<PathBuf>, started: SystemTime) -> bool {
    sources.iter().any(|source| is_touched_since(source, started))
}

/// The time of each record is that of the last build from its source. It is empty where it is not
/// known what that build has read, so that the next one starts afresh.
fn record_contents(cache: &Path, sources: &BTreeSet<PathBuf>, started: SystemTime) -> Result<()> {
    sources.iter().try_for_each(|source| {
        let known = Some(digest(source)).filter(|_| !is_touched_since(source, started));
        files::write_atomic(&record_of(cache, source), known.unwrap_or_default().as_bytes())
    })
}

fn record_of(cache: &Path, source: &Path) -> PathBuf {
    let name = files::fingerprint([source.as_os_str().as_encoded_bytes()]);
    shared_target_folder(cache).join("ladle-sources").join(name)
}

fn digest(source: &Path) -> String {
    files::fingerprint(fs::read(source))
}
