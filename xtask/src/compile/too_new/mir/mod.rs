//! Reads the MIR that the compiler prints, in which macros are expanded and methods resolved.
//!
//! ```text
//! fn main() -> () {
//!     let mut _2: u8;                                // in scope 0 at ladle-bundle.rs:1:13: 1:16
//!     bb0: {
//!         _1 = core::num::<impl u8>::isqrt(move _2); // scope 0 at ladle-bundle.rs:1:13: 1:24
//!                 // + span: ladle-bundle.rs:1:17: 1:22
//!                 // + const_: Const { ty: …, val: Value(core::num::<impl u8>::isqrt) }
//! ```
//!
//! rustc does not promise that format. So [`CANARY`] is compiled with each bundle, and a listing
//! in which it is not found counts for nothing.

pub mod paths;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::compile::diagnostics::FILE;

/// One line, whose call no release can lack.
pub const CANARY: &str = "\nconst fn ladle_canary() -> u32 { 0u8.count_ones() }\n";

#[derive(Clone, Copy, PartialEq)]
pub enum BodyKind {
    Function,
    ConstFunction,
    /// The value of a `const`, of an array's length and the like.
    Constant,
    Static,
    MutableStatic,
    /// A constant that the compiler has lifted out of a function.
    Promoted,
}

/// Some text of the listing, and the offset in the bundle that it comes from.
#[derive(Clone, Copy)]
pub struct Placed<'m> {
    pub text: &'m str,
    pub at: usize,
}

/// What std's own macros wrote is left out, since the site's macros write something else.
pub struct Body<'m> {
    pub kind: BodyKind,
    header: &'m str,
    /// By name, such as `_2`.
    pub types: FxHashMap<&'m str, &'m str>,
    /// The type of each variable and temporary.
    pub locals: Vec<Placed<'m>>,
    /// The right side of each assignment.
    pub values: Vec<Placed<'m>>,
    /// The path of each function that it calls or names.
    pub functions: Vec<Placed<'m>>,
}

#[derive(Default)]
pub struct Mir<'m> {
    pub bodies: Vec<Body<'m>>,
    /// The allocations that are statics, such as `alloc1`.
    pub statics: FxHashSet<&'m str>,
}

impl<'m> Mir<'m> {
    /// `None` if the canary is not found. `source` is the text that was compiled.
    pub fn read(listing: &'m str, source: &str) -> Option<Self> {
        let lines = LineStarts::of(source);
        let mut mir = Mir::default();
        let (mut previous, mut operand_at) = ("", None);
        for line in listing.lines() {
            if let Some(kind) = kind_of_header(line, previous) {
                mir.bodies.push(Body::new(kind, line));
            } else if !line.starts_with(' ') {
                mir.statics.extend(line.split_once(" (static: ").map(|(name, _)| name));
            } else if let Some(body) = mir.bodies.last_mut() {
                let line = line.trim_start();
                if let Some(span) = line.strip_prefix("// + span: ") {
                    operand_at = lines.offset(span);
                } else if let Some(operand) = line.strip_prefix("// + const_: ") {
                    body.add_operand(operand, operand_at);
                } else if let Some((code, comment)) = line.rsplit_once(" // ") {
                    let at = comment.split_once(" at ").and_then(|(_, span)| lines.offset(span));
                    body.add_statement(code.trim_end().trim_end_matches(';'), at);
                }
            }
            previous = line;
        }
        let is_canary = |body: &Body| {
            let is_its_call = |path| paths::MemberPath::of(path).is_some_and(|it| it.owner == "u8");
            body.kind == BodyKind::ConstFunction
                && body.function_name() == Some("ladle_canary")
                && body.functions.iter().any(|function| is_its_call(function.text))
        };
        mir.bodies.iter().any(is_canary).then_some(mir)
    }
}

fn kind_of_header(line: &str, previous: &str) -> Option<BodyKind> {
    if line.starts_with(' ') || !line.ends_with('{') {
        return None;
    }
    Some(match line.split(' ').next()? {
        "fn" if previous == "// MIR FOR CTFE" => BodyKind::ConstFunction,
        "fn" => BodyKind::Function,
        _ if !line.ends_with("= {") => return None,
        _ if line.contains("promoted[") => BodyKind::Promoted,
        "static" if line.starts_with("static mut ") => BodyKind::MutableStatic,
        "static" => BodyKind::Static,
        _ => BodyKind::Constant,
    })
}

impl<'m> Body<'m> {
    fn new(kind: BodyKind, header: &'m str) -> Self {
        let parameters = header.find("(_1: ").map_or(Vec::new(), |it| paths::inside(&header[it..]));
        let types = parameters.iter().filter_map(|it| it.split_once(": ")).collect();
        Body { kind, header, types, locals: Vec::new(), values: Vec::new(), functions: Vec::new() }
    }

    /// Such as `lib::gcd`.
    pub fn function_name(&self) -> Option<&'m str> {
        self.header.strip_prefix("fn ")?.split('(').next()
    }

    fn add_operand(&mut self, operand: &'m str, at: Option<usize>) {
        let value = operand.split_once(", val: Value(").and_then(|it| it.1.strip_suffix(") }"));
        self.functions.extend(value.zip(at).map(|(text, at)| Placed { text, at }));
    }

    fn add_statement(&mut self, code: &'m str, at: Option<usize>) {
        let placed = |text| at.map(|at| Placed { text, at });
        if let Some((name, of)) = code.strip_prefix("let ").and_then(|it| it.split_once(": ")) {
            self.types.insert(name.trim_start_matches("mut "), of);
            // `_0` is also the result of a tuple struct's constructor, which is a `const fn`.
            self.locals.extend(placed(of).filter(|_| name != "mut _0"));
        } else if let Some((_, name)) =
            code.strip_prefix("debug ").and_then(|it| it.split_once(" => "))
        {
            self.locals.extend(self.types.get(name).copied().and_then(placed));
        } else if let Some((_, value)) = code.split_once(" = ") {
            self.values.extend(placed(value));
        }
    }
}

/// The source, and where each of its lines starts.
struct LineStarts<'s>(&'s str, Vec<usize>);

impl<'s> LineStarts<'s> {
    fn of(source: &'s str) -> Self {
        let starts = source.match_indices('\n').map(|(offset, _)| offset + 1);
        LineStarts(source, [0].into_iter().chain(starts).collect())
    }

    /// The start of a span such as `ladle-bundle.rs:1:17: 1:22`, unless it is in another file.
    fn offset(&self, span: &str) -> Option<usize> {
        let mut numbers = span.strip_prefix(FILE)?.split(':').skip(1);
        let mut next = || numbers.next()?.parse::<usize>().ok()?.checked_sub(1);
        let (start, column) = (*self.1.get(next()?)?, next()?);
        let line = &self.0[start..];
        if line.get(..column).is_some_and(str::is_ascii) {
            return Some(start + column);
        }
        Some(start + line.char_indices().nth(column)?.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listing_in_another_format_is_not_taken_for_an_empty_one() {
        let listing = "// MIR FOR CTFE\nfn ladle_canary() -> u32 {\n    \
                       // + span: ladle-bundle.rs:2:38: 2:48\n    \
                       // + const_: Const { ty: fn, val: Value(core::num::<impl u8>::count_ones) }\n}";
        assert!(Mir::read(listing, CANARY).is_some());
        for (old, new) in [("const_", "literal"), ("CTFE", "CONST"), ("<impl u8>", "{impl#6}")] {
            assert!(Mir::read(&listing.replace(old, new), CANARY).is_none(), "{new}");
        }
    }
}
