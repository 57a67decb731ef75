//! Writes a bundle with one token on each line, so that a line number names a token in any build.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::base::settings::Edition;
use crate::syntax::{Lexed, TokenClass, Tokens};

/// For each line, the offset in the bundle of its token.
pub type LineOffsets = Vec<Option<usize>>;

#[derive(Default)]
pub struct ProbeFile {
    pub text: String,
    pub lines: LineOffsets,
}

impl ProbeFile {
    /// Starts a line. `text` may take several.
    fn push(&mut self, text: &str, offset: Option<usize>) {
        self.text.extend((!self.lines.is_empty()).then_some('\n'));
        self.text += text;
        self.lines.extend(text.split('\n').map(|_| offset));
    }

    /// In a macro's rules, a `$` can only come from an argument, here `$d`.
    fn push_token(&mut self, code: &Lexed, index: usize, is_in_rules: bool) {
        let gap = &code.text[code.gap(index)];
        let token = match code.slice(index..index + 1) {
            "$" if is_in_rules => "$d ",
            token => token,
        };
        let is_punctuation = |index| code.is(index, TokenClass::Punct);
        if gap.is_empty() && is_punctuation(index) && is_punctuation(index.wrapping_sub(1)) {
            self.text += token;
            return;
        }
        // A doc comment is a token to a macro.
        if !gap.trim().is_empty() {
            self.push(gap, None);
        }
        self.push(token, Some(code.bytes(index).start));
    }
}

pub fn crate_name(edition: Edition) -> String {
    format!("ladle_edition_{edition}")
}

/// The bundle with a macro call in the place of each of `foreign`, and the crates of those macros.
pub fn split(
    code: &Lexed,
    foreign: &[(Range<usize>, Edition)],
) -> (ProbeFile, BTreeMap<Edition, ProbeFile>) {
    let (mut root, mut wrappers) = (ProbeFile::default(), BTreeMap::<Edition, ProbeFile>::new());
    let part_of = |index: usize| {
        let start = (index < code.len()).then(|| code.bytes(index).start)?;
        foreign.iter().position(|(bytes, _)| bytes.contains(&start))
    };
    for index in 0..code.len() {
        let Some(part) = part_of(index) else {
            root.push_token(code, index, false);
            continue;
        };
        let edition = foreign[part].1.max(Edition(2018));
        let wrapper = wrappers.entry(edition).or_default();
        if part_of(index.wrapping_sub(1)) != Some(part) {
            root.push(&format!("::{}::part_{part}! {{ $ }}", crate_name(edition)), None);
            let attributes = "#[macro_export] #[collapse_debuginfo(no)]";
            wrapper.push(&format!("{attributes} macro_rules! part_{part} {{ ($d:tt) => {{"), None);
        }
        wrapper.push_token(code, index, true);
        if part_of(index + 1) != Some(part) {
            wrapper.push("} }", None);
        }
    }
    root.push("", None);
    (root, wrappers)
}

/// The offset in the bundle of the token on a line of one of `files`, which go by their names.
pub fn offset(files: &[(String, LineOffsets)], path: &str, line: usize) -> Option<usize> {
    let (_, lines) = files.iter().find(|(name, _)| path.ends_with(name))?;
    *lines.get(line.checked_sub(1)?)?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_becomes_a_macro_and_each_line_leads_back_to_its_token() {
        let bundle = "a <<= 1; /// doc\nmod m { $x }";
        let code = Lexed::new(bundle.to_owned()).unwrap();
        let library = bundle.find("mod").unwrap()..bundle.len();
        let (root, wrappers) = split(&code, &[(library, Edition(2018))]);
        assert_eq!(root.text, "a\n<<=\n1\n;\n::ladle_edition_2018::part_0! { $ }\n");
        assert_eq!(root.lines, [Some(0), Some(2), Some(6), Some(7), None, None]);
        let wrapper = &wrappers[&Edition(2018)];
        assert!(
            wrapper.text.ends_with("{\n /// doc\n\nmod\nm\n{\n$d \nx\n}\n} }"),
            "{}",
            wrapper.text
        );
        assert_eq!(wrapper.lines[6], bundle.find('$'));
    }
}
