//! What is asked of procedural macros, and what they answer. `server.rs` is the other end.

use crate::base::settings::Edition;
use crate::base::text;
use crate::bundle::cargo::{Crate, CrateId};
use crate::syntax::Symbol;

/// In a request, this word makes an invisible group of the parentheses after it.
pub const GROUP_MARK: &str = "__ladle_group";

/// The calls that one crate makes of the macros of another. One process makes them, in order, since
/// a macro may remember its earlier calls.
pub struct MacroBatch<'b> {
    pub macros: CrateId,
    pub caller: &'b Crate,
    /// That of the requests' text.
    pub edition: Edition,
    pub requests: &'b [MacroRequest],
}

pub struct MacroRequest {
    pub name: Symbol,
    /// What is between the brackets of an attribute, as Rust text.
    pub arguments: String,
    pub input: String,
}

pub struct MacroReplies {
    /// One for each request.
    pub replies: Vec<MacroReply>,
    /// The crate's source asks a span for its file, line or column.
    pub reads_places: bool,
}

/// What a call became, or else the end of a sentence that starts with the macro's name.
pub type MacroReply = Result<Vec<Piece>, String>;

/// A token as `proc_macro` has them: `::` is two, and so is a lifetime.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Piece {
    pub kind: PieceKind,
    /// Empty for the brackets of an invisible group.
    pub text: Symbol,
    pub hygiene: Hygiene,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PieceKind {
    Word,
    Literal,
    Punct { is_joint: bool },
    Open,
    Close,
}

/// The span that a macro gave a token.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Hygiene {
    /// That of this piece of the request. Closing brackets are not counted.
    Input(usize),
    CallSite,
    MixedSite,
}

/// A crate whose compilation makes these calls.
pub fn program(requests: &[MacroRequest]) -> String {
    let mut program = "#![no_std]\nextern crate macros;\n".to_owned();
    for MacroRequest { name, arguments, input } in requests {
        program += &format!("macros::__ladle_serve! {{ \"{name}\" ({arguments}) ({input}) }}\n");
    }
    program + "macros::__ladle_serve! {}\n"
}

/// The replies that are complete.
pub fn replies(mut record: &str) -> Vec<MacroReply> {
    let (mut replies, mut pieces) = (Vec::new(), Vec::new());
    while let Some([kind, origin, text]) = line(&mut record) {
        let kind = match kind {
            "word" => PieceKind::Word,
            "literal" => PieceKind::Literal,
            "joint" | "alone" => PieceKind::Punct { is_joint: kind == "joint" },
            "open" => PieceKind::Open,
            "close" => PieceKind::Close,
            end => {
                replies.push(match end {
                    "done" => Ok(std::mem::take(&mut pieces)),
                    "large" => Err("makes more code than any site takes; have it make less".to_owned()),
                    "panic" => Err(format!("panicked: {}; mend the macro or its input", text::printable(text))),
                    _ => Err("is not among the macros that its crate was built with; check the crate's features".to_owned()),
                });
                continue;
            }
        };
        let hygiene = match origin.parse() {
            Ok(number) => Hygiene::Input(number),
            Err(_) if origin == "mixed" => Hygiene::MixedSite,
            Err(_) => Hygiene::CallSite,
        };
        pieces.push(Piece { kind, text: Symbol::new(text), hygiene });
    }
    replies
}

/// Takes `kind origin length text` and a line break off the start of `record`.
fn line<'r>(record: &mut &'r str) -> Option<[&'r str; 3]> {
    let mut fields = record.splitn(4, ' ');
    let (kind, origin, length) = (fields.next()?, fields.next()?, fields.next()?);
    let (text, rest) = fields.next()?.split_at_checked(length.parse().ok()?)?;
    *record = rest.strip_prefix('\n')?;
    Some([kind, origin, text])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_that_is_cut_short_is_none() {
        let record = "literal 3 5 \"a\n \"\ndone - 0 \npanic - 2 \u{1b}!\nword mixed 1 x\ndone - 0";
        let [Ok(first), Err(second)] = &replies(record)[..] else { panic!() };
        let text = Symbol::new("\"a\n \"");
        assert_eq!(first, &[Piece { kind: PieceKind::Literal, text, hygiene: Hygiene::Input(3) }]);
        assert!(second.starts_with("panicked: \\u{1b}!"), "{second}");
    }
}
