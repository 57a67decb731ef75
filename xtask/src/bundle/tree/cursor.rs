//! Where the next item goes: under which node, and beside which files.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{NodeId, Position};

#[derive(Clone)]
pub struct Cursor {
    pub parent: NodeId,
    pub position: Position,
    pub folders: Rc<Folders>,
}

impl Cursor {
    pub fn under(&self, parent: NodeId) -> Self {
        Cursor { parent, ..self.clone() }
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
