//! Walks the syntax of a definition: its signature and types here, and its body in the modules
//! beside this one.

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Block, Expr, Pat};

use super::locals::Locals;
use super::macro_calls::{self, Fragment};
use super::paths::Recorder;
use super::{
    References, SelfType, expressions, patterns, proc_macros, trait_uses, words, written_whole,
};
use crate::bundle::ast::Syntax;
use crate::bundle::cargo::CrateId;
use crate::bundle::def_map::{Code, DefId, DefKind, DefMap, Position};
use crate::bundle::resolve::{Namespace, Res};
use crate::bundle::std_library;
use crate::bundle::syntax::attributes::Attributes;
use crate::bundle::syntax::{Path, Span, Symbol, Token, Tokens, parse};
use crate::bundle::types::{self, Generics, Header, ImplIndex, Lower, TraitId, TraitUse, Type};
use crate::bundle::types::{scopes, std_traits};

/// How many variables a name can be compared with for the price of one step.
const LOCALS_PER_STEP: usize = 128;

pub struct Walker<'s> {
    pub recorder: Recorder<'s>,
    pub map: &'s DefMap<'s>,
    /// What the syntax that is being walked was parsed from.
    pub code: Code,
    pub locals: Locals,
    /// The expansions that were too deep to be walked where they stand.
    pub waiting: Vec<(Code, Fragment, Position)>,
    /// How many expressions and expansions are being walked.
    pub depth: usize,
    /// What `return` gives here, and `?` converts to.
    pub returned: Type,
    id: DefId,
    /// Where the definition is written, if all the names there share their hygiene.
    own_text: Option<Span>,
    generics: Generics,
    /// What stands for each of those parameters.
    parameter: Type,
    /// The bounds that are being walked are those of an impl or its member, or a trait's
    /// supertraits. Which impls they need depends on the types that use them.
    is_in_header: bool,
}

pub fn walk(recorder: Recorder, id: DefId) -> References {
    let (sema, code) = (recorder.sema, recorder.sema.map[id].code);
    let mut walker = Walker {
        recorder,
        map: sema.map,
        code,
        locals: Locals::default(),
        waiting: Vec::new(),
        depth: 0,
        returned: Type::Unknown,
        id,
        own_text: own_text(sema.map, id),
        generics: Generics::of(sema.map, id),
        parameter: Type::Unknown,
        is_in_header: false,
    };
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
    while let Some((code, fragment, position)) = walker.waiting.pop() {
        walker.locals.truncate(0);
        walker.returned = Type::Unknown;
        walker.recorder.position = position;
        macro_calls::expansion(&mut walker, code, fragment);
    }
    walker.recorder.found
}

/// `None` for a definition that a macro pieces together, or that defines a macro of its own.
fn own_text(map: &DefMap, id: DefId) -> Option<Span> {
    let defines_macro = map[id].children.iter().any(|&id| map[id].macro_rules().is_some());
    written_whole(map, id).filter(|_| !defines_macro)
}

impl<'s> Walker<'s> {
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
        let Some(qself) = qself else { return self.recorder.path(&path, namespace, last) };
        self.visit_type(&qself.ty);
        let members = path.segments.split_off(qself.position);
        let traits = self.recorder.path(&path, Namespace::Type, last);
        if qself.position > 0 && (namespace == Namespace::Type || members.len() > 1) {
            trait_uses::named(&mut self.recorder, &path);
        }
        let Recorder { sema, position, ref generics, .. } = self.recorder;
        let self_type = match (qself.position, &traits[..]) {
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
            // syn is given stand-ins for literals, and `0.1` in `pair.0.1` is one token.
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

    fn lower(&self) -> Lower<'_> {
        let Recorder { sema, position, .. } = self.recorder;
        Lower { sema, generics: &self.generics, tokens: self.tokens(), position }
    }

    fn seen_from_inside(&self, of: Type) -> Type {
        if self.generics.names.is_empty() { of } else { of.substitute(&|_| self.parameter.clone()) }
    }

    fn in_header(&mut self, is_in_header: bool, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.is_in_header, is_in_header);
        walk(self);
        self.is_in_header = outer;
    }

    /// The bounds of a function that `is_of_trait` ask for no more than the trait's declaration does.
    fn function(
        &mut self,
        attributes: &[Attribute],
        signature: &syn::Signature,
        body: &Block,
        is_of_trait: bool,
    ) {
        attributes.iter().for_each(|attribute| self.visit_attribute(attribute));
        self.in_header(is_of_trait, |walker| walker.visit_signature(signature));
        let returned = self.seen_from_inside(self.lower().returned(&signature.output));
        self.returned = returned.clone();
        expressions::block(self, body, &returned);
    }

    fn type_path(&mut self, path: &syn::TypePath) {
        let results = self.path(path.qself.as_ref(), &path.path, Namespace::Type);
        if path.qself.is_none() && self.is_trait(&path.path, &results) {
            self.note_bare_trait(path);
            let written = parse::path_of(self.tokens(), &path.path);
            trait_uses::named(&mut self.recorder, &written);
        }
    }

    /// `T::Output` needs whichever bound has an `Output`. `Self::Output` in an impl that has none of
    /// its own needs the supertraits of the impl's trait.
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

    fn is_trait(&self, path: &syn::Path, results: &[Res]) -> bool {
        match results {
            [Res::Def(id)] => matches!(self.map[*id].kind, DefKind::Trait),
            [Res::Std(path)] => std_library::is_trait(path),
            [] => path.segments.len() == 1 && path.segments[0].ident == "Iterator",
            _ => false,
        }
    }

    fn note_bare_trait(&mut self, syntax: &impl Spanned) {
        let start = self.span(syntax.span());
        self.recorder.found.notes.bare_traits.push(start);
    }
}

impl<'a> Visit<'a> for Walker<'_> {
    fn visit_block(&mut self, block: &'a Block) {
        expressions::block(self, block, &Type::Unknown);
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        self.in_header(false, |walker| drop(expressions::walk(walker, expr)));
    }

    fn visit_pat(&mut self, pattern: &'a Pat) {
        patterns::walk(self, pattern, Type::Unknown);
    }

    fn visit_fn_arg(&mut self, argument: &'a syn::FnArg) {
        match argument {
            syn::FnArg::Receiver(own) => {
                let of = match own.colon_token {
                    Some(_) => self.walk_type(&own.ty),
                    None => self.seen_from_inside(self.lower().self_type()),
                };
                self.locals.declare(Symbol::new("self"), of, false);
            }
            syn::FnArg::Typed(own) => {
                let (known, of) = (self.locals.count(), self.walk_type(&own.ty));
                patterns::walk(self, &own.pat, of);
                if !own.attrs.is_empty() {
                    self.locals.doubt_from(known);
                }
            }
        }
    }

    fn visit_signature(&mut self, signature: &'a syn::Signature) {
        // An error that `main` returns is printed.
        if signature.ident == "main" && matches!(signature.output, syn::ReturnType::Type(..)) {
            trait_uses::of_any_type(&mut self.recorder, &["Debug"]);
        }
        visit::visit_signature(self, signature);
    }

    fn visit_item_fn(&mut self, function: &'a syn::ItemFn) {
        self.function(&function.attrs, &function.sig, &function.block, false);
    }

    fn visit_impl_item_fn(&mut self, method: &'a syn::ImplItemFn) {
        let header = self.map.owner(self.id).and_then(|id| Header::of(self.recorder.sema, id));
        let is_of_trait = header.is_some_and(|header| !header.is_inherent);
        self.function(&method.attrs, &method.sig, &method.block, is_of_trait);
    }

    fn visit_trait_item_fn(&mut self, method: &'a syn::TraitItemFn) {
        match &method.default {
            Some(body) => self.function(&method.attrs, &method.sig, body, false),
            None => visit::visit_trait_item_fn(self, method),
        }
    }

    fn visit_item_impl(&mut self, header: &'a syn::ItemImpl) {
        self.in_header(true, |walker| visit::visit_item_impl(walker, header));
    }

    fn visit_item_trait(&mut self, header: &'a syn::ItemTrait) {
        header.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        self.visit_generics(&header.generics);
        for bound in &header.supertraits {
            self.in_header(true, |walker| walker.visit_type_param_bound(bound));
        }
    }

    fn visit_type(&mut self, of: &'a syn::Type) {
        self.in_header(false, |walker| match of {
            syn::Type::Path(path) => walker.type_path(path),
            syn::Type::TraitObject(object) => {
                if object.dyn_token.is_none() {
                    walker.note_bare_trait(object);
                }
                visit::visit_type_trait_object(walker, object);
            }
            syn::Type::Macro(call) => drop(macro_calls::walk(walker, &call.mac, Fragment::Type)),
            syn::Type::Verbatim(tokens) => walker.scan(tokens),
            _ => visit::visit_type(walker, of),
        });
    }

    fn visit_generic_argument(&mut self, argument: &'a syn::GenericArgument) {
        use syn::GenericArgument::{AssocConst, AssocType, Constraint, Type};
        self.in_header(false, |walker| visit::visit_generic_argument(walker, argument));
        match argument {
            // In `Array<SIZE>`, a constant is written just as a type is.
            Type(given) => {
                if let syn::Type::Path(syn::TypePath { qself: None, path }) =
                    parse::ungrouped(given)
                {
                    let path = parse::path_of(self.tokens(), path);
                    self.recorder.path(&path, Namespace::Value, path.span);
                }
            }
            AssocType(syn::AssocType { ident, .. })
            | AssocConst(syn::AssocConst { ident, .. })
            | Constraint(syn::Constraint { ident, .. }) => {
                let name = parse::name_of(self.tokens(), ident);
                let span = self.span(ident.span());
                self.recorder.members(SelfType::Param, &[name], Namespace::Type, span);
            }
            _ => {}
        }
    }

    /// Reached only for traits: in bounds, and in the header of an impl.
    fn visit_path(&mut self, path: &'a syn::Path) {
        self.path(None, path, Namespace::Type);
        if !self.is_in_header {
            let written = parse::path_of(self.tokens(), path);
            trait_uses::named(&mut self.recorder, &written);
        }
    }

    fn visit_generics(&mut self, generics: &'a syn::Generics) {
        let names = generics
            .type_params()
            .map(|it| &it.ident)
            .chain(generics.const_params().map(|it| &it.ident));
        let tokens = self.tokens();
        self.recorder.generics.extend(names.map(|name| parse::name_of(tokens, name)));
        visit::visit_generics(self, generics);
    }

    fn visit_visibility(&mut self, _: &'a syn::Visibility) {}

    fn visit_field(&mut self, field: &'a syn::Field) {
        if !self.is_disabled(&field.attrs, field) {
            visit::visit_field(self, field);
        }
    }

    fn visit_variant(&mut self, variant: &'a syn::Variant) {
        if !self.is_disabled(&variant.attrs, variant) {
            visit::visit_variant(self, variant);
        }
    }

    fn visit_macro(&mut self, call: &'a syn::Macro) {
        macro_calls::walk(self, call, Fragment::Statements);
    }

    fn visit_attribute(&mut self, attribute: &'a Attribute) {
        // In a macro's rules, `#[doc = title!()]` stays, and so needs its macro.
        if let syn::Meta::NameValue(pair) = &attribute.meta
            && (self.recorder.is_in_expansion || self.recorder.krate() == CrateId::SOLUTION)
        {
            self.visit_expr(&pair.value);
        }
        let (tokens, hash) = (self.tokens(), parse::index_of(attribute.pound_token.span));
        let end = tokens.after(parse::index_of(attribute.bracket_token.span.open()));
        proc_macros::attribute(&mut self.recorder, &tokens[hash..end]);
    }
}
