//! `bundle`: prints the file to submit.

use std::path::PathBuf;

use anyhow::Result;

use super::bundle_options::BundleOptions;
use super::terminal::{self, FAINT};
use super::{Status, choose, copy, json, output};
use crate::bundle::Bundle;
use crate::files;
use crate::prepare::{self, Style, Submission};
use crate::text::{grouped, printable};
use crate::workspace::{Problem, Workspace};

/// Print a solution and the library code it needs, as one file to paste
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A name, a folder or a .rs file; by default the problem whose folder you are in
    problem: Option<String>,
    #[command(flatten)]
    bundle_options: BundleOptions,
    /// Write the bundle to this file and not to stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put the bundle on the clipboard and not on stdout
    #[arg(long)]
    copy: bool,
    /// Do not check that it compiles
    #[arg(long)]
    no_check: bool,
    /// Keep the whole of each library that it uses
    #[arg(long)]
    no_prune: bool,
    /// Show on stderr what each module costs, and which uses keep it
    #[arg(long)]
    explain: bool,
    /// Print one JSON document with the text, the figures, warnings and diagnostics
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  ladle bundle soup --copy
  ladle bundle src/main.rs --for codeforces -o submission.rs
  ladle bundle dice --explain";

pub fn run(args: Args) -> Result<Status> {
    let mut document = json::Bundling::default();
    let result = bundle(&args, &mut document);
    if args.json {
        result.as_ref().err().inspect(|error| document.set_error(error));
        json::print(&document)?;
    }
    result.map(|()| Status::Success)
}

/// Fills in `document` as far as it gets.
fn bundle(args: &Args, document: &mut json::Bundling) -> Result<()> {
    let workspace = Workspace::find()?;
    let (problem, style) = args
        .bundle_options
        .apply(&workspace, choose::problem(&workspace, args.problem.as_deref())?)?;
    document.set_problem(&problem);
    let style = Style { prune: !args.no_prune, ..style };
    let make = if args.no_check { prepare::unchecked } else { prepare::checked };
    let submission = make(&workspace, &problem, style)?;
    document.set_submission(&submission);
    let bundle = &submission.bundle;
    for warning in submission.warnings.iter().chain(&submission.too_new) {
        terminal::warning(warning);
    }
    if args.explain {
        explain(bundle);
    }
    prepare::ensure_fit(bundle, problem.site.as_ref())?;
    if let Some(path) = &args.output {
        output::save(&workspace, &problem, bundle, path)?;
    } else if !args.copy && !args.json {
        terminal::verbatim(bundle.text.as_bytes())?;
    }
    terminal::progress(summary(&problem, &submission));
    if args.copy {
        copy::bundle(&workspace, &problem, &bundle.text)?;
    }
    Ok(())
}

fn summary(problem: &Problem, Submission { bundle, checked_by, .. }: &Submission) -> String {
    let site = problem.site.as_ref();
    // The name of a problem's folder stands for its `main.rs`, and for no other file there.
    let is_named = problem.entry.ends_with("main.rs")
        || problem.entry.file_stem() == Some(problem.name.as_ref());
    let name = if is_named { problem.name.clone() } else { files::shown(&problem.entry) };
    let title = site.map_or(name.clone(), |site| format!("{name} for {}", site.name));
    let limit =
        site.and_then(|site| site.source_limit).map(|limit| format!(" of {}", grouped(limit)));
    let size = format!("{}{} bytes", grouped(bundle.text.len() as u64), limit.unwrap_or_default());
    let kept = match (bundle.items.kept, bundle.items.total) {
        (_, 0) => "no library code".to_owned(),
        (kept, all) => {
            format!("kept {} of {} library items", grouped(kept as u64), grouped(all as u64))
        }
    };
    let check = checked_by
        .as_ref()
        .map_or("not checked".to_owned(), |compiler| format!("checked by {compiler}"));
    printable(&format!("{title}: {size}, {kept}, edition {}, {check}", bundle.edition))
}

fn explain(bundle: &Bundle) {
    let library: usize = bundle.modules.iter().map(|weight| weight.bytes).sum();
    let row = |bytes: usize, name: &str| {
        terminal::progress(format_args!("{:>9}  {name}", grouped(bytes as u64)))
    };
    row(bundle.text.len() - library, "the solution, and the lines around the libraries");
    for weight in &bundle.modules {
        row(weight.bytes, &weight.module);
        terminal::progress(format_args!(
            "{:11}{FAINT}{}{FAINT:#}",
            "",
            printable(&weight.chain.join(" -> "))
        ));
    }
}
