//! Builds the crates that a bundle leaves to the site, at the site's versions and features.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Metadata;
use toml_edit::{Array, DocumentMut, InlineTable, value};

use super::{Compilation, store};
use crate::site::Site;
use crate::syntax::{Class, Lexed, Tokens};
use crate::text::quoted_stderr;
use crate::toolchain::cargo::{
    BuildReport, Cargo, Linkage, is_compatible, library_name, mark_used, metadata, release_build,
    requirement, shared_target_folder,
};
use crate::{cache, files};

/// The compiler's arguments for the site's crates.
pub fn arguments(compilation: &Compilation, target: &str) -> Result<Vec<OsString>> {
    let Some(site) = compilation.site else { return Ok(Vec::new()) };
    let imports = compilation.bundle.imports.iter().map(|krate| krate.package.as_str());
    let imports: BTreeSet<&str> = imports.collect();
    let mut built = Linkage::default();
    if !imports.is_empty() {
        let project = SiteCrates::new(compilation, site, target, &imports);
        let result = project.built();
        mark_used(compilation.cache, &project.folder);
        built = result?;
    }
    let unused = site.crates.keys().filter(|package| !imports.contains(package.as_str()));
    let namesakes = named_in(&compilation.bundle.text, unused.map(|package| library_name(package)));
    if !namesakes.is_empty() {
        let empty = empty_crate(compilation, target)?;
        built.externs.extend(namesakes.into_iter().map(|name| (name, empty.clone())));
    }
    Ok(built.rustc_arguments())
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
            code.is(index, Class::Word)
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
    let key = files::fingerprint(["empty", &compilation.compiler.identity, target]);
    let (folder, _) = store::entry(&compilation.cache.join("builds"), &key, |folder| {
        fs::write(folder.join("empty.rs"), "")?;
        let rustc = compilation.compiler.command(&compilation.schedule).current_dir(folder);
        let output = rustc.args(["empty.rs", "--crate-type=rlib", "--target", target]).output();
        let output = output.context("cannot run the compiler")?;
        ensure!(output.status.success(), "the compiler failed:\n{}", quoted_stderr(&output.stderr));
        Ok(())
    })?;
    Ok(folder.join("libempty.rlib"))
}

/// A Cargo package in the cache that depends on some of the site's crates.
struct SiteCrates<'p> {
    compilation: &'p Compilation<'p>,
    site: &'p Site,
    target: &'p str,
    imports: &'p BTreeSet<&'p str>,
    folder: PathBuf,
}

impl<'p> SiteCrates<'p> {
    fn new(
        compilation: &'p Compilation,
        site: &'p Site,
        target: &'p str,
        imports: &'p BTreeSet<&str>,
    ) -> Self {
        let Site { crates, cfg, opt_level, features, .. } = site;
        let facts = format!("{imports:?} {crates:?} {features:?} {cfg:?} {opt_level}");
        let key = files::fingerprint([&facts, &compilation.compiler.identity, target]);
        SiteCrates {
            compilation,
            site,
            target,
            imports,
            folder: compilation.cache.join("crates").join(&key[..16]),
        }
    }

    /// A published crate never changes, so Cargo runs only once.
    fn built(&self) -> Result<Linkage> {
        let record = self.folder.join("built.json");
        let known = || {
            let built: Linkage = cache::load(&record)?;
            built.files.iter().all(|file| file.is_file()).then_some(built)
        };
        if let Some(built) = known() {
            return Ok(built);
        }
        files::write_new(&self.folder.join("lib.rs"), b"")?;
        let lock = File::create(self.folder.join("lock"))?;
        lock.lock()?;
        if let Some(built) = known() {
            return Ok(built);
        }
        let built =
            self.resolve().and_then(|metadata| self.build(&metadata)).with_context(|| {
                let names = Vec::from_iter(self.imports.iter().copied()).join(", ");
                format!("cannot build {}'s {names} here", self.site.name)
            })?;
        files::write_atomic(&record, &serde_json::to_vec(&built)?)?;
        Ok(built)
    }

    /// Lists the imports, and then every other crate of the site's that they turn out to use, so
    /// that the `num-bigint` behind `num` is the site's too.
    fn resolve(&self) -> Result<Metadata> {
        let mut listed = self.imports.clone();
        loop {
            files::write_atomic(
                &self.folder.join("Cargo.toml"),
                self.manifest(&listed).as_bytes(),
            )?;
            let _ = fs::remove_file(self.folder.join("Cargo.lock"));
            let json =
                self.cargo(&["metadata", "--format-version=1", "--filter-platform", self.target])?;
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

    fn build(&self, metadata: &Metadata) -> Result<Linkage> {
        let messages = self.cargo(&release_build(self.target, self.site.opt_level))?;
        let report = BuildReport::read(&messages);
        let mut built = report.linkage();
        let graph = metadata.resolve.as_ref().context("Cargo resolved nothing")?;
        let root = graph.nodes.iter().find(|node| Some(&node.id) == graph.root.as_ref());
        for dependency in root.iter().flat_map(|root| &root.deps) {
            let package = metadata[&dependency.pkg].name.as_str();
            if self.imports.contains(package) {
                let artifact = report.library(|id| id == dependency.pkg.repr);
                let artifact =
                    artifact.with_context(|| format!("Cargo reported no library of {package}"))?;
                built.add_extern(&dependency.name, artifact);
            }
        }
        Ok(built)
    }

    /// Runs Cargo in the solution's folder, and gives its stdout.
    fn cargo(&self, arguments: &[impl AsRef<OsStr>]) -> Result<Vec<u8>> {
        let Compilation { bundle, compiler, cache, schedule, .. } = self.compilation;
        let output = Cargo::in_folder(&bundle.sources[0].with_file_name(""), schedule)
            .building_with(compiler, shared_target_folder(cache))
            .for_manifest(self.folder.join("Cargo.toml"))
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
