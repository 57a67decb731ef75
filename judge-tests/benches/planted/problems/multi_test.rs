//! Problems whose input is a count of tests.

use algo::prelude::*;

use super::{BILLION, Problem, Setup, neighbours, print_edges, print_list, read_list};

pub const ALL: &[Problem] = &[
    // Count the different values. The marks are not cleared, which takes two tests.
    Problem {
        name: "stale-marks",
        generate: |io, random, size| print_lists(io, random, size, 200_000),
        brute: |io| {
            for _ in 0..io.read::<usize>() {
                let a = read_list(io);
                io.println((0..a.len()).filter(|&i| !a[..i].contains(&a[i])).count());
            }
        },
        solve: |io, bug| {
            let mut seen = vec![false; 200_001];
            for _ in 0..io.read::<usize>() {
                let a = read_list(io);
                let is_new = |&&x: &&i64| !std::mem::replace(&mut seen[x as usize], true);
                io.println(a.iter().filter(is_new).count());
                if !bug {
                    a.iter().for_each(|&x| seen[x as usize] = false);
                }
            }
        },
        smallest: || "2\n1\n1\n1\n1\n".into(),
        setup: Setup::MultiTest,
    },
    // Whether a list is sorted. Reading stops at the first fall. To leave a value unread takes
    // three, and it harms only a later test.
    Problem {
        name: "unread-rest",
        generate: |io, random, size| print_lists(io, random, size, BILLION),
        brute: |io| {
            for _ in 0..io.read::<usize>() {
                let a = read_list(io);
                io.yes_no(a.is_sorted());
            }
        },
        solve: |io, bug| {
            for _ in 0..io.read::<usize>() {
                let (mut last, mut is_sorted) = (0, true);
                for _ in 0..io.read::<usize>() {
                    let x: i64 = io.read();
                    (last, is_sorted) = (x, is_sorted && last <= x);
                    if bug && !is_sorted {
                        break;
                    }
                }
                io.yes_no(is_sorted);
            }
        },
        smallest: || "2\n3\n2 1 3\n1\n1\n".into(),
        setup: Setup::MultiTest,
    },
    // The largest degree in a tree with n ≥ 2. Vertex n is not cleared, which takes two tests.
    Problem {
        name: "last-vertex",
        generate: |io, random, size| {
            for _ in 0..print_count(io, random, size) {
                let n = random.range(2..=size.max(2));
                io.println(n);
                print_edges(io, &random.tree(n));
            }
        },
        brute: |io| {
            for _ in 0..io.read::<usize>() {
                let n: usize = io.read();
                let next = neighbours(n, &io.edges(n - 1));
                io.println(next.iter().map(Vec::len).max().unwrap());
            }
        },
        solve: |io, bug| {
            let mut degree = vec![0; 200_001];
            for _ in 0..io.read::<usize>() {
                let n: usize = io.read();
                degree[..if bug { n } else { n + 1 }].fill(0);
                io.vec::<usize>(2 * (n - 1)).into_iter().for_each(|v| degree[v] += 1);
                io.println(degree[1..=n].iter().max().unwrap());
            }
        },
        smallest: || "2\n2\n1 2\n2\n1 2\n".into(),
        setup: Setup::MultiTest,
    },
    // Divide and round up, as `a / b + 1`. No valid input is smaller.
    Problem {
        name: "exact-division",
        generate: |io, random, size| {
            for _ in 0..print_count(io, random, size) {
                io.print_row([random.range(1..=BILLION), random.range(1..=BILLION)]);
            }
        },
        brute: |io| {
            for _ in 0..io.read::<usize>() {
                let (a, b): (u64, u64) = io.read();
                io.println(a.div_ceil(b));
            }
        },
        solve: |io, bug| {
            for _ in 0..io.read::<usize>() {
                let (a, b): (u64, u64) = io.read();
                io.println(if bug { a / b + 1 } else { (a - 1) / b + 1 });
            }
        },
        smallest: || "1\n1 1\n".into(),
        setup: Setup::MultiTest,
    },
];

/// As the starter does.
fn print_count(io: &mut Io, random: &mut Random, size: usize) -> usize {
    let tests = random.range(1..=size.clamp(1, 5));
    io.println(tests);
    tests
}

fn print_lists(io: &mut Io, random: &mut Random, size: usize, largest: i64) {
    for _ in 0..print_count(io, random, size) {
        let n = random.range(1..=size);
        print_list(io, &random.vec(n, 1..=largest));
    }
}
