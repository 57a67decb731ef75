//! Finds and reads the files of modules, by the compiler's rules.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;
use syn::{Expr, ItemMod, Lit, Meta};

use super::cursor::{Cursor, Folders};
use super::extent::{self, Extents};
use super::{Content, Kind, Module, NodeId, Position, Scope, ScopeId, Tree, name_of};
use crate::bundle::cargo::CrateId;
use crate::bundle::source::cfg::{Attributes, Truth};
use crate::bundle::source::{Source, Spot};
use crate::files;

impl Tree<'_> {
    pub(super) fn add_module(
        &mut self,
        id: NodeId,
        item: &mut ItemMod,
        attributes: &Attributes,
        at: &mut Cursor,
    ) -> Result<()> {
        let written = self[id].spot.clone();
        let body =
            written.as_ref().map(|spot| Spot { tokens: extent::braces(spot), ..spot.clone() });
        let mut paths = stated_paths(attributes);
        if let Some((_, items)) = item.content.take() {
            let folder = match paths.swap_remove(0) {
                (_, Some(path)) => at.folders.paths.join(path),
                (_, None) => at.folders.children.join(name_of(&item.ident)),
            };
            let mut inner = self.open_module(id, item, body, Folders::within(folder), at);
            self.add_items(items, Extents::inside(written.as_ref()), &mut inner)?;
            if attributes.has("macro_use") {
                at.position.macros = inner.position.macros;
            }
            return Ok(());
        }
        let Some(semicolon) = body.or_else(|| self.sources.spot(item.semi?.span)) else {
            return Ok(());
        };
        for (index, (variant, path)) in paths.into_iter().enumerate() {
            let id =
                if index == 0 { id } else { self.add_node(&item.attrs, written.clone(), at).0 };
            self.nodes[id].is_conditional |= variant != Truth::Known(true);
            let file = match path {
                Some(path) => Ok((at.folders.paths.join(path), None)),
                None => file_of(&name_of(&item.ident), &at.folders.children),
            };
            let is_absent = !file.as_ref().is_ok_and(|(path, _)| path.exists());
            let mut inner =
                self.open_module(id, item, Some(semicolon.clone()), at.folders.clone(), at);
            self.module_mut(id).variant = variant;
            if is_absent && self[id].is_conditional {
                self.module_mut(id).content = Content::Missing;
                continue;
            }
            let name = self.sources.spot(item.ident.span()).unwrap_or(semicolon.clone());
            let (path, folders) = file.map_err(|why| name.error(why))?;
            inner.folders = folders.unwrap_or_else(|| Folders::beside(&path));
            let source = self.sources.read(&path, self.crate_of(id), Some(&name))?;
            let own = self.add_file(id, source, &mut inner)?;
            if attributes.has("macro_use") || own.has("macro_use") {
                at.position.macros = inner.position.macros;
            }
        }
        Ok(())
    }

    /// Makes `source` the content of module `id`, and returns its inner attributes.
    pub(super) fn add_file(
        &mut self,
        id: NodeId,
        source: Rc<Source>,
        at: &mut Cursor,
    ) -> Result<Attributes> {
        let file = self.sources.outline(&source)?;
        let attributes = Attributes::of(&file.attrs, self.krate(at.position.scope));
        self.module_mut(id).content = Content::File(source.clone());
        self.nodes[id].is_conditional |= attributes.truth != Truth::Known(true);
        if !attributes.is_off() {
            self.add_items(file.items, Extents::from(&source, 0), at)?;
        } else if self[id].parent.is_some() && self[id].spot.is_some() {
            self.nodes[id].kind = Kind::Off;
        }
        Ok(attributes)
    }

    fn open_module(
        &mut self,
        id: NodeId,
        item: &ItemMod,
        body: Option<Spot>,
        folders: Rc<Folders>,
        at: &Cursor,
    ) -> Cursor {
        let outer = &self.scopes[at.position.scope];
        let scope = self.add_scope(outer.krate, id, Some(outer.module));
        let module = Module { scope, body, content: Content::Inline, variant: Truth::Known(true) };
        self.declare(id, Kind::Module(module), &item.ident, &item.vis);
        Cursor { parent: id, position: Position { scope, ..at.position }, folders }
    }

    pub(super) fn add_scope(
        &mut self,
        krate: CrateId,
        node: NodeId,
        parent: Option<ScopeId>,
    ) -> ScopeId {
        let (module, (names, globs, is_opaque)) = (self.scopes.len(), Default::default());
        self.scopes.push(Scope {
            krate,
            node,
            outer: None,
            module,
            parent,
            names,
            globs,
            is_opaque,
        });
        module
    }

    fn module_mut(&mut self, id: NodeId) -> &mut Module {
        match &mut self.nodes[id].kind {
            Kind::Module(module) => module,
            _ => unreachable!("the node was just made a module"),
        }
    }
}

/// Each `#[path]` that may apply and when it does, ending with `None` if perhaps none does.
fn stated_paths(attributes: &Attributes) -> Vec<(Truth, Option<String>)> {
    let (mut paths, mut otherwise) = (Vec::new(), Truth::Known(true));
    for (applies, meta) in attributes.named("path") {
        if let Meta::NameValue(pair) = meta
            && let Expr::Lit(syn::ExprLit { lit: Lit::Str(path), .. }) = &pair.value
        {
            paths.push((Truth::all([otherwise.clone(), applies.clone()]), Some(path.value())));
            otherwise = Truth::all([otherwise, applies.clone().negated()]);
        }
    }
    paths.push((otherwise, None));
    paths.retain(|(applies, _)| *applies != Truth::Known(false));
    paths
}

/// The file of `mod name;`, and its folders unless they are beside it.
fn file_of(name: &str, folder: &Path) -> Result<(PathBuf, Option<Rc<Folders>>), String> {
    let (flat, nested) = (folder.join(format!("{name}.rs")), folder.join(name).join("mod.rs"));
    let both = |word| {
        let [flat, nested] = [&flat, &nested].map(|path| files::shown(&files::tidied(path)));
        format!("{flat} {word} {nested}")
    };
    match (flat.is_file(), nested.is_file()) {
        (true, false) => {
            let folders = Folders { children: folder.join(name), paths: folder.to_owned() };
            Ok((flat, Some(Rc::new(folders))))
        }
        (false, true) => Ok((nested, None)),
        (true, true) => Err(format!("module `{name}` is in both {}; remove one", both("and"))),
        (false, false) => Err(format!("module `{name}` has no file; create {}", both("or"))),
    }
}
