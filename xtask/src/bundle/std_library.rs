//! What has to be known about the standard library, which is not read.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

/// Its stable traits, each with the members that bringing it into scope allows. `*` is any.
///
/// The traits of every edition's prelude need no import, and are left out.
const TRAITS: &str = "
    GlobalAlloc alloc dealloc alloc_zeroed realloc, Any type_id, Borrow borrow,
    BorrowMut borrow_mut, TryFrom try_from, TryInto try_into, FromIterator from_iter,
    Error source description cause, Future poll, IntoFuture into_future, Wake wake wake_by_ref,
    Termination report, Binary fmt, Debug fmt, Display fmt, LowerExp fmt, LowerHex fmt, Octal fmt,
    Pointer fmt, UpperExp fmt, UpperHex fmt, BuildHasher build_hasher hash_one,
    Hash hash hash_slice, Hasher finish write write_u8 write_u16 write_u32 write_u64 write_u128
    write_usize write_i8 write_i16 write_i32 write_i64 write_i128 write_isize,
    Write write flush write_all write_fmt write_vectored write_str write_char by_ref,
    BufRead fill_buf consume read_until skip_until read_line split lines,
    Read read read_vectored read_to_end read_to_string read_exact by_ref bytes chain take,
    Seek *, IsTerminal is_terminal, ToSocketAddrs to_socket_addrs, FromStr from_str,
    Product product, Sum sum, RangeBounds start_bound end_bound contains is_empty, SliceIndex *,
    Add add, Sub sub, Mul mul, Div div, Rem rem, Neg neg, Not not, Shl shl, Shr shr,
    BitAnd bitand, BitOr bitor, BitXor bitxor, AddAssign add_assign, SubAssign sub_assign,
    MulAssign mul_assign, DivAssign div_assign, RemAssign rem_assign, ShlAssign shl_assign,
    ShrAssign shr_assign, BitAndAssign bitand_assign, BitOrAssign bitor_assign,
    BitXorAssign bitxor_assign, Deref deref, DerefMut deref_mut, Index index, IndexMut index_mut";

/// Its macros, derives and attributes.
const MACROS: &str = "
    assert assert_eq assert_ne cfg cfg_select column compile_error concat dbg debug_assert
    debug_assert_eq debug_assert_ne env eprint eprintln file format format_args include
    include_bytes include_str line matches module_path option_env panic print println stringify
    thread_local todo try unimplemented unreachable vec write writeln Clone Copy Debug Default Eq
    Hash Ord PartialEq PartialOrd allow cfg_attr cold deny deprecated derive doc default expect
    export_name forbid global_allocator ignore inline link link_name link_section macro_export
    macro_use must_use no_mangle non_exhaustive path repr should_panic target_feature test
    track_caller used warn";

/// The types, traits, variants and functions that need no import.
const PRELUDE: &str = "
    Option Some None Result Ok Err Box String Vec Send Sized Sync Unpin Drop Fn FnMut FnOnce AsyncFn
    AsyncFnMut AsyncFnOnce AsMut AsRef From Into ToOwned ToString Iterator DoubleEndedIterator
    ExactSizeIterator Extend IntoIterator TryFrom TryInto FromIterator Future IntoFuture drop
    size_of size_of_val align_of align_of_val bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16
    u32 u64 u128 usize";

/// A list of words, between spaces or commas, that is indexed when it is first asked.
pub struct Words {
    text: &'static str,
    set: OnceLock<FxHashSet<&'static str>>,
}

impl Words {
    pub const fn new(text: &'static str) -> Self {
        Words { text, set: OnceLock::new() }
    }

    pub fn has(&self, word: &str) -> bool {
        let words = || self.text.split_ascii_whitespace().map(|own| own.trim_end_matches(','));
        self.set.get_or_init(|| words().collect()).contains(word)
    }
}

pub fn last_segment(path: &str) -> &str {
    path.rsplit(':').next().unwrap_or(path)
}

/// Whether code may use the name with no import, in some namespace.
pub fn is_in_prelude(name: &str) -> bool {
    static NAMES: Words = Words::new(PRELUDE);
    is_macro(name) || NAMES.has(name)
}

/// The members of the trait at `path`: none if it is no trait, and `None` if they could be any.
pub fn members_of(path: &str) -> Option<Vec<&'static str>> {
    let name = last_segment(path);
    if name.ends_with("Ext") || path.contains("::os::") {
        return None;
    }
    static MEMBERS: LazyLock<FxHashMap<&str, Vec<&str>>> = LazyLock::new(|| {
        let entries = TRAITS.split(',').map(str::split_whitespace);
        entries.filter_map(|mut words| Some((words.next()?, words.collect()))).collect()
    });
    Some(MEMBERS.get(name).cloned().unwrap_or_default()).filter(|members| members != &["*"])
}

/// Whether one of the traits that need an import has this member.
pub fn is_trait_member(name: &str) -> bool {
    static NAMES: Words = Words::new(TRAITS);
    NAMES.has(name)
}

pub fn is_trait(path: &str) -> bool {
    let name = last_segment(path);
    let is_error_type = name == "Error" && !path.ends_with("error::Error");
    let of_the_prelude =
        ["Iterator", "DoubleEndedIterator", "ExactSizeIterator", "ToString", "AsRef"];
    of_the_prelude.contains(&name)
        || !is_error_type && members_of(name).is_none_or(|all| !all.is_empty())
}

pub fn is_macro(name: &str) -> bool {
    static NAMES: Words = Words::new(MACROS);
    NAMES.has(name)
}

/// The traits that later editions add to the prelude: the edition, the trait and its function.
pub const LATER_PRELUDE: [(u16, &str, &str); 5] = [
    (2021, "std::convert::TryFrom", "try_from"),
    (2021, "std::convert::TryInto", "try_into"),
    (2021, "std::iter::FromIterator", "from_iter"),
    (2024, "std::future::Future", "poll"),
    (2024, "std::future::IntoFuture", "into_future"),
];

/// Whether a segment of a path outside the bundle could be a type, and not a module.
pub fn may_be_type(name: &str) -> bool {
    let width = name.strip_prefix(['i', 'u', 'f']).unwrap_or("");
    !name.starts_with(char::is_lowercase)
        || matches!(name, "bool" | "char" | "str")
        || matches!(width, "8" | "16" | "32" | "64" | "128" | "size")
}

/// The argument and the style of each placeholder of a format string: `{a:>5}` has `a` and `>5`.
pub fn placeholders(format: &str) -> Vec<(&str, &str)> {
    let mut found = Vec::new();
    let mut rest = format;
    while let Some((_, after)) = rest.split_once('{') {
        if let Some(escaped) = after.strip_prefix('{') {
            rest = escaped;
            continue;
        }
        // In `{:}<W$}`, the first `}` is the character to fill with.
        let is_fill = |end: usize| {
            after[..end].ends_with(':') && after[end + 1..].starts_with(['<', '^', '>'])
        };
        let end = after.match_indices('}').map(|(end, _)| end).find(|&end| !is_fill(end));
        let field;
        (field, rest) = end.map_or(("", ""), |end| (&after[..end], &after[end + 1..]));
        found.push(field.split_once(':').unwrap_or((field, "")));
    }
    found
}

/// The names that a format string takes from its surroundings.
pub fn captures(format: &str) -> Vec<&str> {
    let is_part = |c: char| c == '_' || c.is_alphanumeric();
    let mut names = Vec::new();
    for (name, style) in placeholders(format) {
        names.push(name.trim());
        let counts = style.split_inclusive('$').filter_map(|part| part.strip_suffix('$'));
        names.extend(
            counts.filter_map(|part| {
                Some(part.rsplit(|c| !is_part(c)).next()?.trim_start_matches('0'))
            }),
        );
    }
    names.retain(|name| {
        name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(is_part)
    });
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_string_captures_values_widths_and_precisions() {
        assert_eq!(
            captures("{{no}} {} {0} {a:?} {b:>0W$.P$} {:1$}{{{c}}}"),
            ["a", "b", "W", "P", "c"]
        );
        assert_eq!(captures("{:}<W$} {a:{^X$}"), ["W", "a", "X"]);
    }

    #[test]
    fn only_traits_have_members() {
        assert_eq!(members_of("std::str::FromStr"), Some(vec!["from_str"]));
        assert_eq!(members_of("std::collections::HashMap"), Some(vec![]));
        assert_eq!(members_of("std::os::fd::FromRawFd"), None);
    }
}
