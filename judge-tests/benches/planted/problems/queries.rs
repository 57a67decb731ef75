//! Problems with a list of operations.

use std::collections::BTreeSet;

use super::{BILLION, Problem, Setup, print_list, read_list};

pub const ALL: &[Problem] = &[
    // Over n zeros, `1 l r x` adds to a range and `2 i` prints a value. A node's tag is overwritten,
    // which takes two additions and a question.
    Problem {
        name: "lost-tag",
        generate: |io, random, size| {
            let (n, queries) = (random.range(1..=size), random.range(1..=size));
            io.print_row([n, queries]);
            for _ in 0..queries {
                let left = random.range(1..=n);
                if random.chance(0.5) {
                    io.print_row([1, left, random.range(left..=n), random.range(1..=1_000_000)]);
                } else {
                    io.print_row([2, left]);
                }
            }
        },
        brute: |io| {
            let mut a = vec![0; io.read()];
            for _ in 0..io.read::<usize>() {
                let (kind, left) = (io.read::<u8>(), io.index());
                if kind == 1 {
                    let (right, x): (usize, i64) = io.read();
                    a[left..right].iter_mut().for_each(|it| *it += x);
                } else {
                    io.println(a[left]);
                }
            }
        },
        solve: |io, bug| {
            let n: usize = io.read();
            let mut tag = vec![0; 2 * n];
            for _ in 0..io.read::<usize>() {
                let (kind, mut left) = (io.read::<u8>(), n + io.index());
                if kind == 2 {
                    io.println((0..=left.ilog2()).map(|up| tag[left >> up]).sum::<i64>());
                    continue;
                }
                let (mut right, x) = (n + io.read::<usize>(), io.read::<i64>());
                while left < right {
                    for (end, node) in [(left, left), (right, right - 1)] {
                        if end % 2 == 1 {
                            tag[node] = if bug { x } else { tag[node] + x };
                        }
                    }
                    (left, right) = (left.div_ceil(2), right / 2);
                }
            }
        },
        smallest: || "1 3\n1 1 1 1\n1 1 1 1\n2 1\n".into(),
        setup: Setup::Plain,
    },
    // Print the sum after each assignment. The list itself is not updated, which shows when one
    // place is assigned twice.
    Problem {
        name: "stale-value",
        generate: |io, random, size| {
            print_list(io, &random.vec(size, 1..=BILLION));
            io.println(size);
            for _ in 0..size {
                io.print_row([random.range(1..=size as i64), random.range(1..=BILLION)]);
            }
        },
        brute: |io| {
            let mut a = read_list(io);
            for _ in 0..io.read::<usize>() {
                let at = io.index();
                a[at] = io.read();
                io.println(a.iter().sum::<i64>());
            }
        },
        solve: |io, bug| {
            let mut a = read_list(io);
            let mut sum: i64 = a.iter().sum();
            for _ in 0..io.read::<usize>() {
                let (at, x) = (io.index(), io.read::<i64>());
                sum += x - a[at];
                if !bug {
                    a[at] = x;
                }
                io.println(sum);
            }
        },
        smallest: || "1\n1\n2\n1 2\n1 1\n".into(),
        setup: Setup::Plain,
    },
    // `1 x` adds to a bag, and `2` takes out its least, when it has one. The bag is a set, which
    // shows when two equal values have gone in and both should come out.
    Problem {
        name: "set-as-bag",
        generate: |io, random, size| {
            let (queries, mut held) = (random.range(1..=size), 0);
            io.println(queries);
            for _ in 0..queries {
                if held > 0 && random.range(0..2) == 0 {
                    held -= 1;
                    io.println(2);
                } else {
                    held += 1;
                    io.print_row([1, random.range(1..=100_000)]);
                }
            }
        },
        brute: |io| {
            let mut bag: Vec<i64> = Vec::new();
            for _ in 0..io.read::<usize>() {
                bag.sort();
                match io.read::<u8>() {
                    1 => bag.push(io.read()),
                    _ => io.println(bag.remove(0)),
                }
            }
        },
        solve: |io, bug| {
            let mut bag = BTreeSet::new();
            for time in 0..io.read::<usize>() {
                if io.read::<u8>() == 1 {
                    bag.insert((io.read::<i64>(), if bug { 0 } else { time }));
                } else {
                    io.println(bag.pop_first().unwrap().0);
                }
            }
        },
        smallest: || "4\n1 1\n1 1\n2\n2\n".into(),
        setup: Setup::Plain,
    },
];
