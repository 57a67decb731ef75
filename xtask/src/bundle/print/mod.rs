//! Writes the bundle: the original text, with the edits applied. It decides nothing about meaning.

pub mod licence;
mod minify;
mod output;
mod source_map;
#[cfg(test)]
mod tests;

use std::ops::Range;

use super::cargo::CrateId;
use super::def_map::{DefId, DefMap, ModuleContent};
use super::edits::{Edits, Layout, TokenEdit, lints_to_allow};
use crate::base::files;
use crate::syntax::{FileId, Span, TokenClass, Tokens};
use output::{Output, Style};
use source_map::MappedFile;

pub use minify::{Whitespace, tightest};
pub use source_map::{Offsets, Place, SourceMap};

/// From this depth of macro calls on, the compiler's default limit may not do.
const DEEP_RECURSION: usize = 100;

pub struct PrintedBundle {
    pub text: String,
    pub source_map: SourceMap,
    /// The bytes of each module, less those of the modules in it.
    pub sizes: Vec<(DefId, usize)>,
    /// Where each of the layout's libraries is in the text.
    pub libraries: Vec<Range<usize>>,
}

/// `notices` has the comment that goes above each of the layout's libraries.
pub fn print(
    map: &DefMap,
    layout: &Layout,
    edits: &Edits,
    whitespace: Whitespace,
    notices: &[String],
) -> PrintedBundle {
    let style = Style {
        whitespace,
        keeps_docs_in_macros: edits.macros_read_docs,
        is_hosted: layout.wrapper.is_some(),
    };
    let mut printer = Printer { map, edits, out: Output::new(style), sizes: Vec::new() };
    let (solution, has_libraries) = (&map.sources[FileId::ENTRY], !layout.libraries.is_empty());
    let may_set_limit =
        has_libraries && !style.is_hosted && !solution.text.contains("recursion_limit");
    if map.macro_depth > DEEP_RECURSION && may_set_limit {
        printer
            .out
            .generated(&format!("#![recursion_limit = \"{}\"]\n", 2 * map.macro_depth + 128));
    }
    printer.content(map[map.solution_root()].def, false);
    if (has_libraries || printer.out.text.is_empty()) && !printer.out.text.ends_with('\n') {
        printer.out.generated("\n");
    }

    let allow = format!("#[allow({})]\n", lints_to_allow(solution, map.sources.edition).join(", "));
    let wrapper = layout.wrapper.as_ref().filter(|_| has_libraries);
    if let Some(wrapper) = wrapper {
        printer.out.generated(&format!("\n{allow}mod {wrapper} {{"));
    }
    let mut libraries = Vec::new();
    for (&krate, notice) in layout.libraries.iter().zip(notices) {
        let start = printer.out.text.len();
        let allow = if wrapper.is_some() { "" } else { &allow };
        printer.out.generated(&format!("\n{notice}{allow}pub mod {} {{", layout.name(krate)));
        printer.content(map[map.roots[&krate]].def, false);
        printer.out.generated(if whitespace == Whitespace::Minimal { "}\n" } else { "\n}\n" });
        libraries.push(start..printer.out.text.len());
    }
    if wrapper.is_some() {
        printer.out.generated("}\n");
    }

    let Output { text, mut source_map, .. } = printer.out;
    source_map.files = map
        .sources
        .files()
        .map(|(_, file)| MappedFile {
            path: files::tidied(&file.path),
            text: file.text.clone(),
            rewritten: file.rewritten.clone(),
        })
        .collect();
    PrintedBundle { text, source_map, sizes: printer.sizes, libraries }
}

/// Writes the files with their edits. In its methods, `is_in_macro` says
/// that the tokens are a macro's arguments or rules.
struct Printer<'p> {
    map: &'p DefMap<'p>,
    edits: &'p Edits,
    out: Output,
    sizes: Vec<(DefId, usize)>,
}

impl Printer<'_> {
    /// Writes what is between the braces of a module.
    fn content(&mut self, id: DefId, is_in_macro: bool) {
        let Some(module) = self.map[id].module() else { return };
        let (start, inner) = (self.out.text.len(), self.sizes.len());
        let mut indent = String::new();
        match (module.content, module.body) {
            (ModuleContent::File(file), _) => self.file(file, false),
            (ModuleContent::Inline, Some(body)) => {
                self.copy(Span::new(body.file, body.start + 1..body.end - 1), is_in_macro);
                let file = &self.map.sources[body.file];
                if let Some((_, own)) = file.text[file.gap(body.end - 1)].rsplit_once('\n') {
                    indent = own.replace(|c| c != '\t', " ") + "    ";
                }
            }
            _ => self.out.generated(" compile_error!(\"the file of this module is missing\"); "),
        }
        if let Some(lines) = self.edits.imports.get(&module.scope) {
            let before = if self.is_tight(id) { String::new() } else { format!("\n{indent}") };
            lines.iter().for_each(|line| self.out.generated(&format!("{before}{line}")));
            if module.scope == self.map.solution_root() {
                self.out.generated("\n");
            }
        }
        let inner: usize = self.sizes[inner..].iter().map(|(_, bytes)| bytes).sum();
        self.sizes.push((id, self.out.text.len() - start - inner));
    }

    fn is_tight(&self, id: DefId) -> bool {
        self.out.style.whitespace == Whitespace::Minimal
            && self.map.crate_of(id) != CrateId::SOLUTION
    }

    fn file(&mut self, id: FileId, is_in_macro: bool) {
        let file = &self.map.sources[id];
        self.out.start_file();
        self.copy(Span::new(id, 0..file.len()), is_in_macro);
        self.out.end_file(file, id == FileId::ENTRY);
    }

    fn copy(&mut self, span: Span, starts_in_macro: bool) {
        let (file, mut index) = (&self.map.sources[span.file], span.start);
        let mut macro_end = if starts_in_macro { span.end } else { 0 };
        while index < span.end {
            let (edit, is_in_macro) = (self.edits.at(span.file, index), index < macro_end);
            if let Some(&(end, TokenEdit::CutItem)) = edit {
                self.out.gap_before_cut(file, index);
                index = end;
                continue;
            }
            self.out.gap(file, index, is_in_macro);
            if let Some(prefix) = self.edits.prefix(span.file, index) {
                self.out.generated(prefix);
            }
            self.out
                .source_map
                .note(self.out.text.len(), Some((span.file, file.bytes(index).start)));
            if let Some((end, edit)) = edit {
                self.apply(edit, Span::new(span.file, index..*end), is_in_macro);
                index = *end;
                continue;
            }
            self.out.text += file.slice(index..index + 1);
            if !is_in_macro
                && file.is(index, TokenClass::Open)
                && (file.call_at(index.wrapping_sub(2)).is_some() || file.opens_rules(index))
            {
                macro_end = file.after(index);
            }
            index += 1;
        }
    }

    fn apply(&mut self, edit: &TokenEdit, span: Span, is_in_macro: bool) {
        match edit {
            TokenEdit::CutItem | TokenEdit::CutPart => self.out.close_up(),
            TokenEdit::Text(text) => self.out.replacement(text),
            &TokenEdit::Items(file) => self.file(file, is_in_macro),
            &TokenEdit::Value(file) => {
                self.out.text.push('(');
                self.file(file, is_in_macro);
                self.out.generated(")");
            }
            TokenEdit::Body(modules) => {
                for (count, &id) in modules.iter().enumerate() {
                    if count > 0 {
                        self.header_again(id, span);
                    }
                    self.body(id, span, is_in_macro);
                }
            }
        }
    }

    /// Repeats the `pub mod name` before `semicolon`, for a further file that `cfg` may choose.
    fn header_again(&mut self, id: DefId, semicolon: Span) {
        let file = &self.map.sources[semicolon.file];
        let header = (0..semicolon.start)
            .rev()
            .take_while(|&index| !matches!(file.at(index), "]" | ";" | "{" | "}"));
        let header = file.slice(header.last().unwrap_or(semicolon.start)..semicolon.start);
        let condition = self.map[id].module().and_then(|module| module.variant.attribute());
        self.out.generated(&format!("\n{}{header}", condition.unwrap_or_default()));
    }

    fn body(&mut self, id: DefId, span: Span, is_in_macro: bool) {
        let is_inline =
            self.map[id].module().is_some_and(|module| module.content == ModuleContent::Inline);
        self.out.text += if is_inline || self.is_tight(id) { "{" } else { " {" };
        self.content(id, is_in_macro);
        if is_inline {
            self.out.gap(&self.map.sources[span.file], span.end - 1, is_in_macro);
        } else if !self.is_tight(id) && !self.out.text.ends_with('\n') {
            self.out.text.push('\n');
        }
        self.out.text.push('}');
    }
}
