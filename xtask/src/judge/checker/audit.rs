//! Finds a checker that accepts anything, by giving it wrong outputs.
//!
//! Such a checker usually prints its verdict and exits with 0 either way. Its words may be any, so
//! they are only ever compared with each other.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::decoys::Decoy;
use super::protocol::CheckerResult;
use crate::base::lock::locked;
use crate::judge::report::Verdict;

/// Any output may be right for some cases, as for the smallest. So until the checker has rejected
/// a decoy, it is tried on the first few cases, and then on one in every so many.
const FIRST_CASES: usize = 8;
const PERIOD: usize = 16;

/// What the checker has shown of itself on all cases so far.
#[derive(Default)]
pub struct Audit(Mutex<State>);

#[derive(Default)]
struct State {
    standing: Standing,
    cases: usize,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Standing {
    #[default]
    Untried,
    /// Its status tells right from wrong.
    Sound,
    /// It has rejected no output that has the right shape. These are its `words` on a wrong one.
    AcceptsAnything { words: String },
}

/// An output that the checker has accepted.
pub struct AcceptedOutput<'a> {
    pub input_end: &'a str,
    pub output: &'a [u8],
    pub answer: Option<&'a [u8]>,
    pub result: &'a CheckerResult,
    /// How long the checker took.
    pub elapsed: Duration,
}

impl Audit {
    pub fn standing(&self) -> Standing {
        locked(&self.0).standing.clone()
    }

    /// Counts an accepted case, and says whether to try decoys on it.
    pub fn wants_next_case(&self) -> bool {
        let mut state = locked(&self.0);
        state.cases += 1;
        let is_due = state.cases <= FIRST_CASES || state.cases.is_multiple_of(PERIOD);
        is_due && state.standing != Standing::Sound
    }

    /// It has rejected an output of the solution's.
    pub fn note_rejection(&self) {
        locked(&self.0).standing = Standing::Sound;
    }

    /// Tries decoys of an output.
    ///
    /// `ask` gets a text and the time that the checker may take, and gives `None` for a text that
    /// cannot be put to it.
    pub fn try_case(
        &self,
        AcceptedOutput { input_end, output, answer, result, elapsed }: AcceptedOutput,
        mut ask: impl FnMut(&[u8], Duration) -> Result<Option<CheckerResult>>,
    ) -> Result<()> {
        let time = 2 * elapsed + Duration::from_millis(250);
        let mut replies = Vec::new();
        for decoy in Decoy::ALL {
            let began = Instant::now();
            let Some(text) = decoy.of(output, input_end) else { continue };
            let Some(reply) = ask(&text, time)? else { continue };
            let is_settled = match reply.verdict {
                Verdict::WrongAnswer => decoy.keeps_shape(),
                // It would hang on the others too.
                Verdict::Failed => began.elapsed() >= time,
                _ => false,
            };
            replies.push((decoy, reply));
            if is_settled {
                break;
            }
        }
        let on_answer = match answer {
            Some(answer) if !rejects_a_value(&replies) => ask(answer, time)?,
            _ => None,
        };
        let (found, mut state) = (standing(result, on_answer.as_ref(), &replies), locked(&self.0));
        if found != Standing::Untried && state.standing != Standing::Sound {
            state.standing = found;
        }
        Ok(())
    }
}

fn rejects_a_value(replies: &[(Decoy, CheckerResult)]) -> bool {
    replies.iter().any(|(it, reply)| it.keeps_shape() && reply.verdict == Verdict::WrongAnswer)
}

fn standing(
    on_output: &CheckerResult,
    on_answer: Option<&CheckerResult>,
    replies: &[(Decoy, CheckerResult)],
) -> Standing {
    let is_accepted = |reply: &&CheckerResult| reply.verdict == Verdict::Accepted;
    let decoys = replies.iter().map(|(_, reply)| reply);
    let Some(fooled) = decoys.clone().find(is_accepted) else {
        return if replies.is_empty() { Standing::Untried } else { Standing::Sound };
    };
    // One that rejects by an `assert`, or asks for nothing but the shape, has one message for all
    // that it accepts. One that prints its verdict has two, but with no answer to try, it may only
    // ever be heard to say "wrong".
    let is_heard_in_full = on_answer.is_some() || fooled.words().is_empty();
    let objects = replies.iter().any(|(decoy, reply)| match reply.verdict {
        Verdict::WrongAnswer => true,
        Verdict::Failed => decoy.keeps_shape() && is_heard_in_full,
        _ => false,
    });
    let mut accepted = decoys.chain([on_output]).chain(on_answer).filter(is_accepted);
    let has_one_message = accepted.all(|reply| reply.letters() == fooled.letters());
    if rejects_a_value(replies) || objects && has_one_message {
        Standing::Sound
    } else {
        Standing::AcceptsAnything { words: fooled.words().to_owned() }
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Accepted, Failed, WrongAnswer};
    use super::*;
    use crate::judge::report::HelperRole;

    type Rule = fn(Option<Vec<i64>>) -> (Verdict, &'static str);

    /// The standing of a checker that gets the output's numbers, if it has two. The answer is `1 2`.
    fn is_sound(output: &str, rule: Rule) -> bool {
        let ask = |text: &[u8]| {
            let words = str::from_utf8(text).unwrap().split_whitespace();
            let numbers: Option<Vec<i64>> = words.map(|word| word.parse().ok()).collect();
            let (verdict, message) = rule(numbers.filter(|it| it.len() == 2));
            CheckerResult::with_words(verdict, HelperRole::Checker, message)
        };
        let (audit, result) = (Audit::default(), ask(output.as_bytes()));
        assert_eq!(result.verdict, Accepted);
        let (output, answer) = (output.as_bytes(), Some(&b"1 2"[..]));
        let case = AcceptedOutput {
            input_end: "5 44",
            output,
            answer,
            result: &result,
            elapsed: Duration::MAX / 4,
        };
        audit.try_case(case, |text, _| Ok(Some(ask(text)))).unwrap();
        audit.standing() == Standing::Sound
    }

    #[test]
    fn a_checker_whose_status_tells_nothing_is_found_whatever_it_prints() {
        fn word(numbers: &[i64]) -> (Verdict, &'static str) {
            (Accepted, if numbers == [1, 2] { "맞음" } else { "틀림" })
        }
        let rules: [Rule; 5] = [
            |_| (Accepted, ""),
            |numbers| word(&numbers.unwrap_or_default()),
            |numbers| numbers.map_or((Failed, "ValueError"), |it| word(&it)),
            |numbers| numbers.map_or((WrongAnswer, "two numbers"), |it| word(&it)),
            |numbers| {
                numbers.filter(|it| it[0] < 99).map_or((Failed, "IndexError"), |it| word(&it))
            },
        ];
        for (index, rule) in rules.into_iter().enumerate() {
            assert!(!is_sound("1 2", rule) && !is_sound("7 7", rule), "{index}");
        }
    }

    #[test]
    fn a_lenient_checker_is_sound() {
        fn only(is_right: bool, otherwise: Verdict) -> (Verdict, &'static str) {
            if is_right { (Accepted, "WA is a state") } else { (otherwise, "no") }
        }
        let rules: [Rule; 5] = [
            |numbers| only(numbers.is_some_and(|it| it[0] != it[1]), WrongAnswer),
            |numbers| only(numbers.is_some_and(|it| it[0] >= 0), WrongAnswer),
            |numbers| only(numbers.is_some_and(|it| it[0] >= 0), Failed),
            |numbers| only(numbers.is_some(), WrongAnswer),
            |numbers| numbers.map_or((Failed, "ValueError"), |it| only(it[0] != 44, WrongAnswer)),
        ];
        for (index, rule) in rules.into_iter().enumerate() {
            assert!(is_sound("1 2", rule) && is_sound("7 3", rule), "{index}");
        }
    }
}
