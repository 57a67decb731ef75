//! Made-up problems whose failing test is known, with solutions that are closures.

mod corpus;
mod shapes;

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::failure::Subcase;
use super::*;
use crate::compare::Rules;

/// Solves an input. The output so far comes with a crash too.
type SolutionFn<'s> = &'s dyn Fn(&str, &mut String) -> Result<(), String>;
type CheckerFn<'c> = &'c dyn Fn(&str, &str, &str) -> bool;
type BruteFn<'b> = &'b dyn Fn(&str) -> Option<String>;

struct Fake<'f> {
    solution: SolutionFn<'f>,
    checker: Option<CheckerFn<'f>>,
    brute: Option<BruteFn<'f>>,
    runs: usize,
}

impl<'f> Fake<'f> {
    fn of(solution: SolutionFn<'f>) -> Self {
        Fake { solution, checker: None, brute: None, runs: 0 }
    }

    fn find(
        &mut self,
        input: &str,
        answer: Option<&str>,
        is_multi_test: bool,
    ) -> Option<FailingTest> {
        let crash = self.solve(input).unwrap().crash;
        let (rules, has_brute) =
            (self.checker.is_none().then(Rules::default), self.brute.is_some());
        match find(&FailedCase { input, answer, rules, crash, is_multi_test, has_brute }, self) {
            Ok(test) => Some(test),
            Err(Stop::NoClaim) => None,
            Err(other) => panic!("{other:?}"),
        }
    }
}

impl Programs for Fake<'_> {
    fn solve(&mut self, input: &str) -> Result<Run, Stop> {
        self.runs += 1;
        let mut output = String::new();
        let crash = (self.solution)(input, &mut output).err();
        Ok(Run { output, crash })
    }

    fn brute(&mut self, input: &str) -> Result<Option<String>, Stop> {
        Ok(self.brute.and_then(|brute| brute(input)))
    }

    fn checker_accepts(&mut self, input: &str, output: &str, answer: &str) -> Result<bool, Stop> {
        Ok(self.checker.unwrap()(input, output, answer))
    }
}

/// The failing test of a problem that has `multi_test`, and how many runs it took.
fn isolate(
    input: &str,
    answer: Option<&str>,
    solution: SolutionFn,
    checker: Option<CheckerFn>,
) -> (Option<FailingTest>, usize) {
    let mut fake = Fake { checker, ..Fake::of(solution) };
    (fake.find(input, answer, true), fake.runs)
}

/// A test is a list of numbers.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Format {
    /// `n`, and the numbers on one line.
    Row,
    /// `n`, and a line for each.
    Column,
    /// A line for each, and `0`.
    Closed,
    /// A line for each, and one with any negative number. No guess fits this.
    Negative,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Reading {
    Strict,
    /// Takes the end of the input for a 0.
    Lenient,
    /// Skips the count, and goes on to the end.
    Uncounted,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Printing {
    Sum,
    /// The count of the odd numbers, and a line for each.
    Odd,
    Numbered,
}

/// It strikes a test that holds [`TRIGGER`].
#[derive(Debug, Clone, Copy, PartialEq)]
enum Bug {
    None,
    Wrong,
    Crash,
    LeavesOutALine,
    /// It takes in a number of the test before.
    CarriesOver,
}

const TRIGGER: i64 = 777;

#[derive(Debug, Clone, Copy)]
struct MadeUpProblem {
    format: Format,
    reading: Reading,
    printing: Printing,
}

impl MadeUpProblem {
    fn input(&self, tests: &[Vec<i64>]) -> String {
        let text = |test: &Vec<i64>| {
            let numbers: Vec<String> = test.iter().map(i64::to_string).collect();
            match self.format {
                Format::Row => format!("{}\n{}\n", test.len(), numbers.join(" ")),
                Format::Column => format!("{}\n{}\n", test.len(), numbers.join("\n")),
                Format::Closed => format!("{}\n0\n", numbers.join("\n")),
                Format::Negative => format!("{}\n-{}\n", numbers.join("\n"), test[0]),
            }
        };
        format!("{}\n{}", tests.len(), tests.iter().map(text).collect::<String>())
    }

    fn solve(&self, bug: Bug, input: &str, output: &mut String) -> Result<(), String> {
        let mut words =
            input.split_whitespace().map(|word| word.parse::<i64>().unwrap()).peekable();
        let count = words.next().unwrap();
        let mut previous = None;
        for number in 1.. {
            let is_done = match self.reading {
                Reading::Uncounted => words.peek().is_none(),
                _ => number > count,
            };
            if is_done {
                break;
            }
            let fallback = (self.reading == Reading::Lenient).then_some(0);
            let mut read = || words.next().or(fallback).ok_or("the input ended");
            let mut test = Vec::new();
            if matches!(self.format, Format::Closed | Format::Negative) {
                while let value @ 1.. = read()? {
                    test.push(value);
                }
            } else {
                test = (0..read()?).map(|_| read()).collect::<Result<_, _>>()?;
            }
            let bug = if test.contains(&TRIGGER) { bug } else { Bug::None };
            match bug {
                Bug::Crash => return Err("index out of bounds".to_owned()),
                Bug::Wrong => test.insert(test.len() / 2, 1001),
                Bug::CarriesOver => test.extend(previous),
                _ => {}
            }
            previous = Some(1003);
            let odd: Vec<String> =
                test.iter().filter(|&it| it % 2 == 1).map(i64::to_string).collect();
            let mut lines = match self.printing {
                Printing::Sum => vec![test.iter().sum::<i64>().to_string()],
                Printing::Odd => [vec![odd.len().to_string()], odd].concat(),
                Printing::Numbered => vec![format!("Case #{number}: {}", test.iter().sum::<i64>())],
            };
            lines.truncate(lines.len() - usize::from(bug == Bug::LeavesOutALine));
            output.extend(lines.into_iter().map(|line| line + "\n"));
        }
        Ok(())
    }

    fn case(&self, tests: &[Vec<i64>]) -> Subcase {
        let (input, mut answer) = (self.input(tests), String::new());
        self.solve(Bug::None, &input, &mut answer).unwrap();
        Subcase { input, answer: Some(answer) }
    }
}

fn tests_with_trigger(random: &mut TestRng, count: usize, index: usize) -> Vec<Vec<i64>> {
    let mut test =
        || Vec::from_iter((0..random.random_range(1..6)).map(|_| random.random_range(1..500)));
    let mut tests: Vec<Vec<i64>> = (0..count).map(|_| test()).collect();
    tests[index - 1].push(TRIGGER);
    tests
}

fn seeded() -> TestRng {
    TestRng::deterministic_rng(RngAlgorithm::ChaCha)
}

#[test]
fn the_planted_test_is_found_with_its_answer() {
    let (mut random, mut unanswered) = (seeded(), 0);
    for _ in 0..500 {
        let mut pick = |choices: usize| random.random_range(0..choices);
        let format = [Format::Row, Format::Column, Format::Closed, Format::Negative][pick(4)];
        // Where no guess fits, only a solution that misses a line can show where a test ends.
        let readings = if format == Format::Negative { 1 } else { 3 };
        let reading = [Reading::Strict, Reading::Lenient, Reading::Uncounted][pick(readings)];
        let printing = [Printing::Sum, Printing::Odd, Printing::Numbered][pick(3)];
        let bug = [Bug::Wrong, Bug::Crash, Bug::LeavesOutALine, Bug::CarriesOver][pick(4)];
        let count = [2, 3, 4, 6, 12, 60][pick(6)];
        let index = if bug == Bug::CarriesOver { 2 + pick(count - 1) } else { 1 + pick(count) };

        let problem = MadeUpProblem { format, reading, printing };
        let tests = tests_with_trigger(&mut random, count, index);
        let Subcase { input, answer } = problem.case(&tests);
        let solution = |input: &str, output: &mut String| problem.solve(bug, input, output);
        let what = format!("{problem:?}, {bug:?} in test {index} of {input:?}");
        let found = isolate(&input, answer.as_deref(), &solution, None).0;
        // Lines that are missing between two tests may be either's, so both are kept.
        if let Some(FailingTest { index: first, with_next: Some(both), .. }) = &found {
            assert_eq!((*first, bug), (index, Bug::LeavesOutALine), "{what}");
            let planted = problem.case(&tests[index - 1..=index]);
            assert!(*both == planted || *both == Subcase { answer: None, ..planted }, "{what}");
            continue;
        }
        if printing == Printing::Odd
            && let Some(FailingTest { alone: Subcase { input, answer: None }, .. }) = &found
        {
            assert_eq!(*input, problem.input(&tests[index - 1..index]), "{what}");
            unanswered += 1;
            continue;
        }
        let found =
            found.map(|it| (it.index, it.alone, it.carried_over.map(|it| (it.from, it.together))));
        let pair = || (Some(index - 1), problem.case(&tests[index - 2..index]));
        let planted =
            (index, problem.case(&tests[index - 1..index]), (bug == Bug::CarriesOver).then(pair));
        assert_eq!(found, Some(planted), "{what}");
    }
    assert!(unanswered < 5, "{unanswered} tests had no answer");
}

#[test]
fn a_test_that_is_left_half_read_is_the_state_that_is_carried_over() {
    // Print the sum, or -1 if there is a 7. The solution stops reading when it sees one.
    let solution = |input: &str, output: &mut String| {
        let mut words = input.split_whitespace().map(|word| word.parse::<i64>().unwrap());
        for _ in 0..words.next().unwrap() {
            let (mut left, mut sum) = (words.next().ok_or("no length")?, 0);
            while left > 0 {
                let value = words.next().ok_or("no value")?;
                (left, sum) = if value == 7 { (0, -1) } else { (left - 1, sum + value) };
            }
            *output += &format!("{sum}\n");
        }
        Ok(())
    };
    let problem =
        MadeUpProblem { format: Format::Column, reading: Reading::Strict, printing: Printing::Sum };
    for (count, unread) in [(2, 1), (2, 50), (3, 1), (3, 2), (8, 1), (8, 50), (300, 1), (300, 9000)]
    {
        let mut tests = Vec::from_iter((0..count).map(|test| vec![5; 3 + test % 2]));
        tests[count - 2] = vec![7, unread];
        let answer =
            problem.case(&tests).answer.unwrap().replace(&format!("{}\n", 7 + unread), "-1\n");
        let found = isolate(&problem.input(&tests), Some(&answer), &solution, None).0.unwrap();
        assert_eq!(
            found.alone,
            problem.case(&tests[count - 1..]),
            "{count} tests, {unread} unread"
        );
        assert_eq!(found.carried_over.unwrap().from, Some(count - 1));
    }
}

#[test]
fn one_test_of_ten_thousand_takes_some_dozens_of_runs() {
    for (format, most) in [(Format::Row, 48), (Format::Column, 48), (Format::Negative, 200)] {
        let problem = MadeUpProblem { format, reading: Reading::Strict, printing: Printing::Sum };
        let Subcase { input, answer } =
            problem.case(&tests_with_trigger(&mut seeded(), 10_000, 7341));
        let solution = |input: &str, output: &mut String| problem.solve(Bug::Wrong, input, output);
        let (found, runs) = isolate(&input, answer.as_deref(), &solution, None);
        assert_eq!(found.map(|test| test.index), Some(7341));
        assert!(runs <= most, "{format:?}: {runs} runs");
    }
}

#[test]
fn a_count_of_numbers_is_no_count_of_tests() {
    type Solve = fn(Vec<i64>) -> Vec<i64>;
    fn running(values: Vec<i64>, step: fn(i64, i64) -> i64) -> Vec<i64> {
        (1..=values.len()).flat_map(|end| values[..end].iter().copied().reduce(step)).collect()
    }
    let problems: [Solve; 8] = [
        |values| vec![values.iter().sum()],
        |values| Vec::from_iter(values.into_iter().max()),
        |values| running(values, |a, b| a + b),
        |values| values.into_iter().rev().collect(),
        |mut values| {
            values.sort();
            values
        },
        // An odd number is added to a set, and an even one asks if a far greater one is there.
        |values| {
            let has_greater =
                |at: usize| values[..at].iter().any(|it| it % 2 == 1 && *it > values[at] + 300);
            let asked = (0..values.len()).filter(|&at| values[at] % 2 == 0);
            asked.map(|at| i64::from(has_greater(at))).collect()
        },
        // How often each number's last digit has come before.
        |values| {
            let earlier =
                |at: usize| values[..at].iter().filter(|&it| it % 10 == values[at] % 10).count();
            (0..values.len()).map(|at| earlier(at) as i64).collect()
        },
        // A stack: an odd number is pushed, and an even one prints the top, or -1.
        |values| {
            let (mut stack, mut printed) = (Vec::new(), Vec::new());
            for value in values {
                match value % 2 {
                    0 => printed.push(stack.pop().unwrap_or(-1)),
                    _ => stack.push(value),
                }
            }
            printed
        },
    ];
    let mut random = seeded();
    for (solve, count) in problems
        .into_iter()
        .flat_map(|it| [20, 50, 200].repeat(10).into_iter().map(move |count| (it, count)))
    {
        let mut values: Vec<i64> = (0..count).map(|_| random.random_range(1..500)).collect();
        values[random.random_range(0..count)] = TRIGGER;
        let lines =
            |values: Vec<i64>| values.iter().map(|it| format!("{it}\n")).collect::<String>();
        let (input, answer) = (format!("{count}\n{}", lines(values.clone())), lines(solve(values)));
        let solution = |input: &str, output: &mut String| {
            let mut words = input.split_whitespace().map(|word| word.parse::<i64>().unwrap());
            let count = words.next().unwrap() as usize;
            *output = lines(solve(
                words.take(count).map(|it| if it == TRIGGER { 1 } else { it }).collect(),
            ));
            Ok(())
        };
        let mut output = String::new();
        solution(&input, &mut output).unwrap();
        let claimed =
            isolate(&input, Some(&answer), &solution, None).0.filter(|_| output != answer);
        assert!(claimed.is_none(), "{claimed:?} in\n{input}");
    }
}

#[test]
fn a_checker_finds_the_test_and_its_answer_among_outputs_of_other_lengths() {
    // Print any k numbers that add up to n, a line each after k. The answer file has all ones.
    let numbers =
        |text: &str| Vec::from_iter(text.split_whitespace().flat_map(str::parse::<usize>));
    let solution = |input: &str, output: &mut String| {
        let input = numbers(input);
        let tests = input.get(1..=input[0]).ok_or("the input ended")?;
        output.extend(tests.iter().map(|&n| format!("1\n{}\n", if n == 4 { 5 } else { n })));
        Ok(())
    };
    let checker = |input: &str, output: &str, answer: &str| {
        let input = numbers(input);
        let is_valid = |text: &str, may_go_on: bool| {
            let mut words = numbers(text).into_iter();
            let mut adds_up = |&n: &usize| {
                words.next().is_some_and(|k| words.by_ref().take(k).sum::<usize>() == n)
            };
            input[1..=input[0]].iter().all(&mut adds_up) && (may_go_on || words.next().is_none())
        };
        is_valid(output, false) && is_valid(answer, true)
    };
    let answer: String = [3, 2, 5, 4, 1].map(|n| format!("{n}\n{}", "1\n".repeat(n))).concat();
    let found = isolate("5\n3\n2\n5\n4\n1\n", Some(&answer), &solution, Some(&checker)).0.unwrap();
    let alone = Subcase { input: "1\n4\n".into(), answer: Some("4\n1\n1\n1\n1\n".into()) };
    assert_eq!((found.index, found.alone, &*found.output), (4, alone, "1\n5\n"));
}

#[test]
fn a_test_may_have_an_empty_answer() {
    // Print each number's digits, less the zeros. The solution forgets the sevens too.
    let solve = |input: &str, dropped: &[char]| {
        let digits =
            input.lines().skip(1).flat_map(str::chars).filter(|digit| !dropped.contains(digit));
        digits.map(|digit| format!("{digit}\n")).collect::<String>()
    };
    let input = "6\n12\n0\n305\n00\n174\n9986\n";
    let solution = |input: &str, output: &mut String| {
        *output = solve(input, &['0', '7']);
        Ok(())
    };
    let found = isolate(input, Some(&solve(input, &['0'])), &solution, None).0.unwrap();
    assert_eq!(found.alone, Subcase { input: "1\n174\n".into(), answer: Some("1\n7\n4\n".into()) });
}

#[test]
fn a_crash_needs_no_answer() {
    let problem =
        MadeUpProblem { format: Format::Row, reading: Reading::Strict, printing: Printing::Odd };
    let tests = tests_with_trigger(&mut seeded(), 50, 31);
    let solution = |input: &str, output: &mut String| {
        // What was printed is lost in a buffer.
        problem.solve(Bug::Crash, input, output).inspect_err(|_| output.clear())
    };
    let found = isolate(&problem.input(&tests), None, &solution, None).0.unwrap();
    assert_eq!(found.alone, Subcase { input: problem.input(&tests[30..31]), answer: None });
}

#[test]
fn no_input_answer_or_solution_makes_it_panic() {
    let mut random = seeded();
    for _ in 0..300 {
        let mut text = |pieces: usize| {
            let choices = ["1\n", "2\n", "0\n", "1 2\n", "\n", "Case 1: 한\n", " 3", "2\n"];
            let count = random.random_range(0..pieces);
            String::from_iter((0..count).map(|_| choices[random.random_range(0..choices.len())]))
        };
        let (body, answer, table) = (text(12), text(8), [(); 4].map(|()| text(3)));
        let input = format!("{}\n{body}\n", random.random_range(2..5));
        let (heeds_count, has_checker, has_answer): (bool, bool, bool) = random.random();
        // Each line prints something by its length, and one kind of line may crash.
        let solution = |input: &str, output: &mut String| {
            let (count, lines) = input.split_once('\n').unwrap();
            for line in lines.lines().take(if heeds_count { count.parse().unwrap() } else { 99 }) {
                if line.starts_with('0') && table[0].is_empty() {
                    return Err("zero".to_owned());
                }
                *output += &table[line.len() % 4];
            }
            Ok(())
        };
        let checker = |_: &str, output: &str, answer: &str| answer.starts_with(output);
        let checker = has_checker.then_some(&checker as CheckerFn);
        let found = isolate(&input, has_answer.then_some(&answer), &solution, checker).0;
        assert!(found.is_none_or(|test| (1..=test.count).contains(&test.index)), "{input:?}");
    }
}
