//! Holds back each impl whose self type is plainly one bundled type, until that type is live. Most
//! never are, and their headers are then never parsed.

use rustc_hash::FxHashMap;

use crate::bundle::def_map::{DefId, DefKind, DefMap};
use crate::bundle::references::generic_names;
use crate::bundle::resolve::{Namespace, Res};
use crate::bundle::semantics::Semantics;
use crate::bundle::syntax::outline;

#[derive(Default)]
pub struct WaitingImpls {
    by_self_type: FxHashMap<DefId, Vec<DefId>>,
    self_types: FxHashMap<DefId, DefId>,
}

impl WaitingImpls {
    /// Also gives the impls that cannot wait.
    pub fn new(sema: &Semantics) -> (Self, Vec<DefId>) {
        let (mut waiting, mut others) = (WaitingImpls::default(), Vec::new());
        for id in sema.map.ids().filter(|&id| matches!(sema.map[id].kind, DefKind::Impl)) {
            match plain_self_type(sema, id) {
                Some(of) => {
                    waiting.by_self_type.entry(of).or_default().push(id);
                    waiting.self_types.insert(id, of);
                }
                None => others.push(id),
            }
        }
        (waiting, others)
    }

    /// The impls that can wait no longer once `live` is: a type, or an impl of it or a member of one,
    /// which may be live for standing in the solution's file or in a live macro call.
    pub fn release(&mut self, map: &DefMap, live: DefId) -> Vec<DefId> {
        let of = self.self_types.get(&map.owner(live).unwrap_or(live)).unwrap_or(&live);
        self.by_self_type.remove(of).unwrap_or_default()
    }
}

fn plain_self_type(sema: &Semantics, id: DefId) -> Option<DefId> {
    let (map, def) = (sema.map, &sema.map[id]);
    let path = outline::impl_self_path(&map[def.code], def.name_index)?;
    let resolution = sema.resolver.resolve(&path, Namespace::Type, def.position);
    let [(Res::Def(of), length)] = resolution.ends[..] else { return None };
    let is_plain = length == path.segments.len()
        && !generic_names(map, id).contains(&path.first())
        && !sema.host.declares(map[of].name);
    (is_plain && matches!(map[of].kind, DefKind::Adt(_))).then_some(of)
}
