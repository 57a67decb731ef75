//! Writes tokens as indented text. Tokens that were neighbours in the author's text keep what was
//! between them, and the others get line breaks and spaces by rule.

use rustc_hash::FxHashSet;

use super::origins::{Origins, outer_docs};
use super::spacing::Spacing;
use crate::base::settings::Edition;
use crate::bundle::macros;
use crate::bundle::source::{OriginRun, Replacement};
use crate::syntax::{Span, Symbol, Token, TokenClass, Tokens, comments, is_doc_comment};

/// The columns of one level of indentation, and of a tab.
const INDENT: usize = 4;

/// The text that takes the place of `region`. What no author wrote there is said to be at `call`.
pub fn replacement(origins: &Origins, tokens: &[Token], region: Span, call: Span) -> Replacement {
    let file = &origins.sources[region.file];
    let gap = file.gap(region.start);
    // Its doc comments are among the tokens.
    let first_doc = outer_docs(&file.text[gap.clone()]).first().map(|doc| gap.start + doc.start);
    let bytes = first_doc.unwrap_or(gap.end)..file.bytes(region.end - 1).end;

    let (tokens, docs) = without_docs(origins, tokens);
    let base = indent_at(&file.text, bytes.start);
    let mut formatter = Formatter {
        origins,
        tokens: &tokens,
        spacing: Spacing::new(&tokens),
        region,
        call,
        text: String::new(),
        runs: vec![generated(0, file.bytes(call.start).start, None)],
        indent: base,
        shift: 0,
        brackets: vec![Bracket { text: "", indent: base, is_broken: true }],
        kept: tokens.iter().filter_map(|token| origins.verbatim(token)).collect(),
        commented: FxHashSet::from_iter([region.first_token()]),
    };
    (0..tokens.len()).for_each(|index| formatter.write(index, &docs[index]));
    let Formatter { text, runs, .. } = formatter;
    kept_apart(Replacement { bytes, text, runs }, &file.text)
}

/// Adds a space where the new text would join the `old` around it, as in `m!()as u8` or `a<m!()`.
fn kept_apart(mut new: Replacement, old: &str) -> Replacement {
    let (before, after) = (&old[..new.bytes.start], &old[new.bytes.end..]);
    let is_wordy = |c: char| c.is_alphanumeric() || "_\"'".contains(c);
    let is_operator = |c: char| "<>&|-:=/*.".contains(c);
    let would_join = |left: &str, right: &str| {
        left.ends_with(is_wordy) && right.starts_with(is_wordy)
            || left.ends_with(is_operator) && right.starts_with(is_operator)
    };
    if would_join(&new.text, after) {
        new.text.push(' ');
    }
    if would_join(before, &new.text) {
        new.text.insert(0, ' ');
        new.runs.iter_mut().skip(1).for_each(|run| run.start += 1);
    }
    new
}

/// The tokens less the attributes that stand for doc comments, and the comments before each.
fn without_docs(origins: &Origins, tokens: &[Token]) -> (Vec<Token>, Vec<Vec<Symbol>>) {
    let (mut kept, mut docs, mut pending, mut index) = (Vec::new(), Vec::new(), Vec::new(), 0);
    while index < tokens.len() {
        let is_whole =
            tokens.reads(index, &["#", "[", "doc", "="]) && tokens.after(index + 1) < tokens.len();
        match origins.of(&tokens[index]).comment.filter(|_| is_whole) {
            Some(comment) => {
                pending.push(comment);
                index = tokens.after(index + 1);
            }
            None => {
                kept.push(tokens[index]);
                docs.push(std::mem::take(&mut pending));
                index += 1;
            }
        }
    }
    (macros::paired(kept.into_iter()), docs)
}

/// Text from `start` on that no author wrote, and that is said to be at the byte `call`.
fn generated(start: usize, call: usize, edition: Option<Edition>) -> OriginRun {
    OriginRun { start, origin: call, is_copied: false, edition }
}

/// Whether the author's `gap` has just the comments that belong before a token with these `docs`.
fn may_copy(gap: &str, docs: &[Symbol], brings_comments: bool) -> bool {
    if gap.contains('/') || !docs.is_empty() {
        brings_comments && outer_docs(gap).len() == docs.len() && !gap.contains("//!")
    } else {
        true
    }
}

fn width(indent: &str) -> usize {
    let blanks = indent.chars().take_while(|&c| c == ' ' || c == '\t');
    blanks.map(|c| if c == '\t' { INDENT } else { 1 }).sum()
}

/// The indentation of the line that has the byte at `offset`.
fn indent_at(text: &str, offset: usize) -> usize {
    width(&text[text[..offset].rfind('\n').map_or(0, |end| end + 1)..])
}

struct Bracket {
    text: &'static str,
    /// The indentation of the line on which it opens.
    indent: usize,
    /// Its content starts on a new line.
    is_broken: bool,
}

struct Formatter<'f> {
    origins: &'f Origins<'f>,
    tokens: &'f [Token],
    spacing: Spacing<'f>,
    region: Span,
    call: Span,
    text: String,
    runs: Vec<OriginRun>,
    /// The indentation of the current line.
    indent: usize,
    /// How far right the author's lines have moved, in the run of them that is being copied.
    shift: isize,
    /// The open brackets. The first has no text, and stands for the region itself.
    brackets: Vec<Bracket>,
    /// The tokens whose comments have been written. A macro may repeat a token.
    commented: FxHashSet<Span>,
    /// The tokens that are written somewhere in the new text.
    kept: FxHashSet<Span>,
}

impl Formatter<'_> {
    /// Writes token `index`, and before it its spacing, its comments and `docs`.
    fn write(&mut self, index: usize, docs: &[Symbol]) {
        let token = &self.tokens[index];
        let written_at = self.origins.verbatim(token);
        let gap_start = self.text.len();
        match written_at {
            Some(span) => self.separate_as_written(index, span, docs),
            None => self.separate(index, "", docs, None),
        }
        if index > 0
            && self.tokens.is(index - 1, TokenClass::Open)
            && let Some(bracket) = self.brackets.last_mut()
        {
            bracket.is_broken = self.text[gap_start..].contains('\n');
        }
        self.token(token, written_at.filter(|&span| self.region.contains(span)));
    }

    /// Writes what goes before token `index`, which the author wrote at `span`. As much as still
    /// fits is kept of the author's comments and line breaks.
    fn separate_as_written(&mut self, index: usize, span: Span, docs: &[Symbol]) {
        let origins = self.origins;
        let file = &origins.sources[span.file];
        let gap = &file.text[file.gap(span.start)];
        let previous = index.checked_sub(1).and_then(|index| origins.verbatim(&self.tokens[index]));
        let follows_previous = |own: Span| {
            previous.is_some_and(|previous| previous.file == own.file && previous.end == own.start)
        };
        let brings_comments = self.region.contains(span) && self.commented.insert(span);
        if follows_previous(span) && may_copy(gap, docs, brings_comments) {
            return self.copy_gap(gap);
        }

        let with_dropped = brings_comments.then(|| self.with_dropped(span));
        let gaps: String =
            with_dropped.iter().flat_map(|span| span.range()).map(|at| self.gap(at)).collect();
        let is_after_attribute = file.before(span.start) == "]";
        let line_break = if follows_previous(span) {
            Some(gap.contains('\n'))
        } else if is_after_attribute && with_dropped.is_some_and(follows_previous) {
            // The token takes the place of the attribute that the macro has dropped.
            Some(gaps.contains('\n'))
        } else {
            None
        };
        self.separate(index, &gaps, docs, line_break);
        let original_indent = indent_at(&file.text, file.bytes(span.start).start);
        self.shift = self.indent as isize - original_indent as isize;
    }

    /// The token at `span`, with those just before it that the macro has dropped. Their comments go
    /// with it.
    fn with_dropped(&self, span: Span) -> Span {
        let earlier = (self.region.start + 1..span.start).rev();
        let dropped =
            earlier.take_while(|&index| !self.kept.contains(&Span::token(span.file, index)));
        Span { start: dropped.last().unwrap_or(span.start), ..span }
    }

    fn gap(&self, index: usize) -> &str {
        let file = &self.origins.sources[self.region.file];
        &file.text[file.gap(index)]
    }

    /// Writes a token. `own` is where the author wrote it, if that is in the region.
    fn token(&mut self, token: &Token, own: Option<Span>) {
        let file = &self.origins.sources[self.region.file];
        let made_by = self.origins.of(token).call.filter(|&path| self.region.contains(path));
        let call = file.bytes(made_by.unwrap_or(self.call).start).start;
        let edition = self.origins.of(token).edition;
        let start = self.text.len();
        match own {
            Some(span) => {
                let origin = file.bytes(span.start).start;
                self.runs.push(OriginRun { start, origin, is_copied: true, edition });
                self.text += file.slice(span.range());
                self.runs.push(generated(self.text.len(), call, None));
            }
            None => {
                self.runs.push(generated(start, call, edition));
                self.text += &token.text;
            }
        }
        match token.class {
            TokenClass::Open => self.brackets.push(Bracket {
                text: token.text.as_str(),
                indent: self.indent,
                is_broken: false,
            }),
            TokenClass::Close => drop(self.brackets.pop()),
            _ => {}
        }
    }

    /// Copies white space and comments, with each new line moved as the run is.
    fn copy_gap(&mut self, gap: &str) {
        let mut lines = gap.split('\n').peekable();
        self.text += lines.next().unwrap_or("");
        while let Some(line) = lines.next() {
            let content = line.trim_start_matches([' ', '\t']);
            self.text.push('\n');
            self.indent = width(line).saturating_add_signed(self.shift);
            // Spaces in a block comment may be part of its documentation.
            if self.shift == 0 || gap.contains("/**") {
                self.text += line;
            } else if lines.peek().is_none() || !content.trim().is_empty() {
                self.text += &(" ".repeat(self.indent) + content);
            }
        }
    }

    /// Writes what goes before token `index` by rule, with the plain comments of `gap`, and `docs`.
    /// `line_break` says whether the author had one there, if that is known.
    fn separate(&mut self, index: usize, gap: &str, docs: &[Symbol], line_break: Option<bool>) {
        let plain = comments(gap).into_iter().filter(|range| !is_doc_comment(&gap[range.clone()]));
        let (trailing, leading): (Vec<_>, Vec<_>) =
            plain.partition(|range| index > 0 && !gap[..range.start].contains('\n'));
        let leading =
            leading.into_iter().map(|range| &gap[range]).chain(docs.iter().map(|doc| doc.as_str()));
        let leading: Vec<&str> = leading.collect();
        for range in &trailing {
            self.text.extend([" ", &gap[range.clone()]]);
        }
        let is_in_comment =
            trailing.last().is_some_and(|range| gap[range.clone()].starts_with("//"));

        let inner = self
            .brackets
            .last()
            .map_or(0, |it| it.indent + if it.text.is_empty() { 0 } else { INDENT });
        for comment in &leading {
            self.new_line(inner);
            self.text += comment;
        }
        let must_break = is_in_comment || !leading.is_empty();
        if must_break || index > 0 && line_break.unwrap_or_else(|| self.breaks_before(index)) {
            let is_close = self.tokens.is(index, TokenClass::Close);
            self.new_line(if is_close { inner.saturating_sub(INDENT) } else { inner });
        } else if index > 0 && (self.spacing.has_space_before(index) || !trailing.is_empty()) {
            self.text.push(' ');
        }
    }

    fn new_line(&mut self, indent: usize) {
        if !self.text.is_empty() {
            self.text.push('\n');
            self.text.extend(std::iter::repeat_n(' ', indent));
            self.indent = indent;
        }
    }

    fn breaks_before(&self, index: usize) -> bool {
        let Some(&Bracket { text, is_broken, .. }) = self.brackets.last() else { return false };
        self.spacing.breaks_before(index, text, is_broken)
    }
}
