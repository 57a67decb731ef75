//! Walks the syntax of a live node, telling the names of items from those of variables.

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Item, Meta, Stmt, Token};

use super::headers;
use super::heads::Head;
use super::{Change, Marker, standard};
use crate::bundle::source::cfg::Attributes;
use crate::bundle::tree::{Namespace, NodeId, Position, Route, Syntax, Target, Tree, name_of};

pub(super) struct Reader<'r, 'm, 's> {
    pub marker: &'r mut Marker<'m, 's>,
    pub at: Position,
    /// The variables in scope.
    locals: Vec<String>,
    generics: Vec<String>,
    /// What `Self` is.
    own: Head,
}

impl<'r, 'm, 's> Reader<'r, 'm, 's> {
    pub fn read(marker: &'r mut Marker<'m, 's>, id: NodeId) {
        let Some(syntax) = marker.tree[id].syntax.clone() else { return };
        let owner = marker.tree.owner(id).unwrap_or(id);
        let (generics, own) = match marker.tree.item(owner) {
            Some(Item::Impl(header)) => {
                (headers::parameters(&header.generics), marker.heads[&owner].clone())
            }
            Some(Item::Trait(header)) => (headers::parameters(&header.generics), Head::Foreign),
            _ => (Vec::new(), Head::Bundled(vec![id])),
        };
        let at = marker.tree[id].position;
        let mut reader = Reader { marker, at, locals: Vec::new(), generics, own };
        match &*syntax {
            Syntax::Item(Item::Use(_) | Item::ExternCrate(_) | Item::Mod(_)) => {}
            Syntax::Item(Item::Verbatim(tokens))
            | Syntax::ImplItem(syn::ImplItem::Verbatim(tokens))
            | Syntax::TraitItem(syn::TraitItem::Verbatim(tokens)) => {
                reader.scan(tokens.clone(), false)
            }
            Syntax::Item(item) => visit::visit_item(&mut reader, item),
            Syntax::ImplItem(item) => reader.visit_impl_item(item),
            Syntax::TraitItem(item) => reader.visit_trait_item(item),
            Syntax::ForeignItem(item) => reader.scan(item.to_token_stream(), false),
            Syntax::Call(call) => reader.item_call(id, call),
        }
        marker.mend_captures(id);
    }

    pub fn route(&mut self, route: &Route, namespace: Namespace) -> Vec<Target> {
        let Some((first, rest)) = route.segments.split_first() else { return Vec::new() };
        // Hygiene keeps a macro's names apart from variables, which the expansions here do not.
        let may_be_local = namespace == Namespace::Value && rest.is_empty() && self.at.depth == 0;
        let head = match first.as_str() {
            _ if route.is_global || namespace == Namespace::Macro => None,
            "Self" => Some(self.own.clone()),
            _ if may_be_local && self.locals.contains(first) => return Vec::new(),
            // A type parameter does not hide a value of its name.
            _ if namespace == Namespace::Value && rest.is_empty() => None,
            _ => self.generics.contains(first).then_some(Head::Foreign),
        };
        match head {
            Some(head) => self.marker.use_members(head, rest, self.at),
            None => return self.marker.use_path(route, namespace, self.at),
        }
        Vec::new()
    }

    fn path(
        &mut self,
        qself: Option<&syn::QSelf>,
        path: &syn::Path,
        namespace: Namespace,
    ) -> Vec<Target> {
        path.segments.iter().for_each(|segment| self.visit_path_arguments(&segment.arguments));
        let mut route = Route::of(path);
        let Some(qself) = qself else { return self.route(&route, namespace) };
        self.visit_type(&qself.ty);
        let members = route.segments.split_off(qself.position);
        self.route(&route, Namespace::Type);
        let head = match qself.position {
            0 => self.marker.head_of(&qself.ty, self.at, &self.generics),
            _ => Head::Foreign,
        };
        self.marker.use_members(head, &members, self.at);
        Vec::new()
    }

    /// Runs `walk`, and then forgets the variables and items that it declared.
    pub fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let (known, at) = (self.locals.len(), self.at);
        walk(self);
        self.locals.truncate(known);
        self.at = at;
    }

    /// Whether `cfg` removes `syntax`. If so it is cut, unless it is part of a macro.
    pub fn is_off(&mut self, attributes: &[Attribute], syntax: &impl Spanned) -> bool {
        let krate = self.marker.tree.krate(self.at.scope);
        let is_off = !attributes.is_empty() && Attributes::of(attributes, krate).is_off();
        if is_off && self.at.depth == 0 {
            self.marker.change(syntax.span(), Change::Cut);
        }
        is_off
    }

    pub fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Local(local) if !self.is_off(&local.attrs, statement) => {
                if let Some(init) = &local.init {
                    self.visit_local_init(init);
                }
                let known = self.locals.len();
                self.visit_pat(&local.pat);
                // Under a `cfg`, the variable may not be there to hide an item.
                if !local.attrs.is_empty() {
                    self.locals.truncate(known);
                }
            }
            Stmt::Expr(expr, _) if !self.is_off(attributes_of(expr), statement) => {
                self.visit_expr(expr)
            }
            _ => {}
        }
    }
}

impl<'a> Visit<'a> for Reader<'_, '_, '_> {
    fn visit_block(&mut self, block: &'a syn::Block) {
        self.scoped(|reader| reader.statements(&block.stmts));
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Path(path) => drop(self.path(path.qself.as_ref(), &path.path, Namespace::Value)),
            Expr::MethodCall(call) => {
                self.marker.use_method(&name_of(&call.method), argument_count(call), self.at.scope);
                self.marker.mend_array_iteration(call);
                visit::visit_expr_method_call(self, call);
            }
            Expr::Struct(literal) => {
                self.path(literal.qself.as_ref(), &literal.path, Namespace::Type);
                literal.fields.iter().for_each(|field| self.visit_field_value(field));
                literal.rest.iter().for_each(|rest| self.visit_expr(rest));
            }
            Expr::Let(test) => {
                self.visit_expr(&test.expr);
                self.visit_pat(&test.pat);
            }
            Expr::If(choice) => {
                self.scoped(|reader| {
                    reader.visit_expr(&choice.cond);
                    reader.visit_block(&choice.then_branch);
                });
                choice.else_branch.iter().for_each(|(_, other)| self.visit_expr(other));
            }
            Expr::ForLoop(each) => {
                self.visit_expr(&each.expr);
                self.scoped(|reader| {
                    reader.visit_pat(&each.pat);
                    reader.visit_block(&each.body);
                });
            }
            Expr::While(_) | Expr::Closure(_) => {
                self.scoped(|reader| visit::visit_expr(reader, expr))
            }
            Expr::Verbatim(tokens) => self.scan(tokens.clone(), false),
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_arm(&mut self, arm: &'a syn::Arm) {
        if !self.is_off(&arm.attrs, arm) {
            self.scoped(|reader| visit::visit_arm(reader, arm));
        }
    }

    fn visit_pat(&mut self, pattern: &'a syn::Pat) {
        match pattern {
            syn::Pat::Ident(binding) => {
                let name = name_of(&binding.ident);
                self.marker.use_pattern(&Route::word(&name, binding.ident.span()), self.at);
                binding.subpat.iter().for_each(|(_, inner)| self.visit_pat(inner));
                if self.at.depth == 0 {
                    self.locals.push(name);
                }
            }
            syn::Pat::Path(path) => {
                drop(self.path(path.qself.as_ref(), &path.path, Namespace::Value))
            }
            syn::Pat::TupleStruct(tuple) => {
                self.path(tuple.qself.as_ref(), &tuple.path, Namespace::Value);
                tuple.elems.iter().for_each(|inner| self.visit_pat(inner));
            }
            syn::Pat::Struct(record) => {
                self.path(record.qself.as_ref(), &record.path, Namespace::Type);
                record.fields.iter().for_each(|field| self.visit_pat(&field.pat));
            }
            syn::Pat::Macro(call) => self.pattern_call(&call.mac),
            _ => visit::visit_pat(self, pattern),
        }
    }

    fn visit_type(&mut self, of: &'a syn::Type) {
        match of {
            syn::Type::Path(path) => {
                let targets = self.path(path.qself.as_ref(), &path.path, Namespace::Type);
                if path.qself.is_none() {
                    self.marker.mend_bare_trait(&path.path, &targets);
                }
            }
            syn::Type::TraitObject(object) => {
                self.marker.mend_bare_object(object);
                visit::visit_type_trait_object(self, object);
            }
            syn::Type::Macro(call) => self.type_call(&call.mac),
            syn::Type::Verbatim(tokens) => self.scan(tokens.clone(), false),
            _ => visit::visit_type(self, of),
        }
    }

    fn visit_generic_argument(&mut self, argument: &'a syn::GenericArgument) {
        let mut given = match argument {
            syn::GenericArgument::Type(given) => given,
            syn::GenericArgument::AssocType(syn::AssocType { ident, .. })
            | syn::GenericArgument::Constraint(syn::Constraint { ident, .. }) => {
                self.marker.use_member(&Head::Foreign, &name_of(ident), self.at.scope);
                return visit::visit_generic_argument(self, argument);
            }
            _ => return visit::visit_generic_argument(self, argument),
        };
        self.visit_type(given);
        while let syn::Type::Group(group) = given {
            given = &group.elem;
        }
        // A constant is written just as a type is.
        if let syn::Type::Path(path) = given
            && path.qself.is_none()
        {
            self.route(&Route::of(&path.path), Namespace::Value);
        }
    }

    /// Reached only for traits: in bounds, and in the header of an impl.
    fn visit_path(&mut self, path: &'a syn::Path) {
        self.path(None, path, Namespace::Type);
    }

    fn visit_generics(&mut self, generics: &'a syn::Generics) {
        self.generics.extend(headers::parameters(generics));
        visit::visit_generics(self, generics);
    }

    fn visit_visibility(&mut self, _: &'a syn::Visibility) {}

    fn visit_field(&mut self, field: &'a syn::Field) {
        if !self.is_off(&field.attrs, field) {
            visit::visit_field(self, field);
        }
    }

    fn visit_field_value(&mut self, field: &'a syn::FieldValue) {
        if !self.is_off(&field.attrs, field) {
            self.visit_expr(&field.expr);
        }
    }

    fn visit_variant(&mut self, variant: &'a syn::Variant) {
        if !self.is_off(&variant.attrs, variant) {
            visit::visit_variant(self, variant);
        }
    }

    fn visit_macro(&mut self, call: &'a syn::Macro) {
        self.expression_call(call);
    }

    fn visit_attribute(&mut self, attribute: &'a Attribute) {
        let krate = self.marker.tree.krate(self.at.scope);
        for (_, meta) in Attributes::of(std::slice::from_ref(attribute), krate).metas {
            let route = Route::of(meta.path());
            if let Meta::List(list) = &meta
                && route.bare() == Some("derive")
            {
                let derives =
                    list.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated);
                for derive in derives.into_iter().flatten() {
                    self.route(&Route::of(&derive), Namespace::Macro);
                }
            } else if !route.bare().is_some_and(standard::is_macro) {
                self.route(&route, Namespace::Macro);
            }
        }
    }
}

/// The signature and the body of `id`, if it is a function or a method that has one.
pub(super) fn function<'t>(
    tree: &'t Tree,
    id: NodeId,
) -> Option<(&'t syn::Signature, &'t syn::Block)> {
    match tree[id].syntax.as_deref()? {
        Syntax::Item(Item::Fn(function)) => Some((&function.sig, &function.block)),
        Syntax::ImplItem(syn::ImplItem::Fn(method)) => Some((&method.sig, &method.block)),
        Syntax::TraitItem(syn::TraitItem::Fn(method)) => {
            Some((&method.sig, method.default.as_ref()?))
        }
        _ => None,
    }
}

/// `None` where a `cfg` may remove an argument.
fn argument_count(call: &syn::ExprMethodCall) -> Option<usize> {
    struct Search(bool);
    impl Visit<'_> for Search {
        fn visit_attribute(&mut self, _: &Attribute) {
            self.0 = true;
        }
        fn visit_block(&mut self, _: &syn::Block) {}
    }
    let mut has_attribute = Search(false);
    call.args.iter().for_each(|argument| has_attribute.visit_expr(argument));
    (!has_attribute.0).then_some(call.args.len())
}

/// The attributes of an expression that stands as a statement.
fn attributes_of(expr: &Expr) -> &[Attribute] {
    macro_rules! of {
        ($($kind:ident)*) => {
            match expr {
                $(Expr::$kind(expr) => &expr.attrs,)*
                Expr::Assign(assignment) => attributes_of(&assignment.left),
                Expr::Binary(operation) => attributes_of(&operation.left),
                _ => &[],
            }
        };
    }
    of!(Block Break Call Continue Field ForLoop If Index Lit Loop Macro Match MethodCall Paren Path
        Return Struct Try Tuple Unary Unsafe While)
}
