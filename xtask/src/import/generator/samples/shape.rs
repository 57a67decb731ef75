//! What a generator is to print.

/// An index into [`Shape::variables`].
pub type VariableId = usize;

#[derive(Debug)]
pub struct Shape {
    pub framing: Framing,
    /// The words of the lines that a test has only once, such as `n m`, in their order.
    pub variables: Vec<Variable>,
    /// The parts of one test.
    pub pieces: Vec<Piece>,
    /// Each completes "Not understood: ".
    pub doubts: Vec<String>,
}

/// How an input holds its tests.
#[derive(Debug, Clone, PartialEq)]
pub enum Framing {
    OneTest,
    Counted,
    /// A line such as `0 0` follows the last test.
    ClosedBy(String),
    ToTheEnd,
}

#[derive(Debug)]
pub struct Variable {
    pub name: String,
    pub role: Role,
    pub value: Value,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    Plain,
    /// It counts something, or others are indexes into it.
    Size,
    /// A size that another multiplies, as in a grid.
    Side,
    /// It counts the edges of a graph with no loop or repeat.
    Edges {
        vertices: VariableId,
        is_connected: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Length {
    Fixed(usize),
    Of(VariableId, Relation),
    /// Only queries are counted so.
    Sum(VariableId, VariableId),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Relation {
    Same,
    OneLess,
    OneMore,
    Twice,
}

impl Relation {
    pub fn applied(self, size: usize) -> Option<usize> {
        match self {
            Relation::Same => Some(size),
            Relation::OneLess => size.checked_sub(1),
            Relation::OneMore => size.checked_add(1),
            Relation::Twice => size.checked_mul(2),
        }
    }
}

impl High {
    pub fn variable(self) -> Option<VariableId> {
        match self {
            High::Variable(id) | High::Below(id) | High::VariableAndFixed(id, _) => Some(id),
            _ => None,
        }
    }
}

impl Length {
    pub fn variable(self) -> Option<VariableId> {
        match self {
            Length::Fixed(_) | Length::Sum(..) => None,
            Length::Of(variable, _) => Some(variable),
        }
    }

    pub fn has(self, id: VariableId) -> bool {
        match self {
            Length::Sum(first, second) => id == first || id == second,
            _ => self.variable() == Some(id),
        }
    }
}

#[derive(Debug)]
pub enum Piece {
    Line(std::ops::Range<VariableId>),
    List {
        length: Length,
        value: Value,
        order: Order,
        is_column: bool,
    },
    Matrix {
        rows: Length,
        columns: Length,
        value: Value,
    },
    /// Rows of 1, 2, 3 and more values, or the other way round.
    Triangle {
        rows: Length,
        is_widening: bool,
        value: Value,
    },
    /// Each of the `marks`, such as a maze's start, stands in just one cell.
    Grid {
        rows: Length,
        columns: Length,
        alphabet: String,
        marks: String,
    },
    Rows {
        count: Length,
        cells: Vec<Cell>,
    },
    /// Each edge is followed by the `cells`, such as its weight.
    Edges {
        graph: Graph,
        cells: Vec<Cell>,
    },
    /// Rows whose first word says what follows.
    Queries {
        count: Length,
        kinds: Vec<(String, Vec<Cell>)>,
    },
    /// Rows that each start with their length, which lies in `lengths`.
    CountedRows {
        count: Length,
        lengths: (usize, usize),
        value: Value,
    },
}

#[derive(Debug)]
pub struct Graph {
    pub kind: GraphKind,
    pub vertices: VariableId,
    /// The first vertex: 0 or 1.
    pub base: usize,
    pub has_lesser_end_first: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum GraphKind {
    Tree,
    Connected { edges: VariableId },
    Acyclic { edges: VariableId },
    Any { edges: VariableId },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    Any,
    Distinct,
    Sorted {
        is_strict: bool,
        is_descending: bool,
    },
    Permutation {
        base: usize,
    },
    /// The parent of each vertex, which is one before it. The first has none, or has `of_root`.
    Parents {
        base: usize,
        of_root: Option<i64>,
    },
}

/// One or two words of a row.
#[derive(Debug)]
pub enum Cell {
    One(Value),
    /// `l r`, where l ≤ r, or if it is strict l < r.
    Range {
        bounds: Bounds,
        is_strict: bool,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Integer(Bounds),
    /// From `low` to `high` units of the last place.
    Decimal {
        low: i64,
        high: i64,
        places: usize,
    },
    Word {
        alphabet: String,
        length: WordLength,
    },
    /// One of a few words that recur, such as commands.
    Keyword(Vec<String>),
    /// One of the samples' words, whose pattern is not understood.
    Copied(Vec<String>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WordLength {
    Exactly(Length),
    Between(usize, usize),
    UpToSize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    pub low: i64,
    pub high: High,
    /// The least and the greatest in the samples.
    pub seen: (i64, i64),
    /// A variable that is the lower bound, in place of `low`.
    pub at_least: Option<VariableId>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum High {
    Fixed(i64),
    /// That, but less at small sizes, where a brute force has to keep up.
    Capped(i64),
    Size,
    /// That, or the size if it is greater.
    Growing(i64),
    /// About the root of the size.
    Side,
    Variable(VariableId),
    Below(VariableId),
    /// The lesser of the two.
    VariableAndFixed(VariableId, i64),
}

impl Shape {
    pub fn is_only_copied(&self) -> bool {
        let is_copied = |value: &Value| matches!(value, Value::Copied(_));
        self.pieces.iter().all(|piece| match piece {
            Piece::Line(ids) => self.variables[ids.clone()].iter().all(|it| is_copied(&it.value)),
            _ => false,
        })
    }

    /// One test shows little of what is fixed. Whatever it has much of, a size must account for.
    pub fn is_shown_by_one_test(&self) -> bool {
        let is_fixed = |length: &Length| matches!(length, Length::Fixed(_));
        let has_bulk_of_fixed_size = self.pieces.iter().any(|piece| match piece {
            Piece::List { length, .. } => is_fixed(length),
            Piece::Rows { count, .. } | Piece::Queries { count, .. } => is_fixed(count),
            Piece::Matrix { rows, columns, .. } | Piece::Grid { rows, columns, .. } => {
                is_fixed(rows) && rows != columns
            }
            _ => false,
        });
        let is_plain_line = |piece: &&Piece| {
            let is_plain = |variable: &Variable| variable.role == Role::Plain;
            matches!(piece, Piece::Line(ids) if self.variables[ids.clone()].iter().all(is_plain))
        };
        let words = self.variables.iter().filter(|it| matches!(it.value, Value::Word { .. }));
        let is_sentence = words.count() > 2;
        !has_bulk_of_fixed_size
            && !is_sentence
            && self.pieces.iter().filter(is_plain_line).count() < 3
    }
}
