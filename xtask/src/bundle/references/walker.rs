//! What is known while the syntax of one definition is walked. The modules beside this one walk
//! each kind of syntax.

use syn::Attribute;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use super::locals::{LocalVariable, Locals};
use super::macro_calls::{self, ExpansionKind};
use super::paths::Recorder;
use super::{References, SelfType, projections, trait_uses, words, written_whole};
use crate::bundle::ast::Syntax;
use crate::bundle::def_map::{Code, DefId, DefMap, Position};
use crate::bundle::resolve::{Namespace, Res};
use crate::bundle::types::{
    self, Generics, ImplIndex, Lower, TraitId, TraitUse, Type, scopes, std_traits,
};
use crate::syntax::attributes::Attributes;
use crate::syntax::{Path, Span, Symbol, Token, Tokens, parse};

/// How many variables a name can be compared with for the price of one step.
const LOCALS_PER_STEP: usize = 128;

pub struct Walker<'s> {
    pub recorder: Recorder<'s>,
    pub map: &'s DefMap<'s>,
    /// What the syntax that is being walked was parsed from.
    pub code: Code,
    pub locals: Locals,
    /// The expansions that were too deep to be walked where they stand.
    pub waiting: Vec<(Code, ExpansionKind, Position)>,
    /// How many expressions and expansions are being walked.
    pub depth: usize,
    /// What `return` gives here, and `?` converts to.
    pub returned: Type,
    /// All that the `return`s so far have given, in this function or closure.
    pub returns: Type,
    pub id: DefId,
    /// Where the definition is written, if all the names there share their hygiene.
    own_text: Option<Span>,
    generics: Generics,
    /// What stands for each of those parameters.
    parameter: Type,
    /// The bounds that are being walked are those of an impl or its member, or a trait's
    /// supertraits. Which impls they need depends on the types that use them.
    pub is_in_header: bool,
}

pub fn walk(recorder: Recorder, id: DefId) -> References {
    let (sema, code) = (recorder.sema, recorder.sema.map[id].code);
    let mut walker = Walker::new(recorder, id);
    sema.ast.with(id, |syntax| {
        let Some(syntax) = syntax else { return words::scan(&mut walker.recorder, code, false) };
        if !walker.generics.names.is_empty() && syntax.has_body() {
            walker.parameter = types::parameter_type(
                walker.lower(),
                id,
                syntax.signature().map(|own| &own.generics),
            );
        }
        match syntax {
            Syntax::Item(item) => visit::visit_item(&mut walker, item),
            Syntax::ImplItem(item) => walker.visit_impl_item(item),
            Syntax::TraitItem(item) => walker.visit_trait_item(item),
            Syntax::ForeignItem(item) => walker.visit_foreign_item(item),
        }
    });
    walker.finish()
}

pub fn walk_statement(recorder: Recorder, id: DefId, code: Code, position: Position) -> References {
    let mut walker = Walker::new(recorder, id);
    walker.waiting.push((code, ExpansionKind::Statements, position));
    walker.finish()
}

/// `None` for a definition that a macro pieces together, or that defines a macro of its own.
fn own_text(map: &DefMap, id: DefId) -> Option<Span> {
    let defines_macro = map[id].children.iter().any(|&id| map[id].macro_rules().is_some());
    written_whole(map, id).filter(|_| !defines_macro)
}

impl<'s> Walker<'s> {
    fn new(recorder: Recorder<'s>, id: DefId) -> Self {
        let map = recorder.sema.map;
        Walker {
            recorder,
            map,
            code: map[id].code,
            locals: Locals::default(),
            waiting: Vec::new(),
            depth: 0,
            returned: Type::Unknown,
            returns: Type::Never,
            id,
            own_text: own_text(map, id),
            generics: Generics::of(map, id),
            parameter: Type::Unknown,
            is_in_header: false,
        }
    }

    /// Walks the code that is waiting, and gives all that has been found.
    fn finish(mut self) -> References {
        while let Some((code, fragment, position)) = self.waiting.pop() {
            self.locals.truncate(0);
            self.returned = Type::Unknown;
            self.recorder.position = position;
            macro_calls::expansion(&mut self, code, fragment);
        }
        self.recorder.found
    }

    pub fn tokens(&self) -> &'s [Token] {
        &self.map[self.code]
    }

    pub fn span(&self, span: proc_macro2::Span) -> Span {
        parse::span_of(self.tokens(), span)
    }

    pub fn scan(&mut self, syntax: &impl Spanned) {
        words::scan(&mut self.recorder, self.code.part(parse::range_of(syntax)), false);
    }

    /// Records what a path means as an item or a member. Gives the meanings of the whole of it.
    pub fn path(
        &mut self,
        qself: Option<&syn::QSelf>,
        syntax: &syn::Path,
        namespace: Namespace,
    ) -> Vec<Res> {
        syntax.segments.pairs().for_each(|pair| self.visit_path_arguments(&pair.value().arguments));
        let mut path = parse::path_of(self.tokens(), syntax);
        let last = self.span(syntax.segments[path.segments.len() - 1].ident.span());
        if qself.is_some() || path.first() == "Self" || self.is_generic(path.first()) {
            let types = path.segments.len() - usize::from(namespace == Namespace::Value);
            (usize::from(qself.is_none())..types)
                .for_each(|index| self.projection(&path.prefix(index + 1)));
        }
        let owner = match namespace {
            Namespace::Value => projections::owner(self, qself, syntax),
            _ => None,
        };
        if let Some((owner, _)) = owner {
            let name = path.segments.pop().unwrap_or_default();
            self.recorder.members(owner, &[name], namespace, last);
            return self.record_path(qself, path, Namespace::Type, last);
        }
        self.record_path(qself, path, namespace, last)
    }

    /// `last` is where its last segment is written.
    fn record_path(
        &mut self,
        qself: Option<&syn::QSelf>,
        mut path: Path,
        namespace: Namespace,
        last: Span,
    ) -> Vec<Res> {
        let Some(qself) = qself else { return self.recorder.path(&path, namespace, last) };
        self.visit_type(&qself.ty);
        let members = path.segments.split_off(qself.position);
        let traits = self.recorder.path(&path, Namespace::Type, last);
        if qself.position > 0 && (namespace == Namespace::Type || members.len() > 1) {
            trait_uses::named(&mut self.recorder, &path);
        }
        let Recorder { sema, position, ref generics, .. } = self.recorder;
        let self_type = match (qself.position, &traits[..]) {
            (0, _) if generics.iter().any(|&name| self.recorder.may_hide_parameter(name)) => {
                SelfType::Unknown
            }
            (0, _) => SelfType::of_type(sema, self.tokens(), &qself.ty, position, generics),
            (_, &[Res::Def(of)]) => SelfType::Trait(of),
            _ => SelfType::Param,
        };
        self.recorder.members(self_type, &members, namespace, last);
        Vec::new()
    }

    /// Records what a type refers to, and gives it.
    pub fn walk_type(&mut self, syntax: &syn::Type) -> Type {
        self.visit_type(syntax);
        self.type_of(syntax)
    }

    pub fn type_of(&self, syntax: &syn::Type) -> Type {
        self.seen_from_inside(self.lower().of(syntax))
    }

    /// The type that the first `length` segments of a path in an expression name.
    pub fn type_of_path(&self, syntax: &syn::Path, length: usize) -> Type {
        Type::join_all(self.types_of_path(syntax, length))
    }

    /// The same, with an entry for each type that `cfg` may choose.
    pub fn types_of_path(&self, syntax: &syn::Path, length: usize) -> Vec<Type> {
        let choices = self.lower().path(syntax, length, true);
        choices.into_iter().map(|of| self.seen_from_inside(of)).collect()
    }

    pub fn types_of_list(&self, list: &syn::AngleBracketedGenericArguments) -> Vec<Type> {
        self.lower().list(list).into_iter().map(|of| self.seen_from_inside(of)).collect()
    }

    pub fn is_generic(&self, name: Symbol) -> bool {
        self.generics.names.contains(&name)
    }

    pub fn has_member_named(&self, name: &str) -> bool {
        let (index, name) = (ImplIndex::of(self.recorder.sema), Symbol::new(name));
        !index.trait_members(name).is_empty() || !index.impl_members(name, None).is_empty()
    }

    pub fn field_name(&self, member: &syn::Member) -> Symbol {
        match member {
            syn::Member::Named(name) => parse::name_of(self.tokens(), name),
            // syn is given stand-ins for literals.
            syn::Member::Unnamed(index) => self.tokens()[parse::index_of(index.span)].text,
        }
    }

    /// Whether a part of the list in the brackets at `open` has an attribute, which may be a `cfg`.
    pub fn has_attribute_inside(&self, open: proc_macro2::Span) -> bool {
        let tokens = self.tokens();
        let parts = tokens.arguments(parse::index_of(open));
        parts.into_iter().any(|part| tokens[part].unwrapped().at(0) == "#")
    }

    /// Whether the token may have been written by a macro, which keeps its variables to itself.
    pub fn is_from_a_macro(&self, token: Span) -> bool {
        self.recorder.is_in_expansion && !self.own_text.is_some_and(|own| own.contains(token))
    }

    pub fn declare(&mut self, name: Symbol, of: Type, may_be_hidden: bool) {
        self.locals.declare(name, of, self.recorder.position.scope, may_be_hidden);
    }

    /// The variable that `name` may mean, where it is written at `token`.
    pub fn variable(&self, name: Symbol, token: Span) -> Option<LocalVariable> {
        self.charge_for_locals();
        let variable = self.locals.find(name, self.is_from_a_macro(token))?;
        if name == "self" {
            return Some(variable);
        }
        let Recorder { sema, position, .. } = self.recorder;
        let items = sema.resolver.in_blocks(name, Namespace::Value, position.scope, variable.scope);
        Some(LocalVariable {
            // What a glob of std's offers is not known.
            of: if items.contains(&Res::Unknown) { Type::Unknown } else { variable.of },
            is_certain: variable.is_certain && items.is_empty(),
            ..variable
        })
    }

    /// Pays for one search of the variables.
    pub fn charge_for_locals(&self) {
        self.recorder.sema.budget.charge(self.locals.count() / LOCALS_PER_STEP);
    }

    /// Runs `walk`, and then forgets the variables and items that it declared.
    pub fn scoped<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        let (known, position) = (self.locals.count(), self.recorder.position);
        let result = walk(self);
        self.locals.truncate(known);
        self.recorder.position = position;
        result
    }

    /// Whether `cfg` removes `syntax`. If so it is noted, unless it is part of a macro.
    pub fn is_disabled(&mut self, attributes: &[Attribute], syntax: &impl Spanned) -> bool {
        let is_off = attributes.first().is_some_and(|first| self.attributes(first).is_off());
        if is_off && !self.recorder.is_in_expansion {
            let Code { start, end, buffer } = self.code.part(parse::range_of(syntax));
            self.recorder
                .found
                .notes
                .disabled
                .push(Span::new(self.map.buffers[buffer].file, start..end));
        }
        is_off
    }

    fn attributes(&self, first: &Attribute) -> Attributes<'s> {
        let tokens = &self.tokens()[parse::index_of(first.pound_token.span)..];
        Attributes::read(tokens, &self.map[self.recorder.krate()])
    }

    pub fn lower(&self) -> Lower<'_> {
        let Recorder { sema, position, .. } = self.recorder;
        Lower { sema, generics: &self.generics, tokens: self.tokens(), position }
    }

    /// `of` with the definition's own parameters as its body sees them.
    pub fn seen_from_inside(&self, of: Type) -> Type {
        if self.generics.names.is_empty() { of } else { of.substitute(&|_| self.parameter.clone()) }
    }

    /// `T::Output` needs whichever bound has an `Output`. `Self::Output` in an impl that has none
    /// of its own needs the supertraits of the impl's trait.
    fn projection(&mut self, path: &Path) {
        let (sema, name) = (self.recorder.sema, path.last());
        if path.first() == "Self" {
            let members = self.map.owner(self.id).map_or(Vec::new(), |id| self.map.members(id));
            if members.into_iter().any(|id| self.map[id].name == name) {
                return;
            }
            for of in scopes::implemented_around(sema, self.id) {
                self.recorder
                    .found
                    .traits
                    .push(TraitUse::new(TraitId::Bundled(of), vec![Type::Param]));
            }
        }
        for name in std_traits::with_associated_type(&name) {
            trait_uses::of_std(&mut self.recorder, name, vec![Type::Param]);
        }
    }
}
