//! Builds the crates that a bundle leaves to the site, at the site's versions and features.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Metadata;
use toml_edit::{Array, DocumentMut, InlineTable, value};

use super::Compilation;
use crate::base::cache::{self, Entry, Folder, Inputs};
use crate::base::files;
use crate::base::site::Site;
use crate::base::text::quoted_stderr;
use crate::syntax::{Lexed, TokenClass, Tokens};
use crate::toolchain::cargo::{
    BuildReport, Cargo, Linkage, is_compatible, library_name, metadata, release_build, requirement,
    shared_target_folder,
};

/// The compiler's arguments for the site's crates.
pub fn arguments(compilation: &Compilation, target: &str) -> Result<Vec<OsString>> {
    let Some(site) = compilation.site else { return Ok(Vec::new()) };
    let imports = compilation.bundle.imports.iter().map(|krate| krate.package.as_str());
    let imports: BTreeSet<&str> = imports.collect();
    let mut linkage = Linkage::default();
    if !imports.is_empty() {
        linkage = SiteCrates { compilation, site, target, imports: &imports }.linkage()?;
    }
    let unused = site.crates.keys().filter(|package| !imports.contains(package.as_str()));
    let namesakes = named_in(&compilation.bundle.text, unused.map(|package| library_name(package)));
    if !namesakes.is_empty() {
        let empty = empty_crate(compilation, target)?;
        linkage.externs.extend(namesakes.into_iter().map(|name| (name, empty.clone())));
    }
    Ok(linkage.rustc_arguments())
}

/// Those of the crates' `names` that could start a path in the bundle.
///
/// A crate of the site's is in scope even if it is not used. With a crate `counter` there, this is
/// ambiguous:
///
/// ```text
/// use lib::*; // has a module `counter`
/// use counter::C;
/// ```
fn named_in(bundle: &str, names: impl Iterator<Item = String>) -> Vec<String> {
    let mut names: Vec<String> = names.filter(|name| bundle.contains(name)).collect();
    if !names.is_empty()
        && let Ok(code) = Lexed::new(bundle.to_owned())
    {
        let may_start_path = |&index: &usize| {
            code.is(index, TokenClass::Word)
                && (code.at(index + 1) == "::" || matches!(code.before(index), "use" | "{" | ","))
        };
        let words = (0..code.tokens.len()).filter(may_start_path).map(|index| code.at(index));
        let words: BTreeSet<&str> = words.collect();
        names.retain(|name| words.contains(name.as_str()));
    }
    names
}

/// A crate with nothing in it. Any number of names can stand for it.
fn empty_crate(compilation: &Compilation, target: &str) -> Result<PathBuf> {
    let key = ["empty", &compilation.compiler.identity, target];
    let folder = compilation.entry(key).folder(Inputs::none, |folder| {
        fs::write(folder.join("empty.rs"), "")?;
        let rustc = compilation.compiler.command(compilation.schedule).current_dir(folder);
        let output = rustc.args(["empty.rs", "--crate-type=rlib", "--target", target]).output();
        let output = output.context("cannot run the compiler")?;
        ensure!(output.status.success(), "the compiler failed:\n{}", quoted_stderr(&output.stderr));
        Ok(())
    })?;
    Ok(folder.join("libempty.rlib"))
}

/// Some of the site's crates. Cargo builds them for a scratch package that depends on them.
struct SiteCrates<'p> {
    compilation: &'p Compilation<'p>,
    site: &'p Site,
    target: &'p str,
    imports: &'p BTreeSet<&'p str>,
}

impl SiteCrates<'_> {
    /// A published crate never changes, so Cargo runs again only if its files have gone.
    fn linkage(&self) -> Result<Linkage> {
        let Compilation { compiler, cache, schedule, .. } = self.compilation;
        let Site { crates, cfg, opt_level, features, .. } = self.site;
        let facts = format!("{:?} {crates:?} {features:?} {cfg:?} {opt_level}", self.imports);
        let key = [&facts, &compiler.identity, self.target];
        let inputs =
            |known: &Linkage| Inputs::none().only_if(known.files.iter().all(|file| file.is_file()));
        let entry = Entry::new(cache, Folder::Crates, key, schedule);
        let cached = entry.value(inputs, || {
            let scratch = Folder::Crates.scratch(cache)?;
            let package = scratch.path();
            files::write_new(&package.join("lib.rs"), b"")?;
            let built = self.resolve(package).and_then(|metadata| self.build(package, &metadata));
            built.with_context(|| {
                let names = Vec::from_iter(self.imports.iter().copied()).join(", ");
                format!("cannot build {}'s {names} here", self.site.name)
            })
        })?;
        entry.renew_value();
        cache::mark_used(&shared_target_folder(cache));
        Ok(cached.value)
    }

    /// Lists the imports, and then every other crate of the site's that they turn out to use, so
    /// that the `num-bigint` behind `num` is the site's too.
    fn resolve(&self, folder: &Path) -> Result<Metadata> {
        let mut listed = self.imports.clone();
        loop {
            files::write_atomic(&folder.join("Cargo.toml"), self.manifest(&listed).as_bytes())?;
            let _ = fs::remove_file(folder.join("Cargo.lock"));
            let json = self.cargo(
                folder,
                &["metadata", "--format-version=1", "--filter-platform", self.target],
            )?;
            let metadata = metadata::parse(&String::from_utf8_lossy(&json))?;
            let count = listed.len();
            for package in &metadata.packages {
                if let Some((name, version)) = self.site.crates.get_key_value(package.name.as_str())
                    && is_compatible(&package.version.to_string(), version)
                {
                    listed.insert(name);
                }
                ensure!(
                    package.source.as_ref().is_some_and(|source| source.is_crates_io())
                        || metadata.workspace_members.contains(&package.id),
                    "Cargo's configuration patches {0}; add {0} to your dependencies to have it bundled",
                    package.name
                );
            }
            if listed.len() == count {
                return Ok(metadata);
            }
        }
    }

    fn manifest(&self, packages: &BTreeSet<&str>) -> String {
        let start = "[workspace]\n\
                     [package]\nname = \"site-crates\"\nversion = \"0.0.0\"\nedition = \"2021\"\n\
                     [lib]\npath = \"lib.rs\"\n[dependencies]\n";
        let mut manifest: DocumentMut = start.parse().expect("this is TOML");
        for (package, version) in &self.site.crates {
            if packages.contains(package.as_str()) {
                let features = self.site.features.get(package).into_iter().flatten();
                let mut entry = InlineTable::new();
                entry.insert("version", requirement(version).into());
                entry.insert("features", Array::from_iter(features).into());
                manifest["dependencies"][package] = value(entry);
            }
        }
        manifest.to_string()
    }

    fn build(&self, folder: &Path, metadata: &Metadata) -> Result<Linkage> {
        let messages = self.cargo(folder, &release_build(self.target, self.site.opt_level))?;
        let report = BuildReport::read(&messages);
        let mut linkage = report.linkage();
        let root = metadata.root_package().context("Cargo resolved nothing")?;
        for dependency in metadata::edges(metadata, &root.id) {
            let package = metadata[&dependency.pkg].name.as_str();
            if self.imports.contains(package) {
                let artifact = report.library(|id| id == dependency.pkg.repr);
                let artifact =
                    artifact.with_context(|| format!("Cargo reported no library of {package}"))?;
                linkage.add_extern(&dependency.name, artifact);
            }
        }
        Ok(linkage)
    }

    /// Runs Cargo on the package in `folder`, with the solution's configuration. Gives its stdout.
    fn cargo(&self, folder: &Path, arguments: &[impl AsRef<OsStr>]) -> Result<Vec<u8>> {
        let Compilation { bundle, compiler, cache, schedule, .. } = self.compilation;
        let output = Cargo::in_folder(&bundle.sources[0].with_file_name(""), schedule)
            .building_with(compiler, shared_target_folder(cache))
            .for_manifest(folder.join("Cargo.toml"))
            .with_only_cfg(&self.site.cfg)
            .run_offline_first(arguments)?;
        if !output.status.success() {
            let way_out =
                "the first use of a site's crate needs the network; `bundle --no-check` does not";
            bail!("Cargo failed:\n{}\n{way_out}", quoted_stderr(&output.stderr));
        }
        Ok(output.stdout)
    }
}
