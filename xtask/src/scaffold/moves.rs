//! Tells where the folders that are gone have been moved to.

use std::collections::BTreeMap;

/// Pairs folders that are `gone` with `new` ones, as `(gone, new)`.
///
/// Two make a pair if their names end in the same parts and no others' do. The last two are a pair
/// whatever their names.
pub fn pair<'a>(gone: &[&'a str], new: &[&'a str]) -> Vec<(&'a str, &'a str)> {
    let (mut gone, mut new, mut pairs) = (gone.to_vec(), new.to_vec(), Vec::new());
    let deepest = gone.iter().map(|name| name.split('/').count()).max().unwrap_or(0);
    for parts in (0..=deepest).rev() {
        let ending = |name: &'a str| Vec::from_iter(name.rsplit('/').take(parts));
        let mut groups = BTreeMap::<_, (Vec<_>, Vec<_>)>::new();
        gone.drain(..).for_each(|name| groups.entry(ending(name)).or_default().0.push(name));
        new.drain(..).for_each(|name| groups.entry(ending(name)).or_default().1.push(name));
        for (some_gone, some_new) in groups.into_values() {
            if let ([from], [to]) = (&some_gone[..], &some_new[..]) {
                pairs.push((*from, *to));
            } else {
                gone.extend(some_gone);
                new.extend(some_new);
            }
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_folders_that_can_be_told_apart_are_paired() {
        let pairs = pair(&["cf/1/a", "cf/2/a", "p"], &["old/2/a", "old/1/a", "q"]);
        assert_eq!(pairs, [("cf/1/a", "old/1/a"), ("cf/2/a", "old/2/a"), ("p", "q")]);
        assert_eq!(pair(&["a", "b", "c"], &["x/a", "d"]), [("a", "x/a")]);
        assert_eq!(pair(&["1/a", "2/a"], &["3/a"]), []);
    }
}
