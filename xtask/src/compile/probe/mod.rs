//! Compiles a bundle to see how an edition changes its meaning. Nothing that is built here is run.
//!
//! One file can mix editions, because a token has the edition of the macro that wrote
//! it. So each library of another edition becomes a macro in a crate of that edition, and the bundle
//! calls it in the library's place. That build means what Cargo's does, and names its functions as
//! the plain bundle's does, so the two can be compared.

mod effects;
mod ir;
mod order;
mod text;

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};

use super::Compilation;
use super::command::{Failed, MESSAGES, Rustc, as_on_site};
use super::diagnostics::{FILE, parsed};
use crate::base::cache::Inputs;
use crate::base::files;
use crate::base::process::Schedule;
use crate::base::settings::{Edition, RustVersion};
use crate::bundle::{Bundle, Change};
use crate::toolchain::{Compiler, path_flag};
use text::LineOffsets;

pub use ir::IrModule;
pub use order::{moved_drops, noticeable_drops};

/// The first Rust 1.x that has edition 2024, and gives a macro's macros their own edition.
const OLDEST_COMPILER: u32 = RustVersion::FIRST_WITH_2024.minor;

/// One unit of unoptimised IR, with lines, full names and no unwinding.
const FLAGS: [&str; 7] = [
    "-Copt-level=0",
    "-Cno-prepopulate-passes",
    "-Ccodegen-units=1",
    "-Cpanic=abort",
    "-Cdebuginfo=line-tables-only",
    "-Csymbol-mangling-version=v0",
    "-Amacro_expanded_macro_exports_accessed_by_absolute_paths",
];

/// The lints that tell where the never type's fallback matters.
pub const FALLBACK_LINTS: [&str; 2] =
    ["dependency_on_unit_never_type_fallback", "never_type_fallback_flowing_into_unsafe"];

/// The other lints of `cargo fix --edition` whose findings 2024 rejects.
const MIGRATION_LINTS: [&str; 3] =
    ["rust_2024_incompatible_pat", "deprecated_safe_2024", "impl_trait_overcaptures"];

/// An error, with its places as offsets in the bundle. The first is the main one.
pub struct ProbeError {
    pub code: Option<String>,
    pub message: String,
    pub places: Vec<usize>,
}

pub type Probed = Result<IrModule, Vec<ProbeError>>;

/// The first compiler that is new enough: the site's, the workspace's, or rustup's default.
pub fn compiler(
    sites: Compiler,
    workspace: &Path,
    cache: &Path,
    schedule: &Schedule,
) -> Result<Compiler> {
    let will_do = |it: &Compiler| it.version().is_none_or(|own| own.minor >= OLDEST_COMPILER);
    let others =
        [workspace, cache].into_iter().flat_map(|it| Compiler::find(None, it, cache, schedule));
    std::iter::once(sites).chain(others).find(will_do).with_context(|| {
        format!(
            "comparing two editions takes Rust 1.{OLDEST_COMPILER} or later; run `rustup update`"
        )
    })
}

/// Builds `bundle` in `edition`, except for the libraries in `foreign`, which get their own.
pub fn build(
    like: &Compilation,
    bundle: &Bundle,
    edition: Edition,
    foreign: &[(Range<usize>, Edition)],
    allowed: &[&str],
) -> Result<Probed> {
    let bundle = in_edition(bundle, edition);
    let compilation = of(like, &bundle);
    let (root, wrappers) = text::split(&compilation.code()?, foreign);
    let mut rustc = Rustc::of(&compilation, None, "llvm-ir=main.ll")?.with(FLAGS);
    rustc = rustc.with(allowed.iter().map(|lint| format!("-A{lint}")));
    rustc.text = [&root.text, compilation.driver].concat();
    let mut files = vec![(FILE.to_owned(), root.lines)];
    for (edition, wrapper) in wrappers {
        let name = text::crate_name(edition);
        let library = macro_crate(&compilation, edition, &wrapper.text)?;
        rustc = rustc.with([path_flag(&format!("--extern={name}="), &library)]);
        files.push((format!("{name}.rs"), wrapper.lines));
    }
    Ok(match rustc.run()? {
        Ok(made) => {
            let ir = fs::read(made.folder.join("main.ll")).context("the compiler wrote no IR")?;
            let module = IrModule::read(&String::from_utf8_lossy(&ir), &files);
            // Otherwise any two builds would seem the same.
            let is_understood =
                module.symbols.iter().any(|it| it.start.is_some() && !it.steps.is_empty());
            let message = "ladle cannot read what this compiler writes".to_owned();
            if is_understood {
                Ok(module)
            } else {
                Err(vec![ProbeError { code: None, message, places: Vec::new() }])
            }
        }
        Err(Failed(messages)) => Err(failures(&messages, &files)),
    })
}

/// What `cargo fix --edition` would change, where 2024 rejects what 2021 took. The lints report on
/// each function by itself, so errors in newer code do not stop them.
pub fn fixes_for_2024(like: &Compilation, bundle: &Bundle) -> Result<Vec<Change>> {
    let bundle = in_edition(bundle, Edition(2021));
    let compilation = of(like, &bundle);
    let lints = [&FALLBACK_LINTS[..], &MIGRATION_LINTS].concat();
    let flags = lints.iter().map(|lint| format!("--force-warn={lint}"));
    let messages = match Rustc::of(&compilation, None, "metadata")?.with(flags).run()? {
        Ok(made) => fs::read_to_string(made.folder.join(MESSAGES))?,
        Err(Failed(messages)) => messages,
    };
    let is_wanted =
        |said: &Diagnostic| said.code.as_ref().is_some_and(|it| lints.contains(&it.code.as_str()));
    let mut fixes = Vec::new();
    for finding in parsed(&messages).filter(is_wanted) {
        for span in finding.children.iter().flat_map(|help| &help.spans) {
            let bytes = span.byte_start as usize..span.byte_end as usize;
            // One suggestion is a comment that asks for an audit.
            let text = span.suggested_replacement.as_ref().filter(|text| !text.starts_with("//"));
            if span.file_name == FILE && bytes.end <= bundle.text.len() {
                fixes.extend(text.map(|text| Change::new(bytes, text)));
            }
        }
    }
    Ok(fixes)
}

/// 2015 differs from 2018 only in spelling, and a bundle's text suits both.
fn in_edition(bundle: &Bundle, edition: Edition) -> Bundle {
    let mut bundle = bundle.clone();
    bundle.edition = edition.max(Edition(2018));
    bundle
}

fn of<'c>(like: &Compilation<'c>, bundle: &'c Bundle) -> Compilation<'c> {
    Compilation { bundle, ..*like }
}

/// The library file of a crate that holds only macros.
fn macro_crate(compilation: &Compilation, edition: Edition, text: &str) -> Result<PathBuf> {
    let (name, compiler) = (text::crate_name(edition), compilation.compiler);
    let folder =
        compilation.entry([&name, text, &compiler.identity]).folder(Inputs::none, |folder| {
            let file = format!("{name}.rs");
            fs::write(folder.join(&file), text)?;
            let output = as_on_site(compiler.command(compilation.schedule), compilation.site)
                .args([&file, "--crate-type=rlib", &format!("--edition={edition}")])
                .current_dir(folder)
                .output()
                .with_context(|| format!("cannot run {}", files::shown(&compiler.rustc)))?;
            let stderr = crate::base::text::quoted_stderr(&output.stderr);
            ensure!(output.status.success(), "the compiler failed: {stderr}");
            Ok(())
        })?;
    Ok(folder.join(format!("lib{name}.rlib")))
}

fn failures(messages: &str, files: &[(String, LineOffsets)]) -> Vec<ProbeError> {
    let places = |span: &DiagnosticSpan| {
        let spans =
            std::iter::successors(Some(span), |it| it.expansion.as_ref().map(|it| &it.span));
        Vec::from_iter(spans.filter_map(|it| text::offset(files, &it.file_name, it.line_start)))
    };
    let failure = |error: Diagnostic| {
        let (main, others): (Vec<_>, Vec<_>) = error.spans.iter().partition(|it| it.is_primary);
        let places = main.into_iter().chain(others).flat_map(places).collect();
        ProbeError { code: error.code.map(|it| it.code), message: error.message, places }
    };
    parsed(messages).filter(|said| said.level == DiagnosticLevel::Error).map(failure).collect()
}
