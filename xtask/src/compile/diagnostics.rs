//! Moves the compiler's messages, and a program's panics, from the bundle to the original files.

use std::ops::Range;

use anyhow::{Result, bail};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};

use super::hints::{self, Originals, with_calls};
use crate::base::fault::{self, ChangedLine, CompilerHint, Level};
use crate::base::site::Site;
use crate::base::{files, text};
use crate::bundle::{Bundle, Place, Pruning};
use crate::toolchain::cargo::is_exact;

/// What the compiler calls the bundle, in its messages and in the program's panics.
pub const FILE: &str = "ladle-bundle.rs";

/// Later errors mostly follow from these.
const SHOWN: usize = 5;
const SHOWN_SUGGESTIONS: usize = 4;

/// Errors of moves and borrows. Code that is missing cannot be their cause.
const OWN_MISTAKES: [&str; 8] =
    ["E0382", "E0384", "E0499", "E0502", "E0505", "E0506", "E0596", "E0597"];

/// Errors of types. They may come of an impl or a method that was cut for its type: with one impl
/// of `Add` left, `a + b` wants that one's type of `b`.
const MISMATCHES: [&str; 4] = ["E0061", "E0308", "E0600", "E0614"];

/// Errors of unknown names, of arguments and of mutability.
const PLAIN_MISTAKES: [&str; 8] =
    ["E0061", "E0384", "E0412", "E0425", "E0432", "E0433", "E0596", "E0609"];

/// Errors of a path that leads nowhere.
const UNRESOLVED: [&str; 4] = ["E0412", "E0425", "E0432", "E0433"];

/// What the compiler has made, or why the code does not compile. A failure of the compiler itself
/// is an `Err` around this.
pub type Compiled<T> = Result<T, Errors>;

/// Why a bundle does not compile.
#[derive(Debug, Clone, Default)]
pub struct Errors {
    pub report: String,
    /// The report's first line.
    pub first: String,
    /// The pruning to try instead, if they may come of code that was pruned away.
    pub safer_pruning: Option<Pruning>,
    pub all_in_solution: bool,
    /// One of them is of a kind that no rewrite for another edition mends.
    pub has_plain_mistake: bool,
    /// The errors that have a place in the original files.
    pub diagnostics: Vec<fault::Diagnostic>,
    /// Where in the bundle a name was not found, and each `cfg` that has left such a name out.
    pub unresolved: Vec<Range<usize>>,
}

impl Errors {
    pub fn with_note(mut self, note: &str) -> Self {
        self.report += &format!("\n\nnote: {note}");
        self
    }
}

pub(super) fn parsed(messages: &str) -> impl Iterator<Item = Diagnostic> {
    messages.lines().filter_map(|line| serde_json::from_str(line).ok())
}

/// The errors that are the code's fault, and not the set-up's.
fn errors_of_code(messages: &str) -> Vec<Diagnostic> {
    let is_of_code = |error: &Diagnostic| {
        let is_placed = !error.spans.is_empty() || error.code.is_some();
        error.level == DiagnosticLevel::Error
            && (is_placed || error.message.contains("too big for") || link_fault(error).is_some())
    };
    parsed(messages).filter(is_of_code).collect()
}

/// The words in which a linker blames the program, as against a library or the disk.
fn link_fault(error: &Diagnostic) -> Option<&str> {
    const SIGNS: [&str; 9] = [
        "undefined symbol",
        "undefined reference",
        "Undefined symbols",
        "unresolved external",
        "duplicate symbol",
        "multiple definition",
        "relocation truncated",
        "relocation R_",
        "exceeds maximum allowable size",
    ];
    let mut lines = error.children.iter().flat_map(|note| note.message.lines());
    lines.find_map(|line| SIGNS.iter().find_map(|sign| Some(&line[line.find(sign)?..])))
}

/// An error in one line.
pub struct BriefError {
    /// `file:line:column`.
    pub place: String,
    /// Where it is in the bundle.
    pub bytes: Range<usize>,
    pub message: String,
}

pub fn outlines(messages: &str, bundle: &Bundle) -> Vec<BriefError> {
    let outline = |error: &Diagnostic| {
        let (span, place) = primary(error, bundle)?;
        let bytes = span.byte_start as usize..span.byte_end as usize;
        Some(BriefError {
            place: shown(&place),
            bytes,
            message: bundle.with_own_paths(&error.message, place.file),
        })
    };
    errors_of_code(messages).iter().filter_map(outline).collect()
}

/// The errors of a run that failed. It is an `Err` if the compiler failed for a reason that is not in the code.
pub fn failure(messages: &str, bundle: &Bundle, site: Option<&Site>) -> Result<Errors> {
    let errors = errors_of_code(messages);
    if errors.is_empty() {
        let plain = messages.lines().map(|line| {
            parsed(line).next().and_then(|message| message.rendered).unwrap_or(format!("{line}\n"))
        });
        bail!("the compiler failed:\n{}", plain.collect::<String>());
    }
    let mut parts: Vec<String> =
        errors.iter().take(SHOWN).map(|error| rendered(error, bundle)).collect();
    parts.extend((errors.len() > SHOWN).then(|| format!("and {} more", errors.len() - SHOWN)));
    let are_all = |codes: &[&str]| {
        let is_listed = |code: &str| codes.contains(&code) || OWN_MISTAKES.contains(&code);
        errors.iter().all(|error| error.code.as_ref().is_some_and(|code| is_listed(&code.code)))
    };
    let safer_pruning = if are_all(&OWN_MISTAKES) {
        None
    } else if are_all(&MISMATCHES) {
        Some(Pruning::ByNames)
    } else {
        Some(Pruning::Off)
    };
    let is_in_solution =
        |error| primary(error, bundle).is_some_and(|(_, place)| place.file == bundle.sources[0]);
    let mut failure = Errors {
        first: parts[0].lines().next().unwrap_or("").to_owned(),
        report: parts.join("\n\n"),
        safer_pruning,
        has_plain_mistake: errors
            .iter()
            .filter_map(|error| error.code.as_ref())
            .any(|code| PLAIN_MISTAKES.contains(&code.code.as_str())),
        all_in_solution: errors.iter().all(is_in_solution),
        diagnostics: errors.iter().filter_map(|error| placed(error, bundle)).collect(),
        unresolved: errors.iter().flat_map(unresolved).collect(),
    };
    if let Some(site) = site.filter(|_| safer_pruning == Some(Pruning::Off)) {
        for note in other_versions(bundle, site) {
            failure = failure.with_note(&note);
        }
    }
    Ok(failure)
}

fn unresolved(error: &Diagnostic) -> Vec<Range<usize>> {
    if !error.code.as_ref().is_some_and(|code| UNRESOLVED.contains(&&*code.code)) {
        return Vec::new();
    }
    let notes = error.children.iter().filter(|child| child.level == DiagnosticLevel::Note);
    let spans = error.spans.iter().chain(notes.flat_map(|note| &note.spans));
    let in_bundle = spans.filter(|span| span.file_name == FILE);
    in_bundle.map(|span| span.byte_start as usize..span.byte_end as usize).collect()
}

/// The warnings about the solution's own code, less those that bundling itself may cause.
pub fn lints(messages: &str, bundle: &Bundle) -> Vec<fault::Diagnostic> {
    // For LeetCode, `main` is cut, and with it the only use of some imports.
    const OF_BUNDLING: [&str; 2] = ["unused_imports", "dead_code"];
    let is_own = |warning: &Diagnostic| {
        warning.level == DiagnosticLevel::Warning
            && warning.code.as_ref().is_none_or(|code| !OF_BUNDLING.contains(&&*code.code))
    };
    parsed(messages).filter(is_own).filter_map(|warning| placed(&warning, bundle)).collect()
}

/// The compiler's message at its original place, with the label of that place.
fn placed(said: &Diagnostic, bundle: &Bundle) -> Option<fault::Diagnostic> {
    let (_, Place { file, line, column, .. }) = primary(said, bundle)?;
    let main = said.spans.iter().find(|span| span.is_primary)?;
    let message = match main.label.as_ref().filter(|label| !label.is_empty()) {
        Some(label) => format!("{}: {label}", said.message),
        None => said.message.clone(),
    };
    let level = if said.level == DiagnosticLevel::Warning { Level::Warning } else { Level::Error };
    let message = bundle.own_words(&message, file);
    let hints = hints::of(said, main, file, bundle);
    Some(fault::Diagnostic { level, file: file.to_owned(), line, column, message, hints })
}

/// A line for each crate whose version on the site is not the one that the user's editor knows.
fn other_versions(bundle: &Bundle, site: &Site) -> impl Iterator<Item = String> {
    bundle.imports.iter().filter_map(|krate| {
        let exact = site.crates.get(&krate.package).filter(|version| is_exact(version))?;
        let (site, package, own) = (&site.name, &krate.package, &krate.version);
        (own != exact).then(|| format!("{site} has {package} {exact}, and your project has {own}"))
    })
}

/// A message by its place in the text that was compiled.
pub struct Spanned {
    /// Such as `E0716` or a lint's name, or empty.
    pub code: String,
    pub bytes: Range<usize>,
    pub message: String,
}

/// The errors and warnings that have such a place.
pub fn spanned(messages: &str) -> impl Iterator<Item = Spanned> {
    parsed(messages).filter_map(|said| {
        let primary = said.spans.iter().find(|span| span.is_primary)?;
        let span = with_calls(primary).find(|span| span.file_name == FILE)?;
        let bytes = span.byte_start as usize..span.byte_end as usize;
        let code = said.code.map(|code| code.code).unwrap_or_default();
        Some(Spanned { code, bytes, message: said.message })
    })
}

/// The span and those of the macro calls around it, as far as they lie in the original files.
fn places<'d, 'b>(
    span: &'d DiagnosticSpan,
    bundle: &'b Bundle,
) -> impl Iterator<Item = (&'d DiagnosticSpan, Place<'b>)> {
    with_calls(span)
        .filter(|span| span.file_name == FILE)
        .filter_map(|span| Some((span, bundle.locate(span.line_start, span.column_start)?)))
}

fn primary<'d, 'b>(
    diagnostic: &'d Diagnostic,
    bundle: &'b Bundle,
) -> Option<(&'d DiagnosticSpan, Place<'b>)> {
    diagnostic
        .spans
        .iter()
        .filter(|span| span.is_primary)
        .find_map(|span| places(span, bundle).next())
}

pub fn shown(place: &Place) -> String {
    format!("{}:{}:{}", files::shown(place.file), place.line, place.column)
}

fn rendered(error: &Diagnostic, bundle: &Bundle) -> String {
    if let Some(line) = link_fault(error) {
        let line = text::clipped(line.trim(), 200);
        return format!("{}: it does not link: {line}", files::shown(&bundle.sources[0]));
    }
    let file = primary(error, bundle).map_or(&*bundle.sources[0], |(_, place)| place.file);
    let message = bundle.own_words(&error.message, file);
    let Some((span, place)) = primary(error, bundle) else {
        let is_in_driver =
            error.spans.iter().any(|span| span.line_start > bundle.text.lines().count());
        let labels =
            error.spans.iter().filter_map(|span| Some(format!("; {}", span.label.as_ref()?)));
        let context = if is_in_driver { ", in the code that the site adds" } else { "" };
        return format!(
            "{}: {message}{}{context}",
            files::shown(&bundle.sources[0]),
            labels.collect::<String>()
        );
    };
    let main = error.spans.iter().find(|span| span.is_primary).unwrap_or(span);
    let width = if span.line_end == span.line_start {
        span.column_end - span.column_start
    } else {
        usize::MAX
    };
    let label = bundle.own_words(main.label.as_deref().unwrap_or(""), file);
    let notes = Vec::from_iter(hints::of(error, main, file, bundle).iter().map(worded));
    let excerpt =
        text::excerpt_with_notes(place.text, (place.line, place.column), width, &label, &notes);
    format!("{}: {message}\n{excerpt}", shown(&place))
}

/// A hint after its place, and before the code that it suggests.
fn worded(CompilerHint { position, message, suggestions, .. }: &CompilerHint) -> String {
    let change = |ChangedLine { position: at, code }: &ChangedLine| match (at, position) {
        (Some(at), Some(own)) if (&at.file, at.line) == (&own.file, own.line) => {
            format!("`{code}`")
        }
        (Some(at), _) => format!("`{code}` at {at}"),
        (None, _) => format!("`{code}`"),
    };
    let alternative = |changes: &Vec<_>| Vec::from_iter(changes.iter().map(change)).join(" and ");
    let mut shown = Vec::from_iter(suggestions.iter().take(SHOWN_SUGGESTIONS).map(alternative));
    if suggestions.len() > SHOWN_SUGGESTIONS {
        shown.push(format!("{} more", suggestions.len() - SHOWN_SUGGESTIONS));
    }
    let place = position.as_ref().map(|position| format!("{position}: ")).unwrap_or_default();
    let colon = if shown.is_empty() { "" } else { ": " };
    format!("{place}{message}{colon}{}", shown.join(" or "))
}

/// Rewrites each `line:column` of the bundle that `text` names to the original place.
pub fn relocate(text: &str, bundle: &Bundle) -> String {
    let mut pieces = text.split(FILE);
    let mut moved = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        let found = number(piece).and_then(|(line, rest)| {
            let (column, rest) = number(rest).unwrap_or((0, rest));
            let indent = || {
                bundle.text.lines().nth(line.checked_sub(1)?)?.find(|c: char| !c.is_whitespace())
            };
            let place = bundle.locate(line, if column > 0 { column } else { indent()? + 1 })?;
            let exact = if column > 0 {
                shown(&place)
            } else {
                format!("{}:{}", files::shown(place.file), place.line)
            };
            Some(exact + rest)
        });
        moved += &found.unwrap_or_else(|| format!("{FILE}{piece}"));
    }
    moved
}

/// Reads `:12`.
fn number(text: &str) -> Option<(usize, &str)> {
    let digits = text.strip_prefix(':')?;
    let (digits, rest) =
        digits.split_at(digits.find(|c: char| !c.is_ascii_digit()).unwrap_or(digits.len()));
    Some((digits.parse().ok()?, rest))
}
