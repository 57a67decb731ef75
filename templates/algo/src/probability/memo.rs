//! Memoised recursion.

use crate::hash::FastMap;
use std::hash::Hash;

/// Turns `rule` into a function that works out each key once. The rule's first argument is that
/// function itself, for the recursive calls. No value is set aside to mean "not yet known".
///
/// A call costs a hash look-up. Keys must not depend on themselves: for cycles use
/// [`Chain`](super::Chain). For a depth past about 10,000, see [`crate::stack`].
///
/// ```
/// let mut fibonacci = algo::probability::memoize(|fibonacci, n: u64| match n {
///     0 | 1 => n,
///     _ => fibonacci(n - 1) + fibonacci(n - 2),
/// });
/// assert_eq!(fibonacci(90), 2_880_067_194_370_816_120);
/// ```
pub fn memoize<K: Hash + Eq + Clone, V: Clone>(
    rule: impl Fn(&mut dyn FnMut(K) -> V, K) -> V,
) -> impl FnMut(K) -> V {
    let mut known = FastMap::default();
    move |key| recall(&mut known, &rule, key)
}

fn recall<K: Hash + Eq + Clone, V: Clone>(
    known: &mut FastMap<K, V>,
    rule: &impl Fn(&mut dyn FnMut(K) -> V, K) -> V,
    key: K,
) -> V {
    if let Some(value) = known.get(&key) {
        return value.clone();
    }
    let value = rule(&mut |next| recall(known, rule, next), key.clone());
    known.insert(key, value.clone());
    value
}
