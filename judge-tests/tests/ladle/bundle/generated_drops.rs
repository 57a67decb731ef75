//! Random expressions full of noisy temporaries print the same in a bundle of another edition.

use super::editions::{output, project};

const PRELUDE: &str = r#"
pub struct Loud(u32);
impl Drop for Loud { fn drop(&mut self) { print!("d{} ", self.0) } }
impl Loud {
    fn get(&self) -> u32 { say(self.0) }
    fn odd(&self) -> Option<u32> { (self.0 % 2 == 1).then_some(self.0) }
}
fn say(n: u32) -> u32 { print!("s{} ", n); n }
"#;

struct Generator {
    state: u64,
    count: u32,
    /// Whether a block may have both variables and a last expression, which cannot move up.
    has_tails: bool,
}

impl Generator {
    fn below(&mut self, limit: u64) -> u64 {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) % limit
    }

    fn loud(&mut self) -> String {
        self.count += 1 + self.below(2) as u32;
        format!("Loud({})", self.count)
    }

    fn block(&mut self, depth: u32) -> String {
        let (variable, value) = (self.loud(), self.expression(depth));
        match self.below(3) {
            0 => format!("{{ {value} }}"),
            1 if self.has_tails => format!("{{ let _a = {variable}; {value} }}"),
            _ => format!("{{ let _a = {variable}; let v = {value}; v }}"),
        }
    }

    fn expression(&mut self, depth: u32) -> String {
        let loud = self.loud();
        let Some(depth) = depth.checked_sub(1) else { return format!("{loud}.get()") };
        let (one, other) = (self.block(depth), self.block(depth));
        match self.below(6) {
            0 => format!("say({one}) + say({other})"),
            1 => format!("u32::max({one}, {other})"),
            2 => format!("if let Some(_) = {loud}.odd() {one} else {other}"),
            3 => format!("say(if let None = {loud}.odd() {one} else {other})"),
            4 => format!("match {loud}.odd() {{ Some(_) => {one} None => {other} }}"),
            _ => format!(
                "say({{ let p = ({loud}, 1); let f = move || p.1; drop(f); let v = {one}; v }})"
            ),
        }
    }
}

fn check(own: u16, solution: u16, flags: &[&str]) {
    let seeds = std::env::var("LADLE_SEEDS").map_or(1, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let mut generator = Generator { state: seed, count: 0, has_tails: own == 2024 };
        let function = |index| format!("pub fn f{index}() -> u32 {}\n", generator.block(2));
        let library = PRELUDE.to_owned() + &(0..25).map(function).collect::<String>();
        let main = |path: &str| {
            let call = |index| format!("println!(\"{{}}\", {path}f{index}());");
            format!("fn main() {{ {} }}", (0..25).map(call).collect::<String>())
        };
        let bundle = project(solution, &main("lib::"), own, &library).bundle(flags).exits(0).stdout;
        let meant = output(&format!("{library}{}", main("")), own);
        assert_eq!(output(&bundle, solution), meant, "seed {seed}:\n{bundle}");
    }
}

#[test]
fn moving_up() {
    check(2018, 2024, &["--no-check"]);
}

#[test]
fn moving_down() {
    check(2024, 2021, &["--no-check", "--for", "kattis"]);
}
