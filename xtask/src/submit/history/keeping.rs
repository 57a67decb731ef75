//! Writes the record of one submission. A failure is a warning, as the contest goes on.

use std::path::Path;

use anyhow::Result;
use chrono::Utc;

use super::ownership::real_path;
use crate::base::saved::history::{
    NewRecord, RecordFolder, SiteState, SiteTest, SiteVerdict, SubmissionFacts,
};
use crate::base::{fault, files};
use crate::extension::job::{SiteSubmission, SubmissionState};
use crate::submit::event::{HandInEvent, HandInSink, Warning};
use crate::submit::hand_in::HandIn;
use crate::submit::options::Route;
use crate::submit::outcome::SentText;

/// The bytes of the solution's file from before it was judged.
pub struct SourceSnapshot(Option<Vec<u8>>);

impl SourceSnapshot {
    pub fn take(file: &Path) -> Self {
        SourceSnapshot(files::read_bytes(file).ok())
    }

    /// The bytes that were judged. If the file has been saved meanwhile, `bundled` decides: it is
    /// the text that the bundler read, which has lost its byte order mark and its CRs.
    pub fn into_judged(self, file: &Path, bundled: &str) -> Vec<u8> {
        let (before, after) = (self.0, Self::take(file).0);
        let is_unchanged = before == after;
        let was_bundled = |bytes: &Vec<u8>| {
            is_unchanged || files::decode(bytes, "").is_ok_and(|text| text == bundled)
        };
        [before, after].into_iter().flatten().find(was_bundled).unwrap_or_else(|| bundled.into())
    }
}

pub struct Keeper<'a> {
    /// `None` if it could not be written.
    record: Option<RecordFolder>,
    sink: HandInSink<'a>,
}

impl<'a> Keeper<'a> {
    /// This comes before the bundle leaves, so that nothing is lost if ladle is stopped.
    pub fn begin(hand_in: &HandIn<'a>) -> Self {
        let written = write(hand_in);
        if let Err(error) = &written {
            hand_in.warn(Warning::NotRecorded { why: fault::message(error) });
        }
        Keeper { record: written.ok(), sink: hand_in.sink }
    }

    pub fn note_claimed(&self) {
        self.warn_of(self.record.as_ref().map(RecordFolder::note_claimed));
    }

    pub fn withdraw(&mut self) {
        let withdrawn = self.record.take().map(RecordFolder::withdraw);
        self.warn_of(withdrawn);
    }

    pub fn note_verdict(&self, submission: &SiteSubmission, sent: SentText) {
        if let Some(verdict) = verdict_on_bundle(submission, sent) {
            self.warn_of(self.record.as_ref().map(|record| record.add_verdict(&verdict)));
        }
    }

    fn warn_of(&self, result: Option<Result<()>>) {
        if let Some(Err(error)) = result {
            let why = fault::message(&error);
            (self.sink)(HandInEvent::Warning(Warning::RecordNotUpdated { why }));
        }
    }
}

fn write(hand_in: &HandIn) -> Result<RecordFolder> {
    let HandIn { workspace, problem, bundle, .. } = hand_in;
    let solution = workspace.saved.portable_path(&real_path(workspace, &problem.entry));
    let has_own_folder = problem.entry.parent() == Some(&workspace.solutions().join(&problem.name));
    let problem_folder = &if has_own_folder {
        problem.name.clone()
    } else {
        // Two files called `a.rs` get `a-3f0c9e12` and `a-b71d04aa`.
        let name = problem.name.rsplit(['/', '\\']).next().unwrap_or_default();
        format!("{}-{:.8}", name.trim_start_matches('.'), files::fingerprint([&solution]))
    };
    let facts = &SubmissionFacts {
        name: problem.name.clone(),
        title: problem.settings.title.clone(),
        time: Utc::now(),
        solution,
        site: problem.site.as_ref().map(|site| site.name.clone()),
        url: problem.address().map(|address| address.to_string()),
        language: hand_in.language(),
        local_verdict: hand_in.local_verdict.to_string(),
        digest: files::fingerprint([&bundle.text]),
    };
    workspace.saved.add_record(&NewRecord {
        problem_folder,
        facts,
        bundle: &bundle.text,
        source: &hand_in.source,
        is_unclaimed: hand_in.options.route == Route::Cph,
    })
}

/// `None` if the site has yet to judge, or has judged another text.
fn verdict_on_bundle(submission: &SiteSubmission, sent: SentText) -> Option<SiteVerdict> {
    let state = match submission.state {
        _ if sent == SentText::Other => return None,
        SubmissionState::Pending => return None,
        SubmissionState::Accepted if names_pretests(&submission.verdict) => {
            SiteState::PretestsPassed
        }
        SubmissionState::Accepted => SiteState::Accepted,
        SubmissionState::Rejected => SiteState::Rejected,
        SubmissionState::Unjudged => SiteState::Unjudged,
    };
    let failed_test = submission.failure.clone().map(|test| SiteTest {
        input: test.input,
        expected: Some(test.expected).filter(|expected| !expected.is_empty()),
        output: test.output,
    });
    let (id, verdict) = (submission.id, submission.verdict.clone());
    Some(SiteVerdict { id, state, verdict, confirmed: sent == SentText::Bundle, failed_test })
}

/// A page of Codeforces marks passed pretests as it marks an accepted solution. Only the words
/// differ, in both of its languages.
fn names_pretests(verdict: &str) -> bool {
    let verdict = verdict.to_lowercase();
    verdict.contains("pretest") || verdict.contains("претест")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_a_final_verdict_on_the_bundle_is_kept_and_pretests_are_no_acceptance() {
        use SubmissionState::{Accepted, Pending, Rejected};
        for (state, words, sent, wanted) in [
            (Accepted, "Accepted", SentText::Bundle, Some(SiteState::Accepted)),
            (Accepted, "accepted (46 ms)", SentText::Unconfirmed, Some(SiteState::Accepted)),
            (Accepted, "Accepted", SentText::Other, None),
            (Accepted, "Pretests passed", SentText::Bundle, Some(SiteState::PretestsPassed)),
            (Accepted, "Претесты пройдены", SentText::Bundle, Some(SiteState::PretestsPassed)),
            (Rejected, "Wrong answer on pretest 2", SentText::Bundle, Some(SiteState::Rejected)),
            (Pending, "In queue", SentText::Bundle, None),
        ] {
            let submission = SiteSubmission { id: 1, state, verdict: words.into(), failure: None };
            assert_eq!(verdict_on_bundle(&submission, sent).map(|it| it.state), wanted, "{words}");
        }
    }

    #[test]
    fn the_source_is_the_one_that_was_bundled_whenever_it_is_saved() {
        let folder = tempfile::tempdir().unwrap();
        let file = &folder.path().join("a.rs");
        for (before, bundled, after, wanted) in [
            ("\u{feff}gen\r\n", "r#gen\n", "\u{feff}gen\r\n", "\u{feff}gen\r\n"),
            ("a\r\n", "a\n", "b\r\n", "a\r\n"),
            ("a\r\n", "b\n", "b\r\n", "b\r\n"),
            ("a\r\n", "b\n", "c\r\n", "b\n"),
        ] {
            fs::write(file, before).unwrap();
            let snapshot = SourceSnapshot::take(file);
            fs::write(file, after).unwrap();
            assert_eq!(snapshot.into_judged(file, bundled), wanted.as_bytes());
        }
    }
}
