//! `cargo doc-examples`: every example in a crate's docs that works under Cargo works bundled.
//!
//! The examples are read from the crates of `crates.toml` at run time. All that a run makes is in
//! `target/tmp/doc-examples`, with a folder for each crate, which `--edition` puts below one for
//! the edition:
//!
//! - `failed/<number>/` has a real failure's `main.rs`, `bundle.rs` and `error.txt`.
//! - `notes.txt` lists the real failures, ladle's warnings, and the examples that are counted apart.

mod baseline;
mod cache;
mod check;
mod extract;
mod list;
mod process;
mod project;
mod report;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::Mutex;
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use xtask::internals::{Runner, launcher};

use cache::Cache;
use check::Checker;
use project::Project;
use report::Entry;

/// Bundle, compile and run the examples in the docs of popular crates
#[derive(Parser)]
#[command(bin_name = "cargo doc-examples")]
struct Options {
    /// Crates of crates.toml; by default all
    #[arg(value_name = "CRATE")]
    crates: Vec<String>,
    /// Take only every Nth example of each crate
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZero<usize>,
    /// The edition of each example; by default that of its crate
    #[arg(long, value_name = "YEAR", value_parser = ["2021", "2024"])]
    edition: Option<String>,
    /// Also build each example unpruned, and compare the functions in the two object files
    #[arg(long)]
    oracle: bool,
    /// Another ladle binary to test; a relative path starts at the repository's root
    #[arg(long, value_name = "FILE", default_value = env!("CARGO_BIN_EXE_ladle-under-test"))]
    ladle: PathBuf,
    /// The CPU time that ladle has for one example
    #[arg(long, value_name = "SECONDS", default_value = "20")]
    time_limit: u64,
    /// How many examples to work on at once; by default one for each core
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<ExitCode> {
    // `cargo test --all-targets` runs this too, and without `--bench`.
    if launcher::serve_if_asked() || !env::args().any(|argument| argument == "--bench") {
        return Ok(ExitCode::SUCCESS);
    }
    // Cargo sets these for this program. They would hide an `env!` that is left in a bundle.
    for name in env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
        if name.starts_with("CARGO_PKG_")
            || name.starts_with("CARGO_MANIFEST_")
            || name == "OUT_DIR"
        {
            // SAFETY: there is no other thread yet.
            unsafe { env::remove_var(name) };
        }
    }

    let options = Options::parse();
    let crates = list::select(&options.crates)?;
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("doc-examples");
    let checker = checker(&options, &root)?;
    let projects = options.edition.as_ref().map_or(root.clone(), |edition| root.join(edition));

    println!("{}", report::HEADER);
    let (mut all, mut problems) = (Vec::new(), Vec::new());
    for listed in &crates {
        let project = Project::create(listed, options.edition.as_deref(), &projects, &root);
        match project.and_then(|project| check_crate(&project, &checker, &options)) {
            Ok(entries) => {
                println!("{}", report::row(&listed.label, &entries));
                problems.extend(report::failures(&entries));
                all.extend(entries);
            }
            Err(error) => {
                println!("| {} | NOT RUN | | | | | | | | |", listed.label);
                problems.push(format!("NOT RUN {}: {error:#}", listed.label));
            }
        }
    }
    println!("{}\n", report::row("**Total**", &all));
    for problem in &problems {
        println!("{problem}");
    }
    println!("Each crate's notes.txt is below {}", projects.display());
    Ok(if problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn checker(options: &Options, root: &Path) -> Result<Checker> {
    let ask_rustc = |flag: &str| -> Result<String> {
        let output = Command::new("rustc").arg(flag).output().context("cannot start rustc")?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?.trim().to_owned())
    };
    let ladle = judge_tests::repository().join(&options.ladle);
    ensure!(ladle.is_file(), "there is no ladle at {}", ladle.display());
    // Going through rustup's proxy would cost time for every example.
    let tools = Path::new(&ask_rustc("--print=sysroot")?).join("bin");
    Ok(Checker {
        ladle,
        ladle_cache: root.join("ladle-cache"),
        ladle_seconds: options.time_limit,
        asks_oracle: options.oracle,
        rustc: tools.join(format!("rustc{}", env::consts::EXE_SUFFIX)),
        cache: Cache::open(root.join("results"), ask_rustc("-vV")?)?,
    })
}

fn check_crate(project: &Project, checker: &Checker, options: &Options) -> Result<Vec<Entry>> {
    let failed = project.folder.join("failed");
    if failed.exists() {
        fs::remove_dir_all(&failed)?;
    }
    checker.warm_up(project, &mut Runner::start()?)?;

    let queue = Mutex::new(project.examples.iter().enumerate().step_by(options.every.get()));
    let next = || queue.lock().unwrap().next();
    let work = || -> Result<Vec<(usize, Entry)>> {
        let (mut runner, mut entries) = (Runner::start()?, Vec::new());
        while let Some((number, example)) = next() {
            let folder = failed.join(number.to_string());
            let origin = format!("{}:{}", example.file.display(), example.line);
            let checked = checker.check(example, project, &folder, &mut runner);
            let checked = checked.with_context(|| origin.clone())?;
            entries.push((number, Entry { origin, folder: folder.display().to_string(), checked }));
        }
        Ok(entries)
    };
    let jobs = options.jobs.map_or_else(thread::available_parallelism, Ok)?;
    let shares: Result<Vec<_>> = thread::scope(|scope| {
        let workers: Vec<_> = (0..jobs.get()).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).collect()
    });
    let mut numbered: Vec<_> = shares?.into_iter().flatten().collect();
    numbered.sort_by_key(|&(number, _)| number);
    let entries: Vec<Entry> = numbered.into_iter().map(|(_, entry)| entry).collect();

    let mut notes =
        vec![format!("Tried {} of {} examples.", entries.len(), project.examples.len())];
    notes.extend(report::failures(&entries));
    notes.extend(report::notes(&entries));
    fs::write(project.folder.join("notes.txt"), notes.join("\n") + "\n")?;
    Ok(entries)
}
