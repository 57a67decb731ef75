//! Why code cannot keep its meaning in another edition, and what the user can do about it.

use super::choice::EditionChoice;
use crate::base::fault::{Diagnostic, Fault};
use crate::base::{files, text};
use crate::bundle::{Draft, cannot_be_kept};

pub struct EditionRefusal {
    /// In the draft.
    pub offset: usize,
    pub incompatibility: Incompatibility,
}

pub enum Incompatibility {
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

impl EditionRefusal {
    pub fn to_fault(&self, draft: &Draft, choice: &EditionChoice) -> Fault {
        let ways_out = self.ways_out(draft, choice).join(", or ");
        let what = format!("{}; {ways_out}", self.incompatibility.what());
        let message = cannot_be_kept(draft.edition_at(self.offset), draft.bundle.edition, what);
        let Some(place) = draft.bundle.origin(self.offset) else {
            let solution = files::shown(&draft.bundle.sources[0]);
            return Fault::in_solution(format!("{solution}: {message}"));
        };
        let diagnostic = Diagnostic::error(place.file, (place.line, place.column), &message);
        let excerpt = text::excerpt(place.text, place.line, place.column, 1, "");
        Fault::in_solution(format!("{diagnostic}\n{excerpt}")).at([diagnostic])
    }

    fn ways_out(&self, draft: &Draft, choice: &EditionChoice) -> Vec<String> {
        let mut ways = Vec::new();
        if draft.library_at(self.offset).is_some_and(|library| library.is_third_party) {
            ways.push("use another version of this crate, or do without this part".to_owned());
        } else {
            let edition = draft.bundle.edition;
            ways.extend(self.incompatibility.way_out().map(str::to_owned));
            ways.push(format!(
                "write `edition = \"{edition}\"` in its Cargo.toml, and keep to that"
            ));
        }
        if choice.stated().is_some() {
            ways.push("leave `edition` out of problem.toml".to_owned());
        }
        ways
    }

    /// For an incompatibility that shows only in an older edition than the bundle's.
    pub fn to_warning(&self, draft: &Draft) -> String {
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

impl Incompatibility {
    fn what(&self) -> String {
        match self {
            Incompatibility::NewerSyntax => "there is no such syntax".to_owned(),
            Incompatibility::Drop(of) => {
                format!("a `{}` is dropped at another time here", without_paths(of))
            }
            Incompatibility::IntoIter => "this `into_iter` gives other items".to_owned(),
            Incompatibility::NeverType => {
                "a type that nothing states is `!` in one and `()` in the other".to_owned()
            }
            Incompatibility::DoesNotCompile(error) => format!("it does not compile: {error}"),
            Incompatibility::Undecided(error) => {
                format!(
                    "its meaning is undecided, since the two could not be compared here: {error}"
                )
            }
        }
    }

    fn way_out(&self) -> Option<&'static str> {
        match self {
            Incompatibility::NewerSyntax => Some("write it in the older way"),
            Incompatibility::Drop(_) => {
                Some("end the expression with `;` or give the value a `let` of its own")
            }
            Incompatibility::IntoIter => Some("write `iter()` or `IntoIterator::into_iter(…)`"),
            Incompatibility::NeverType => Some("state the type"),
            Incompatibility::DoesNotCompile(_) | Incompatibility::Undecided(_) => None,
        }
    }
}

/// `BufWriter<Stdout>` for `std::io::buffered::bufwriter::BufWriter<std::io::stdio::Stdout>`.
fn without_paths(type_name: &str) -> String {
    let is_of_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let pieces = type_name.split_inclusive(|c| !is_of_path(c));
    pieces.map(|piece| piece.rsplit("::").next().unwrap_or(piece)).collect()
}
