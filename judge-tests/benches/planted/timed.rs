//! The problems for `scale`. Like `problems`, this file is also copied into each workspace.
//!
//! Each generator is of the starter's kind: a length up to the size, and then uniform draws.

use algo::prelude::*;

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";

pub struct Timed {
    pub name: &'static str,
    /// On some input of the generator's, of size 200,000, it takes 1e10 steps or more.
    pub is_slow: bool,
    pub generate: fn(&mut Io, &mut Random, usize),
    pub solve: fn(&mut Io),
}

pub const ALL: &[Timed] = &[
    Timed { name: "palindromes", is_slow: true, generate: word, solve: grow_palindromes },
    Timed { name: "naive-matcher", is_slow: true, generate: two_words, solve: match_naively },
    Timed { name: "first-pivot", is_slow: true, generate: list, solve: sort_by_first_pivot },
    Timed { name: "walk-up", is_slow: true, generate: tree_and_queries, solve: walk_up },
    Timed { name: "library-sort", is_slow: false, generate: list, solve: sort_by_library },
    Timed {
        name: "stored-depths",
        is_slow: false,
        generate: tree_and_queries,
        solve: store_depths,
    },
];

fn word(io: &mut Io, random: &mut Random, size: usize) {
    let n = random.range(1..=size);
    io.println(random.string(n, LETTERS));
}

fn two_words(io: &mut Io, random: &mut Random, size: usize) {
    let n = random.range(1..=size);
    let m = random.range(1..=n);
    io.println(random.string(n, LETTERS));
    io.println(random.string(m, LETTERS));
}

fn list(io: &mut Io, random: &mut Random, size: usize) {
    let n = random.range(1..=size);
    io.println(n);
    io.print_row(random.vec(n, 1..=1_000_000_000));
}

fn tree_and_queries(io: &mut Io, random: &mut Random, size: usize) {
    let (n, queries) = (random.range(1..=size), random.range(1..=size));
    io.print_row([n, queries]);
    io.print_row((2..=n).map(|v| random.range(1..v)));
    io.print_lines(random.vec(queries, 1..=n));
}

fn grow_palindromes(io: &mut Io) {
    let s = io.bytes();
    let around = |centre: usize| {
        let (left, right) = (s[..=centre / 2].iter().rev(), &s[centre.div_ceil(2)..]);
        left.zip(right).take_while(|(a, b)| a == b).count()
    };
    io.println((0..2 * s.len()).map(around).sum::<usize>());
}

fn match_naively(io: &mut Io) {
    let (text, pattern) = (io.bytes(), io.bytes());
    let matches = |window: &&[u8]| window.iter().zip(&pattern).all(|(a, b)| a == b);
    io.println(text.windows(pattern.len()).filter(matches).count());
}

fn sort_by_first_pivot(io: &mut Io) {
    fn quicksort(a: &mut [u32]) {
        let Some(&pivot) = a.first() else { return };
        let mut below = 0;
        for i in 1..a.len() {
            if a[i] < pivot {
                below += 1;
                a.swap(below, i);
            }
        }
        a.swap(0, below);
        quicksort(&mut a[..below]);
        quicksort(&mut a[below + 1..]);
    }
    let n = io.read();
    let mut a = io.vec(n);
    quicksort(&mut a);
    io.print_row(a);
}

fn sort_by_library(io: &mut Io) {
    let n = io.read();
    let mut a: Vec<u32> = io.vec(n);
    a.sort();
    io.print_row(a);
}

fn walk_up(io: &mut Io) {
    let (n, queries): (usize, usize) = io.read();
    let parent = [vec![0], io.indices(n - 1)].concat();
    for from in io.indices(queries) {
        io.println(std::iter::successors(Some(from), |&v| (v > 0).then(|| parent[v])).count());
    }
}

fn store_depths(io: &mut Io) {
    let (n, queries): (usize, usize) = io.read();
    let mut depth = vec![1; n];
    for v in 1..n {
        depth[v] += depth[io.index()];
    }
    for v in io.indices(queries) {
        io.println(depth[v]);
    }
}
