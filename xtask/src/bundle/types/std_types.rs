//! The types of the standard library, by name.

use super::{Kind, Type};

/// The type that std calls `name`. `arguments` is `None` where the compiler infers them, as it does
/// in `Vec::new()`.
pub fn named(name: &'static str, arguments: Option<Vec<Type>>) -> Type {
    let kind = match name {
        "u8" | "u16" | "u32" | "u64" | "u128" | "usize" => return Type::Integer,
        "i8" | "i16" | "i32" | "i64" | "i128" | "isize" => return Type::Integer,
        "f32" | "f64" => return Type::Float,
        "bool" | "char" | "str" | "String" | "Ordering" | "Layout" | "Duration" | "Instant" => {
            return Type::PLAIN;
        }
        // `c_int` and `RawFd` are numbers.
        _ if !name.starts_with(char::is_uppercase) || name.starts_with("Raw") => {
            return Type::FOREIGN;
        }
        "Vec" | "VecDeque" => Kind::Slice,
        "NonNull" => Kind::Pointer,
        "Range" | "RangeInclusive" | "RangeFrom" | "RangeTo" | "RangeToInclusive" => Kind::Range,
        "Option" => Kind::Option,
        "Result" => Kind::Result,
        "Box" | "Rc" | "Arc" | "Cow" | "ManuallyDrop" | "Ref" | "RefMut" => Kind::Box,
        "HashMap" | "HashSet" | "BTreeMap" | "BTreeSet" | "BinaryHeap" | "LinkedList" | "Cell"
        | "RefCell" | "PhantomData" | "MaybeUninit" | "Reverse" | "Wrapping" => {
            Kind::Container(name)
        }
        _ => Kind::Other,
    };
    let mut arguments = arguments.unwrap_or_else(|| match kind {
        Kind::Result => vec![Type::Unknown; 2],
        _ => vec![Type::Unknown],
    });
    // `io::Result<T>` and `fmt::Result` leave out types of std's own.
    if kind == Kind::Result {
        arguments.resize(2, Type::FOREIGN);
    }
    // `btree_map::Range` gives pairs, and is no range of its first argument.
    if kind == Kind::Range && arguments.len() != 1 {
        return Type::std(Kind::Other, arguments);
    }
    Type::std(kind, arguments)
}
