//! What each release has added to the standard library.
//!
//! ```text
//! 1.82 item core::iter,std::iter RepeatN repeat_n    names in these modules; a macro's ends in `!`
//! 1.86 member HashMap,slice get_disjoint_mut         methods, constants and variants of these
//! 1.85 const std::mem,slice swap                     functions that became `const`
//! 1.80 impl Default for Rc<[_]>                      `_` stands for any type
//! ```
//!
//! An owner has its module before it only where two of one name differ, as in `hash_map::Entry`.

use rustc_hash::FxHashMap;

/// `judge-tests/examples/std-additions.rs` makes the first of these.
const TABLES: [&str; 2] = [include_str!("documented.txt"), include_str!("by_hand.txt")];

/// A name in a module.
pub struct AddedItem {
    pub module: &'static str,
    pub name: &'static str,
    pub is_macro: bool,
    pub since: u32,
}

pub struct AddedImpl {
    pub implemented: &'static str,
    pub for_type: &'static str,
    pub since: u32,
}

/// By name, each owner that gained it, and when.
#[derive(Default)]
pub struct AddedMembers(FxHashMap<&'static str, Vec<(&'static str, u32)>>);

/// The additions of some releases. A release is known by its minor version, such as 82.
#[derive(Default)]
pub struct Additions {
    pub items: Vec<AddedItem>,
    pub members: AddedMembers,
    pub made_const: AddedMembers,
    pub impls: Vec<AddedImpl>,
}

impl Additions {
    /// What the release `later` has, and `earlier` lacks.
    pub fn between(earlier: u32, later: u32) -> Self {
        let mut additions = Additions::default();
        let lines = TABLES.iter().flat_map(|table| table.lines());
        for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (since, rest) = line.split_once(' ').expect("a line starts with a release");
            let since = since["1.".len()..].parse().expect("a release is `1.` and a number");
            if earlier < since && since <= later {
                additions.add(since, rest);
            }
        }
        additions
    }

    fn add(&mut self, since: u32, line: &'static str) {
        let (kind, rest) = line.split_once(' ').expect("a line has a kind");
        if kind == "impl" {
            let (implemented, for_type) = rest.split_once(" for ").expect("an impl has a `for`");
            return self.impls.push(AddedImpl { implemented, for_type, since });
        }
        let (owners, names) = rest.split_once(' ').expect("a line has owners and names");
        for owner in owners.split(',') {
            for written in names.split(' ') {
                let (name, is_macro) = (written.trim_end_matches('!'), written.ends_with('!'));
                match kind {
                    "item" => self.items.push(AddedItem { module: owner, name, is_macro, since }),
                    "member" => self.members.0.entry(name).or_default().push((owner, since)),
                    "const" => self.made_const.0.entry(name).or_default().push((owner, since)),
                    _ => unreachable!("`{kind}` is no kind of addition"),
                }
            }
        }
    }
}

impl AddedMembers {
    /// When `owner`, such as `std::vec::Vec` or `slice`, gained `name`.
    pub fn since(&self, owner: &str, name: &str) -> Option<u32> {
        // Up to 1.95, each of the atomic types is a struct of its own.
        let owner = if owner.contains("::Atomic") { "Atomic" } else { owner };
        // The type `str` is not the module `std::str`.
        let is_it = |known: &str| {
            owner == known || known.contains(char::is_uppercase) && ends_with_path(owner, known)
        };
        self.0.get(name)?.iter().find(|(known, _)| is_it(known)).map(|&(_, since)| since)
    }
}

/// `std::io::Error` ends with `Error` and with `io::Error`, and not with `ror`.
pub fn ends_with_path(path: &str, end: &str) -> bool {
    path.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with("::"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn namesakes_keep_their_own_dates() {
        let members = Additions::between(75, 96).members;
        let since = |owner| members.since(owner, "insert_entry");
        assert_eq!(since("std::collections::hash_map::Entry"), Some(83));
        assert_eq!(since("std::collections::btree_map::Entry"), Some(92));
        assert_eq!(members.since("std::option::Option", "inspect"), Some(76));
        assert_eq!(members.since("std::iter::Iterator", "inspect"), None);
        assert_eq!(members.since("str", "from_utf8"), Some(87));
        assert_eq!(members.since("std::str", "from_utf8"), None);
    }

    #[test]
    fn only_the_releases_between_count() {
        let since =
            |earlier, later| Additions::between(earlier, later).members.since("u8", "isqrt");
        assert_eq!([since(83, 84), since(84, 95), since(75, 83)], [Some(84), None, None]);
    }
}
