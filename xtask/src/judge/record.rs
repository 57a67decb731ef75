//! Keeps the last verdict of each problem in the cache.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::report::{ProblemReport, Verdict};
use super::stamp::Stamp;
use crate::base::{cache, files};
use crate::workspace::{Problem, Workspace};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LastVerdict {
    pub verdict: Verdict,
    /// The solution, a library, the settings or the cases have been saved since.
    pub stale: bool,
}

#[derive(Serialize, Deserialize)]
struct Record {
    verdict: Verdict,
    sources: Vec<PathBuf>,
    stamp: Stamp,
}

/// The verdict of the last run of all the problem's cases. No source is read to tell its age.
pub fn last_verdict(workspace: &Workspace, problem: &Problem) -> Option<LastVerdict> {
    let Record { verdict, sources, stamp: then } = load(workspace, problem)?;
    Some(LastVerdict { verdict, stale: stamp(workspace, problem, &sources, None) != then })
}

pub fn save(
    workspace: &Workspace,
    problem: &Problem,
    report: &ProblemReport,
    began: SystemTime,
) -> Result<()> {
    // A run that did not compile has no list of sources, so the previous list is kept.
    let sources = match report.sources[..] {
        [] => load(workspace, problem).map(|record| record.sources).unwrap_or_default(),
        _ => report.sources.clone(),
    };
    let stamp = stamp(workspace, problem, &sources, Some(began));
    let record = serde_json::to_vec(&Record { verdict: report.verdict, sources, stamp })?;
    let path = path(workspace, problem);
    if fs::read(&path).is_ok_and(|old| old == record) {
        return Ok(());
    }
    files::write_atomic(&path, &record)
}

fn load(workspace: &Workspace, problem: &Problem) -> Option<Record> {
    cache::load(&path(workspace, problem))
}

fn path(workspace: &Workspace, problem: &Problem) -> PathBuf {
    cache::Folder::Verdicts.path(&workspace.cache).join(problem.cache_key())
}

fn stamp(
    workspace: &Workspace,
    problem: &Problem,
    sources: &[PathBuf],
    since: Option<SystemTime>,
) -> Stamp {
    let cases = problem.find_cases().unwrap_or_default();
    Stamp::of(&Stamp::files(workspace, problem, cases, sources), since)
}
