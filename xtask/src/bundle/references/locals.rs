//! The variables in scope, with their types.

use crate::bundle::def_map::ScopeId;
use crate::bundle::types::Type;
use crate::syntax::Symbol;

#[derive(Default)]
pub struct Locals(Vec<Local>);

struct Local {
    name: Symbol,
    of: Type,
    /// The items of any block inside this scope come before it.
    scope: ScopeId,
    /// Hygiene or a `cfg` may hide it from code that has its name. The expansions here do not know
    /// which of two variables a name means, and so it stands for both.
    may_be_hidden: bool,
    /// It is declared as in `let x;`, and nothing has been assigned to it yet.
    is_empty: bool,
}

pub struct LocalVariable {
    pub of: Type,
    /// The name cannot mean an item.
    pub is_certain: bool,
    /// Where it is declared. If it stands for several variables, where the outermost is.
    pub scope: ScopeId,
}

impl Locals {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn truncate(&mut self, count: usize) {
        self.0.truncate(count);
    }

    pub fn declare(&mut self, name: Symbol, of: Type, scope: ScopeId, may_be_hidden: bool) {
        self.0.push(Local { name, of: of.or_unknown(), scope, may_be_hidden, is_empty: false });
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
        if let Some(&Local { scope, .. }) = self.0.iter().rfind(|local| local.name == name) {
            self.declare(name, Type::Unknown, scope, true);
        }
    }

    /// A name that `is_from_a_macro` may mean any variable that has it.
    pub fn find(&self, name: Symbol, is_from_a_macro: bool) -> Option<LocalVariable> {
        let mut found: Option<LocalVariable> = None;
        for local in self.0.iter().rev().filter(|local| local.name == name) {
            let of = found.map_or(Type::Never, |inner| inner.of).join(local.of.clone());
            let is_certain = !local.may_be_hidden && !is_from_a_macro;
            found = Some(LocalVariable { of, is_certain, scope: local.scope });
            if is_certain {
                break;
            }
        }
        found
    }
}
