//! `bundle`: prints the file to submit.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::terminal::{self, FAINT};
use super::{Status, copy};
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
    /// The site to fit, in place of the problem's own
    #[arg(long = "for", value_name = "SITE")]
    site: Option<String>,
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
    /// Squeeze the white space out of the library part
    #[arg(long)]
    minify: bool,
    /// Show on stderr what each module costs, and which uses keep it
    #[arg(long)]
    explain: bool,
}

const EXAMPLES: &str = "\
Examples:
  ladle bundle soup --copy
  ladle bundle src/main.rs --for codeforces -o submission.rs
  ladle bundle dice --explain";

pub fn run(args: Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let mut problem = workspace.problem_or_current(args.problem.as_deref())?;
    if let Some(name) = &args.site {
        problem.site = Some(workspace.sites.named(name)?.clone());
    }
    let style = Style { prune: !args.no_prune, minify: args.minify };
    let make = if args.no_check { prepare::unchecked } else { prepare::checked };
    let submission = make(&workspace, &problem, style)?;
    let bundle = &submission.bundle;
    submission
        .warnings
        .iter()
        .chain(&submission.too_new)
        .for_each(|warning| terminal::warning(warning));
    if args.explain {
        explain(bundle);
    }
    prepare::ensure_fit(bundle, problem.site.as_ref())?;
    if let Some(path) = &args.output {
        save(&workspace, bundle, path)?;
    } else if !args.copy {
        terminal::verbatim(bundle.text.as_bytes())?;
    }
    terminal::progress(summary(&problem, &submission));
    if args.copy {
        copy::bundle(&workspace, &problem, &bundle.text)?;
    }
    Ok(Status::Success)
}

fn save(workspace: &Workspace, bundle: &Bundle, path: &Path) -> Result<()> {
    if let Ok(real) = dunce::canonicalize(path) {
        let is_bundled = |source| dunce::canonicalize(source).is_ok_and(|source| source == real);
        let is_of_a_problem = real.starts_with(workspace.solutions())
            && ["main", "brute", "gen", "problem"]
                .iter()
                .any(|&own| real.file_stem() == Some(own.as_ref()));
        ensure!(
            !is_of_a_problem && !bundle.sources.iter().any(is_bundled),
            "{} is one of your own sources; give -o another name",
            files::shown(path)
        );
    }
    files::write_atomic(path, bundle.text.as_bytes())
}

fn summary(problem: &Problem, Submission { bundle, checked_by, .. }: &Submission) -> String {
    let site = problem.site.as_ref();
    let title =
        site.map_or(problem.name.clone(), |site| format!("{} for {}", problem.name, site.name));
    let limit =
        site.and_then(|site| site.source_limit).map(|limit| format!(" of {}", grouped(limit)));
    let size = format!("{}{} bytes", grouped(bundle.text.len() as u64), limit.unwrap_or_default());
    let kept = match bundle.items {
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
