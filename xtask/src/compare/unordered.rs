//! `unordered`: the same lines in any order. A line is its tokens, and blank lines do not count.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::io::{self, Read, Seek};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;

use super::number::{Deviation, Number};
use super::rules::{Finding, Kind, Mismatch, Rules, note};
use super::stream::{Stream, is_blank, is_space};

/// Lines that only nearly match cannot be hashed, so they are paired up in memory.
const PAIRING_LIMIT: u64 = 8 << 20;

pub fn find<S: Read + Seek>(output: &mut S, answer: &mut S, rules: Rules) -> io::Result<Finding> {
    match by_hashes(output, answer, rules.ignore_case)? {
        None => Ok(Ok(None)),
        Some(_) if rules.tolerance.is_some() => by_pairing(output, answer, rules),
        Some(mismatch) => Ok(Err(mismatch)),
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
) -> io::Result<Option<Mismatch>> {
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
    Ok(Some(Mismatch { kind: Kind::OddLines, output: first(0, 1), answer: first(1, -1) }))
}

fn by_pairing<S: Read + Seek>(output: &mut S, answer: &mut S, rules: Rules) -> io::Result<Finding> {
    let (output, answer) = (load(output, rules)?, load(answer, rules)?);
    let (got, expected) = (sorted_lines(&output), sorted_lines(&answer));
    let offset = |text: &[u8], line: &[u8]| (line.as_ptr().addr() - text.as_ptr().addr()) as u64;
    let fit = |g: usize, e: usize| match_line(got[g], expected[e], rules);
    // Sorting pairs nearly all of them. Near ties may sort differently, and are paired by search.
    let mut partners: Vec<Option<usize>> =
        (0..expected.len()).map(|e| (e < got.len() && fit(e, e).is_some()).then_some(e)).collect();
    let loose: Vec<usize> = (0..got.len()).filter(|&g| partners.get(g) != Some(&Some(g))).collect();
    let extra = loose.into_iter().find(|&g| !augment(g, &mut partners, |g, e| fit(g, e).is_some()));
    let missing = partners.iter().position(Option::is_none).filter(|_| extra.is_none());
    if extra.or(missing).is_some() {
        let output = extra.map(|g| offset(&output, got[g]));
        let answer = missing.map(|e| offset(&answer, expected[e]));
        return Ok(Err(Mismatch { kind: Kind::OddLines, output, answer }));
    }
    let mut worst = None;
    for (e, g) in partners.into_iter().flatten().enumerate() {
        note(&mut worst, fit(g, e).flatten());
    }
    Ok(Ok(worst))
}

fn load(source: &mut (impl Read + Seek), rules: Rules) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    source.rewind()?;
    if source.take(PAIRING_LIMIT + 1).read_to_end(&mut text)? as u64 > PAIRING_LIMIT {
        let limit = PAIRING_LIMIT >> 20;
        let why = format!("`unordered` with a tolerance takes up to {limit} MiB; use a checker");
        return Err(io::Error::other(why));
    }
    if rules.ignore_case {
        text.make_ascii_lowercase();
    }
    Ok(text)
}

fn tokens(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|&byte| is_space(byte)).filter(|token| !token.is_empty())
}

/// The lines that are not blank, with numbers in the order of their values.
fn sorted_lines(text: &[u8]) -> Vec<&[u8]> {
    let lines = text.split(|&byte| byte == b'\n');
    let mut lines: Vec<&[u8]> = lines.filter(|line| tokens(line).next().is_some()).collect();
    let by_token = |(a, b): (&[u8], &[u8])| match (Number::parse(a), Number::parse(b)) {
        (Some(a), Some(b)) => a.value.total_cmp(&b.value),
        (None, None) => a.cmp(b),
        (a, b) => a.is_some().cmp(&b.is_some()),
    };
    lines.sort_by(|a, b| {
        let first: Option<Ordering> = tokens(a).zip(tokens(b)).map(by_token).find(|o| o.is_ne());
        first.unwrap_or_else(|| tokens(a).count().cmp(&tokens(b).count()))
    });
    lines
}

/// `Some` with the worst error where two lines match.
fn match_line(got: &[u8], expected: &[u8], rules: Rules) -> Option<Option<Deviation>> {
    let (mut got, mut worst) = (tokens(got), None);
    for expected in tokens(expected) {
        note(&mut worst, rules.tokens(got.next()?, expected).ok()?);
    }
    got.next().is_none().then_some(worst)
}

/// Finds a partner for output line `start`, moving others along an augmenting path if need be.
fn augment(
    start: usize,
    partners: &mut [Option<usize>],
    fits: impl Fn(usize, usize) -> bool,
) -> bool {
    // For each answer line reached: the output line that wants it, and the one which that leaves.
    let mut reached = FxHashMap::default();
    let mut queue = VecDeque::from([(start, None)]);
    while let Some((line, leaves)) = queue.pop_front() {
        for wanted in 0..partners.len() {
            if reached.contains_key(&wanted) || !fits(line, wanted) {
                continue;
            }
            reached.insert(wanted, (line, leaves));
            if let Some(holder) = partners[wanted] {
                queue.push_back((holder, Some(wanted)));
                continue;
            }
            for step in std::iter::successors(Some(wanted), |step| reached[step].1) {
                partners[step] = Some(reached[&step].0);
            }
            return true;
        }
    }
    false
}
