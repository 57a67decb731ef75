//! Holds back each impl whose self type is plainly one bundled type, until that type is live. Most
//! never are, and their headers are then never parsed.

use rustc_hash::FxHashMap;

use crate::bundle::def_map::{DefId, DefKind, DefMap};
use crate::bundle::types::{ImplIndex, Semantics};

pub struct WaitingImpls<'s> {
    by_self_type: FxHashMap<DefId, Vec<DefId>>,
    self_types: &'s FxHashMap<DefId, DefId>,
}

impl<'s> WaitingImpls<'s> {
    /// Also gives the impls that cannot wait.
    pub fn new(sema: &'s Semantics) -> (Self, Vec<DefId>) {
        let self_types = &ImplIndex::of(sema).plain_self_types;
        let (mut by_self_type, mut others) =
            (FxHashMap::<DefId, Vec<DefId>>::default(), Vec::new());
        for id in sema.map.ids().filter(|&id| matches!(sema.map[id].kind, DefKind::Impl)) {
            match self_types.get(&id) {
                Some(&of) => by_self_type.entry(of).or_default().push(id),
                None => others.push(id),
            }
        }
        (WaitingImpls { by_self_type, self_types }, others)
    }

    /// The impls that can wait no longer once `live` is: a type, or an impl of it or a member of
    /// one, which may be live for standing in the solution's file or in a live macro call.
    pub fn release(&mut self, map: &DefMap, live: DefId) -> Vec<DefId> {
        let of = self.self_types.get(&map.owner(live).unwrap_or(live)).unwrap_or(&live);
        self.by_self_type.remove(of).unwrap_or_default()
    }
}
