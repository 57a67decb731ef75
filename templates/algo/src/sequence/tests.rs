use super::*;

/// The items themselves, so that any slip in their order shows.
#[derive(Clone)]
struct Copied(Vec<u8>);

impl Summary<u8> for Copied {
    fn of(item: &u8) -> Self {
        Self(vec![*item])
    }

    fn join(&self, right: &Self) -> Self {
        Self([&self.0[..], &right.0].concat())
    }

    fn reverse(&mut self) {
        self.0.reverse();
    }
}

/// Multiplies, then adds.
#[derive(Clone)]
struct Affine(u8, u8);

impl RangeUpdate<u8, Copied> for Affine {
    fn change(&self, item: &mut u8) {
        *item = item.wrapping_mul(self.0).wrapping_add(self.1);
    }

    fn change_summary(&self, summary: &mut Copied, len: usize) {
        assert_eq!(summary.0.len(), len);
        summary.0.iter_mut().for_each(|item| self.change(item));
    }

    fn then(&self, later: &Self) -> Self {
        Self(self.0.wrapping_mul(later.0), self.1.wrapping_mul(later.0).wrapping_add(later.1))
    }
}

#[test]
fn matches_a_vector() {
    let mut random = Random::new(1);
    for len in 0..40 {
        let mut plain = random.vec(len, ..);
        let mut sequence: Sequence<u8, Copied, Affine> = plain.iter().copied().collect();
        sequence.random = Random::new(len as u64);
        for _ in 0..100 {
            let (start, item) = (random.range(0..=plain.len()), random.range(..));
            let range = start..random.range(start..=plain.len());
            match random.range(0..7) {
                0 => {
                    sequence.insert(start, item);
                    plain.insert(start, item);
                }
                1 if start < plain.len() => assert_eq!(sequence.remove(start), plain.remove(start)),
                2 => {
                    sequence.reverse(range.clone());
                    plain[range].reverse();
                }
                3 => {
                    sequence.update(range.clone(), Affine(3, item));
                    plain[range].iter_mut().for_each(|value| Affine(3, item).change(value));
                }
                4 => {
                    let (mut tail, mut middle) =
                        (sequence.split_off(range.end), sequence.split_off(start));
                    sequence.append(&mut tail);
                    sequence.append(&mut middle);
                    plain[start..].rotate_left(range.len());
                }
                5 => assert_eq!(sequence.get(start), plain.get(start)),
                _ => assert_eq!(
                    sequence.fold(range.clone()).map_or(vec![], |all| all.0),
                    plain[range]
                ),
            }
        }
        assert_eq!(sequence.to_vec(), plain);
    }
}

#[test]
fn growing_at_one_end_stays_shallow_enough_to_recurse() {
    let mut sequence: Sequence<u32> = Sequence::new();
    (0..50_000).for_each(|item| sequence.push(item));
    assert!(sequence.to_vec().into_iter().eq(0..50_000));
}
