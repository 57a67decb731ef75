//! A workspace from one binary's own `init`, and so with its own `algo`.
//!
//! All problems have the same programs, which are compiled once. They act for the problem that the
//! file `chosen` names.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::problems::{self, Setup};
use crate::timed;

/// A file, since ladle keeps its environment from the programs that it runs.
const CHOICE: &str = "chosen";

/// It has only `algo`, so that Cargo has nothing to build.
const MANIFEST: &str = r#"[package]
name = "solutions"
edition = "2021"

[dependencies]
algo = { path = "../templates/algo" }
"#;

const GENERATE: &str = "let (mut random, size) = Random::from_args();
    (problem.generate)(&mut io, &mut random, size);";
const GENERATE_FROM_OWN_SEED: &str =
    "let numbers: Vec<u64> = std::env::args().skip(1).map(|it| it.parse().unwrap()).collect();
    (problem.generate)(&mut io, &mut Random::new(numbers[0]), numbers[1] as usize);";

pub struct Workspace {
    ladle: PathBuf,
    pub root: PathBuf,
}

/// The events of one command, each with the time at which it came.
pub struct Events(Vec<(Instant, Value)>);

impl Workspace {
    /// Replaces what an earlier run has left at `root`, but for its cache.
    pub fn create(ladle: PathBuf, root: PathBuf) -> Result<Self> {
        if root.exists() {
            fs::remove_dir_all(&root)?;
        }
        fs::create_dir_all(&root)?;
        let workspace = Workspace { ladle, root };
        let init = workspace.command().arg("init").output();
        let init = init.with_context(|| format!("cannot start {}", workspace.ladle.display()))?;
        ensure!(init.status.success(), "{}", String::from_utf8_lossy(&init.stderr));
        workspace.write("solutions/Cargo.toml", MANIFEST)?;
        workspace.write("ladle.toml", "[sites.unoptimised]\nopt_level = 0\n")?;

        let own = judge_tests::repository().join("judge-tests/benches/planted");
        workspace.write("timed.rs", &fs::read_to_string(own.join("timed.rs"))?)?;
        for file in fs::read_dir(own.join("problems"))? {
            let file = file?;
            let copy = Path::new("problems").join(file.file_name());
            workspace.write(copy, &fs::read_to_string(file.path())?)?;
        }
        workspace.add_problems()?;
        Ok(workspace)
    }

    fn add_problems(&self) -> Result<()> {
        let add = |name: &str, files: &[(&str, &str)]| {
            files
                .iter()
                .try_for_each(|(file, text)| self.write(format!("solutions/{name}/{file}"), text))
        };
        for problem in problems::all() {
            let program = |body| self.program("problems/mod.rs", "all()", body);
            let has_own_seed = problem.setup == Setup::OwnSeed;
            let is_multi_test = problem.setup == Setup::MultiTest;
            let files: [(&str, &str); 4] = [
                ("main.rs", &program("(problem.solve)(&mut io, true);")),
                ("brute.rs", &program("(problem.brute)(&mut io);")),
                ("gen.rs", &program(if has_own_seed { GENERATE_FROM_OWN_SEED } else { GENERATE })),
                (
                    "problem.toml",
                    &format!("site = \"unoptimised\"\nmulti_test = {is_multi_test}\n"),
                ),
            ];
            add(problem.name, &files)?;
        }
        for problem in timed::ALL {
            let program = |body| self.program("timed.rs", "ALL.iter()", body);
            let files: [(&str, &str); 3] = [
                ("main.rs", &program("(problem.solve)(&mut io);")),
                ("gen.rs", &program(GENERATE)),
                ("problem.toml", "time_limit = \"1s\"\n"),
            ];
            add(problem.name, &files)?;
        }
        Ok(())
    }

    /// Runs `stress` or `scale`. It is an error if that gives no verdict.
    pub fn run(&self, command: &str, problem: &str, options: &[String]) -> Result<Events> {
        self.write(CHOICE, problem)?;
        let mut ladle = self.command();
        ladle.args([command, &format!("solutions/{problem}"), "--events"]).args(options);
        let mut child = ladle.stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(child.stdout.take().context("no pipe")?).lines();
        let timed = lines.map(|line| Ok((Instant::now(), serde_json::from_str(&line?)?)));
        let events = timed.collect::<Result<_>>();
        let status = child.wait()?;
        ensure!(matches!(status.code(), Some(0 | 1)), "`{command} {problem}` ended with {status}");
        Ok(Events(events?))
    }

    /// `all` is what lists the problems of `module`.
    fn program(&self, module: &str, all: &str, body: &str) -> String {
        let choice = self.root.join(CHOICE);
        format!(
            r#"#![allow(dead_code)]

#[path = "../../{module}"]
mod problems;

use algo::prelude::*;

fn main() {{
    let name = std::fs::read_to_string({choice:?}).unwrap();
    let problem = problems::{all}.find(|it| it.name == name.trim()).unwrap();
    let mut io = Io::stdio();
    {body}
}}
"#
        )
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.ladle);
        command.current_dir(&self.root).env("LADLE_CACHE", self.root.with_extension("cache"));
        command
    }

    fn write(&self, path: impl AsRef<Path>, text: &str) -> Result<()> {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().context("no folder")?)?;
        Ok(fs::write(path, text)?)
    }
}

impl Events {
    pub fn last(&self, kind: &str) -> Option<&Value> {
        self.0.iter().map(|(_, event)| event).rfind(|event| event["event"] == kind)
    }

    /// From the end of the build to the first event of this kind.
    pub fn time_to(&self, kind: &str) -> Result<Duration> {
        let first = |is_wanted: &dyn Fn(&Value) -> bool| {
            self.0.iter().find(|(_, event)| is_wanted(event)).map(|&(time, _)| time)
        };
        let start = first(&|it| it["event"] == "progress" && it["activity"] != "compiling");
        let end = first(&|it| it["event"] == kind).with_context(|| format!("no `{kind}` event"))?;
        Ok(end - start.context("no `progress` event after the build")?)
    }
}
