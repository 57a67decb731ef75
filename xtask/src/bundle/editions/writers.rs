//! Proves of the usual `BufWriter` that no edition can move its flush.
//!
//! Editions differ only over temporaries and over what closures own. A writer is neither if it goes
//! straight into a variable, and is only borrowed from then on:
//!
//! ```text
//! fn stdio() -> Io { let sink = BufWriter::new(stdout()); Io { sink } }   // It makes a writer.
//! fn main() { let mut io = Io::stdio(); solve(&mut io); io.println(1); }
//! ```
//!
//! A *maker* is `BufWriter`, or a function that returns what a maker gives.
//!
//! Names are not resolved: whatever is spelled as a maker or as such a variable counts as one. Any
//! other use of those words fails the proof, which only means that the compiler is asked.

use super::live_code;
use crate::bundle::def_map::{Code, DefId, DefKind, DefMap};
use crate::bundle::liveness::Liveness;
use crate::bundle::types::Semantics;
use crate::syntax::{Symbol, Token, TokenClass, Tokens};

/// The methods of std's `Write`, which all borrow.
const WRITING: [&str; 4] = ["write", "write_all", "write_fmt", "flush"];

pub fn stay_in_variables(sema: &Semantics, liveness: &Liveness) -> bool {
    let map = sema.map;
    let proof = Proof { sema, map, liveness };
    let mut makers = vec![Symbol::new("BufWriter")];
    let mut next = 0;
    while let Some(&maker) = makers.get(next) {
        next += 1;
        for (id, code) in live_code(map, liveness) {
            let tokens = &map[code];
            for index in (0..tokens.len()).filter(|&index| tokens[index].text.unraw() == maker) {
                match proof.fate(id, code, index) {
                    WriterFate::Stays => {}
                    // A trait's function, such as `from`, may be called with no mention of it.
                    WriterFate::Returned if proof.is_of_a_trait(id) => return false,
                    WriterFate::Returned if makers.contains(&map[id].name) => {}
                    WriterFate::Returned => makers.push(map[id].name),
                    WriterFate::Unknown => return false,
                }
            }
        }
    }
    true
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum WriterFate {
    /// No writer is made, or it stays in a variable.
    Stays,
    /// It is the function's result, or a field of that.
    Returned,
    Unknown,
}

struct Proof<'p, 'm> {
    sema: &'p Semantics<'m>,
    map: &'m DefMap<'m>,
    liveness: &'p Liveness,
}

impl Proof<'_, '_> {
    /// What comes of the maker's name at `index` in `code`, which is `id` or an expansion in it.
    fn fate(&self, id: DefId, code: Code, index: usize) -> WriterFate {
        let (def, tokens) = (&self.map[id], &self.map[code]);
        match &def.kind {
            _ if code != def.code => WriterFate::Unknown,
            DefKind::Import(import) if import.path.last() == def.name => WriterFate::Stays,
            DefKind::Adt(_) => WriterFate::Stays,
            DefKind::Function | DefKind::Member(_) if tokens.at(tokens.len() - 1) == "}" => {
                let body = tokens.partner(tokens.len() - 1);
                let is_reference_type = tokens.at(index + 1) == "<"
                    && matches!(tokens.before(path_start(tokens, index)), "&" | "mut");
                if index < body || is_reference_type {
                    WriterFate::Stays
                } else {
                    self.fate_of_call(tokens, index).unwrap_or(WriterFate::Unknown)
                }
            }
            _ => WriterFate::Unknown,
        }
    }

    /// For `a::BufWriter::new(…)` or `Io::stdio()`, in a function's tokens.
    fn fate_of_call(&self, tokens: &[Token], index: usize) -> Option<WriterFate> {
        let (start, mut open) = (path_start(tokens, index), index + 1);
        while tokens.at(open) == "::" && tokens.is_name(open + 1) {
            open += 2;
        }
        let end = (tokens.at(open) == "(").then(|| tokens.after(open))?;
        if is_result(tokens, start, end) || is_field_of_result(tokens, start, end) {
            return Some(WriterFate::Returned);
        }
        let name = start.checked_sub(2)?;
        let is_let =
            tokens.before(name) == "let" || tokens.reads(name.wrapping_sub(2), &["let", "mut"]);
        if !is_let || tokens.before(start) != "=" || tokens.at(end) != ";" || tokens.at(name) == "_"
        {
            return None;
        }
        let scope = end..tokens.partner(tokens.enclosing(name)?);
        let uses = scope.filter(|&index| tokens[index].text.unraw() == tokens[name].text.unraw());
        Some(
            uses.map(|index| self.fate_of_use(tokens, index, end))
                .max()
                .unwrap_or(WriterFate::Stays),
        )
    }

    /// For a word that is spelled as a variable, which holds a writer from `since` on.
    fn fate_of_use(&self, tokens: &[Token], index: usize, since: usize) -> WriterFate {
        let (before, after) = (tokens.before(index), tokens.at(index + 1));
        if before == "::" || before == "." || after == "::" {
            return WriterFate::Stays;
        }
        if is_result(tokens, index, index + 1) || is_field_of_result(tokens, index, index + 1) {
            return WriterFate::Returned;
        }
        let is_borrowed = match after {
            "." => {
                matches!(tokens.at(index + 3), "(" | "::") && self.borrows(tokens[index + 2].text)
            }
            "," | ")" | ";" if before == "&" => true,
            "," | ")" | ";" if before == "mut" => tokens.before(index - 1) == "&",
            "," | ")" if before == "(" => self.is_stds_write(tokens, index - 1),
            _ => false,
        };
        if is_borrowed && !is_in_move_closure(tokens, index, since) {
            WriterFate::Stays
        } else {
            WriterFate::Unknown
        }
    }

    fn is_of_a_trait(&self, id: DefId) -> bool {
        let is_inherent =
            |owner| self.sema.ast.impl_header(owner).is_some_and(|it| it.trait_.is_none());
        !self.map.owner(id).is_none_or(is_inherent)
    }

    /// Whether every method of this name borrows its receiver.
    fn borrows(&self, name: Symbol) -> bool {
        let is_named = |&&id: &&DefId| {
            self.map[id].name == name && matches!(self.map[id].kind, DefKind::Member(Some(_)))
        };
        let takes_reference = |&id: &DefId| {
            let tokens = &self.map[self.map[id].code];
            let receiver = (0..tokens.len()).find(|&index| tokens.at(index) == "self");
            receiver
                .is_some_and(|at| tokens.before(at) == "&" || tokens.reads(at - 2, &["&", "mut"]))
        };
        let mut methods = self.liveness.order.iter().filter(is_named).peekable();
        (methods.peek().is_some() || WRITING.contains(&name.as_str()))
            && methods.all(takes_reference)
    }

    /// Whether `open` starts the arguments of std's `write!` or `writeln!`.
    fn is_stds_write(&self, tokens: &[Token], open: usize) -> bool {
        let Some(name) = open.checked_sub(2).filter(|&name| tokens.call_at(name).is_some()) else {
            return false;
        };
        matches!(tokens.at(name), "write" | "writeln")
            && !self.map.textual.has(tokens[name].text)
            && self.borrows(Symbol::new("write_fmt"))
    }
}

/// The start of the path that has the segment at `index`.
fn path_start(tokens: &[Token], mut index: usize) -> usize {
    while tokens.before(index) == "::" && tokens.is_name(index.wrapping_sub(2)) {
        index -= 2;
    }
    index
}

/// Whether these tokens of a function are the last expression of its body.
fn is_result(tokens: &[Token], start: usize, end: usize) -> bool {
    end == tokens.len() - 1 && matches!(tokens.before(start), "{" | ";" | "}")
}

/// Whether they are a whole field of a struct literal, which is that last expression.
fn is_field_of_result(tokens: &[Token], start: usize, end: usize) -> bool {
    let Some(open) = tokens.enclosing(start).filter(|&open| tokens.at(open) == "{") else {
        return false;
    };
    matches!(tokens.before(start), "{" | "," | ":")
        && matches!(tokens.at(end), "," | "}")
        && tokens.is_name(open - 1)
        && is_result(tokens, open - 1, tokens.after(open))
}

/// Whether a `move` after `since` could reach as far as `index`. It ends with its statement.
fn is_in_move_closure(tokens: &[Token], index: usize, since: usize) -> bool {
    (since..index).filter(|&at| tokens.at(at) == "move").any(|mut at| {
        while at <= index && tokens.at(at) != ";" && !tokens.is(at, TokenClass::Close) {
            at = tokens.after(at);
        }
        at > index
    })
}
