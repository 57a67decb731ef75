//! The textual scope of `macro_rules!`: a macro is in scope from its definition down.

use rustc_hash::FxHashSet;

use super::DefId;
use crate::bundle::budget::Budget;
use crate::syntax::Symbol;

/// How many links of a chain can be followed for the price of one step.
const LINKS_PER_STEP: usize = 16;

/// The macros in scope at some point, as the last link of a chain.
#[derive(Debug, Clone, Copy, Default)]
pub struct MacroScope(Option<u32>);

struct Link {
    /// The name, the macro, and whether it is conditional. A placeholder has none.
    defined: Option<(Symbol, DefId, bool)>,
    previous: MacroScope,
}

#[derive(Default)]
pub struct TextualScopes {
    links: Vec<Link>,
    names: FxHashSet<Symbol>,
}

impl TextualScopes {
    pub fn define(
        &mut self,
        previous: MacroScope,
        name: Symbol,
        id: DefId,
        is_conditional: bool,
    ) -> MacroScope {
        self.names.insert(name);
        self.push(Link { defined: Some((name, id, is_conditional)), previous })
    }

    /// Keeps a place for the macros that a call may define, once it can be expanded.
    pub fn placeholder(&mut self, previous: MacroScope) -> MacroScope {
        self.push(Link { defined: None, previous })
    }

    /// `expansion_end` is the scope at the end of what the call became.
    pub fn fill(&mut self, placeholder: MacroScope, expansion_end: MacroScope) {
        if let Some(index) = placeholder.0 {
            self.links[index as usize].previous = expansion_end;
        }
    }

    /// Whether any `macro_rules!` has this name.
    pub fn has(&self, name: Symbol) -> bool {
        self.names.contains(&name)
    }

    /// The macro of this name that is in scope, or several if `cfg` chooses.
    pub fn find(&self, name: Symbol, scope: MacroScope, budget: &Budget) -> Vec<DefId> {
        let (mut found, mut followed) = (Vec::new(), 0);
        let mut next = scope.0.filter(|_| self.has(name) && !budget.is_spent());
        while let Some(index) = next {
            let link = &self.links[index as usize];
            (next, followed) = (link.previous.0, followed + 1);
            if let Some((_, id, is_conditional)) = link.defined.filter(|&(own, ..)| own == name) {
                found.push(id);
                next = next.filter(|_| is_conditional);
            }
        }
        budget.charge(followed / LINKS_PER_STEP);
        found
    }

    fn push(&mut self, link: Link) -> MacroScope {
        self.links.push(link);
        MacroScope(Some(self.links.len() as u32 - 1))
    }
}
