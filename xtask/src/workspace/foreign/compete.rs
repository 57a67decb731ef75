//! cargo-compete's packages, whose manifests give each program an alias and an address.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use toml_edit::{DocumentMut, Item};
use walkdir::WalkDir;

use super::{Foreign, suite};
use crate::bundle::cargo_in;
use crate::files;
use crate::last_parsed::LastParsed;
use crate::settings::{COMPETE_CONFIG, parse_toml, place_of};
use crate::site::Address;
use crate::text::quoted_stderr;

const USUAL_SUITE: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";

static LAST_MANIFEST: LastParsed<Arc<DocumentMut>> = LastParsed::new();
static LAST_CONFIG: LastParsed<Arc<DocumentMut>> = LastParsed::new();

pub struct CompetePackage {
    pub folder: PathBuf,
    pub programs: Vec<CompeteTarget>,
}

pub struct CompeteTarget {
    /// Such as `abc096-a`.
    name: String,
    /// Such as `a`.
    pub alias: String,
    pub entry: PathBuf,
    url: Option<String>,
}

impl CompetePackage {
    /// The package whose manifest is in `folder`, if cargo-compete has made it.
    pub fn at(folder: &Path) -> Option<Self> {
        // A manifest that cannot be read is left for Cargo to report.
        let path = folder.join("Cargo.toml");
        let source = files::read_text(&path).ok()?;
        let manifest = source
            .contains("cargo-compete")
            .then(|| parsed(&source, &path, &LAST_MANIFEST))?
            .ok()?;
        let metadata = manifest.get("package")?.get("metadata")?.get("cargo-compete")?;
        let mut programs = Vec::new();
        for (kind, usual_folder) in [("bin", "src/bin"), ("example", "examples")] {
            let listed = metadata.get(kind).and_then(Item::as_table_like);
            for (key, value) in listed.iter().flat_map(|table| table.iter()) {
                // Today's is `abc096-a = { alias = "a" }`, and an older one `a = { name =
                // "abc096-a" }`.
                let [name, alias] = ["name", "alias"].map(|it| text(value, it).unwrap_or(key));
                let mut targets = (0..).map_while(|at| manifest.get(kind)?.get(at));
                let target = targets.find(|target| text(target, "name") == Some(name));
                let entry = match target.and_then(|target| text(target, "path")) {
                    Some(path) => files::tidied(&folder.join(path)),
                    None => folder.join(usual_folder).join(format!("{name}.rs")),
                };
                let url = value.get("problem").and_then(|it| it.as_str().or(text(it, "url")));
                let url = url.and_then(Address::parse).map(|address| address.to_string());
                programs.push(CompeteTarget { name: name.into(), alias: alias.into(), entry, url });
            }
        }
        Some(CompetePackage { folder: folder.to_owned(), programs })
    }

    /// The package that `path` lies in.
    pub fn around(path: &Path) -> Option<Self> {
        Self::at(files::find_above(path, "Cargo.toml")?.parent()?)
    }

    /// The packages at or below `folder`, if that lies in a project of cargo-compete's.
    pub fn below(folder: &Path) -> Vec<Self> {
        let is_skipped = |name: &str| {
            name.starts_with('.') || matches!(name, "target" | "src" | "testcases" | "node_modules")
        };
        let depth = if files::find_above(folder, COMPETE_CONFIG).is_some() { 4 } else { 0 };
        let walk = WalkDir::new(folder).max_depth(depth).into_iter().filter_entry(|it| {
            it.depth() == 0
                || it.file_type().is_dir() && !is_skipped(&it.file_name().to_string_lossy())
        });
        walk.flatten().filter_map(|it| Self::at(it.path())).collect()
    }

    /// The root of its Cargo workspace, which is its own folder if it stands alone.
    pub(super) fn workspace_root(&self) -> Result<PathBuf> {
        let locate = ["locate-project", "--workspace", "--message-format=plain"];
        let output = cargo_in(&self.folder).args(locate).output().context("cannot run `cargo`")?;
        ensure!(output.status.success(), "Cargo failed:\n{}", quoted_stderr(&output.stderr));
        let manifest = Path::new(str::from_utf8(&output.stdout)?.trim_end());
        Ok(manifest.parent().context("Cargo named no manifest")?.to_owned())
    }

    /// The program with this alias or name.
    pub fn program(&self, wanted: &str) -> Option<&CompeteTarget> {
        self.programs.iter().find(|it| it.alias.eq_ignore_ascii_case(wanted) || it.name == wanted)
    }
}

fn parsed(
    source: &str,
    path: &Path,
    last: &LastParsed<Arc<DocumentMut>>,
) -> Result<Arc<DocumentMut>> {
    last.get(source, |source| parse_toml(source, path).map(Arc::new))
}

fn text<'i>(table: &'i Item, key: &str) -> Option<&'i str> {
    table.get(key)?.as_str()
}

pub fn read(entry: &Path) -> Result<Option<Foreign>> {
    let Some(package) = CompetePackage::around(entry) else { return Ok(None) };
    let Some(program) = package.programs.iter().find(|it| it.entry == entry) else {
        return Ok(None);
    };
    let config = files::find_above(&package.folder, COMPETE_CONFIG)
        .unwrap_or_else(|| package.folder.join(COMPETE_CONFIG));
    let mut template = USUAL_SUITE.to_owned();
    if config.is_file() {
        let document = parsed(&files::read_text(&config)?, &config, &LAST_CONFIG)?;
        template = text(document.as_item(), "test-suite").map_or(template, str::to_owned);
    }
    let mut foreign = match filled(&template, &package, program) {
        Some(path) => suite::read(&files::tidied(&config.with_file_name("").join(path)), &package)?,
        None => {
            let warning = format!(
                "{}: the cases are left out, since ladle fills in only variables and `kebabcase` \
                 here; write the path more plainly",
                place_of(&config, &["test-suite"])
            );
            Foreign { warnings: vec![warning], ..Foreign::default() }
        }
    };
    foreign.settings.url.clone_from(&program.url);
    foreign.sources.push(config);
    Ok(Some(foreign))
}

/// The value of a Liquid template such as [`USUAL_SUITE`]. `None` if it needs more of Liquid.
fn filled(template: &str, package: &CompetePackage, program: &CompeteTarget) -> Option<String> {
    let contest = || {
        let mut parts = program.url.as_deref()?.split('/');
        parts.find(|part| matches!(*part, "contest" | "contests")).and(parts.next())
    };
    let mut pieces = template.split("{{");
    let mut path = pieces.next()?.to_owned();
    for piece in pieces {
        let (expression, rest) = piece.split_once("}}")?;
        let (variable, filter) = expression.split_once('|').unwrap_or((expression, ""));
        let value = match variable.trim() {
            "manifest_dir" => package.folder.to_str()?,
            "contest" => contest().unwrap_or_default(),
            "bin_name" => &program.name,
            "bin_alias" | "problem" => &program.alias,
            _ => return None,
        };
        match filter.trim() {
            "" => path += value,
            "kebabcase" => path += &value.to_lowercase().replace(['_', ' '], "-"),
            _ => return None,
        }
        path += rest;
    }
    (!template.contains("{%")).then_some(path)
}
