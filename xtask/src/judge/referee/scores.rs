//! Collects the scores of a run, and keeps them and its outputs until the next.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Result;
use rustc_hash::FxHashMap;

use crate::base::lock::locked;
use crate::base::saved::{SCORES, Saved};
use crate::base::{cache, files};
use crate::judge::report::{CaseReport, Points, Score, Scores};
use crate::workspace::{Problem, Workspace};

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

    /// Gives each case that ran its score, and sums them up if any has one. In the total, the
    /// others count as 0.
    pub fn finish(self, ran: &mut [CaseReport]) -> Result<Option<Scores>> {
        let given = locked(&self.given);
        let file = self.folder.join(SCORES);
        let mut history: FxHashMap<String, Points> = cache::load(&file).unwrap_or_default();
        let mut total = Score { now: Points::ZERO, previous: Some(Points::ZERO) };
        for report in &mut *ran {
            let name = &report.case.name;
            let now = given.get(name).copied();
            let previous = history.insert(name.clone(), now.unwrap_or(Points::ZERO));
            total.now = total.now + now.unwrap_or(Points::ZERO);
            total.previous = total.previous.zip(previous).map(|(sum, own)| sum + own);
            if now.is_none() && previous.is_some() {
                let _ = fs::remove_file(self.output(name));
            }
            report.score = now.map(|now| Score { now, previous });
        }
        if ran.iter().all(|report| report.score.is_none()) {
            return Ok(None);
        }
        files::write_atomic(&file, &serde_json::to_vec(&history)?)?;
        Ok(Some(Scores { total, outputs: self.folder }))
    }
}
