//! The attributes of an item, with `cfg` settled and `cfg_attr` unwrapped.

use super::cfg::{self, Cfg, CfgOptions};
use super::{Token, Tokens};

/// An item with one of these acts although no code names it.
pub const LINKING: [&str; 5] =
    ["global_allocator", "no_mangle", "export_name", "used", "link_section"];

pub struct Attributes<'t> {
    /// Whether the item exists.
    pub cfg: Cfg,
    /// What is between the brackets of each attribute that may apply, and when it does.
    pub metas: Vec<(Cfg, &'t [Token])>,
}

/// The index after the `#[…]`s that start at `index`.
pub fn skip_outer(tokens: &[Token], mut index: usize) -> usize {
    while tokens.reads(index, &["#", "["]) {
        index = tokens.after(index + 1);
    }
    index
}

/// The index after the `#![…]`s that start at `index`.
pub fn skip_inner(tokens: &[Token], mut index: usize) -> usize {
    while tokens.reads(index, &["#", "!", "["]) {
        index = tokens.after(index + 2);
    }
    index
}

impl<'t> Attributes<'t> {
    /// Reads the attributes that `tokens` starts with.
    pub fn read(tokens: &'t [Token], krate: &dyn CfgOptions) -> Self {
        let mut attributes = Attributes { cfg: Cfg::True, metas: Vec::new() };
        let mut index = 0;
        while tokens.at(index) == "#" {
            let open = index + 1 + usize::from(tokens.at(index + 1) == "!");
            if tokens.at(open) != "[" {
                break;
            }
            attributes.add(Cfg::True, &tokens[tokens.inside(open)], krate);
            index = tokens.after(open);
        }
        attributes
    }

    pub fn is_off(&self) -> bool {
        self.cfg == Cfg::False
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = &(Cfg, &'t [Token])> {
        self.metas.iter().filter(move |(_, meta)| meta.at(0) == name && meta.at(1) != "::")
    }

    pub fn has(&self, name: &str) -> bool {
        self.named(name).next().is_some()
    }

    fn add(&mut self, applies: Cfg, meta: &'t [Token], krate: &dyn CfgOptions) {
        let meta = meta.unwrapped();
        let parts = || meta.arguments(1).into_iter().map(|part| &meta[part]);
        // One that cannot be read is the compiler's to refuse.
        let evaluate = |predicate: Option<&[Token]>| {
            let cfg = predicate.and_then(|predicate| cfg::evaluate(predicate, krate));
            cfg.unwrap_or_else(|| Cfg::Unsettled("unreadable".to_owned()))
        };
        let required = match (meta.at(0), meta.at(1)) {
            ("doc", _) => return,
            ("test" | "bench", "") => Cfg::False,
            ("cfg", "(") => evaluate(parts().next()),
            ("unsafe", "(") => {
                return parts().for_each(|inner| self.add(applies.clone(), inner, krate));
            }
            ("cfg_attr", "(") => {
                let applies = Cfg::all([applies, evaluate(parts().next())]);
                if applies != Cfg::False {
                    parts().skip(1).for_each(|inner| self.add(applies.clone(), inner, krate));
                }
                return;
            }
            _ => return self.metas.push((applies, meta)),
        };
        self.cfg = Cfg::all([self.cfg.clone(), Cfg::any([applies.negated(), required])]);
    }
}
