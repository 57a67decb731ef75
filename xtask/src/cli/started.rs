//! Tells the user of a problem that has been started.

use std::path::Path;

use anyhow::Result;

use super::terminal::{self, FAINT, GOOD};
use crate::base::{files, text};
use crate::compare::Tolerance;
use crate::import::generator::{GeneratorOrigin, WhyPlain};
use crate::import::hiding::HiddenName;
use crate::import::samples::Fate;
use crate::import::started::{NewProblemAdvice, Started};
use crate::import::starter::{MultiTestSign, StarterReason};
use crate::workspace::short_names::listing;

pub fn announce(started: &Started) -> Result<()> {
    let Started { stored, gaps, title, tolerance, has_collected_checker, advice, generator } =
        started;
    let title = title.as_deref().map(one_line);
    let is_new = |fate: &&Fate| matches!(fate, Fate::Saved(_) | Fate::Answered(_));
    let new = stored.samples.iter().filter(is_new).count();
    let samples = match (new, stored.samples.len()) {
        (_, 0) => title.is_some().then(|| "no samples".to_owned()),
        (0, _) => Some("no new samples".to_owned()),
        _ => Some(text::counted(new, "sample")),
    };
    let tolerance = tolerance.map(described);
    let starter = stored.starter.filter(|_| title.is_some() || !stored.samples.is_empty());
    let starter = starter.map(|(starter, reason)| {
        let place = if stored.is_new { "" } else { " in place of the untouched one" };
        format!("starter {}{place} ({})", starter.name(), why(reason))
    });
    let checker = has_collected_checker.then(|| "the collection's checker".to_owned());
    let parts = [title, samples, tolerance, checker, starter].into_iter().flatten();
    let details: String = parts.map(|part| format!("  {part}")).collect();
    let headline = headline(&stored.main, stored.is_new);
    terminal::result(format_args!("{headline}{FAINT}{details}{FAINT:#}"))?;
    if let Some((file, origin)) = generator {
        terminal::result(program_headline(file, false, Some(origin)))?;
    }
    if let Some(folder) = stored.transcripts.as_ref().filter(|_| new > 0) {
        terminal::result(format_args!(
            "{FAINT}The samples are in {}, to be read; they are not cases.{FAINT:#}",
            files::shown(folder)
        ))?;
    }
    for (fate, number) in stored.samples.iter().zip(1..) {
        if let Fate::Differs(case) = fate {
            terminal::warning(&format!("kept case `{case}`, which differs from sample {number}"));
        }
    }
    gaps.iter().chain(&stored.notes).for_each(|note| terminal::warning(note));
    if let Some(hidden) = &stored.hidden {
        terminal::warning(&hiding(hidden, &stored.name));
    }
    for advice in advice {
        terminal::warning(&worded(advice, &stored.name));
    }
    Ok(())
}

fn why(reason: StarterReason) -> &'static str {
    match reason {
        StarterReason::Asked => "as asked",
        StarterReason::Driver => "the site calls a method",
        StarterReason::Interactive => "the problem is interactive",
        StarterReason::MultiTest(MultiTestSign::Marked) => "marked as multi-test",
        StarterReason::MultiTest(MultiTestSign::Statement) => "the statement counts tests",
        StarterReason::MultiTest(MultiTestSign::Groups) => "the page marks off tests",
        StarterReason::MultiTest(MultiTestSign::SizedBlocks | MultiTestSign::LineForEach) => {
            "the samples look like several tests"
        }
        StarterReason::Default => "no count of tests seen",
    }
}

fn hiding(hidden: &HiddenName, name: &str) -> String {
    match hidden {
        HiddenName::Taken { word, from } => {
            format!("`{word}` now means {name}, and no longer {}", listing(from, ", "))
        }
        HiddenName::Shared { word, with } => format!(
            "`{word}` now fits {name} too, and is no longer enough for {}",
            listing(with, ", ")
        ),
        HiddenName::Last => {
            format!("`last` now means {name}, and no longer the problem edited last")
        }
        HiddenName::Letters(contest) => format!(
            "`{name}` is a letter, and now hides those of the contest that has {}",
            listing(contest, ", ")
        ),
        HiddenName::OtherTools(names) => format!(
            "`list` and short names now take only solutions/; give the paths of the others: {}",
            listing(names, ", ")
        ),
        HiddenName::OwnLetter(letter) => format!(
            "`{letter}` does not mean {name}, since a problem is called `{letter}`; \
             `ladle remove {letter}` takes that one out"
        ),
    }
}

fn worded(advice: &NewProblemAdvice, problem: &str) -> String {
    let problem = text::shell_word(problem);
    match advice {
        NewProblemAdvice::UnreadTolerance(sentence) => format!(
            "no tolerance is set, as none could be read for certain from \"{}\"; if the statement \
             allows an error, run `ladle new {problem} --tolerance 1e-6` with that",
            one_line(sentence)
        ),
        NewProblemAdvice::LacksChecker => format!(
            "it seems to have several answers, so one that differs from a sample's needs a \
             checker; `ladle new {problem} --checker` starts one"
        ),
        NewProblemAdvice::ExactDecimals => format!(
            "its answers are decimals, and are compared digit by digit; if the statement gives a \
             tolerance, run `new {problem} --tolerance 1e-6` with that"
        ),
    }
}

fn described(Tolerance { absolute, relative }: Tolerance) -> String {
    let bounds = [(absolute, "absolute"), (relative, "relative")].into_iter();
    let bounds = bounds.filter_map(|(bound, kind)| Some(format!("{:e} {kind}", bound?)));
    format!("tolerance {}", Vec::from_iter(bounds).join(" or "))
}

pub fn headline(file: &Path, is_new: bool) -> String {
    let verb = if is_new { "Created" } else { "Exists " };
    format!("{GOOD}{verb}{GOOD:#} {}", files::shown(file))
}

/// As [`headline`], with what a generator was written from if it has just been written.
pub fn program_headline(file: &Path, is_new: bool, origin: Option<&GeneratorOrigin>) -> String {
    let Some(origin) = origin else { return headline(file, is_new) };
    let verb = if is_new { "Created" } else { "Replaced" };
    format!("{GOOD}{verb}{GOOD:#} {}  {FAINT}{}{FAINT:#}", files::shown(file), written_from(origin))
}

fn written_from(origin: &GeneratorOrigin) -> String {
    match origin {
        GeneratorOrigin::Samples(count) => {
            format!("from the shape of {}; its bounds are guesses", text::counted(*count, "sample"))
        }
        GeneratorOrigin::Signature => "from the signature and the constraints".to_owned(),
        GeneratorOrigin::OwnStarter => "your own starter".to_owned(),
        GeneratorOrigin::PlainStarter(why) => {
            let why = match why {
                WhyPlain::NoSamples => "there are no samples",
                WhyPlain::NoSharedShape => "no known shape fits the samples",
                WhyPlain::TooLittleEvidence => "the samples are too small to show their shape",
                WhyPlain::Interactive => "the problem is interactive",
                WhyPlain::NoSignature => "no signature could be read",
            };
            format!("the plain starter ({why})")
        }
    }
}

/// Outside text, made safe and short enough for part of a line.
pub fn one_line(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    text::printable(&text::clipped(&words.join(" "), 80))
}
