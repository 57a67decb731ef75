//! `unordered`: the same lines in any order. A line is its tokens, and blank lines do not count.

use std::io::{self, Read, Seek};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;

use super::near_lines;
use super::rules::{Divergence, DivergenceKind, Rules, TextMatch};
use super::stream::{Stream, is_blank, is_space};

pub fn find<S: Read + Seek>(output: &mut S, answer: &mut S, rules: Rules) -> io::Result<TextMatch> {
    match (by_hashes(output, answer, rules.ignore_case)?, rules.tolerance) {
        (None, _) => Ok(Ok(None)),
        (Some(_), Some(tolerance)) => near_lines::find(output, answer, rules, tolerance),
        (Some(divergence), None) => Ok(Err(divergence)),
    }
}

/// Gives `visit` the offset and the hash of each line.
fn hash_lines(
    source: &mut (impl Read + Seek),
    ignore_case: bool,
    mut visit: impl FnMut(u64, u128),
) -> io::Result<()> {
    let mut stream = Stream::new(source)?;
    let (mut hasher, mut folded) = (Xxh3Default::new(), Vec::new());
    stream.skip(is_space)?;
    while stream.peek()?.is_some() {
        let offset = stream.offset;
        hasher.reset();
        while stream.peek()?.is_some_and(|byte| byte != b'\n') {
            let absorb = |piece: &[u8]| {
                piece.clone_into(&mut folded);
                if ignore_case {
                    folded.make_ascii_lowercase();
                }
                hasher.update(&folded);
            };
            stream.take_while(|byte| !is_space(byte), absorb)?;
            hasher.update(b" ");
            stream.skip(is_blank)?;
        }
        visit(offset, hasher.digest128());
        stream.skip(is_space)?;
    }
    Ok(())
}

/// Sums 128-bit hashes in buckets, where equal lines cancel. Then searches one uneven bucket.
fn by_hashes<S: Read + Seek>(
    output: &mut S,
    answer: &mut S,
    ignore_case: bool,
) -> io::Result<Option<Divergence>> {
    let length = Stream::new(output)?.length.max(Stream::new(answer)?.length);
    let buckets = (length as usize >> 16) + 1;
    let bucket = |hash: u128| hash as usize % buckets;
    let mut sums = vec![0u128; buckets];
    let mut add = |hash, amount: u128| sums[bucket(hash)] = amount.wrapping_add(sums[bucket(hash)]);
    hash_lines(output, ignore_case, |_, hash| add(hash, hash))?;
    hash_lines(answer, ignore_case, |_, hash| add(hash, hash.wrapping_neg()))?;
    if sums.iter().all(|&sum| sum == 0) {
        return Ok(None);
    }
    let uneven: Vec<usize> = (0..buckets).filter(|&index| sums[index] != 0).take(4).collect();
    // For each hash: how many more the output has, and where each side last has it.
    let mut lines = FxHashMap::<u128, (i64, [u64; 2])>::default();
    for (side, (source, sign)) in [(output, 1), (answer, -1)].into_iter().enumerate() {
        hash_lines(source, ignore_case, |offset, hash| {
            if uneven.contains(&bucket(hash)) {
                let (surplus, offsets) = lines.entry(hash).or_default();
                *surplus += sign;
                offsets[side] = offset;
            }
        })?;
    }
    let first = |side: usize, sign| {
        let odd = lines.values().filter(|(surplus, _)| surplus.signum() == sign);
        odd.map(|(_, offsets)| offsets[side]).min()
    };
    Ok(Some(Divergence {
        kind: DivergenceKind::OddLines,
        output: first(0, 1),
        answer: first(1, -1),
    }))
}
