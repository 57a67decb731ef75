//! Problems on a list of numbers, or on one number.

use std::collections::{BTreeSet, HashSet};

use super::{BILLION, Problem, Setup, print_list, read_list};

pub const ALL: &[Problem] = &[
    // Sort values from 1 to a million. A set drops repeats, and a repeat takes two values.
    Problem {
        name: "equal-pair",
        generate: |io, random, size| {
            let n = random.range(1..=size);
            print_list(io, &random.vec(n, 1..=1_000_000));
        },
        brute: |io| {
            let mut a = read_list(io);
            a.sort();
            io.print_row(a);
        },
        solve: |io, bug| {
            let keyed = read_list(io).into_iter().enumerate();
            let sorted = BTreeSet::from_iter(keyed.map(|(i, x)| (x, if bug { 0 } else { i })));
            io.print_row(sorted.iter().map(|it| it.0));
        },
        smallest: || "2\n1 1\n".into(),
        setup: Setup::Size(5000),
    },
    // The best sum of a non-empty stretch. The best starts at 0, so all values must be negative.
    Problem {
        name: "max-subarray",
        generate: |io, random, size| print_list(io, &random.vec(size, -BILLION..=BILLION)),
        brute: |io| {
            let a = read_list(io);
            let stretches = (1..=a.len()).flat_map(|len| a.windows(len));
            io.println(stretches.map(|it| it.iter().sum::<i64>()).max().unwrap());
        },
        solve: |io, bug| {
            let (mut best, mut ending) = (if bug { 0 } else { i64::MIN }, 0);
            for x in read_list(io) {
                ending = x.max(ending + x);
                best = best.max(ending);
            }
            io.println(best);
        },
        smallest: || "1\n-1\n".into(),
        setup: Setup::Plain,
    },
    // The sum of values up to 1e9, kept in 32 bits. Two cannot reach 2^31, nor three with 26 digits.
    Problem {
        name: "sum-overflow",
        generate: |io, random, size| {
            let n = random.range(1..=size);
            print_list(io, &random.vec(n, 1..=BILLION));
        },
        brute: |io| {
            let a = read_list(io);
            io.println(a.into_iter().map(i128::from).sum::<i128>());
        },
        solve: |io, bug| {
            let sum: i64 = read_list(io).iter().sum();
            io.println(if bug { i64::from(sum as i32) } else { sum });
        },
        smallest: || "3\n999999999 999999999 147483650\n".into(),
        setup: Setup::Plain,
    },
    // The least gap between two values, or 0 for one value. That case is forgotten.
    Problem {
        name: "lone-value",
        generate: |io, random, size| {
            let n = random.range(1..=size);
            print_list(io, &random.distinct(n, 1..=BILLION));
        },
        brute: |io| {
            let a = read_list(io);
            let gaps = a.iter().flat_map(|x| a.iter().map(move |y| x - y));
            io.println(gaps.filter(|&gap| gap > 0).min().unwrap_or(0));
        },
        solve: |io, bug| {
            let mut a = read_list(io);
            a.sort();
            let least = a.windows(2).map(|pair| pair[1] - pair[0]).min();
            io.println(least.unwrap_or(if bug { i64::MAX } else { 0 }));
        },
        smallest: || "1\n1\n".into(),
        setup: Setup::Plain,
    },
    // The longest strictly rising subsequence. The search lets ties rise, and a tie takes two values.
    Problem {
        name: "rising-ties",
        generate: |io, random, size| {
            let n = random.range(1..=size);
            let mut a = Vec::new();
            for _ in 0..n {
                a.push(random.range(1..=BILLION));
            }
            print_list(io, &a);
        },
        brute: |io| {
            let a = read_list(io);
            let mut best = vec![0; a.len()];
            for i in 0..a.len() {
                best[i] = 1 + (0..i).filter(|&j| a[j] < a[i]).map(|j| best[j]).max().unwrap_or(0);
            }
            io.println(best.iter().max().unwrap());
        },
        solve: |io, bug| {
            let mut tails = Vec::new();
            for x in read_list(io) {
                match tails.partition_point(|&tail| if bug { tail <= x } else { tail < x }) {
                    at if at == tails.len() => tails.push(x),
                    at => tails[at] = x,
                }
            }
            io.println(tails.len());
        },
        smallest: || "2\n1 1\n".into(),
        setup: Setup::Plain,
    },
    // A permutation's inversions. The Fenwick tree never updates node n. With one value, nothing
    // is read after an update.
    Problem {
        name: "inversions",
        generate: |io, random, size| {
            let n = random.range(1..=size);
            io.println(n);
            io.print_row(random.permutation(n).iter().map(|x| x + 1));
        },
        brute: |io| {
            let a = read_list(io);
            let above = |i: usize| a[..i].iter().filter(|&&x| x > a[i]).count();
            io.println((0..a.len()).map(above).sum::<usize>());
        },
        solve: |io, bug| {
            let n: usize = io.read();
            let (mut tree, mut count) = (vec![0; n + 1], 0);
            for seen in 0..n {
                let mut up: usize = io.read();
                let mut down = up;
                count += seen;
                while down > 0 {
                    count -= tree[down];
                    down &= down - 1;
                }
                while if bug { up < n } else { up <= n } {
                    tree[up] += 1;
                    up += up & up.wrapping_neg();
                }
            }
            io.println(count);
        },
        smallest: || "2\n1 2\n".into(),
        setup: Setup::Plain,
    },
    // The fewest coins for an amount, with a coin of 1 among them. Greedy is right for two kinds.
    Problem {
        name: "greedy-coins",
        generate: |io, random, size| {
            let n = random.range(1..=size.min(20));
            let mut coins = random.distinct(n - 1, 2..=1000);
            coins.push(1);
            coins.sort();
            print_list(io, &coins);
            io.println(random.range(1..=10_000));
        },
        brute: |io| {
            let (coins, amount) = (read_list(io), io.read::<usize>());
            let pay = |left: usize| coins.iter().filter_map(move |&c| left.checked_sub(c as usize));
            let next = Vec::from_iter((0..=amount).map(|left| pay(left).collect()));
            io.println(super::distances(&next, amount)[0].unwrap());
        },
        solve: |io, bug| {
            let (coins, amount) = (read_list(io), io.read::<usize>());
            let mut fewest = vec![0; amount + 1];
            for sum in 1..=amount {
                let fitting = coins.iter().rev().filter_map(|&c| sum.checked_sub(c as usize));
                let tried = fitting.take(if bug { 1 } else { coins.len() });
                fewest[sum] = 1 + tried.map(|rest| fewest[rest]).min().unwrap();
            }
            io.println(fewest[amount]);
        },
        smallest: || "3\n1 3 4\n6\n".into(),
        setup: Setup::Plain,
    },
    // The most meetings that do not overlap, taken by start in place of end. Of two, it takes both
    // whenever both fit.
    Problem {
        name: "meetings",
        generate: |io, random, size| {
            let n = random.range(1..=size);
            io.println(n);
            for _ in 0..n {
                io.print_row(loop {
                    let (start, end) = (random.range(1..=BILLION), random.range(1..=BILLION));
                    if start < end {
                        break [start, end];
                    }
                });
            }
        },
        brute: |io| {
            let n = io.read();
            let mut all: Vec<(i64, i64)> = io.vec(n);
            all.sort();
            let mut best = vec![0; n];
            for i in 0..n {
                let before = (0..i).filter(|&j| all[j].1 <= all[i].0);
                best[i] = 1 + before.map(|j| best[j]).max().unwrap_or(0);
            }
            io.println(best.iter().max().unwrap());
        },
        solve: |io, bug| {
            let n = io.read();
            let mut all: Vec<(i64, i64)> = io.vec(n);
            all.sort_by_key(|&(start, end)| if bug { (start, end) } else { (end, start) });
            let (mut free, mut count) = (0, 0);
            for (start, end) in all {
                if start >= free {
                    (free, count) = (end, count + 1);
                }
            }
            io.println(count);
        },
        smallest: || "3\n1 4\n2 3\n3 4\n".into(),
        setup: Setup::Plain,
    },
    // Whether two of n ≥ 2 values add up to a target. A value is paired with itself. No valid
    // input is smaller.
    Problem {
        name: "two-sum",
        generate: |io, random, size| {
            let n = random.range(2..=size.max(2));
            let a = random.vec(n, 1..=BILLION);
            print_list(io, &a);
            let is_planted = random.chance(0.5);
            let target = if is_planted { a[0] + a[n - 1] } else { random.range(2..=2 * BILLION) };
            io.println(target);
        },
        brute: |io| {
            let (a, target) = (read_list(io), io.read::<i64>());
            io.yes_no((0..a.len()).any(|i| (0..i).any(|j| a[i] + a[j] == target)));
        },
        solve: |io, bug| {
            let (a, target) = (read_list(io), io.read::<i64>());
            let mut seen = if bug { HashSet::from_iter(a.clone()) } else { HashSet::new() };
            io.yes_no(a.iter().any(|&x| {
                let has_partner = seen.contains(&(target - x));
                seen.insert(x);
                has_partner
            }));
        },
        smallest: || "2\n1 2\n2\n".into(),
        setup: Setup::Plain,
    },
    // The mean, rounded down. Division rounds towards 0, which takes a minus sign and n ≥ 2.
    Problem {
        name: "negative-mean",
        generate: |io, random, size| {
            let n = random.range(1..=size);
            print_list(io, &random.vec(n, -BILLION..=BILLION));
        },
        brute: |io| {
            let a = read_list(io);
            io.println((a.iter().sum::<i64>() as f64 / a.len() as f64).floor() as i64);
        },
        solve: |io, bug| {
            let a = read_list(io);
            let (sum, n) = (a.iter().sum::<i64>(), a.len() as i64);
            io.println(if bug { sum / n } else { sum.div_euclid(n) });
        },
        smallest: || "2\n-1 0\n".into(),
        setup: Setup::OwnSeed,
    },
    // How often the commonest value up to 100,000 occurs. The table has no room for the bound.
    Problem {
        name: "short-table",
        generate: |io, random, size| {
            let n = random.range(1..=size);
            print_list(io, &random.vec(n, 1..=100_000));
        },
        brute: |io| {
            let a = read_list(io);
            io.println(a.iter().map(|x| a.iter().filter(|&y| x == y).count()).max().unwrap());
        },
        solve: |io, bug| {
            let (mut count, mut most) = (vec![0; if bug { 100_000 } else { 100_001 }], 0);
            for x in read_list(io) {
                count[x as usize] += 1;
                most = count[x as usize].max(most);
            }
            io.println(most);
        },
        smallest: || "1\n100000\n".into(),
        setup: Setup::Plain,
    },
    // The integer square root of a number up to 1e18, by `f64`. That is exact below 2^52, which
    // has 16 digits.
    Problem {
        name: "float-root",
        generate: |io, random, _| io.println(random.range(1..=BILLION * BILLION)),
        brute: |io| {
            let n: i64 = io.read();
            let with_bit = |root: i64, bit: u32| root | 1 << bit;
            let grow = |root, bit| Some(with_bit(root, bit)).filter(|r| r * r <= n).unwrap_or(root);
            io.println((0..31).rev().fold(0, grow));
        },
        solve: |io, bug| {
            let n: i64 = io.read();
            let root = (n as f64).sqrt() as i64;
            io.println(if !bug && root * root > n { root - 1 } else { root });
        },
        smallest: || "4503599761588224\n".into(),
        setup: Setup::Plain,
    },
];
