//! The time from saving a solution to each thing that ladle says about it.

use std::io::{BufRead, BufReader, Lines};
use std::process::{ChildStderr, Command, Stdio};
use std::time::{Duration, Instant};

use judge_tests::{Background, Ran, Scratch};

use crate::judging::{judge, with_dice};
use crate::race::{Runner, edit, heading, ladle, race};

const DICE: &str = "solutions/dice/main.rs";

/// A running `judge dice --watch`, in a workspace of its own.
struct Watch {
    _running: Background,
    scratch: Scratch,
    said: Lines<BufReader<ChildStderr>>,
}

impl Watch {
    const ROUND_ENDED: &str = "watching for changes";

    fn start() -> Self {
        let scratch = with_dice(4);
        let mut command = ladle(&scratch, &["judge", "dice", "--watch"]);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let said = BufReader::new(child.stderr.take().unwrap()).lines();
        let mut watch = Watch { _running: Background(child), scratch, said };
        watch.wait_for(Self::ROUND_ENDED);
        watch
    }

    fn wait_for(&mut self, words: &str) {
        let is_it = |line: &String| line.contains(words) || line.contains(Self::ROUND_ENDED);
        let line = self.said.by_ref().map(Result::unwrap).find(is_it);
        assert!(line.is_some_and(|line| line.contains(words)), "it did not say `{words}`");
    }

    /// The time from a save until it says `words`.
    fn time_until(&mut self, words: &str) -> Duration {
        let start = Instant::now();
        edit(&self.scratch, DICE);
        self.wait_for(words);
        let time = start.elapsed();
        if words != Self::ROUND_ENDED {
            self.wait_for(Self::ROUND_ENDED);
        }
        time
    }
}

fn after_a_save<'r>(name: &'r str, scratch: &'r Scratch, arguments: &'r [&str]) -> Runner<'r> {
    Runner::new(name, move || {
        edit(scratch, DICE);
        ladle(scratch, arguments)
    })
}

fn save_to_verdict() {
    let (scratch, wrong) = (with_dice(4), with_dice(4));
    wrong.write(DICE, wrong.read(DICE).replace("10_000 +", "20_000 +"));
    Ran::of(&mut ladle(&scratch, &["bundle", "dice", "-o", "bundle.rs"]), b"").exits(0);
    // The compiler itself, so that the time of rustup's proxy does not count for ladle.
    let sysroot = Ran::of(Command::new("rustc").arg("--print=sysroot"), b"").stdout;
    let compile = Runner::new("`rustc -O` on the bundle", || {
        let mut rustc = Command::new(format!("{}/bin/rustc", sysroot.trim()));
        rustc.args(["-O", "--edition=2021", "bundle.rs"]).current_dir(scratch.root());
        rustc
    });
    let [mut for_look, mut for_verdict] = [Watch::start(), Watch::start()];
    let runners = [
        compile,
        after_a_save("`ladle judge`, accepted", &scratch, &["judge", "dice"]),
        judge("`ladle judge`, nothing changed", &scratch, "dice"),
        after_a_save("`ladle judge`, wrong, to the end of the report", &wrong, &["judge", "dice"])
            .exiting(1),
        Runner::timed("`--watch`, to the first look", move || for_look.time_until("provisional")),
        Runner::timed("`--watch`, to the verdict", move || {
            for_verdict.time_until(Watch::ROUND_ENDED)
        }),
        after_a_save("`ladle run`, to its output", &scratch, &["run", "dice", "--case", "1"]),
    ];
    race("From saving `dice`", 21, runners);
}

/// Each test is a tree. The solution is wrong on number 7,341 alone.
fn failing_test() {
    let main = "fn main() {
        let mut io = algo::io::Io::stdio();
        for _ in 0..io.read() {
            let n: usize = io.read();
            let sum: usize = io.edges(n - 1).iter().map(|edge| edge.0).sum();
            io.println(if n == 40 { 0 } else { sum });
        }
    }";
    let (mut input, mut answer) = ("10000\n".to_owned(), String::new());
    let mut random = algo::random::Random::new(1);
    for test in 1..=10_000 {
        let n = if test == 7341 { 40 } else { random.range(2..40) };
        let edges = random.tree(n);
        input += &format!("{n}\n");
        input.extend(edges.iter().map(|(a, b)| format!("{} {}\n", a + 1, b + 1)));
        answer += &format!("{}\n", edges.iter().map(|edge| edge.0).sum::<usize>());
    }
    let scratch = Scratch::with_algo();
    for (name, source) in [("right", &*main.replace("40", "0")), ("wrong", main)] {
        scratch.write(&format!("solutions/{name}/main.rs"), source);
        scratch.write(&format!("judge-tests/cases/{name}/1.in"), &input);
        scratch.write(&format!("judge-tests/cases/{name}/1.out"), &answer);
    }
    Ran::of(&mut ladle(&scratch, &["judge", "wrong"]), b"").stdout_has("test 7,341 of 10,000");
    let runners = [
        judge("`ladle judge`, accepted", &scratch, "right"),
        judge("`ladle judge`, to the one wrong test", &scratch, "wrong").exiting(1),
    ];
    race("10,000 trees, compiled already", 11, runners);
}

pub fn report() {
    heading();
    save_to_verdict();
    failing_test();
}
