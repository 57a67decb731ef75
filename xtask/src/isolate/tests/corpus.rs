//! Failing inputs of every shape, with every kind of evidence. One test is never taken for several,
//! and the right solution passes whatever would be saved.

use super::shapes::{BLOCKS, ItemShape, PLAIN};
use super::*;

/// From the items' values to the lines of the output. `None` is a crash.
type Solve<'s> = &'s dyn Fn(&[u64]) -> Option<Vec<String>>;

/// What a problem has beside its solution.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Beside {
    Nothing,
    Setting,
    Brute,
    /// It is a copy of the solution.
    CopiedBrute,
    /// It prints the answer's last line for each item.
    HalfTypedBrute,
    /// It works out the answer from the input.
    Checker,
    ComparingChecker,
}

struct WrongSolution<'f> {
    shape: ItemShape,
    input: String,
    right: Solve<'f>,
    wrong: Solve<'f>,
}

impl WrongSolution<'_> {
    fn output(&self, solve: Solve, input: &str) -> Option<String> {
        Some(solve(&self.shape.read(input)?)?.into_iter().map(|line| line + "\n").collect())
    }

    fn fails_on(&self, input: &str) -> bool {
        self.output(self.wrong, input) != self.output(self.right, input)
    }

    fn isolate(&self, beside: Beside) -> Option<FailingTest> {
        let answer = self.output(self.right, &self.input).unwrap();
        let solution = |input: &str, output: &mut String| {
            *output = self.output(self.wrong, input).ok_or("a panic")?;
            Ok(())
        };
        let last_line = answer.lines().last().unwrap_or_default().to_owned();
        let half_typed = |values: &[u64]| Some(vec![last_line.clone(); values.len()]);
        let brute = |input: &str| match beside {
            Beside::Brute => self.output(self.right, input),
            Beside::CopiedBrute => self.output(self.wrong, input),
            _ => self.output(&half_typed, input),
        };
        let checker = |input: &str, output: &str, answer: &str| match beside {
            Beside::Checker => {
                self.output(self.right, input).is_some_and(|it| words::same_words(&it, output))
            }
            _ => words::same_words(output, answer),
        };
        let mut fake = Fake::of(&solution);
        match beside {
            Beside::Nothing | Beside::Setting => {}
            Beside::Checker | Beside::ComparingChecker => fake.checker = Some(&checker),
            _ => fake.brute = Some(&brute),
        }
        fake.find(&self.input, Some(&answer), beside == Beside::Setting)
    }

    /// Whether the right solution passes the case that would be saved, and the wrong one does not.
    fn is_shown_by(&self, test: &FailingTest) -> bool {
        let Subcase { input, answer } = test.reproducer();
        let right = self.output(self.right, input);
        right.is_some() && (answer.is_none() || *answer == right && self.fails_on(input))
    }
}

fn each<T: ToString>(values: &[u64], line: impl Fn(usize, u64) -> T) -> Option<Vec<String>> {
    Some(values.iter().enumerate().map(|(at, &value)| line(at, value).to_string()).collect())
}

fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "YES" } else { "NO" }
}

/// Problems of one test, each with its right solution and a wrong one.
const ONE_TEST: [(&str, Solve, Solve); 8] = [
    (
        "not sorted",
        &|all| {
            let mut sorted = all.to_vec();
            sorted.sort();
            each(&sorted, |_, value| value)
        },
        &|all| each(all, |_, value| value),
    ),
    ("not reversed", &|all| each(all, |at, _| all[all.len() - 1 - at]), &|all| {
        each(all, |_, value| value)
    }),
    ("never seen before", &|all| each(all, |at, it| yes_or_no(all[..at].contains(&it))), &|all| {
        each(all, |_, _| "NO")
    }),
    ("seen too soon", &|all| each(all, |at, it| yes_or_no(all[..at].contains(&it))), &|all| {
        each(all, |at, it| yes_or_no(all[..at].iter().any(|seen| seen % 4 == it % 4)))
    }),
    ("no running total", &|all| each(all, |at, _| all[..=at].iter().sum::<u64>()), &|all| {
        each(all, |_, value| value)
    }),
    ("no running maximum", &|all| each(all, |at, _| *all[..=at].iter().max().unwrap()), &|all| {
        each(all, |_, value| value)
    }),
    (
        "all ranked first",
        &|all| each(all, |_, it| all.iter().filter(|&&v| v >= it).count()),
        &|all| each(all, |_, _| 1),
    ),
    ("a crash in a total", &|all| each(all, |at, _| all[..=at].iter().sum::<u64>()), &|all| {
        each(all, |_, value| value).filter(|_| all.iter().all(|value| value % 3 > 0))
    }),
];

#[test]
fn one_test_of_many_items_is_never_taken_for_several() {
    let (mut random, mut inputs, mut claims) = (seeded(), 0, Vec::new());
    // Where the shape misleads, a brute force still knows.
    let shapes = PLAIN.into_iter().chain([ItemShape::Row, ItemShape::Tree]);
    for (shape, count) in shapes.zip([3, 6, 20, 6].into_iter().cycle()) {
        for (bug, right, wrong) in ONE_TEST {
            let failure =
                WrongSolution { shape, input: shape.input(&mut random, count), right, wrong };
            if !failure.fails_on(&failure.input) {
                continue;
            }
            inputs += usize::from(PLAIN.contains(&shape));
            use Beside::*;
            let all = [Brute, Nothing, CopiedBrute, HalfTypedBrute, Checker, ComparingChecker];
            for &beside in if PLAIN.contains(&shape) { &all } else { &all[..1] } {
                if let Some(test) = failure.isolate(beside) {
                    claims.push(format!("{bug}, {beside:?}: {test:?} in {:?}", failure.input));
                }
            }
        }
    }
    assert!(inputs > 70 && claims.is_empty(), "of {inputs} inputs:\n{}", claims.join("\n"));
}

/// The lines that a test prints, from its place and its value.
type Print = fn(usize, u64) -> Vec<String>;

const PRINTS: [Print; 4] = [
    |_, value| vec![value.to_string()],
    |at, value| vec![format!("Case #{}: {value}", at + 1)],
    |_, value| vec![(value % 7).to_string(), format!("{value} {}", value / 2)],
    |_, value| match value % 2 {
        0 => vec!["NO".to_owned()],
        _ => vec!["YES".to_owned(), value.to_string()],
    },
];

fn printed(print: Print, values: impl Iterator<Item = u64>) -> Option<Vec<String>> {
    Some(values.enumerate().flat_map(|(at, value)| print(at, value)).collect())
}

#[test]
fn a_series_of_tests_is_cut_wherever_there_is_evidence() {
    let (mut random, mut inputs, mut misses) = (seeded(), 0, Vec::new());
    let plain = [ItemShape::Number, ItemShape::Edge, ItemShape::InlineList, ItemShape::Rectangle];
    let bugs = [(Bug::Wrong, 4), (Bug::Wrong, 30), (Bug::Crash, 9), (Bug::CarriesOver, 9)];
    for (turn, shape) in BLOCKS.into_iter().chain(plain).enumerate() {
        for ((bug, count), print) in bugs.into_iter().zip(PRINTS.into_iter().cycle().skip(turn)) {
            let input = shape.input(&mut random, count);
            let values = shape.read(&input).unwrap();
            let is_alone = |at: &usize| values.iter().filter(|&&it| it == values[*at]).count() == 1;
            let Some(at) = (count / 2..count).chain(1..count).find(is_alone) else { continue };
            let wrong = |all: &[u64]| {
                let is_struck = |place: usize| {
                    all[place] == values[at] && (bug != Bug::CarriesOver || place > 0)
                };
                if bug == Bug::Crash && all.contains(&values[at]) {
                    return None;
                }
                printed(print, (0..all.len()).map(|it| all[it] + u64::from(is_struck(it))))
            };
            let right = |all: &[u64]| printed(print, all.iter().copied());
            let failure = WrongSolution { shape, input, right: &right, wrong: &wrong };
            // A program that always prints `NO` would pass for the brute force or the checker.
            if right(&values).unwrap().iter().all(|line| line == "NO") {
                continue;
            }
            inputs += 1;
            use Beside::*;
            let all = [Setting, Brute, Checker, Nothing];
            for &beside in if BLOCKS.contains(&shape) { &all } else { &all[..3] } {
                let is_cut = failure.isolate(beside).is_some_and(|test| {
                    test.index == at + 1
                        && test.alone.answer.is_some()
                        && failure.is_shown_by(&test)
                });
                if !is_cut {
                    misses.push(format!("{bug:?} at {at}, {beside:?}: {:?}", failure.input));
                }
            }
        }
    }
    assert!(inputs > 40 && misses.is_empty(), "of {inputs} inputs:\n{}", misses.join("\n"));
}

#[test]
fn no_wrong_answer_is_saved_where_many_tests_print_too_much_or_too_little() {
    let lists: Print = |_, value| {
        let items = (0..value % 3).map(|item| (value / 3 % 4 + item).to_string());
        [(value % 3).to_string()].into_iter().chain(items).collect()
    };
    let (mut random, mut answers) = (seeded(), 0);
    for _ in 0..400 {
        let mut pick = |choices: usize| random.random_range(0..choices);
        let (print, shape) = ([PRINTS[2], PRINTS[3], lists][pick(3)], ItemShape::Row);
        let (count, rarity, bug) = ([2, 3, 5, 12][pick(4)], [1, 2, 5][pick(3)], pick(4));
        let beside = [Beside::Setting, Beside::Brute, Beside::ComparingChecker][pick(3)];
        let wrong = |all: &[u64]| {
            let lines = |(at, &value): (usize, &u64)| {
                let right = print(at, value);
                match bug {
                    _ if value / 12 % rarity > 0 => right,
                    0 => print(at, value + 1),
                    1 => right[..right.len() - 1].to_vec(),
                    2 => right[1..].to_vec(),
                    _ => [right, vec!["1".to_owned()]].concat(),
                }
            };
            Some(all.iter().enumerate().flat_map(lines).collect())
        };
        let right = |all: &[u64]| printed(print, all.iter().copied());
        let input = shape.input(&mut random, count);
        let failure = WrongSolution { shape, input, right: &right, wrong: &wrong };
        let Some(test) = failure.isolate(beside) else { continue };
        answers += usize::from(test.reproducer().answer.is_some());
        assert!(
            failure.is_shown_by(&test),
            "bug {bug}, {beside:?}: {test:?} in {:?}",
            failure.input
        );
    }
    assert!(answers > 80, "only {answers} answers were saved");
}
