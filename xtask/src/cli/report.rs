//! Lays out verdicts for a person: a line for what passed, and the evidence for what did not.

use anstyle::Style;

use super::terminal::{BAD, CAUTION, FAINT, GOOD};
use crate::compare::{Deviation, Excerpt, Line};
use crate::isolate::{CarriedOver, FailingTest};
use crate::judge::{
    CaseReport, DETAILED, Evidence, FirstLook, FullReport, IsolatedTest, ProblemReport, Score,
    Verdict,
};
use crate::run::{Remark, Side};
use crate::text::{clipped, counted, grouped, printable};
use crate::{files, sort};

/// Up to this many cases each get a line. Of more, only this many that were not accepted do.
const ROWS: usize = 12;

/// What there is to show of a case beyond its own report.
#[derive(Default)]
pub struct Details<'d> {
    pub score: Option<Score>,
    /// What `debug!` prints.
    pub prints: &'d str,
    pub test: Option<&'d IsolatedTest>,
}

/// A problem's report.
pub struct Lines {
    pub all: Vec<String>,
    /// How many lines it takes to tell the first failure. The search for causes changes none of
    /// them.
    pub up_to_failure: usize,
}

pub fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Ran | Verdict::Failed => CAUTION,
        _ => BAD,
    }
}

pub fn badge(verdict: Verdict) -> String {
    let style = style(verdict);
    format!("{style}{verdict:4}{style:#}")
}

/// The cases, and last the verdict, where the eye falls.
pub fn problem(FullReport { report, scores, findings, .. }: &FullReport, verbose: bool) -> Lines {
    let cases = &report.cases;
    let details = |case: &CaseReport| Details {
        score: scores.as_ref().and_then(|scores| scores.cases.get(&case.name).copied()),
        prints: findings.get(&case.name).map_or("", |found| &found.prints),
        test: findings.get(&case.name).and_then(|found| found.test.as_ref()),
    };
    let has_prints = |case: &CaseReport| {
        let Evidence { stdout, stderr, .. } = &case.evidence;
        let has_debug_prints = !case.verdict.is_failure() && !details(case).prints.is_empty();
        !stdout.is_empty() || !stderr.is_empty() || has_debug_prints
    };
    let shows_all = verbose || cases.len() <= ROWS || scores.is_some();
    let mut shown: Vec<&CaseReport> = cases.iter().collect();
    let mut unlisted = 0;
    if !shows_all {
        let talkative = cases.iter().find(|case| has_prints(case));
        shown.retain(|case| {
            case.verdict != Verdict::Accepted
                || case.is_late
                || talkative.is_some_and(|it| it.name == case.name)
        });
        sort::by_key(&mut shown, |case| !case.verdict.is_failure());
        unlisted = shown.len().saturating_sub(ROWS);
        shown.truncate(ROWS);
    }
    let width = shown.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
    let mut lines = Vec::new();
    let (mut detailed, mut up_to_failure) = ([0, 0], None);
    for case in shown {
        let count = &mut detailed[usize::from(case.verdict.is_failure())];
        *count += usize::from(case.verdict != Verdict::Accepted || has_prints(case));
        if case.verdict.is_failure() {
            up_to_failure.get_or_insert(lines.len() + 1 + usize::from(!case.message.is_empty()));
        }
        lines.extend(self::case(case, &details(case), width, verbose || *count <= DETAILED));
    }
    if unlisted > 0 {
        lines.push(format!("  {FAINT}… and {unlisted} more; --verbose lists all{FAINT:#}"));
    }
    if report.skipped > 0 {
        let skipped = counted(report.skipped, "more case");
        lines.push(format!(
            "  {FAINT}… {skipped} not run after these timeouts; --verbose runs all{FAINT:#}"
        ));
    }
    if let Some(scores) = scores {
        lines.push(format!(
            "  {FAINT}the outputs are in {}{FAINT:#}",
            files::shown(&scores.outputs)
        ));
    }
    lines.push(summary(report, scores.as_ref().map(|scores| scores.total)));
    Lines { all: lines, up_to_failure: up_to_failure.unwrap_or(0) }
}

/// It has no verdict's code for a pass, so that it cannot be taken for one. It is indented, or
/// VS Code's problem matcher would take all up to a panic's `main.rs` for the name of a file.
pub fn first_look(name: &str, FirstLook { passed, total, failure }: &FirstLook) -> String {
    let head = format!("  {CAUTION}provisional{CAUTION:#} {}, in a debug build:", printable(name));
    let Some(case) = failure else {
        let rest = if passed < total { format!(", of {total}") } else { String::new() };
        return format!("{head} no failure in {}{rest}", counted(*passed, "case"));
    };
    let what = if case.verdict == Verdict::WrongAnswer { "is wrong" } else { "crashes" };
    let why = printable(case.message.lines().next().unwrap_or_default());
    format!("{head} case {} {BAD}{what}{BAD:#}: {why}", printable(&case.name))
}

/// The subject and the verb of a sentence on what was saved of a failing test.
pub fn saved_part(test: &FailingTest) -> String {
    let number = |index: usize| grouped(index as u64);
    match &test.carried_over {
        None if test.with_next.is_some() => {
            format!("tests {} and {} are", number(test.index), number(test.index + 1))
        }
        None => format!("test {} is", number(test.index)),
        Some(CarriedOver { from: Some(from), .. }) => {
            format!("tests {} and {} are", number(*from), number(test.index))
        }
        Some(_) => format!("tests 1 to {} are", number(test.index)),
    }
}

fn summary(report: &ProblemReport, total: Option<Score>) -> String {
    let head = format!("{} {}", badge(report.verdict), printable(&report.name));
    let message = printable(&report.message);
    if report.verdict.is_failure() && !message.is_empty() {
        // The error itself has gone to stderr.
        let is_rejected = report.verdict == Verdict::CompileError;
        return format!("{head}: {}", if is_rejected { "does not compile" } else { "not judged" });
    }
    if !message.is_empty() {
        return format!("{head}: {message}");
    }
    let cases = &report.cases;
    let mut parts = vec![tally(cases.iter().map(|case| case.verdict), "case")];
    parts.extend(total.map(|total| format!("total {}", points(total))));
    let slowest = cases.iter().map(|case| case.cpu_ms).fold(0.0, f64::max);
    let largest = cases.iter().map(|case| case.peak_kib).max().unwrap_or(0);
    parts.push(format!("at most {} and {}", time(slowest), memory(largest)));
    let worst = cases.iter().filter_map(|case| case.worst).reduce(Deviation::worse);
    let worst = worst.filter(|_| report.verdict == Verdict::Accepted);
    parts.extend(worst.map(|worst| format!("worst {}", deviation(worst))));
    format!("{head}: {}", parts.join(", "))
}

/// The verdict that stands for several problems.
pub fn gravest(reports: &[ProblemReport]) -> Verdict {
    let gravity = |&it: &Verdict| (it == Verdict::Failed, it.is_failure(), it == Verdict::Ran);
    reports.iter().rev().map(|report| report.verdict).max_by_key(gravity).unwrap_or(Verdict::Ran)
}

/// The last line of a run of several problems.
pub fn total(reports: &[ProblemReport]) -> String {
    let verdicts = reports.iter().map(|report| report.verdict);
    let others = reports.iter().filter(|report| report.verdict != Verdict::Accepted);
    let names: Vec<&str> = others.map(|report| &*report.name).collect();
    let head = format!("{} {}", badge(gravest(reports)), tally(verdicts, "problem"));
    if names.is_empty() {
        return head;
    }
    format!("{head}; not accepted: {}", printable(&clipped(&names.join(", "), 200)))
}

/// "5 cases", or "5 cases (3 AC, 2 WA)" where not all were accepted.
fn tally(verdicts: impl Iterator<Item = Verdict>, noun: &str) -> String {
    let mut counts: Vec<(Verdict, usize)> = Vec::new();
    for verdict in verdicts {
        match counts.iter_mut().find(|(known, _)| *known == verdict) {
            Some((_, count)) => *count += 1,
            None => counts.push((verdict, 1)),
        }
    }
    let total = counted(counts.iter().map(|(_, count)| count).sum(), noun);
    if matches!(counts[..], [] | [(Verdict::Accepted, _)]) {
        return total;
    }
    let parts: Vec<String> =
        counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
    format!("{total} ({})", parts.join(", "))
}

/// `score 120`, or after an earlier run `score 120 (+7.5)`.
fn points(Score { now, previous }: Score) -> String {
    let change = previous.map(|previous| format!(" ({:+})", now - previous));
    format!("score {now}{}", change.unwrap_or_default())
}

pub fn time(milliseconds: f64) -> String {
    format!("{milliseconds:.*} ms", usize::from(milliseconds < 100.0))
}

pub fn memory(kib: u64) -> String {
    format!("{:.1} MiB", kib as f64 / 1024.0)
}

fn deviation(Deviation { error, tolerance, .. }: Deviation) -> String {
    let error = if error == 0.0 { "0".to_owned() } else { format!("{error:.1e}") };
    format!("error {error} (tolerance {tolerance:e})")
}

/// A case's row, with its message and its evidence below.
pub fn case(
    case: &CaseReport,
    details: &Details,
    name_width: usize,
    in_detail: bool,
) -> Vec<String> {
    let (name, time, memory) = (printable(&case.name), time(case.cpu_ms), memory(case.peak_kib));
    let mut row = format!("  {} {name:name_width$} {time:>9} {memory:>10}", badge(case.verdict));
    if let Some(worst) = case.worst {
        row += &format!("  {FAINT}{}{FAINT:#}", deviation(worst));
    }
    let mut message = printable(&case.message);
    if let Some(score) = details.score {
        row += &format!("  {}", points(score));
        if case.verdict == Verdict::Accepted && !case.is_late {
            // All that the checker says is likely the score again.
            message.clear();
        }
    }
    let mut below: Vec<String> = message.lines().map(str::to_owned).collect();
    if !below.is_empty() && (!in_detail || !case.verdict.is_failure()) {
        row += &format!("  {}", below.remove(0));
    }
    if in_detail {
        below.extend(evidence(&case.evidence, details));
    } else {
        below.retain(|line| line.starts_with("overflow at"));
    }
    if let Some(IsolatedTest { test, saved: Some(path), .. }) = details.test {
        below.push(format!("{} saved as {}", saved_part(test), printable(&files::shown(path))));
    }
    std::iter::once(row).chain(below.into_iter().map(|line| format!("       {line}"))).collect()
}

fn evidence(whole: &Evidence, Details { prints, test, .. }: &Details) -> Vec<String> {
    let evidence = test.map_or(whole, |test| &test.evidence);
    let plain = |text: &str| printable(text).lines().map(str::to_owned).collect::<Vec<_>>();
    let input =
        evidence.input.as_deref().map(|text| if text.is_empty() { "(empty)" } else { text });
    let sections = [
        ("input", plain(input.unwrap_or_default())),
        ("expected", evidence.expected.as_ref().map(|it| excerpt(it, GOOD)).unwrap_or_default()),
        ("got", evidence.got.as_ref().map(|it| excerpt(it, BAD)).unwrap_or_default()),
        ("answer", plain(&evidence.answer)),
        ("output", plain(&evidence.output)),
        ("dialogue", dialogue(&evidence.dialogue)),
        ("stdout", plain(&whole.stdout)),
        // The debug build prints all that the site's does, too.
        if prints.is_empty() { ("stderr", plain(&whole.stderr)) } else { ("debug", plain(prints)) },
    ];
    let labelled = sections.into_iter().flat_map(|(label, lines)| {
        let labels = std::iter::once(label).chain(std::iter::repeat(""));
        labels.zip(lines).map(|(label, line)| format!("{FAINT}{label:8} │{FAINT:#} {line}"))
    });
    labelled.map(|line| line.trim_end_matches(' ').to_owned()).collect()
}

fn excerpt(excerpt: &Excerpt, style: Style) -> Vec<String> {
    let width = excerpt.lines.last().map_or(1, |line| line.number.to_string().len());
    let visible = |text: &str| printable(text).replace('\t', "\\t");
    let show = |Line { number, text, mark }: &Line| {
        let Some((before, rest)) = mark.map(|mark| text.split_at(mark)) else {
            return format!("{FAINT}  {number:width$}:{FAINT:#} {}", visible(text));
        };
        let (token, after) = rest.split_at(rest.find(' ').unwrap_or(rest.len()));
        let [before, token, after] = [before, token, after].map(visible);
        format!("{style}> {number:width$}:{style:#} {before}{style}{token}{style:#}{after}")
    };
    excerpt.lines.iter().map(show).collect()
}

fn dialogue(remarks: &[Remark]) -> Vec<String> {
    let mut lines = Vec::new();
    let mut next = 1;
    for Remark { number, from, text } in remarks {
        if *number > next {
            lines.push(format!("… {} left out", counted((number - next) as usize, "line")));
        }
        let speaker = if *from == Side::Solution { "solution:  " } else { "interactor:" };
        lines.push(format!("{FAINT}{speaker}{FAINT:#} {}", printable(&clipped(text, 100))));
        next = number + 1;
    }
    lines
}
