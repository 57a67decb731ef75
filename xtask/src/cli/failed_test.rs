//! Keeps the test on which a site has rejected a submission.

use anyhow::Result;

use super::started::one_line;
use super::terminal::{self, GOOD};
use crate::extension::job::FailedTest;
use crate::import::leetcode;
use crate::import::samples::{self, Fate};
use crate::text::printable;
use crate::workspace::Problem;
use crate::{fault, files};

/// Makes a case of the test that the site names. The verdict stands whether or not that works.
/// With `is_exact`, what the site ran is known to be the judged bundle.
pub fn save(problem: &Problem, failure: &FailedTest, _is_exact: bool) -> Result<()> {
    let sample = leetcode::sample(problem, &failure.input, Some(&failure.expected));
    let folder = files::shown(&problem.cases);
    match sample.and_then(|sample| samples::add(problem, &sample)) {
        Ok(Fate::Saved(case) | Fate::Answered(case)) => terminal::result(format_args!(
            "{GOOD}Saved{GOOD:#} the failing input as case {} in {folder}",
            printable(&case)
        ))?,
        Ok(Fate::Present(case)) => {
            terminal::result(format_args!("The failing input is case {}", printable(&case)))?;
        }
        Ok(Fate::Differs(case)) => terminal::warning(&format!(
            "kept case `{case}`, which has the failing input; the site expects {}",
            one_line(&failure.expected)
        )),
        Err(error) => {
            terminal::warning(&format!(
                "the failing input is not saved: {}",
                fault::message(&error)
            ));
        }
    }
    Ok(())
}
