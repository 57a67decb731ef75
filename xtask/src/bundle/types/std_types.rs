//! The types of the standard library, by name.

use super::{StdKind, Type};
use crate::bundle::std_library::Words;

/// The type that std calls `name`. `arguments` is `None` where the compiler infers them, as it does
/// in `Vec::new()`.
pub fn named(name: &'static str, arguments: Option<Vec<Type>>) -> Type {
    let kind = match name {
        "u8" | "u16" | "u32" | "u64" | "u128" | "usize" => return Type::Integer(Some(name)),
        "i8" | "i16" | "i32" | "i64" | "i128" | "isize" => return Type::Integer(Some(name)),
        "f32" | "f64" => return Type::Float(Some(name)),
        "bool" | "char" | "str" | "String" | "Ordering" | "Layout" | "Duration" | "Instant" => {
            return Type::PLAIN;
        }
        // `c_int` and `RawFd` are numbers.
        _ if !name.starts_with(char::is_uppercase) || name.starts_with("Raw") => {
            return Type::FOREIGN;
        }
        "Vec" | "VecDeque" => StdKind::Slice,
        "NonNull" => StdKind::Pointer,
        "Range" | "RangeInclusive" | "RangeFrom" | "RangeTo" | "RangeToInclusive" => StdKind::Range,
        "Option" => StdKind::Option,
        "Result" => StdKind::Result,
        "Box" | "Rc" | "Arc" | "Cow" | "ManuallyDrop" | "Ref" | "RefMut" => StdKind::Box,
        "HashMap" | "HashSet" | "BTreeMap" | "BTreeSet" | "BinaryHeap" | "LinkedList" | "Cell"
        | "RefCell" | "PhantomData" | "MaybeUninit" | "Reverse" | "Wrapping" => {
            StdKind::Container(name)
        }
        _ => StdKind::Other,
    };
    let mut arguments = arguments.unwrap_or_else(|| match kind {
        StdKind::Result => vec![Type::Unknown; 2],
        _ => vec![Type::Unknown],
    });
    // `io::Result<T>` and `fmt::Result` leave out types of std's own.
    if kind == StdKind::Result {
        arguments.resize(2, Type::FOREIGN);
    }
    // `btree_map::Range` gives pairs, and is no range of its first argument.
    if kind == StdKind::Range && arguments.len() != 1 {
        return Type::std(StdKind::Other, arguments);
    }
    Type::std(kind, arguments)
}

/// The type of a number as it is written, such as `1`, `0xfu8` or `1e9`.
pub fn of_number(text: &'static str) -> Type {
    let is_hexadecimal = text.starts_with("0x");
    let starts_suffix = |c: char| matches!(c, 'i' | 'u') || c == 'f' && !is_hexadecimal;
    match text.find(starts_suffix) {
        Some(start) => named(&text[start..], Some(Vec::new())),
        None if !is_hexadecimal && text.contains(['.', 'e', 'E']) => Type::Float(None),
        None => Type::INTEGER,
    }
}

/// Whether `f32` and `f64` have such a method of their own, which takes one and gives one.
pub fn is_float_method(name: &str) -> bool {
    static NAMES: Words = Words::new("abs signum floor ceil round trunc fract recip sqrt cbrt powi powf exp exp2 ln log
        log2 log10 sin cos tan asin acos atan atan2 sinh cosh tanh hypot mul_add to_degrees to_radians");
    NAMES.has(name)
}

/// Whether `f32` and `f64` have such a method of their own, which takes one and tells its kind.
pub fn is_float_test(name: &str) -> bool {
    static NAMES: Words = Words::new(
        "is_nan is_infinite is_finite is_normal is_subnormal is_sign_positive is_sign_negative classify",
    );
    NAMES.has(name)
}

/// Whether every integer type has such a method of its own, which takes its `self` by value.
pub fn is_integer_method(name: &str) -> bool {
    let operation = ["checked_", "saturating_", "wrapping_", "overflowing_"]
        .into_iter()
        .find_map(|way| name.strip_prefix(way));
    match operation {
        Some(operation) => matches!(operation, "add" | "sub" | "mul" | "div" | "pow"),
        None => matches!(
            name,
            "pow" | "count_ones" | "count_zeros" | "leading_zeros" | "trailing_zeros"
        ),
    }
}
