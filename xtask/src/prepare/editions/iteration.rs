//! Reads from a build what each `into_iter` of an array or a boxed slice gives.

use std::collections::BTreeMap;

use crate::bundle::Rewritten;
use crate::compile::probe::IrModule;

#[derive(Debug, PartialEq)]
pub struct Iteration {
    pub gives_values: bool,
    /// The first edition in which it gives values, and not references.
    pub by_value_since: u16,
}

/// By the offset of the call in the draft.
pub type Iterations = BTreeMap<usize, Iteration>;

pub fn iterations(module: &IrModule, rewritten: &Rewritten) -> Iterations {
    let read = |(place, callee)| Some((rewritten.in_draft(place), Iteration::of(callee)?));
    module.calls().filter_map(read).collect()
}

impl Iteration {
    /// Reads a name such as `<&[u8; 3] as core::iter::IntoIterator>::into_iter`.
    fn of(callee: &str) -> Option<Self> {
        if !callee.ends_with("IntoIterator>::into_iter") {
            return None;
        }
        let receiver = callee.strip_prefix('<')?.split(" as ").next()?;
        let referent = receiver.strip_prefix('&');
        let collection = referent.unwrap_or(receiver);
        if !collection.starts_with('[') && !collection.starts_with("alloc::boxed::Box<[") {
            return None;
        }
        // Only an array has a `; length` just before its closing bracket.
        let before_last_bracket = collection.rsplit(['[', ']']).nth(1)?;
        let by_value_since = if before_last_bracket.contains(';') { 2021 } else { 2024 };
        Some(Iteration { gives_values: referent.is_none(), by_value_since })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_arrays_and_boxed_slices_have_changed() {
        let read = |receiver: &str| {
            let callee = format!("<{receiver} as core::iter::IntoIterator>::into_iter");
            Iteration::of(&callee).map(|found| (found.gives_values, found.by_value_since))
        };
        assert_eq!(read("[u8; 3]"), Some((true, 2021)));
        assert_eq!(read("&[u8; 3]"), Some((false, 2021)));
        assert_eq!(read("alloc::boxed::Box<[[u8; 3]]>"), Some((true, 2024)));
        assert_eq!(read("&alloc::boxed::Box<[u8]>"), Some((false, 2024)));
        assert_eq!(read("alloc::vec::Vec<[u8; 3]>"), None);
    }
}
