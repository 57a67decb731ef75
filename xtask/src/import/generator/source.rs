//! Builds a generator's source line by line.

use crate::base::text::printable;

/// The columns that rustfmt fills.
pub const WIDTH: usize = 100;
const INDENT: &str = "    ";

/// A generator, less its import of `algo`. It may use `Random`, and of `Io` the methods `stdio`,
/// `println`, `print_row` and `print_lines`: those have a stand-in where there is no `algo`.
#[derive(Debug, Default)]
pub struct GeneratorCode {
    /// The `//!` lines at the top of the file.
    pub header: SourceWriter,
    /// `main`, and whatever it needs.
    pub items: SourceWriter,
}

#[derive(Debug, Default, Clone)]
pub struct SourceWriter {
    text: String,
    depth: usize,
}

impl SourceWriter {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Adds code, of one line or several. Outside text belongs in it only as a `{:?}` literal.
    pub fn line(&mut self, code: impl AsRef<str>) {
        for line in code.as_ref().split('\n') {
            if !line.is_empty() {
                self.text += &INDENT.repeat(self.depth);
            }
            self.text += line;
            self.text.push('\n');
        }
    }

    pub fn blank(&mut self) {
        self.line("");
    }

    /// Starts a block: `open("for _ in 0..n")`.
    pub fn open(&mut self, head: impl AsRef<str>) {
        self.line(format!("{} {{", head.as_ref()));
        self.depth += 1;
    }

    pub fn close(&mut self) {
        self.depth = self.depth.saturating_sub(1);
        self.line("}");
    }

    /// Adds any text as `//` lines.
    pub fn comment(&mut self, text: &str) {
        self.wrapped("//", text);
    }

    /// Adds any text as `//!` lines. An empty one parts two paragraphs.
    pub fn header_comment(&mut self, text: &str) {
        self.wrapped("//!", text);
    }

    /// Each word follows a space, and has no line end, so none can end the comment or change its kind.
    fn wrapped(&mut self, marker: &str, text: &str) {
        let room = WIDTH.saturating_sub(self.depth * INDENT.len());
        let mut line = marker.to_owned();
        for word in text.split_whitespace().map(printable) {
            if line != marker && line.chars().count() + 1 + word.chars().count() > room {
                self.line(std::mem::replace(&mut line, marker.to_owned()));
            }
            line.push(' ');
            line += &word;
        }
        self.line(line);
    }
}

/// An integer as people write it in code: `1000`, `200_000`.
pub fn literal(value: impl Into<i128>) -> String {
    let value: i128 = value.into();
    match u64::try_from(value.unsigned_abs()) {
        Ok(size) if size >= 10_000 => {
            let sign = if value < 0 { "-" } else { "" };
            format!("{sign}{}", crate::base::text::grouped(size).replace(',', "_"))
        }
        _ => value.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn blocks_are_indented_and_comments_wrapped() {
        let mut source = SourceWriter::default();
        source.open("fn main()");
        source.comment(&"word ".repeat(19));
        source.line(format!("f({}, {});", literal(-200_000), literal(1000)));
        source.close();
        let first = " word".repeat(18);
        let wanted =
            format!("fn main() {{\n    //{first}\n    // word\n    f(-200_000, 1000);\n}}\n");
        assert_eq!(source.text(), wanted);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn no_text_leaves_a_comment(text in "[/*!\"\\\\\n\r a{}\u{202e}\u{2028}]{0,150}") {
            let mut source = SourceWriter::default();
            source.line("a");
            source.comment(&text);
            source.line("b");
            let tokens: proc_macro2::TokenStream = source.text().parse().unwrap();
            prop_assert_eq!(tokens.to_string(), "a b");
            prop_assert!(!source.text().contains(['\r', '\u{202e}']), "{}", source.text());
        }
    }
}
