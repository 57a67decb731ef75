//! Cuts samples into tests.

use super::layout::{Cost, Line, Test};
use super::shape::Framing;
use crate::import::draft::Sample;
use crate::isolate;

/// How many ways to cut all the samples are tried, for each framing.
const MOST_CUTS: usize = 40;
/// The most tests of several lines that are looked for before a closing line.
const MOST_UNCOUNTED: usize = 12;
const CLOSING_WORDS: [&str; 8] = ["0", "-1", "0.0", "#", "*", ".", "END", "end"];

/// The tests of all the samples.
pub struct Cut<'t> {
    pub framing: Framing,
    pub tests: Vec<Test<'t>>,
}

impl Framing {
    pub fn cost(&self) -> Cost {
        match self {
            Framing::OneTest => 0,
            // A little less than a line with a number that means nothing.
            Framing::Counted => 35,
            Framing::ClosedBy(_) | Framing::ToTheEnd => 65,
        }
    }
}

/// A sample's lines that are not blank, and how many such its answer has.
struct SampleLines<'t> {
    lines: Vec<Line<'t>>,
    answers: Option<usize>,
}

/// With `has_tests`, the solution reads a count of tests, and so the generator has to print one.
pub fn cuts(samples: &[Sample], has_tests: bool) -> Vec<Cut<'_>> {
    let samples = Vec::from_iter(samples.iter().map(|Sample { input, answer }| SampleLines {
        lines: lines(input),
        answers: answer.as_ref().map(|answer| lines(answer).len()),
    }));
    let mut cuts = combined(&samples, Framing::Counted, |sample| counted(sample, has_tests));
    if has_tests {
        return cuts;
    }
    // n tests of one line are n rows too, and as rows they can be many.
    cuts.retain(|cut| cut.tests.iter().any(|test| test.len() > 1));
    cuts.extend(combined(&samples, Framing::OneTest, |sample| vec![vec![sample.lines.clone()]]));
    let uncounted = match closing_line(&samples) {
        Some(line) => combined(&samples, Framing::ClosedBy(line), closed),
        None => combined(&samples, Framing::ToTheEnd, line_for_each),
    };
    cuts.extend(uncounted.into_iter().filter(|cut| cut.tests.len() > samples.len()));
    cuts
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let words = text.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    words.filter(|line| !line.is_empty()).collect()
}

/// Each choice of one of the `ways` to cut each sample, the likeliest first.
fn combined<'t>(
    samples: &[SampleLines<'t>],
    framing: Framing,
    ways: impl Fn(&SampleLines<'t>) -> Vec<Vec<Test<'t>>>,
) -> Vec<Cut<'t>> {
    let mut choices = vec![Vec::new()];
    for sample in samples {
        let ways = ways(sample);
        let extended =
            ways.iter().flat_map(|way| choices.iter().map(|so_far| [&so_far[..], way].concat()));
        choices = extended.take(MOST_CUTS).collect();
    }
    choices.into_iter().map(|tests| Cut { framing: framing.clone(), tests }).collect()
}

fn counted<'t>(sample: &SampleLines<'t>, is_known: bool) -> Vec<Vec<Test<'t>>> {
    let Some((first, rest)) = sample.lines.split_first() else { return Vec::new() };
    match first.join(" ").parse() {
        Ok(count) if is_known || sample.answers.is_none_or(|answers| answers >= count) => {
            divisions(rest, count)
        }
        _ => Vec::new(),
    }
}

fn closing_line(samples: &[SampleLines]) -> Option<String> {
    let last = samples.first()?.lines.last()?;
    let closes = last.iter().all(|word| CLOSING_WORDS.contains(word));
    (closes && samples.iter().all(|it| it.lines.last() == Some(last))).then(|| last.join(" "))
}

fn closed<'t>(sample: &SampleLines<'t>) -> Vec<Vec<Test<'t>>> {
    let Some((closing, body)) = sample.lines.split_last() else { return Vec::new() };
    let counts = [body.len()].into_iter().chain(1..body.len().min(MOST_UNCOUNTED + 1));
    let mut counts = Vec::from_iter(counts);
    counts.retain(|&count| sample.answers.is_none_or(|answers| answers >= count));
    // Most answers have a line for each test.
    if let Some(answers) = sample.answers.filter(|answers| counts.contains(answers)) {
        counts = vec![answers];
    }
    let ways = counts.into_iter().flat_map(|count| divisions(body, count));
    ways.filter(|tests| tests.iter().all(|test| test.first() != Some(closing))).collect()
}

/// Tests of one line each, with no count and no closing line. Only the answer can show those.
fn line_for_each<'t>(sample: &SampleLines<'t>) -> Vec<Vec<Test<'t>>> {
    let count = sample.lines.len();
    if count > 2 && sample.answers == Some(count) {
        divisions(&sample.lines, count)
    } else {
        Vec::new()
    }
}

/// The likely ways to divide `lines` into `count` tests.
fn divisions<'t>(lines: &[Line<'t>], count: usize) -> Vec<Vec<Test<'t>>> {
    if count == 0 || count > lines.len() {
        return Vec::new();
    }
    if count == 1 || count == lines.len() {
        return vec![lines.chunks(lines.len() / count).map(<[Line]>::to_vec).collect()];
    }
    let text: String = lines.iter().map(|line| line.join(" ") + "\n").collect();
    let as_lines = |parts: Vec<&str>| {
        let mut rest = lines.iter().cloned();
        parts.iter().map(|part| rest.by_ref().take(part.lines().count()).collect()).collect()
    };
    isolate::divisions(&format!("{count}\n{text}")).into_iter().map(as_lines).collect()
}
