//! Knows the generator starters that ladle has ever shipped, and so which ones are the user's.
//!
//! A workspace's `templates/starters` cannot tell that, and neither can the copy in the binary: in a
//! clone, it is made from the files that the user edits.

use super::stamp;

/// The digests of the code and of the comments. A starter that changes gets a further row.
const STARTERS: &[(&str, &str)] = &[
    ("dfb38cd068", "8c3ad2db5a"), // gen.rs
    ("fbe52aef5f", "4bbe796eef"), // many-gen.rs
    ("095b28b16f", "3f8be3696d"), // leetcode-gen.rs
    ("d394e2ed95", "78298abec9"), // many-gen.rs of cfa4b89
    // Those that cfa4b89 wrote, with no stamp, where there was no `algo`.
    ("40f96ed072", "8fa92b7749"),
    ("5ba6c4c3a6", "73b0a0490b"),
    ("0ace0d74b6", "0ae4a6a13f"),
];

pub fn is_starter(text: &str) -> bool {
    stamp::digests(text).is_some_and(|own| STARTERS.contains(&(&own.code, &own.comments)))
}

pub fn has_starter_code(text: &str) -> bool {
    stamp::digests(text).is_some_and(|own| STARTERS.iter().any(|&(code, _)| code == own.code))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scaffold::templates::Templates;

    #[test]
    fn each_starter_that_was_shipped_has_its_row() {
        let mut missing = Vec::new();
        for templates in [Templates::unrecorded(), Templates::built_in().unwrap()] {
            for name in ["gen", "many-gen", "leetcode-gen"] {
                let text = templates.text(&format!("starters/{name}.rs")).unwrap();
                if !is_starter(text) {
                    missing.push((name, stamp::digests(text)));
                }
                let commented = format!("// Mine.\n{text}");
                assert!(!is_starter(&commented) && !has_starter_code(&text.replace("1..", "2..")));
            }
        }
        assert_eq!(missing, []);
    }
}
