//! The traits of std's whose impls may be cut, and the code that needs each of them.
//!
//! An impl of any other trait of std's stays with its type: `Drop`, `Deref`, `Iterator`, `Send`.
//! A need that these tables lack shows as a compile error, for the impl is then missing.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::bundle::std_library::{self, Words};

/// The traits of the binary operators and of indexing, each with its method.
const BINARY: &str = "Add add, Sub sub, Mul mul, Div div, Rem rem, BitAnd bitand, BitOr bitor,
    BitXor bitxor, Shl shl, Shr shr, AddAssign add_assign, SubAssign sub_assign,
    MulAssign mul_assign, DivAssign div_assign, RemAssign rem_assign, BitAndAssign bitand_assign,
    BitOrAssign bitor_assign, BitXorAssign bitxor_assign, ShlAssign shl_assign,
    ShrAssign shr_assign, Index index, IndexMut index_mut";

/// The traits that std gives `Vec<T>`, `(T, U)` and the like if their parts have them.
const STRUCTURAL: &str = "Clone clone clone_from, Default default, Hash hash hash_slice,
    PartialEq eq ne, Eq, PartialOrd partial_cmp lt le gt ge, Ord cmp max min clamp, Debug fmt,
    Display fmt, Binary fmt, Octal fmt, LowerHex fmt, UpperHex fmt, LowerExp fmt, UpperExp fmt,
    Sum sum, Product product, FromIterator from_iter, Extend extend";

const OTHERS: &str = "Neg neg, Not not, From from, Into into, TryFrom try_from, TryInto try_into,
    FromStr from_str, IntoIterator into_iter";

/// The functions and methods of std's that need a trait of the types in their operands.
const NEEDED_OF_OPERANDS: &str = "
    Clone cloned to_vec to_owned into_owned clone_into to_mut resize fill concat join repeat
    repeat_n make_mut unwrap_or_clone extend_from_slice extend_from_within clone_from_slice
    from into try_from try_into,
    Ord sort sort_unstable sort_by_key sort_unstable_by_key sort_by_cached_key binary_search
    binary_search_by_key select_nth_unstable select_nth_unstable_by_key max min max_by_key
    min_by_key cmp,
    PartialOrd partial_cmp lt le gt ge is_sorted is_sorted_by_key contains is_empty,
    PartialEq eq ne contains starts_with ends_with strip_prefix strip_suffix dedup dedup_by_key
    next_if_eq,
    Debug unwrap expect unwrap_err expect_err field entry entries key value,
    Display to_string,
    Default take unwrap_or_default or_default get_or_insert_default,
    Hash hash_one,
    IntoIterator zip chain extend flatten flat_map from_iter splice entries eq ne cmp partial_cmp
    lt le gt ge";

/// The functions, methods and types of std's that may need a trait of any type.
const NEEDED_OF_ANY: &str = "
    FromIterator collect, Sum sum, Product product, FromStr parse,
    Clone Cow HashSet BTreeSet cycle,
    Default unzip partition HashMap HashSet BuildHasherDefault, Extend unzip partition,
    Hash HashMap HashSet hash_map hash_set, Eq HashMap HashSet hash_map hash_set,
    Ord BTreeMap BTreeSet BinaryHeap btree_map btree_set binary_heap";

/// The methods of `Iterator` and its subtraits.
static OF_ITERATORS: Words = Words::new(
    "next size_hint count last nth step_by chain zip map for_each filter
    filter_map enumerate peekable skip_while take_while map_while skip take scan flat_map flatten
    fuse inspect by_ref collect partition try_fold try_for_each fold reduce all any find find_map
    position rposition max min max_by_key max_by min_by_key min_by rev unzip copied cloned cycle sum
    product is_sorted is_sorted_by is_sorted_by_key next_back nth_back try_rfold rfold rfind len",
);

/// The methods that std may give any type, or a reference to it, besides those of the traits above.
static OF_ANY_TYPE: Words = Words::new(
    "to_string to_owned clone_into borrow borrow_mut as_ref as_mut type_id
    deref deref_mut into_future drop",
);

pub const FORMATTING: [&str; 8] =
    ["Debug", "Display", "Binary", "Octal", "LowerHex", "UpperHex", "LowerExp", "UpperExp"];

type ByWord = FxHashMap<&'static str, Vec<&'static str>>;

struct Tables {
    /// Each trait, with the list that it is in.
    traits: FxHashMap<&'static str, (&'static str, TraitList)>,
    members: ByWord,
    of_operands: ByWord,
    of_any: ByWord,
}

#[derive(Clone, Copy, PartialEq)]
enum TraitList {
    Binary,
    Structural,
    Others,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let by_word = |tables: &[&'static str]| {
        let mut by_word = ByWord::default();
        for (name, words) in tables.iter().flat_map(|table| entries(table)) {
            words.for_each(|word| by_word.entry(word).or_default().push(name));
        }
        by_word
    };
    let lists = [
        (BINARY, TraitList::Binary),
        (STRUCTURAL, TraitList::Structural),
        (OTHERS, TraitList::Others),
    ];
    let traits = lists
        .into_iter()
        .flat_map(|(table, list)| entries(table).map(move |(name, _)| (name, (name, list))));
    Tables {
        traits: traits.collect(),
        members: by_word(&[BINARY, STRUCTURAL, OTHERS]),
        of_operands: by_word(&[NEEDED_OF_OPERANDS]),
        of_any: by_word(&[NEEDED_OF_ANY]),
    }
});

fn entries(
    table: &'static str,
) -> impl Iterator<Item = (&'static str, impl Iterator<Item = &'static str>)> {
    let lines = table.split(',').map(str::split_ascii_whitespace);
    lines.filter_map(|mut words| Some((words.next()?, words)))
}

fn found(table: &'static ByWord, word: &str) -> &'static [&'static str] {
    table.get(word).map_or(&[], Vec::as_slice)
}

/// The trait of this name, if its impls may be cut.
pub fn named(name: &str) -> Option<&'static str> {
    TABLES.traits.get(name).map(|&(name, _)| name)
}

/// The trait whose impl a bound with this name asks for.
pub fn asked_for_by(name: &str) -> Option<&'static str> {
    match name {
        "ToString" => Some("Display"),
        "ToOwned" => Some("Clone"),
        _ => named(name),
    }
}

pub fn with_member(member: &str) -> &'static [&'static str] {
    found(&TABLES.members, member)
}

pub fn needed_of_operands(function: &str) -> &'static [&'static str] {
    found(&TABLES.of_operands, function)
}

pub fn needed_of_any_type(word: &str) -> &'static [&'static str] {
    found(&TABLES.of_any, word)
}

/// Whether it is a type or a module that needs traits of the types that it holds.
pub fn is_container(word: &str) -> bool {
    word.starts_with(['B', 'C', 'H', 'b', 'h']) && !needed_of_any_type(word).is_empty()
}

/// All that one of std's macros may need, if this is the name of one.
pub fn needed_by_macro(name: &str) -> Vec<&'static str> {
    match std_library::is_macro(name) && name.starts_with(char::is_lowercase) {
        true => FORMATTING.into_iter().chain(["Clone", "PartialEq", "Not", "From"]).collect(),
        false => Vec::new(),
    }
}

/// Whether a member of one of std's traits has a `self`.
pub fn takes_self(member: &str) -> bool {
    !member.starts_with("from")
        && !matches!(member, "default" | "try_from" | "sum" | "product" | "hash_slice")
}

/// The traits that declare an associated type of this name.
pub fn with_associated_type(name: &str) -> Vec<&'static str> {
    match name {
        "Output" => entries(BINARY).map(|(name, _)| name).chain(["Neg", "Not"]).collect(),
        "Item" | "IntoIter" => vec!["IntoIterator"],
        "Err" => vec!["FromStr"],
        "Error" => vec!["TryFrom", "TryInto"],
        _ => Vec::new(),
    }
}

pub fn is_binary(name: &str) -> bool {
    TABLES.traits.get(name).is_some_and(|&(_, list)| list == TraitList::Binary)
}

pub fn is_structural(name: &str) -> bool {
    TABLES.traits.get(name).is_some_and(|&(_, list)| list == TraitList::Structural)
}

/// Whether its parameter is the type of the right operand, and is `Self` unless it is written.
pub fn has_right_operand(name: &str) -> bool {
    is_binary(name) || matches!(name, "PartialEq" | "PartialOrd")
}

/// Whether it has `Sized` as a supertrait.
pub fn implies_sized(name: &str) -> bool {
    let conversions = ["From", "Into", "TryFrom", "TryInto", "FromStr", "FromIterator"];
    conversions.contains(&name) || matches!(name, "Clone" | "Default" | "Sum" | "Product")
}

/// All the supertraits of any trait of std's, as far as their impls may be cut.
pub fn supertraits(name: &str) -> &'static [&'static str] {
    match name {
        "Copy" => &["Clone"],
        "Eq" | "PartialOrd" => &["PartialEq"],
        "Ord" => &["Eq", "PartialOrd", "PartialEq"],
        "IndexMut" => &["Index"],
        "Error" => &["Debug", "Display"],
        _ => &[],
    }
}

/// The traits whose impls for a type stay whenever its impl of this one does.
pub fn kept_with(name: &str) -> &'static [&'static str] {
    match name {
        // `Rc<T>` compares addresses first if `T` is `Eq`, so without that it could act otherwise.
        "PartialEq" => &["Eq"],
        // Collecting into `(A, B)` needs these of both.
        "FromIterator" => &["Default", "Extend"],
        _ => supertraits(name),
    }
}

/// Whether std may give a method of this name to a type whatever impls the type has.
pub fn is_method_of_any_type(method: &str) -> bool {
    !with_member(method).is_empty() && !matches!(method, "sum" | "product")
        || OF_ANY_TYPE.has(method)
}

/// Whether any of std's traits has such a method.
pub fn is_method_of_a_trait(method: &str) -> bool {
    is_method_of_any_type(method)
        || may_give_method("Iterator", method)
        || std_library::is_trait_member(method)
}

/// Whether an impl of the trait `name` may give its type such a method, beyond those of any type.
pub fn may_give_method(name: &str, method: &str) -> bool {
    match name {
        "Iterator" | "DoubleEndedIterator" | "ExactSizeIterator" | "FusedIterator" => {
            OF_ITERATORS.has(method)
        }
        "Drop" | "Copy" | "Send" | "Sync" | "Unpin" | "UnwindSafe" | "RefUnwindSafe" => false,
        "Deref" | "DerefMut" | "AsRef" | "AsMut" | "Borrow" | "BorrowMut" | "ToOwned" => false,
        _ => named(name).is_none(),
    }
}

/// The traits that a format string may ask of its arguments.
pub fn formatting(format: &str) -> Vec<&'static str> {
    let of_style = |(_, style): (&str, &str)| match style.trim_end().chars().next_back() {
        Some('?') => "Debug",
        Some('b') => "Binary",
        Some('o') => "Octal",
        Some('x') => "LowerHex",
        Some('X') => "UpperHex",
        Some('e') => "LowerExp",
        Some('E') => "UpperExp",
        _ => "Display",
    };
    let mut traits: Vec<_> = std_library::placeholders(format).into_iter().map(of_style).collect();
    traits.sort_unstable();
    traits.dedup();
    traits
}
