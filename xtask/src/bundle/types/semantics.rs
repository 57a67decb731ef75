//! All that the stages after name resolution may ask about the program.

use super::Types;
use crate::bundle::ast::Ast;
use crate::bundle::budget::Budget;
use crate::bundle::def_map::{DefId, DefKind, DefMap};
use crate::bundle::host::Host;
use crate::bundle::options::Driver;
use crate::bundle::resolve::Resolver;
use crate::syntax::{Tokens, parse};

pub struct Semantics<'m> {
    pub map: &'m DefMap<'m>,
    pub resolver: Resolver<'m>,
    pub ast: Ast<'m>,
    pub host: Host,
    pub types: Types,
    pub budget: &'m Budget,
}

impl<'m> Semantics<'m> {
    pub fn new(map: &'m DefMap<'m>, driver: Option<Driver>, budget: &'m Budget) -> Self {
        let (resolver, ast) = (Resolver::new(map, budget), Ast::new(map));
        let host = Host::new(driver, map, &resolver, &ast);
        Semantics { map, resolver, ast, host, types: Types::default(), budget }
    }

    pub fn is_associated_type(&self, id: DefId) -> bool {
        let def = &self.map[id];
        matches!(def.kind, DefKind::Member(_))
            && self.map[def.code].before(def.name_index) == "type"
    }

    /// A name for people, such as `algo::io::Io::read`.
    pub fn title(&self, id: DefId) -> String {
        let map = self.map;
        let named = |id: DefId| match &map[id].kind {
            DefKind::Impl => self.impl_title(id),
            DefKind::Import(import) if import.is_glob => Some("*".to_owned()),
            _ if map[id].name.is_empty() => None,
            DefKind::MacroCall(_) | DefKind::Macro(_) => Some(format!("{}!", map[id].name)),
            _ => Some(map[id].name.to_string()),
        };
        // An item that `make!` declares is shown as `module::item`, not `module::make!::item`.
        let tells =
            |&other: &DefId| other == id || !matches!(map[other].kind, DefKind::MacroCall(_));
        let mut parts: Vec<String> = map.ancestors(id).filter(tells).filter_map(named).collect();
        parts.reverse();
        parts.join("::")
    }

    /// `Type`, or `<Type as Trait>`.
    fn impl_title(&self, id: DefId) -> Option<String> {
        let (header, tokens) = (self.ast.impl_header(id)?, &self.map[self.map[id].code]);
        let last = |path: &syn::Path| path.segments.last().map(|last| last.ident.to_string());
        let of = match &*header.self_ty {
            syn::Type::Path(of) => last(&of.path)?,
            other => {
                let visible = parse::range_of(other).filter(|&index| !tokens[index].is_invisible());
                visible.map(|index| tokens.at(index)).collect()
            }
        };
        Some(match header.trait_.as_ref().and_then(|(path, _)| last(path)) {
            Some(name) => format!("<{of} as {name}>"),
            None => of,
        })
    }
}
