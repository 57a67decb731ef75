//! Takes apart paths and types as the compiler prints them. They are not Rust, so syn cannot.

use crate::compile::too_new::additions::ends_with_path;
use crate::compile::too_new::facade::PREFIX;

/// A function, a constant or a variant of the standard library.
#[derive(Debug, PartialEq)]
pub struct MemberPath<'m> {
    /// The path of its type, trait or module, or the name of a primitive type such as `slice`.
    pub owner: String,
    pub name: &'m str,
    /// The function's own generic arguments.
    pub arguments: Vec<&'m str>,
    /// The `T` and the `Trait<U>` of `<T as Trait<U>>::name`.
    pub through_trait: Option<(&'m str, &'m str)>,
    /// The `T` of `Option::<T>::name`.
    pub owner_arguments: Vec<&'m str>,
}

impl<'m> MemberPath<'m> {
    /// `None` for a path that leads elsewhere, and for what is no path.
    pub fn of(path: &'m str) -> Option<Self> {
        let mut segments = split(path, "::");
        let arguments = segments.pop_if(|it| it.starts_with('<')).map(inside).unwrap_or_default();
        let name = segments.pop()?;
        let mut member = MemberPath {
            owner: String::new(),
            name,
            arguments,
            through_trait: None,
            owner_arguments: Vec::new(),
        };
        match segments[..] {
            [qualified] if qualified.starts_with('<') => {
                let parts = split(qualified.strip_prefix('<')?.strip_suffix('>')?, " as ");
                let [of, implemented] = parts[..] else {
                    // Only std can have `<[MaybeUninit<T>]>::name`.
                    member.owner = shape(parts[0]).0.to_owned();
                    return parts[0].starts_with('[').then_some(member);
                };
                member.through_trait = Some((of, implemented));
                member.owner = shape(implemented).0.to_owned();
                return is_of_std(implemented).then_some(member);
            }
            [.., module, block] if block.starts_with("<impl ") && is_lowercase(module) => {
                member.owner = shape(block.strip_prefix("<impl ")?.strip_suffix('>')?).0.to_owned();
                if member.owner.starts_with('*') {
                    member.owner = "pointer".to_owned();
                }
            }
            _ => {
                let arguments = segments.pop_if(|it| it.starts_with('<'));
                member.owner_arguments = arguments.map(inside).unwrap_or_default();
                member.owner = format!("std::{}", segments.get(1..)?.join("::"));
            }
        }
        is_of_std(path).then_some(member)
    }
}

fn is_lowercase(name: &str) -> bool {
    name.starts_with(char::is_lowercase)
}

fn is_of_std(path: &str) -> bool {
    let root = path.split("::").next().unwrap_or(path);
    matches!(root.strip_prefix(PREFIX).unwrap_or(root), "std" | "core" | "alloc")
}

/// What kind of type it is, and the types that it is made of: `&mut [u8]` is `&mut` of `[u8]`,
/// which is `slice` of `u8`.
pub fn shape(text: &str) -> (&str, Vec<&str>) {
    if let Some(rest) = text.strip_prefix('&') {
        let lifetime = rest.split_once(' ').filter(|_| rest.starts_with('\''));
        let rest = lifetime.map_or(rest, |(_, rest)| rest);
        return rest.strip_prefix("mut ").map_or(("&", vec![rest]), |rest| ("&mut", vec![rest]));
    }
    if let Some((pointer, rest)) = text.split_once(' ').filter(|_| text.starts_with('*')) {
        return (pointer, vec![rest]);
    }
    if let Some(element) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        let parts = split(element, "; ");
        return (if parts.len() == 1 { "slice" } else { "array" }, parts);
    }
    match text.find(['<', '(']) {
        Some(0) if text.starts_with('(') => ("tuple", inside(text)),
        Some(open) => (&text[..open], inside(&text[open..])),
        None => (text, Vec::new()),
    }
}

/// Whether the type `actual` has the shape of `pattern`, which is from the table of additions.
pub fn fits(pattern: &str, actual: &str) -> bool {
    if matches!(pattern, "_" | "..") {
        return true;
    }
    let ((kind, parts), (actual_kind, actual_parts)) = (shape(pattern), shape(actual));
    let is_same_kind = match kind {
        "tuple" if parts.last() == Some(&"..") => {
            actual_kind == kind && actual_parts.len() + 1 >= parts.len()
        }
        "tuple" => actual_kind == kind && actual_parts.len() == parts.len(),
        _ if kind.contains(char::is_uppercase) => {
            is_of_std(actual_kind) && ends_with_path(actual_kind, kind)
        }
        _ => actual_kind == kind,
    };
    // The compiler leaves out a last argument that has its default, such as an allocator.
    is_same_kind && parts.iter().zip(actual_parts).all(|(part, actual)| fits(part, actual))
}

/// What stands between the commas in the bracket that `text` starts with, less lifetimes.
pub fn inside(text: &str) -> Vec<&str> {
    let close = depths(text).find(|&(_, depth)| depth == 0).map_or(text.len(), |(at, _)| at);
    let parts = split(text.get(1..close).unwrap_or(""), ",").into_iter().map(str::trim);
    parts.filter(|part| !part.is_empty() && !part.starts_with('\'')).collect()
}

/// Splits at each `separator` that is in no bracket.
fn split<'t>(text: &'t str, separator: &str) -> Vec<&'t str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (offset, depth) in depths(text) {
        if depth == 0 && offset >= start && text[offset..].starts_with(separator) {
            parts.push(&text[start..offset]);
            start = offset + separator.len();
        }
    }
    parts.push(&text[start..]);
    parts
}

/// The offset of each character, and how many brackets are open after it.
fn depths(text: &str) -> impl Iterator<Item = (usize, usize)> {
    let mut depth = 0usize;
    text.char_indices().map(move |(offset, character)| {
        match character {
            '<' | '(' | '[' | '{' => depth += 1,
            '>' if text[..offset].ends_with('-') => {}
            '>' | ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        (offset, depth)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_gives_its_owner_and_its_name() {
        for (path, wanted) in [
            ("core::slice::<impl [[u8; 2]]>::swap", Some("slice swap")),
            ("site_std::ptr::const_ptr::<impl *const u8>::addr", Some("pointer addr")),
            ("site_std::mem::swap::<fn(u8) -> u8 {lib::f}>", Some("std::mem swap")),
            (
                "std::vec::Vec::<impl Copy>::pop_if::<{closure@a.rs:1:2: 1:4}>",
                Some("std::vec::Vec pop_if"),
            ),
            (
                "<Own<'_, u8> as std::iter::Iterator>::is_sorted",
                Some("std::iter::Iterator is_sorted"),
            ),
            ("<u8 as lib::Roots>::isqrt", None),
            ("lib::Vec::<u8>::pop_if", None),
            ("\"std::é>)\"", None),
            ("<", None),
        ] {
            let member = MemberPath::of(path).map(|it| format!("{} {}", it.owner, it.name));
            assert_eq!(member.as_deref(), wanted, "{path}");
        }
    }

    #[test]
    fn a_pattern_fits_only_types_of_std() {
        assert!(fits("&Box<[_], _>", "&'a site_std::boxed::Box<[(u8, u8)]>"));
        assert!(!fits("&Box<[_], _>", "&std::boxed::Box<[u8; 2]>"));
        assert!(!fits("Rc<str>", "lib::Rc<str>"));
        assert!(fits("(_, _, _, ..)", "(u8, u8, u8)") && !fits("(_, _, _, ..)", "(u8, (u8, u8))"));
    }
}
