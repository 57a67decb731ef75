//! Writes what stands between tokens. The solution keeps its comments; a library keeps only its
//! line breaks and indentation.

use super::minify::Whitespace;
use super::writer::{Setting, Spacing, Writer};
use crate::bundle::cargo::SOLUTION;
use crate::bundle::source::Source;
use crate::bundle::source::lexer::{self, Class};

impl Writer<'_, '_> {
    /// Writes the gap before token `index`.
    pub fn gap(&mut self, source: &Source, index: usize, setting: &Setting) {
        let gap = &source.text[source.gap(index)];
        let spacing = std::mem::take(&mut self.spacing);
        let is_closed_up = spacing == Spacing::AfterCut && !source.is(index, Class::Close);
        if source.krate == SOLUTION {
            let is_first = self.text.is_empty() && index > 0;
            let starts_file = spacing == Spacing::FileStart && self.text.ends_with('{');
            if starts_file || spacing == Spacing::AfterComment && !gap.starts_with('\n') {
                self.text.push('\n');
            }
            return self
                .verbatim(if is_closed_up || is_first { gap.trim_start() } else { gap }, false);
        }
        if setting.in_macro && self.plan.docs_matter {
            for comment in
                lexer::comments(gap).into_iter().filter(|comment| is_doc(&gap[comment.clone()]))
            {
                self.text.extend([&gap[comment], "\n"]);
            }
        }
        if is_closed_up || gap.is_empty() && spacing != Spacing::FileStart {
            return;
        }
        if self.is_minimal() {
            // `stringify!` shows where there was a space.
            let is_needed = setting.in_macro || would_fuse(&self.text, source, index);
            return self.text.extend(is_needed.then_some(' '));
        }
        if spacing != Spacing::FileStart && !gap.contains('\n') {
            return self.text.extend((!self.text.ends_with(' ')).then_some(' '));
        }
        let last_line = gap.rsplit('\n').next().unwrap_or("");
        let is_at_edge = self.text.ends_with(['{', '(', '[']) || source.is(index, Class::Close);
        let first_comment = gap.find('/').unwrap_or(gap.len());
        let has_blank_line = gap[..first_comment].matches('\n').count() > 1;
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text += if has_blank_line && !is_at_edge { "\n\n" } else { "\n" };
        if self.whitespace == Whitespace::AsWritten {
            self.text +=
                &last_line[..last_line.len() - last_line.trim_start_matches([' ', '\t']).len()];
        }
    }

    /// Of the gap before something that is cut, writes the solution's comments on other things.
    pub fn gap_before_cut(&mut self, source: &Source, index: usize) {
        let gap = &source.text[source.gap(index)];
        let mut comments = if source.krate == SOLUTION { lexer::comments(gap) } else { Vec::new() };
        let mut end = gap.len();
        while let Some(last) = comments.last() {
            let starts_line =
                index == 0 || gap[..last.start].trim_end_matches([' ', '\t']).ends_with('\n');
            let is_of_file =
                gap[last.clone()].starts_with("//!") || gap[last.clone()].starts_with("/*!");
            if !starts_line || is_of_file || gap[last.end..end].matches('\n').count() > 1 {
                let is_inside_line =
                    self.spacing == Spacing::AfterComment && !gap.starts_with('\n');
                self.text.extend(is_inside_line.then_some('\n'));
                self.verbatim(&gap[..last.end], true);
                self.spacing = Spacing::AfterComment;
                return;
            }
            end = last.start;
            comments.pop();
        }
    }

    /// Writes the gap after the last token of a file.
    pub fn last_gap(&mut self, source: &Source) {
        if source.krate == SOLUTION {
            let gap = &source.text[source.gap(source.tokens.len())];
            // A site's starter code may end in a doc comment, which documents the driver.
            self.verbatim(gap, self.layout.wrapper.is_some());
            let is_commented = self.spacing == Spacing::AfterComment || !gap.trim().is_empty();
            if source.id > 0 && is_commented && !gap.ends_with('\n') {
                self.text.push('\n');
            }
        }
        self.spacing = Spacing::Usual;
    }

    /// With `is_loose`, the doc comments have nothing to document, and become plain ones.
    fn verbatim(&mut self, gap: &str, is_loose: bool) {
        let start = self.text.len();
        self.text += gap;
        let is_hosted = self.layout.wrapper.is_some();
        let comments = if is_loose || is_hosted { lexer::comments(gap) } else { Vec::new() };
        for comment in comments.into_iter().rev().filter(|comment| is_doc(&gap[comment.clone()])) {
            let is_inner = gap[comment.start + 2..].starts_with('!');
            if if is_inner { is_hosted } else { is_loose } {
                self.text.remove(start + comment.start + 2);
            }
        }
    }
}

fn is_doc(comment: &str) -> bool {
    let starts = |marks: &[&str]| marks.iter().any(|mark| comment.starts_with(mark));
    starts(&["///", "//!", "/**", "/*!"]) && !starts(&["////", "/***", "/**/"])
}

/// Whether token `index` would read differently right after `written`.
fn would_fuse(written: &str, source: &Source, index: usize) -> bool {
    let is_wordy = |c: char| !c.is_ascii_punctuation() || "_\"'#$".contains(c);
    let is_apart = |c: char| "()[]{},;".contains(c);
    let (Some(last), Some(first)) = (written.chars().next_back(), source.at(index).chars().next())
    else {
        return false;
    };
    let is_number_and_dot = (last == '.' || first == '.')
        && (last.is_ascii_digit() || first.is_ascii_digit() || last == '.');
    !is_apart(last) && !is_apart(first) && (is_wordy(last) == is_wordy(first) || is_number_and_dot)
}
