//! Where the next definition goes: under which parent, in which scope, and beside which files.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::bundle::budget::Budget;
use crate::bundle::def_map::{DefId, Position, ScopeId};

#[derive(Clone)]
pub struct Cursor {
    pub parent: DefId,
    pub position: Position,
    pub folders: Rc<Folders>,
    /// What is declared here is a member of an impl or a trait.
    pub is_among_members: bool,
    /// The text here can be cut item by item. That of a block or a macro's rules cannot.
    pub is_cuttable: bool,
    /// This flag and the next two are copied to each `Def` that is added here.
    pub is_conditional_in_scope: bool,
    pub is_local: bool,
    pub is_in_entry: bool,
    /// How many macro calls the code came out of.
    pub macro_depth: usize,
    /// The macros of those calls that a `cfg` chose from among several.
    pub chosen_macros: Rc<[DefId]>,
    /// How many blocks, items and calls are around the code.
    pub nesting: usize,
    /// What the outermost of those calls may still spend.
    pub call_budget: Option<Rc<Budget>>,
}

impl Cursor {
    /// At the start of a crate's root file.
    pub fn at_root(parent: DefId, position: Position, file: &Path, is_in_entry: bool) -> Self {
        Cursor {
            parent,
            position,
            folders: Folders::beside(file),
            is_among_members: false,
            is_cuttable: true,
            is_conditional_in_scope: false,
            is_local: false,
            is_in_entry,
            macro_depth: 0,
            chosen_macros: Rc::default(),
            nesting: 0,
            call_budget: None,
        }
    }

    /// For the children of `parent`, which are declared in the same scope.
    pub fn under(&self, parent: DefId, is_conditional_in_scope: bool) -> Self {
        Cursor {
            parent,
            is_conditional_in_scope,
            is_local: false,
            nesting: self.nesting + 1,
            ..self.clone()
        }
    }

    /// For what is inside a block, or the arguments of one of std's macros.
    pub fn nested(&self) -> Self {
        Cursor { nesting: self.nesting + 1, ..self.clone() }
    }

    pub fn entering(self, scope: ScopeId) -> Self {
        Cursor {
            position: Position { scope, ..self.position },
            is_conditional_in_scope: false,
            ..self
        }
    }

    /// For the code of `parent`.
    pub fn in_body(&self, parent: DefId) -> Self {
        Cursor {
            is_among_members: false,
            is_cuttable: false,
            is_local: true,
            call_budget: None,
            ..self.under(parent, false)
        }
    }
}

pub struct Folders {
    /// Where `mod x;` looks.
    pub children: PathBuf,
    /// What `#[path]` is relative to.
    pub paths: PathBuf,
}

impl Folders {
    /// For a file whose modules lie beside it: a crate's root, a `mod.rs` or one named by a path.
    pub fn beside(file: &Path) -> Rc<Self> {
        Self::within(file.with_file_name(""))
    }

    pub fn within(folder: PathBuf) -> Rc<Self> {
        Rc::new(Folders { children: folder.clone(), paths: folder })
    }
}
