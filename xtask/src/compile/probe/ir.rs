//! Reads, from unoptimised LLVM IR, which functions call which, and from where.
//!
//! rustc writes each function's full name in a comment above it:
//!
//! ```text
//! ; main::solve
//! define internal void @_RNvCs1_4main5solve() !dbg !7 {
//! start:
//!   call void @_RINvNtCs2_4core3ptr13drop_in_place(ptr %out), !dbg !8
//! ```

use rustc_hash::FxHashMap;

use super::text::{self, LineOffsets};

/// The functions and the global variables, which refer to each other by their indices here.
pub struct IrModule {
    pub symbols: Vec<IrSymbol>,
}

#[derive(Default)]
pub struct IrSymbol {
    /// As Rust would write it. A C function and most globals have only the linker's name.
    pub name: String,
    pub kind: SymbolKind,
    /// The symbols that its body or its value names.
    pub mentions: Vec<usize>,
    pub calls_through_pointer: bool,
    /// Where it starts in the bundle, if it is written there.
    pub start: Option<usize>,
    /// The control flow of a function of the bundle. It starts at the first step.
    pub steps: Vec<IrStep>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum SymbolKind {
    /// A function that was compiled with its crate, so that only its name is known.
    #[default]
    Declared,
    Defined,
    Constant,
    Vtable,
    Variable,
}

pub struct IrStep {
    pub action: Action,
    /// The offset of its token in the bundle.
    pub place: Option<usize>,
    pub next: Vec<usize>,
}

pub enum Action {
    /// The start of a basic block.
    Label,
    /// `variable` is its first argument, if that is a variable of the source.
    Call {
        callee: usize,
        variable: String,
    },
    CallThroughPointer,
    /// A load or a store.
    Access {
        is_of_static: bool,
    },
    Return,
}

impl IrSymbol {
    /// Whether it is the code that the compiler writes to drop a value of some type.
    pub fn is_drop_glue(&self) -> bool {
        self.name.starts_with("core::ptr::drop_")
    }
}

impl IrModule {
    /// `files` are those of the bundle.
    pub fn read(ir: &str, files: &[(String, LineOffsets)]) -> Self {
        let mut reader = IrReader { files, ..IrReader::default() };
        let numbered = ir.lines().filter_map(|line| line.strip_prefix('!')?.split_once(" = "));
        reader.metadata = numbered.collect();
        let (mut lines, mut comment) = (ir.lines(), "");
        while let Some(line) = lines.next() {
            if let Some(text) = line.strip_prefix("; ") {
                comment = if text.starts_with("Function Attrs:") { comment } else { text };
                continue;
            }
            if line.starts_with("define ") {
                let body: Vec<&str> = lines.by_ref().take_while(|&line| line != "}").collect();
                reader.function(line, comment, &body);
            } else if line.starts_with("declare ") {
                reader.named(line, comment);
            } else if line.starts_with('@') {
                reader.global(line);
            }
            comment = "";
        }
        IrModule { symbols: reader.symbols }
    }

    /// Each call that the bundle makes, with its place.
    pub fn calls(&self) -> impl Iterator<Item = (usize, &str)> {
        let steps = self.symbols.iter().flat_map(|function| &function.steps);
        steps.filter_map(|step| match step.action {
            Action::Call { callee, .. } => Some((step.place?, self.symbols[callee].name.as_str())),
            _ => None,
        })
    }
}

#[derive(Default)]
struct IrReader<'r> {
    files: &'r [(String, LineOffsets)],
    /// The text after each `!number = `.
    metadata: FxHashMap<&'r str, &'r str>,
    indices: FxHashMap<&'r str, usize>,
    symbols: Vec<IrSymbol>,
}

impl<'r> IrReader<'r> {
    fn index(&mut self, linker_name: &'r str) -> usize {
        *self.indices.entry(linker_name).or_insert_with(|| {
            self.symbols.push(IrSymbol { name: linker_name.to_owned(), ..IrSymbol::default() });
            self.symbols.len() - 1
        })
    }

    /// The symbol that a line declares, which gets the name in `comment`.
    fn named(&mut self, line: &'r str, comment: &str) -> usize {
        let index = self.index(names_after('@', line).next().map_or("", |(name, _)| name));
        if !comment.is_empty() {
            self.symbols[index].name = comment.to_owned();
        }
        index
    }

    fn mentions(&mut self, line: &'r str) -> Vec<usize> {
        names_after('@', line).map(|(name, _)| self.index(name)).collect()
    }

    fn global(&mut self, line: &'r str) {
        let index = self.named(line, "");
        // The bytes of a string are no names.
        let code = line.split(" c\"").enumerate().map(|(count, piece)| match count {
            0 => piece,
            _ => piece.split_once('"').map_or("", |(_, rest)| rest),
        });
        self.symbols[index].mentions =
            code.flat_map(|piece| self.mentions(piece)).skip(1).collect();
        let keyword = line.split(' ').find(|word| matches!(*word, "constant" | "global" | "alias"));
        self.symbols[index].kind = match keyword {
            _ if line.starts_with("@vtable") => SymbolKind::Vtable,
            Some("global") => SymbolKind::Variable,
            _ => SymbolKind::Constant,
        };
    }

    fn function(&mut self, header: &'r str, comment: &str, body: &[&'r str]) {
        let (index, start) = (self.named(header, comment), self.place(header));
        let code = || body.iter().copied().filter(|line| !line.starts_with(';'));
        let mentions = code().flat_map(|line| self.mentions(line)).collect();
        let steps = if start.is_some() { self.steps(code()) } else { Vec::new() };
        let function = &mut self.symbols[index];
        function.calls_through_pointer = code().any(|line| is_call(line) && callee(line).is_none());
        (function.kind, function.start) = (SymbolKind::Defined, start);
        (function.mentions, function.steps) = (mentions, steps);
    }

    fn steps(&mut self, body: impl Iterator<Item = &'r str>) -> Vec<IrStep> {
        let (mut steps, mut labels, mut jumps) =
            (Vec::<IrStep>::new(), FxHashMap::default(), Vec::new());
        for line in body.filter(|line| !line.is_empty()) {
            let last = steps.len().wrapping_sub(1);
            if !line.starts_with(' ') {
                labels.insert(line.split(':').next().unwrap_or(line), steps.len());
                steps.push(IrStep { action: Action::Label, place: None, next: Vec::new() });
            } else if let Some(action) = self.action(line) {
                steps.last_mut().into_iter().for_each(|step| step.next.push(last + 1));
                steps.push(IrStep { action, place: self.place(line), next: Vec::new() });
            }
            for target in line.split("label %").skip(1) {
                jumps.push((steps.len() - 1, target.split([',', ' ', ']']).next().unwrap_or("")));
            }
        }
        for (from, label) in jumps {
            steps[from].next.extend(labels.get(label));
        }
        steps
    }

    fn action(&mut self, line: &'r str) -> Option<Action> {
        match opcode(line) {
            "ret" => Some(Action::Return),
            "load" | "store" => {
                let named = self.mentions(line);
                let is_of_static =
                    named.iter().any(|&it| self.symbols[it].kind == SymbolKind::Variable);
                Some(Action::Access { is_of_static })
            }
            _ if !is_call(line) => None,
            _ => Some(match callee(line) {
                None => Action::CallThroughPointer,
                Some((name, _)) if name.starts_with("llvm.") => {
                    Action::Access { is_of_static: false }
                }
                Some((name, arguments)) => {
                    // A temporary is `%_12` or `%12`, and a second variable called `out` is `%out1`.
                    let first = names_after('%', arguments).next().map_or("", |(name, _)| name);
                    let variable =
                        first.trim_end_matches(|c: char| c.is_ascii_digit() || "_.".contains(c));
                    Action::Call { callee: self.index(name), variable: variable.to_owned() }
                }
            }),
        }
    }

    /// The offset in the bundle that the `!dbg` of a line leads to.
    fn place(&self, line: &str) -> Option<usize> {
        let follow = |node: &str, key: &str| self.metadata.get(field(node, key)?).copied();
        let node = follow(line, "!dbg !")?;
        let scope = if node.contains("!DILocation(") { follow(node, "scope: !")? } else { node };
        let path = follow(scope, "file: !")?.split('"').nth(1)?;
        text::offset(
            self.files,
            path,
            field(node, " line: ").or(field(node, "(line: "))?.parse().ok()?,
        )
    }
}

/// The digits after `key`.
fn field<'t>(text: &'t str, key: &str) -> Option<&'t str> {
    text.rsplit_once(key)?.1.split(|c: char| !c.is_ascii_digit()).next()
}

fn opcode(line: &str) -> &str {
    let line = line.trim_start();
    let instruction =
        line.split_once(" = ").filter(|_| line.starts_with('%')).map_or(line, |it| it.1);
    instruction.split(' ').next().unwrap_or("")
}

fn is_call(line: &str) -> bool {
    matches!(opcode(line), "call" | "invoke" | "tail" | "musttail" | "callbr")
}

/// The function that a call names, and the text after that.
fn callee(line: &str) -> Option<(&str, &str)> {
    names_after('@', line).find(|(_, rest)| rest.starts_with('('))
}

/// Each name that follows `sigil`, plain or in quotes, with the text after it.
fn names_after(sigil: char, line: &str) -> impl Iterator<Item = (&str, &str)> {
    line.match_indices(sigil).map(|(at, _)| {
        let text = &line[at + 1..];
        let quoted = text.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let is_end = |c: char| !c.is_ascii_alphanumeric() && !"_.$-".contains(c);
        quoted.unwrap_or_else(|| text.split_at(text.find(is_end).unwrap_or(text.len())))
    })
}
