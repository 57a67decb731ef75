//! The parts of a case, and the names by which a statement speaks of them.

use crate::leetcode::{Signature, Type};

/// No list is longer, whatever the statement allows.
const LONGEST: i128 = 100_000_000;

/// What a part holds, as far as a generator cares. Floats are drawn as whole numbers.
#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    Number {
        min: i128,
        max: i128,
    },
    Bool,
    Char,
    Text,
    Vec(Box<Kind>),
    LinkedList,
    Tree,
    /// A node of the first argument, which is a tree. It is drawn as an index.
    Node,
}

const I32: Kind = Kind::Number { min: i32::MIN as i128, max: i32::MAX as i128 };
const LENGTH: Kind = Kind::Number { min: 0, max: LONGEST };

impl Kind {
    fn of(holds: &Type) -> Self {
        match holds {
            Type::Integer(it) => {
                Kind::Number { min: it.min.max(i64::MIN.into()), max: it.max.min(i64::MAX.into()) }
            }
            Type::Float | Type::Nested | Type::Unit => I32,
            Type::Bool => Kind::Bool,
            Type::Char => Kind::Char,
            Type::Text => Kind::Text,
            Type::Vec(item) => Kind::Vec(Box::new(Kind::of(item))),
            Type::List => Kind::LinkedList,
            Type::Tree => Kind::Tree,
        }
    }

    pub fn item(&self) -> Option<Kind> {
        match self {
            Kind::Vec(item) => Some((**item).clone()),
            Kind::Text => Some(Kind::Char),
            Kind::LinkedList | Kind::Tree => Some(I32),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// Of a tree, the number of nodes.
    Length,
    /// `[i]`: every item.
    Each,
    /// `[2]`: one column of a list of fixed length.
    At(usize),
}

/// A part of a case, such as `edges[i][2]`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// An index into [`Inputs::roots`].
    pub root: usize,
    pub steps: Vec<Step>,
}

impl Place {
    pub fn whole(root: usize) -> Self {
        Place { root, steps: Vec::new() }
    }

    pub fn then(&self, step: Step) -> Self {
        Place { root: self.root, steps: [&self.steps[..], &[step]].concat() }
    }

    pub fn length(&self) -> Self {
        self.then(Step::Length)
    }

    pub fn each(&self) -> Self {
        self.then(Step::Each)
    }

    /// The part that its first `count` steps lead to.
    pub fn prefix(&self, count: usize) -> Self {
        Place { root: self.root, steps: self.steps[..count].to_vec() }
    }

    pub fn parent(&self) -> Option<Self> {
        Some(Place { root: self.root, steps: self.steps.split_last()?.1.to_vec() })
    }

    pub fn is_length(&self) -> bool {
        self.steps.last() == Some(&Step::Length)
    }

    /// Whether this is `outer`, or a part of it.
    pub fn is_within(&self, outer: &Place) -> bool {
        self.root == outer.root && self.steps.starts_with(&outer.steps)
    }

    /// Whether what is said of this holds for `other`, as `row[i]` speaks for `row[0]`.
    pub fn covers(&self, other: &Place) -> bool {
        let covers =
            |(own, other)| own == other || matches!((own, other), (&Step::Each, &Step::At(_)));
        (self.root, self.steps.len()) == (other.root, other.steps.len())
            && self.steps.iter().zip(&other.steps).all(covers)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    /// Of the method, or of the constructor.
    Argument,
    /// Of the design problem's method with this index.
    CallArgument(usize),
    /// A number that only the statement has, such as the `n` of `n == nums.length`.
    Symbol,
    /// How many calls follow the constructor.
    CallCount,
}

#[derive(Debug)]
pub struct Root {
    pub name: String,
    pub kind: Kind,
    pub role: Role,
}

/// Where a number is drawn: once, or for each call of a method, and there once or for each item.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Scope {
    pub method: Option<usize>,
    pub item: Option<Place>,
}

#[derive(Debug)]
pub struct Inputs {
    pub roots: Vec<Root>,
    /// What `edges[i] = [ui, vi]` calls `ui` and `vi`.
    pub columns: Vec<(String, Place)>,
    /// The class of a design problem.
    pub class: Option<String>,
    pub methods: Vec<String>,
}

/// One spelling for `maxWidth` and `max_width`.
pub fn folded(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

impl Inputs {
    pub fn of(signature: &Signature) -> Self {
        let methods = signature.later_calls();
        let calls = methods.iter().enumerate().map(|(at, &it)| (Role::CallArgument(at), it));
        let mut roots: Vec<Root> = Vec::new();
        for (role, method) in [(Role::Argument, signature.first_call())].into_iter().chain(calls) {
            for parameter in &method.parameters {
                let follows_root =
                    roots.first().is_some_and(|it| it.kind == Kind::Tree && it.name == "root");
                let kind = match (Kind::of(&parameter.holds), &*parameter.name, role) {
                    (Kind::Tree, "p" | "q" | "target", Role::Argument) if follows_root => {
                        Kind::Node
                    }
                    (kind, ..) => kind,
                };
                roots.push(Root { name: parameter.name.clone(), kind, role });
            }
        }
        if !methods.is_empty() {
            roots.push(Root { name: "call_count".to_owned(), kind: LENGTH, role: Role::CallCount });
        }
        Inputs {
            roots,
            columns: Vec::new(),
            class: signature.is_design().then(|| signature.class().to_owned()),
            methods: methods.iter().map(|method| method.name.clone()).collect(),
        }
    }

    pub fn add_symbol(&mut self, name: &str) -> Place {
        self.roots.push(Root { name: name.to_owned(), kind: LENGTH, role: Role::Symbol });
        Place::whole(self.roots.len() - 1)
    }

    pub fn wholes(&self, is_wanted: impl Fn(&Root) -> bool) -> Vec<Place> {
        (0..self.roots.len()).filter(|&at| is_wanted(&self.roots[at])).map(Place::whole).collect()
    }

    pub fn root(&self, place: &Place) -> &Root {
        &self.roots[place.root]
    }

    /// All that go by this name: two methods may each have a `key`, and two lists a `ui`.
    pub fn named(&self, name: &str) -> Vec<Place> {
        let name = folded(name);
        let roots = self.wholes(|root| folded(&root.name) == name);
        if !roots.is_empty() {
            return roots;
        }
        let columns = |spelling: &dyn Fn(&str) -> bool| {
            let named = self.columns.iter().filter(|(own, _)| spelling(&folded(own)));
            Vec::from_iter(named.map(|(_, place)| place.clone()))
        };
        let exact = columns(&|own| own == name);
        if exact.is_empty() {
            columns(&|own| without_index(own) == without_index(&name))
        } else {
            exact
        }
    }

    /// `None` if there is no such part, as with the length of a number.
    pub fn kind(&self, place: &Place) -> Option<Kind> {
        place.steps.iter().try_fold(self.root(place).kind.clone(), |kind, step| match step {
            Step::Length => kind.item().map(|_| LENGTH),
            Step::Each => kind.item(),
            Step::At(_) => kind.item().filter(|item| {
                matches!((&kind, item.item()), (Kind::Vec(_), None | Some(Kind::Char)))
            }),
        })
    }

    pub fn is_number(&self, place: &Place) -> bool {
        matches!(self.kind(place), Some(Kind::Number { .. }))
    }

    /// The least and the greatest value of a number's type.
    pub fn limits(&self, place: &Place) -> (i128, i128) {
        match self.kind(place) {
            Some(Kind::Number { min, max }) => (min, max),
            _ => (0, LONGEST),
        }
    }

    /// The rows of a list of lists get one length. Statements often leave unsaid that they must.
    pub fn scope(&self, place: &Place) -> Scope {
        let method = match self.root(place).role {
            Role::CallArgument(method) => Some(method),
            _ => None,
        };
        let is_of_vec =
            || matches!(place.parent().and_then(|it| self.kind(&it)), Some(Kind::Vec(_)));
        let last_each = place.steps.iter().rposition(|step| *step == Step::Each);
        let item = last_each.filter(|_| !(place.is_length() && is_of_vec()));
        Scope { method, item: item.map(|at| place.prefix(at + 1)) }
    }

    /// Whether `other` has one value while `place` is drawn.
    pub fn sees(&self, place: &Place, other: &Place) -> bool {
        let Scope { method, item } = self.scope(other);
        let is_within = |item: Place| place.is_within(&item);
        (method.is_none() || method == self.scope(place).method) && item.is_none_or(is_within)
    }
}

/// `start` for `starti`, which is how `start<sub>i</sub>` reads.
pub fn without_index(name: &str) -> &str {
    name.strip_suffix(['i', 'j'])
        .map(|it| it.trim_end_matches('_'))
        .filter(|it| !it.is_empty())
        .unwrap_or(name)
}
