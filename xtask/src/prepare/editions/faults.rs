//! Why code cannot keep its meaning in another edition, and what the user can do about it.

use anyhow::Error;

use super::Choice;
use crate::bundle::{Draft, cannot_be_kept};
use crate::fault::{Diagnostic, Fault};
use crate::{files, text};

pub struct Refusal {
    /// In the draft.
    pub offset: usize,
    pub cause: Cause,
}

pub enum Cause {
    NewerSyntax,
    /// With the type that is dropped.
    Drop(String),
    IntoIter,
    NeverType,
    /// With the compiler's error.
    DoesNotCompile(String),
    /// The two editions could not be compared, for this error.
    Undecided(String),
}

impl Refusal {
    pub fn to_error(&self, draft: &Draft, choice: Choice) -> Error {
        let (own, edition) = (draft.edition_at(self.offset), draft.bundle.edition);
        let library = draft.library_at(self.offset);
        let mut ways_out = Vec::from_iter(self.cause.way_out().map(str::to_owned));
        if library.is_some_and(|library| library.is_third_party) {
            ways_out =
                vec!["use another version of this crate, or do without this part".to_owned()];
        } else {
            ways_out.push(format!(
                "write `edition = \"{edition}\"` in its Cargo.toml, and keep to that"
            ));
        }
        if choice.is_chosen {
            ways_out.push("leave `edition` out of problem.toml".to_owned());
        }
        let what = format!("{}; {}", self.cause.what(), ways_out.join(", or "));
        let message = cannot_be_kept(own, edition, what);
        let Some(place) = draft.bundle.origin(self.offset) else {
            return Fault::in_solution(format!(
                "{}: {message}",
                files::shown(&draft.bundle.sources[0])
            ))
            .into();
        };
        let diagnostic = Diagnostic::error(place.file, (place.line, place.column), &message);
        let excerpt = text::excerpt(place.text, place.line, place.column, 1, "");
        Fault::in_solution(format!("{diagnostic}\n{excerpt}")).at(vec![diagnostic]).into()
    }

    /// For a fault that shows only in an older edition than the bundle's.
    pub fn warning(&self, draft: &Draft) -> String {
        let place = draft.bundle.origin(self.offset);
        let place = place.map(|place| format!("{}:{}: ", files::shown(place.file), place.line));
        let edition = draft.bundle.edition;
        let needed = draft.edition_at(self.offset).min(edition);
        format!(
            "{}this needs edition {needed}, so hand it in as Rust {edition}",
            place.unwrap_or_default()
        )
    }
}

impl Cause {
    fn what(&self) -> String {
        match self {
            Cause::NewerSyntax => "there is no such syntax".to_owned(),
            Cause::Drop(of) => format!("a `{}` is dropped at another time here", without_paths(of)),
            Cause::IntoIter => "this `into_iter` gives other items".to_owned(),
            Cause::NeverType => {
                "a type that nothing states is `!` in one and `()` in the other".to_owned()
            }
            Cause::DoesNotCompile(error) => format!("it does not compile: {error}"),
            Cause::Undecided(error) => {
                format!(
                    "its meaning is undecided, since the two could not be compared here: {error}"
                )
            }
        }
    }

    fn way_out(&self) -> Option<&'static str> {
        match self {
            Cause::NewerSyntax => Some("write it in the older way"),
            Cause::Drop(_) => {
                Some("end the expression with `;` or give the value a `let` of its own")
            }
            Cause::IntoIter => Some("write `iter()` or `IntoIterator::into_iter(…)`"),
            Cause::NeverType => Some("state the type"),
            Cause::DoesNotCompile(_) | Cause::Undecided(_) => None,
        }
    }
}

/// `BufWriter<Stdout>` for `std::io::buffered::bufwriter::BufWriter<std::io::stdio::Stdout>`.
fn without_paths(of: &str) -> String {
    let is_of_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let pieces = of.split_inclusive(|c| !is_of_path(c));
    pieces.map(|piece| piece.rsplit("::").next().unwrap_or(piece)).collect()
}
