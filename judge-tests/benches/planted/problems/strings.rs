//! Problems on strings.

use super::{LETTERS, Problem, Setup, print_list, read_list};

pub const ALL: &[Problem] = &[
    // How often a pattern occurs. `matches` skips overlaps, which take two letters in three.
    Problem {
        name: "overlaps",
        generate: |io, random, size| {
            let n = random.range(1..=size);
            let m = random.range(1..=n.min(5));
            io.println(random.string(n, LETTERS));
            io.println(random.string(m, LETTERS));
        },
        brute: |io| {
            let (text, pattern) = (io.bytes(), io.bytes());
            io.println(text.windows(pattern.len()).filter(|it| *it == pattern).count());
        },
        solve: |io, bug| {
            let (text, pattern): (String, String) = io.read();
            let starts = (0..text.len()).filter(|&at| text[at..].starts_with(&pattern));
            io.println(if bug { text.matches(&pattern).count() } else { starts.count() });
        },
        smallest: || "aaa\naa\n".into(),
        setup: Setup::Plain,
    },
    // The prefix function, with `if` for `while`. A second step back takes a border of two, so
    // three letters and one more.
    Problem {
        name: "borders",
        generate: |io, random, size| io.println(random.string(size, "ab")),
        brute: |io| {
            let s = io.bytes();
            let border = |end: usize| (0..end).rfind(|&len| s[..len] == s[end - len..end]).unwrap();
            io.print_row((1..=s.len()).map(border));
        },
        solve: |io, bug| {
            let s = io.bytes();
            let mut border = vec![0; s.len()];
            for i in 1..s.len() {
                let mut len = border[i - 1];
                while len > 0 && s[i] != s[len] {
                    len = border[len - 1];
                    if bug {
                        break;
                    }
                }
                border[i] = len + usize::from(s[i] == s[len]);
            }
            io.print_row(border);
        },
        smallest: || "aaab\n".into(),
        setup: Setup::Plain,
    },
    // Whether brackets match. Each kind has its own stack, so crossing pairs pass. Two pairs cross.
    Problem {
        name: "brackets",
        generate: |io, random, size| {
            let n = 2 * random.range(1..=size);
            io.println(String::from_iter((0..n).map(|_| random.pick(&['(', ')', '[', ']']))));
        },
        brute: |io| {
            let mut s: String = io.read();
            while s.contains("()") || s.contains("[]") {
                s = s.replace("()", "").replace("[]", "");
            }
            io.yes_no(s.is_empty());
        },
        solve: |io, bug| {
            let mut stacks = [Vec::new(), Vec::new()];
            for bracket in io.chars() {
                let is_square = "[]".contains(bracket);
                let stack = &mut stacks[usize::from(bug && is_square)];
                if "([".contains(bracket) {
                    stack.push(is_square);
                } else if stack.pop() != Some(is_square) {
                    return io.yes_no(false);
                }
            }
            io.yes_no(stacks.iter().all(Vec::is_empty));
        },
        smallest: || "([)]\n".into(),
        setup: Setup::Plain,
    },
    // The longest palindrome inside. Those of even length are forgotten, and have two letters.
    Problem {
        name: "even-palindrome",
        generate: |io, random, size| {
            let n = random.range(1..=size);
            io.println(String::from_iter((0..n).map(|_| char::from(random.range(b'a'..=b'z')))));
        },
        brute: |io| {
            let s = io.bytes();
            let has = |&len: &usize| s.windows(len).any(|it| it.iter().eq(it.iter().rev()));
            io.println((1..=s.len()).rfind(has).unwrap());
        },
        solve: |io, bug| {
            let s = io.bytes();
            let around = |centre: usize| {
                let (left, right) = (s[..=centre / 2].iter().rev(), &s[centre.div_ceil(2)..]);
                2 * left.zip(right).take_while(|(a, b)| a == b).count() + centre % 2 - 1
            };
            io.println(
                (0..2 * s.len()).step_by(if bug { 2 } else { 1 }).map(around).max().unwrap(),
            );
        },
        smallest: || "aa\n".into(),
        setup: Setup::OwnSeed,
    },
    // Run-length coding. A length is written as one digit, which is right up to nine.
    Problem {
        name: "long-run",
        generate: |io, random, size| {
            let n = random.range(1..=size);
            io.println(random.string(n, "abc"));
        },
        brute: |io| {
            let s: String = io.read();
            let mut rest = s.as_str();
            while let Some(letter) = rest.chars().next() {
                let after = rest.trim_start_matches(letter);
                io.print(format!("{letter}{}", rest.len() - after.len()));
                rest = after;
            }
        },
        solve: |io, bug| {
            for run in io.chars().chunk_by(|a, b| a == b) {
                let digit = char::from(b'0' + run.len() as u8);
                io.print(run[0]);
                io.print(if bug { digit.to_string() } else { run.len().to_string() });
            }
        },
        smallest: || "aaaaaaaaaa\n".into(),
        setup: Setup::Plain,
    },
    // The largest number made by joining numbers. Sorting them as text is wrong only where one
    // starts with a shorter one.
    Problem {
        name: "joined-numbers",
        generate: |io, random, size| {
            let n = random.range(1..=size.min(6));
            print_list(io, &random.vec(n, 1..=100_000));
        },
        brute: |io| {
            fn best(a: &[i64]) -> String {
                let led_by = |i: usize| a[i].to_string() + &best(&[&a[..i], &a[i + 1..]].concat());
                (0..a.len()).map(led_by).max().unwrap_or_default()
            }
            let a = read_list(io);
            io.println(best(&a));
        },
        solve: |io, bug| {
            let mut words = Vec::from_iter(read_list(io).iter().map(i64::to_string));
            let joined = |a: &str, b: &str| format!("{a}{b}");
            words.sort_by(|a, b| if bug { b.cmp(a) } else { joined(b, a).cmp(&joined(a, b)) });
            io.println(words.concat());
        },
        smallest: || "2\n1 10\n".into(),
        setup: Setup::Plain,
    },
];
