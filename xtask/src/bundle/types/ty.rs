//! A type, as far as it is known, and how two of them are joined and matched.

use crate::bundle::def_map::DefId;

/// A type with more nodes than this is loosened, since `(a, a)` doubles the size of `a`.
const SIZE_LIMIT: usize = 24;

/// References are left out: `&mut Big` is `Big`. So an impl for the one stays with that for the
/// other, and it does not matter how often the compiler borrows a receiver.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub enum Type {
    /// It may be any type.
    #[default]
    Unknown,
    /// There is no value, as after `return`.
    Never,
    /// By its name. One without a name, such as a literal's, keeps the impls for every integer
    /// type: with only some of them left, the compiler could take the literal for another type.
    Integer(Option<&'static str>),
    Float(Option<&'static str>),
    /// A type parameter, seen from inside its item. Its bounds serve it, and no impl has to.
    Param,
    /// The nth parameter of a declaration, which [`Type::substitute`] fills in.
    Var(usize),
    /// A bundled struct, enum or union, with its arguments.
    Adt(DefId, Vec<Type>),
    Std(StdKind, Vec<Type>),
    /// Some type that is made of std's types and of these parts, which are in order. With `Edge` as
    /// its one part, it may be `Edge`, `usize` or `Option<(u8, Edge)>`.
    Among(Vec<Part>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum StdKind {
    Tuple,
    /// Also an array, a `Vec` or a `VecDeque`.
    Slice,
    /// A raw one, or `NonNull`.
    Pointer,
    Range,
    Option,
    Result,
    /// Any that dereferences to its first argument, such as `Rc` and `Cow`.
    Box,
    /// Any other that is known not to dereference to an argument, such as `HashMap`, by its name.
    Container(&'static str),
    /// One that has no arguments, such as `bool` and `String`.
    Plain,
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Part {
    Param,
    /// It holds what it captures, which may be of any type. Only cloning it can tell.
    Closure,
    Var(usize),
    Adt(DefId),
}

/// What each [`Type::Var`] has been found to be.
#[derive(Default)]
pub struct Bindings(Vec<Option<Type>>);

impl Type {
    /// Some type that has no bundled part.
    pub const FOREIGN: Type = Type::Among(Vec::new());
    pub const INTEGER: Type = Type::Integer(None);
    pub const UNIT: Type = Type::Std(StdKind::Tuple, Vec::new());
    /// Such as `bool` or `String`.
    pub const PLAIN: Type = Type::Std(StdKind::Plain, Vec::new());

    pub fn std(kind: StdKind, arguments: Vec<Type>) -> Type {
        Type::Std(kind, arguments).bounded()
    }

    /// Some type that is made of the parts of these.
    pub fn among<'t>(types: impl IntoIterator<Item = &'t Type>) -> Type {
        let mut parts = Vec::new();
        if !types.into_iter().all(|of| of.add_parts(&mut parts)) {
            return Type::Unknown;
        }
        parts.sort_unstable();
        parts.dedup();
        Type::Among(parts)
    }

    /// A closure counts as made of what it returns, so that a call of it needs no case of its own.
    pub fn closure(returned: &Type) -> Type {
        Type::among([returned, &Type::Among(vec![Part::Closure])])
    }

    pub fn may_hold_closure(&self) -> bool {
        matches!(self, Type::Among(parts) if parts.contains(&Part::Closure))
    }

    pub fn loosened(&self) -> Type {
        Type::among([self])
    }

    /// A type that stands for both.
    pub fn join(self, other: Type) -> Type {
        let joined = |own: Vec<Type>, others: Vec<Type>| {
            own.into_iter().zip(others).map(|(own, other)| own.join(other)).collect()
        };
        match (self, other) {
            (Type::Never, only) | (only, Type::Never) => only,
            (own, other) if own == other => own,
            (Type::Integer(_), Type::Integer(_)) => Type::INTEGER,
            (Type::Float(_), Type::Float(_)) => Type::Float(None),
            (Type::Adt(id, own), Type::Adt(other, others)) if id == other => {
                Type::Adt(id, joined(own, others))
            }
            (Type::Std(kind, own), Type::Std(other, others))
                if kind == other && own.len() == others.len() =>
            {
                Type::Std(kind, joined(own, others))
            }
            (own, other) => Type::among([&own, &other]),
        }
    }

    /// A type that stands for all of them, or [`Type::Never`] if there are none.
    pub fn join_all(types: impl IntoIterator<Item = Type>) -> Type {
        types.into_iter().fold(Type::Never, Type::join)
    }

    /// The same, unless it is [`Type::Never`], which the compiler turns into whatever is wanted.
    pub fn or_unknown(self) -> Type {
        if self == Type::Never { Type::Unknown } else { self }
    }

    /// The bundled types that it may be. `None` if it may be any.
    pub fn adts(&self) -> Option<Vec<DefId>> {
        match self {
            Type::Unknown => None,
            &Type::Adt(id, _) => Some(vec![id]),
            Type::Among(parts) => Some(parts.iter().filter_map(|part| part.adt()).collect()),
            _ => Some(Vec::new()),
        }
    }

    pub fn may_be_param(&self) -> bool {
        match self {
            Type::Unknown | Type::Param => true,
            Type::Among(parts) => parts.contains(&Part::Param),
            _ => false,
        }
    }

    /// Whether [`Type::Var`] `index` is in it.
    pub fn mentions(&self, index: usize) -> bool {
        match self {
            Type::Var(own) => *own == index,
            Type::Among(parts) => parts.contains(&Part::Var(index)),
            _ => self.arguments().iter().any(|argument| argument.mentions(index)),
        }
    }

    pub fn substitute(&self, value: &dyn Fn(usize) -> Type) -> Type {
        let all = |types: &[Type]| types.iter().map(|of| of.substitute(value)).collect();
        match self {
            &Type::Var(index) => value(index),
            Type::Adt(id, arguments) => Type::Adt(*id, all(arguments)).bounded(),
            Type::Std(kind, arguments) => Type::std(*kind, all(arguments)),
            Type::Among(parts) => {
                let filled = parts.iter().map(|&part| match part {
                    Part::Var(index) => value(index),
                    other => Type::Among(vec![other]),
                });
                Type::among(&filled.collect::<Vec<_>>())
            }
            other => other.clone(),
        }
    }

    /// Fills in each [`Type::Var`] with the argument at its place.
    pub fn given(&self, arguments: &[Type]) -> Type {
        self.substitute(&|index| arguments.get(index).cloned().unwrap_or_default())
    }

    /// Whether `self`, as it is declared, may be `actual`. Binds its variables on the way.
    pub fn matches(&self, actual: &Type, bindings: &mut Bindings) -> bool {
        let mut all_match = |declared: &[Type], actual: &Type| {
            declared.iter().all(|declared| declared.matches(actual, bindings))
        };
        match (self, actual) {
            (_, Type::Unknown | Type::Never | Type::Var(_)) => true,
            (Type::Unknown | Type::Never | Type::Among(_), _) => true,
            (&Type::Var(index), _) => {
                bindings.bind(index, actual.clone());
                true
            }
            (Type::Adt(id, declared), Type::Among(parts)) => {
                parts.contains(&Part::Adt(*id)) && all_match(declared, actual)
            }
            (Type::Std(_, declared), Type::Among(_)) => all_match(declared, actual),
            (_, Type::Among(_)) => true,
            (Type::Adt(id, declared), Type::Adt(other, given)) => {
                id == other && Type::all_match(declared, given, bindings)
            }
            (Type::Integer(own), Type::Integer(other)) | (Type::Float(own), Type::Float(other)) => {
                own.zip(*other).is_none_or(|(own, other)| own == other)
            }
            // An alias in std may stand for a type of any kind, with any of its arguments.
            (Type::Std(StdKind::Other, _), Type::Std(..)) => true,
            (Type::Std(..), Type::Std(StdKind::Other, _)) => true,
            (Type::Std(kind, declared), Type::Std(other, given)) => {
                let fits = *kind != StdKind::Tuple || declared.len() == given.len();
                kind == other && fits && Type::all_match(declared, given, bindings)
            }
            _ => self == actual,
        }
    }

    /// As [`Type::matches`], for lists. What one list lacks at its end may be anything.
    pub fn all_match(declared: &[Type], actual: &[Type], bindings: &mut Bindings) -> bool {
        declared.iter().zip(actual).all(|(declared, actual)| declared.matches(actual, bindings))
    }

    /// False if it may have any part.
    fn add_parts(&self, parts: &mut Vec<Part>) -> bool {
        match self {
            Type::Unknown => return false,
            Type::Param => parts.push(Part::Param),
            &Type::Var(index) => parts.push(Part::Var(index)),
            &Type::Adt(id, _) => parts.push(Part::Adt(id)),
            Type::Among(own) => parts.extend(own),
            _ => {}
        }
        self.arguments().iter().all(|argument| argument.add_parts(parts))
    }

    pub fn arguments(&self) -> &[Type] {
        match self {
            Type::Adt(_, arguments) | Type::Std(_, arguments) => arguments,
            _ => &[],
        }
    }

    fn size(&self) -> usize {
        1 + self.arguments().iter().map(Type::size).sum::<usize>()
    }

    fn bounded(self) -> Type {
        if self.size() > SIZE_LIMIT { self.loosened() } else { self }
    }
}

impl Part {
    pub fn adt(self) -> Option<DefId> {
        if let Part::Adt(id) = self { Some(id) } else { None }
    }
}

impl Bindings {
    /// The first value stands.
    pub fn bind(&mut self, index: usize, value: Type) {
        if self.0.len() <= index {
            self.0.resize(index + 1, None);
        }
        self.0[index].get_or_insert(value);
    }

    pub fn get(&self, index: usize) -> Option<&Type> {
        self.0.get(index)?.as_ref()
    }

    /// `declared` with its variables filled in. One that is not bound may be any type.
    pub fn apply(&self, declared: &Type) -> Type {
        declared.substitute(&|index| self.get(index).cloned().unwrap_or_default())
    }
}
