//! Builds a helper program (a generator, brute force, checker or interactor) without bundling it.
//!
//! Such a program is never submitted, so it may use any crate of its package's. Cargo builds the
//! crates that it names, and rustc compiles the file where it lies. [`Route`] says which programs are
//! built this way.

mod dep_info;
mod dependency;
mod libraries;
mod names;
mod overrides;
mod package;
mod placed;
mod route;
mod rustc;

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};

use super::Profile;
use super::command::Failed;
use crate::base::fault::Fault;
use crate::base::process::Schedule;
use crate::base::site::Site;
use crate::base::{fault, files};
use crate::toolchain::Compiler;
use crate::toolchain::cargo::{Cargo, library_name, shared_target_folder};
use dependency::Dependency;
use names::Mentions;
use package::HelperPackage;
use placed::placed;
pub use route::Route;
use rustc::HelperRustc;

/// What the compiler calls text that it gets on stdin, and the folder of that text's modules.
const STDIN: &str = "<anon>";
const OWN_FOLDER: &str = "ladle-helper";

/// Later errors mostly follow from these.
const SHOWN_ERRORS: usize = 5;

/// A helper program, and all else that decides how it is compiled.
pub struct Helper<'h> {
    pub source: &'h Path,
    /// What to compile in place of the text of `source`, line for line.
    pub text: Option<String>,
    pub site: Option<&'h Site>,
    /// For the program, and for every crate that it uses.
    pub cfg: Vec<String>,
    pub profile: Profile,
    pub compiler: &'h Compiler,
    pub cache: &'h Path,
    pub schedule: &'h Schedule,
}

/// A helper program that was linked with crates that Cargo built.
pub struct Linked {
    pub binary: PathBuf,
    /// Every file that was read to make it, its own first.
    pub sources: Vec<PathBuf>,
}

impl Linked {
    /// Shows the places in `text` as other messages show them.
    pub fn relocate(&self, text: &str) -> String {
        relocate(text, &self.sources[0])
    }
}

impl Helper<'_> {
    pub fn route(&self) -> Result<Route> {
        let Some(package) = self.package()? else { return Ok(Route::Bundle) };
        let words = Mentions::in_program(self.source).words;
        let named = package.dependencies.iter().filter(|it| words.contains(&it.crate_name));
        Ok(Route::for_crates(&Vec::from_iter(named.map(|dependency| dependency.kind))))
    }

    /// Builds it by [`Route::Cargo`].
    pub fn link(&self) -> Result<Linked> {
        let unread = || format!("Cargo cannot read the package of {}", files::shown(self.source));
        let package = self.package()?.with_context(unread)?;
        let names = Mentions::in_program(self.source);
        let is_named = |dependency: &Dependency| names.words.contains(&dependency.crate_name);
        let (mut used, mut unused): (Vec<_>, Vec<_>) =
            self.available_crates(&package).into_iter().partition(is_named);
        loop {
            let messages = match self.link_with(&package, &used, &names) {
                Ok(Ok(linked)) => return Ok(linked),
                Ok(Err(Failed(messages))) => messages,
                Err(error) => return Err(anyhow!(relocate(&fault::message(&error), self.source))),
            };
            // A macro may name a crate that the program does not, as `num_derive` does
            // `num_traits`.
            let errors = errors_in(&messages);
            let is_missed = |dependency: &mut Dependency| {
                let quoted = format!("`{}`", dependency.crate_name);
                errors.iter().any(|error| error.message.contains(&quoted))
            };
            let count = used.len();
            used.extend(unused.extract_if(.., is_missed));
            if used.len() == count {
                let report = relocate(&report(&errors, &messages), self.source);
                return Err(Fault::in_setup(report).at(placed(&errors, self.source)).into());
            }
        }
    }

    fn package(&self) -> Result<Option<HelperPackage>> {
        let package =
            HelperPackage::around(self.source, &self.compiler.host, self.cache, self.schedule);
        self.schedule.cancellation.check()?;
        Ok(package)
    }

    /// Those of the package, and those of the site that the package does not declare.
    ///
    /// Both kinds have the site's features, so that what a solution may use, a brute force may too.
    fn available_crates(&self, package: &HelperPackage) -> Vec<Dependency> {
        let mut available = package.dependencies.clone();
        for (name, version) in self.site.iter().flat_map(|site| &site.crates) {
            let features = self.site.and_then(|site| site.features.get(name));
            let features = features.map_or(&[][..], Vec::as_slice);
            for declared in available.iter_mut().filter(|it| it.is_package(name)) {
                declared.add_features(features);
            }
            if package.dependency(&library_name(name)).is_none() {
                available.push(Dependency::of_site(name, version, features));
            }
        }
        available
    }

    fn link_with(
        &self,
        package: &HelperPackage,
        used: &[Dependency],
        names: &Mentions,
    ) -> Result<Result<Linked, Failed>> {
        let libraries = libraries::build(self, package, used)?;
        let compiled = HelperRustc::new(self, package, &libraries.linkage)?.run(&names.files)?;
        Ok(compiled.map(|(binary, own_files)| {
            let mut sources = vec![self.source.to_owned()];
            sources.extend(own_files);
            sources.extend(libraries.sources);
            sources.extend(package.inputs.clone());
            Linked { binary, sources }
        }))
    }

    fn cargo(&self, manifest: PathBuf) -> Cargo<'_> {
        Cargo::in_folder(self.folder(), self.schedule)
            .building_with(self.compiler, shared_target_folder(self.cache))
            .for_manifest(manifest)
            .with_only_cfg(&self.cfg)
    }

    fn folder(&self) -> &Path {
        self.source.parent().unwrap_or(self.source)
    }

    fn opt_level(&self) -> u8 {
        self.site.map_or(3, |site| site.opt_level)
    }
}

fn errors_in(messages: &str) -> Vec<Diagnostic> {
    let all = messages.lines().flat_map(serde_json::from_str::<Diagnostic>);
    let is_summary = |it: &Diagnostic| it.message.starts_with("aborting due to");
    all.filter(|it| it.level == DiagnosticLevel::Error && !is_summary(it)).collect()
}

fn report(errors: &[Diagnostic], messages: &str) -> String {
    if errors.is_empty() {
        return format!("the compiler failed:\n{messages}");
    }
    let shown = errors.iter().take(SHOWN_ERRORS);
    let mut report: String = shown.filter_map(|error| error.rendered.as_deref()).collect();
    if errors.len() > SHOWN_ERRORS {
        report += &format!("and {} more", errors.len() - SHOWN_ERRORS);
    }
    report.trim_end().to_owned()
}

/// Rewrites the compiler's names for the files of the program at `source`, and of its libraries.
fn relocate(text: &str, source: &Path) -> String {
    let folder = source.parent().unwrap_or(source);
    let inside = |folder: &Path| folder.join("").to_string_lossy().into_owned();
    let text = text.replace(STDIN, &source.to_string_lossy());
    let text =
        text.replace(&format!(" {OWN_FOLDER}{MAIN_SEPARATOR}"), &format!(" {}", inside(folder)));
    let text = text.replace(&*source.to_string_lossy(), &files::shown(source));
    match std::env::current_dir().and_then(dunce::canonicalize) {
        Ok(here) => text.replace(&format!(" {}", inside(&here)), " "),
        Err(_) => text,
    }
}
