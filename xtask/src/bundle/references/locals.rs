//! The variables in scope, with their types.

use crate::bundle::syntax::Symbol;
use crate::bundle::types::Type;

#[derive(Default)]
pub struct Locals(Vec<Local>);

struct Local {
    name: Symbol,
    of: Type,
    /// Hygiene or a `cfg` may hide it from code that has its name. The expansions here do not know
    /// which of two variables a name means, and so it stands for both.
    may_be_hidden: bool,
    /// It is declared as in `let x;`, and nothing has been assigned to it yet.
    is_empty: bool,
}

pub struct Variable {
    pub of: Type,
    /// The name cannot mean an item.
    pub is_certain: bool,
}

impl Locals {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn truncate(&mut self, count: usize) {
        self.0.truncate(count);
    }

    pub fn declare(&mut self, name: Symbol, of: Type, may_be_hidden: bool) {
        self.0.push(Local { name, of: of.or_unknown(), may_be_hidden, is_empty: false });
    }

    /// Notes that all but the first `count` may be missing.
    pub fn doubt_from(&mut self, count: usize) {
        self.0[count..].iter_mut().for_each(|local| local.may_be_hidden = true);
    }

    /// Notes that all but the first `count` have neither a value nor a stated type.
    pub fn empty_from(&mut self, count: usize) {
        self.0[count..].iter_mut().for_each(|local| local.is_empty = true);
    }

    /// The first value that an empty variable gets tells its type.
    pub fn assign(&mut self, name: Symbol, of: Type) {
        let last = self.0.iter_mut().rfind(|local| local.name == name);
        if let Some(local) = last.filter(|local| local.is_empty && !local.may_be_hidden) {
            (local.of, local.is_empty) = (of.or_unknown(), false);
        }
    }

    /// Notes that code which is not read may have declared `name` again.
    pub fn forget_type(&mut self, name: Symbol) {
        if self.0.iter().any(|local| local.name == name) {
            self.declare(name, Type::Unknown, true);
        }
    }

    /// A name that `is_from_a_macro` may mean any variable that has it.
    pub fn find(&self, name: Symbol, is_from_a_macro: bool) -> Option<Variable> {
        let mut of = None;
        for local in self.0.iter().rev().filter(|local| local.name == name) {
            let joined = of.unwrap_or(Type::Never).join(local.of.clone());
            if !local.may_be_hidden && !is_from_a_macro {
                return Some(Variable { of: joined, is_certain: true });
            }
            of = Some(joined);
        }
        of.map(|of| Variable { of, is_certain: false })
    }
}
