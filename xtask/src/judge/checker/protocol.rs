//! Reads a verdict and a score from how a checker or an interactor ended, and what it said.

use crate::base::settings::Protocol;
use crate::judge::report::{Cause, HelperRole, Hint, Points, RunFault, Verdict};

#[derive(Debug, Clone, PartialEq)]
pub struct CheckerResult {
    pub verdict: Verdict,
    /// There is none where it accepts in silence.
    pub cause: Option<Cause>,
    pub hints: Vec<Hint>,
    pub score: Option<Points>,
    /// It is wrong for no other reason than that its score is 0.
    pub is_zero: bool,
}

impl CheckerResult {
    pub fn new(verdict: Verdict, cause: Cause) -> Self {
        CheckerResult {
            verdict,
            cause: Some(cause),
            hints: Vec::new(),
            score: None,
            is_zero: false,
        }
    }

    /// A verdict with the `words` that the program has printed, which may be empty.
    pub fn with_words(verdict: Verdict, role: HelperRole, words: &str) -> Self {
        let cause = match words.trim() {
            "" if verdict == Verdict::Accepted => None,
            "" => Some(Cause::RejectedSilently(role)),
            words => Some(Cause::CheckerSays { role, words: words.to_owned() }),
        };
        CheckerResult { verdict, cause, hints: Vec::new(), score: None, is_zero: false }
    }

    /// Another verdict in place of this one, whose cause and hints are kept as hints.
    pub fn overruled(self, verdict: Verdict, cause: Cause) -> Self {
        let hints = self.cause.map(Hint::CheckerResult).into_iter().chain(self.hints).collect();
        CheckerResult { verdict, cause: Some(cause), hints, ..self }
    }

    pub fn without_answer() -> Self {
        Self::new(Verdict::Ran, Cause::CheckerNeedsAnswer)
    }

    /// What the program has printed with its verdict.
    pub fn words(&self) -> &str {
        match &self.cause {
            Some(Cause::CheckerSays { words, .. }) => words,
            _ => "",
        }
    }

    /// Its words without numbers, which differ from output to output.
    pub fn letters(&self) -> String {
        self.words().replace(|c: char| !c.is_alphabetic(), "")
    }

    /// Whether its words, such as `Wrong answer`, start as a rejection would.
    pub fn sounds_like_rejection(&self) -> bool {
        let words = self.words().to_lowercase();
        let first = words.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        matches!(first, "wa" | "wrong" | "incorrect" | "오답" | "틀렸습니다")
    }

    /// Whether the program has printed the word "usage", be it with a verdict or as it failed.
    pub fn mentions_usage(&self) -> bool {
        let mentions = |text: &str| text.to_ascii_lowercase().contains("usage");
        let Some(Cause::HelperFailed(failure)) = &self.cause else { return mentions(self.words()) };
        mentions(&failure.printed)
            || matches!(&failure.fault, Some(RunFault::Panic(panic)) if mentions(&panic.message))
    }
}

/// The verdict and the score of a program that exited with `status` after printing `said`.
pub fn read(protocol: Protocol, status: i32, said: &str) -> (Verdict, Option<Points>) {
    let last = |read: fn(&str) -> Option<Points>| said.lines().rev().find_map(read);
    // Heuristic contests' scorers exit with 0 whatever they find, and give an invalid output 0.
    let by_score = |score: Points| {
        (if score.is_zero() { Verdict::WrongAnswer } else { Verdict::Accepted }, Some(score))
    };
    let score = last(stated_score);
    if protocol == Protocol::Kattis {
        return match status {
            42 => (Verdict::Accepted, score),
            43 => (Verdict::WrongAnswer, score),
            _ => (Verdict::Failed, None),
        };
    }
    // `_pc(n)` exits with n, or with 50 + n, so its status could mean anything.
    if let Some(part) = last(partial_credit) {
        return (Verdict::WrongAnswer, Some(part));
    }
    match status {
        0 => score.or(last(points)).map_or((Verdict::Accepted, None), by_score),
        // Wrong, badly formatted, followed by extra text, or cut short.
        1 | 2 | 4 | 8 => (Verdict::WrongAnswer, score),
        7 => last(points).map_or((Verdict::Failed, None), by_score),
        _ => (Verdict::Failed, None),
    }
}

/// Whether the `verdict` that [`read`] gave is a rejection for the score of 0 alone, and not for
/// the status or a partial credit.
pub fn rejects_for_zero(verdict: Verdict, status: i32, said: &str) -> bool {
    verdict == Verdict::WrongAnswer
        && matches!(status, 0 | 7)
        && !said.lines().any(|line| partial_credit(line).is_some())
}

/// `Score = 1234`, also after testlib's `ok`.
fn stated_score(line: &str) -> Option<Points> {
    let line = line.trim().strip_prefix("ok ").unwrap_or(line.trim());
    let (name, value) = line.split_once('=')?;
    Points::at_start_of(value).filter(|_| name.trim_end() == "Score")
}

/// What testlib's `quitp` prints: `points 12.5 a message`.
fn points(line: &str) -> Option<Points> {
    Points::at_start_of(line.strip_prefix("points ")?)
}

/// What testlib's `_pc` prints: `partially correct (40) a message`.
fn partial_credit(line: &str) -> Option<Points> {
    Points::at_start_of(line.strip_prefix("partially correct (")?.split(')').next()?)
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Accepted, Failed, WrongAnswer};
    use super::*;

    #[test]
    fn each_way_of_giving_points_is_read() {
        for (status, said, verdict, score) in [
            (0, "ok 3 numbers", Accepted, None),
            (0, "partially correct (0) no", WrongAnswer, Some(0.0)),
            (3, "partially correct (3) ", WrongAnswer, Some(3.0)),
            (90, "partially correct (40) half", WrongAnswer, Some(40.0)),
            (7, "points 12.5 of 20", Accepted, Some(12.5)),
            (0, "points 0", WrongAnswer, Some(0.0)),
            (7, "points 0", WrongAnswer, Some(0.0)),
            (7, "points points_info=a", Failed, None),
            (7, "", Failed, None),
            (0, "turn 1\nScore = 5\nScore = 1,234\r\n", Accepted, Some(1234.0)),
            (0, "ok Score=7", Accepted, Some(7.0)),
            (0, "out of range\nScore = 0", WrongAnswer, Some(0.0)),
            (0, "High Score = 0", Accepted, None),
            (0, "Score = NaN", Accepted, None),
            (1, "Score = 9", WrongAnswer, Some(9.0)),
            (3, "Score = 9", Failed, None),
        ] {
            let score = score.and_then(|score: f64| Points::at_start_of(&score.to_string()));
            assert_eq!(read(Protocol::Testlib, status, said), (verdict, score), "{said}");
        }
    }
}
