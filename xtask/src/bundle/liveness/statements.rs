//! Prunes a `const _` that only declares items, statement by statement.
//!
//! ```text
//! const _: () = unsafe { plain!(Word); plain!(Wide); };
//! ```
//!
//! A statement stays if anything that it declares is live, and then all of that is.

use super::checks;
use super::facts::{Fact, Facts};
use crate::bundle::def_map::{Code, DefId, DefMap, Position};
use crate::bundle::types::Semantics;
use crate::syntax::Span;

#[derive(Clone, Copy)]
pub struct Statement {
    pub constant: DefId,
    pub code: Code,
    pub position: Position,
}

/// Those of the live constants. The nth stays if [`Fact::Statement`] n holds.
#[derive(Default)]
pub struct Statements(pub Vec<Statement>);

impl Statements {
    /// States the rules for the statements of `id`, and says whether it is such a constant.
    pub fn add_rules(&mut self, sema: &Semantics, facts: &mut Facts, id: DefId) -> bool {
        let map = sema.map;
        // The solution stays as it is written, and a macro's rules serve all its calls.
        if map[id].is_in_entry || map[id].span.is_none() {
            return false;
        }
        let Some((codes, position)) = checks::statements_of(sema, id) else { return false };
        for &child in map[id].children.iter().filter(|&&child| !map[child].is_disabled()) {
            let start = as_written(map, map[child].code).start;
            let index = codes.partition_point(|code| code.end <= start);
            if index == codes.len() {
                continue;
            }
            let own = Fact::Statement(self.0.len() + index);
            facts.when(vec![Fact::Live(child)], own);
            facts.when(vec![own], Fact::Live(child));
        }
        self.0.extend(codes.into_iter().map(|code| Statement { constant: id, code, position }));
        true
    }

    pub fn dead(&self, map: &DefMap, facts: &Facts) -> Vec<Span> {
        let dead = (0..self.0.len()).filter(|&index| !facts.holds(&Fact::Statement(index)));
        let span = |code: Code| Span::new(map.buffers[code.buffer].file, code.start..code.end);
        dead.map(|index| span(self.0[index].code)).collect()
    }
}

/// The code itself if it is in a file, or else the outermost call that it came out of.
fn as_written(map: &DefMap, mut code: Code) -> Code {
    while let Some(expansion) = map.expansion_of(code.buffer) {
        code = expansion.whole;
    }
    code
}
