//! Collects the scores of a run, and keeps them and its outputs until the next.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::points::Points;
use super::report::CaseReport;
use crate::lock::locked;
use crate::saved::{SCORES, Saved};
use crate::workspace::{Problem, Workspace};
use crate::{cache, files};

pub(crate) struct Scores {
    pub total: Score,
    pub cases: FxHashMap<String, Score>,
    /// The folder in which the output of each of those cases is kept.
    pub outputs: PathBuf,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Score {
    pub now: Points,
    /// When the same cases last ran, if all of them have.
    pub previous: Option<Points>,
}

/// The scores of one problem on one folder of cases.
pub struct Scoreboard {
    saved: Saved,
    folder: PathBuf,
    given: Mutex<FxHashMap<String, Points>>,
}

impl Scoreboard {
    pub fn of(workspace: &Workspace, problem: &Problem, cases: &Path) -> Self {
        let cases = dunce::canonicalize(cases).unwrap_or_default();
        let key = files::fingerprint([
            problem.cache_key().as_bytes(),
            cases.as_os_str().as_encoded_bytes(),
        ]);
        let name = format!("{}-{}", problem.name.replace('/', "-"), &key[..6]);
        let saved = workspace.saved.clone();
        Scoreboard { folder: saved.outputs(&name), saved, given: Mutex::default() }
    }

    /// Notes the score of `case`, and keeps what the solution printed for it.
    pub fn add(&self, case: &str, score: Points, output: &Path) -> Result<()> {
        locked(&self.given).insert(case.to_owned(), score);
        self.saved.create()?;
        files::copy_atomic(output, &self.output(case))
    }

    /// As heuristic contests name it: `0000.txt`.
    fn output(&self, case: &str) -> PathBuf {
        self.folder.join(format!("{case}.txt"))
    }

    /// The scores of the cases that ran, if any has one. In the total, the others count as 0.
    pub fn finish(self, ran: &[CaseReport]) -> Result<Option<Scores>> {
        let given = locked(&self.given);
        let file = self.folder.join(SCORES);
        let mut history: FxHashMap<String, Points> = cache::load(&file).unwrap_or_default();
        let (mut total, mut cases) =
            (Score { now: Points::ZERO, previous: Some(Points::ZERO) }, FxHashMap::default());
        for CaseReport { name, .. } in ran {
            let now = given.get(name).copied();
            let previous = history.insert(name.clone(), now.unwrap_or(Points::ZERO));
            total.now = total.now + now.unwrap_or(Points::ZERO);
            total.previous = total.previous.zip(previous).map(|(sum, own)| sum + own);
            if let Some(now) = now {
                cases.insert(name.clone(), Score { now, previous });
            } else if previous.is_some() {
                let _ = fs::remove_file(self.output(name));
            }
        }
        if cases.is_empty() {
            return Ok(None);
        }
        files::write_atomic(&file, &serde_json::to_vec(&history)?)?;
        Ok(Some(Scores { total, cases, outputs: self.folder }))
    }
}
