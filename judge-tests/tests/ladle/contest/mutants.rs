//! The parsers, on seeded mutations of sound text. `LADLE_MUTANTS` sets how many each one gets.

use std::io::{Cursor, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use algo::random::Random;
use judge_tests::Scratch;
use xtask::internals::{
    Address, Compare, Comparison, Config, Loopback, Request, Response, Rules, Service, Settings,
    Signature, Sites, Size, Time, Tolerance, companion, compare, leetcode, name, parse_source,
    serve,
};

use super::stand_ins::{connect, task};

/// Pieces that some parser takes note of, with `|` between them.
const PIECES: &str = "\n|\r\n| |\t|\0|\"|'|`|\\|/|..|:|=|,|.|-|_|#|?|&|%|@|[|]|{|}|(|)|<|>|/*|/**|*/|//|\
    0|-0|1e999|1e-999|99999999999999999999|null|true|Input|Output|r#|self|Self|&mut |\
    한|İ|ß|²|🥣|\u{a0}|\u{feff}|\u{301}|，|\\ud800";

fn mutant(random: &mut Random, sound: &str) -> String {
    let pieces: Vec<&str> = PIECES.split('|').collect();
    let mut text: Vec<char> = sound.chars().collect();
    for _ in 0..random.range(1..=3) {
        let start = random.range(0..=text.len());
        let longest = random.pick(&[0, 1, 4, 20]);
        let end = text.len().min(start + random.range(0..=longest));
        let new: Vec<char> = match random.range(0..4) {
            0 => Vec::new(),
            1 => text[start..end].repeat(random.pick(&[2, 2, 2, 300])),
            _ => random.pick(&pieces).chars().collect(),
        };
        text.splice(start..end, new);
    }
    String::from_iter(text)
}

/// `check` asserts what must hold of any text, and says whether this one was taken for sound.
#[track_caller]
fn on_mutants(sound: &[&str], mut check: impl FnMut(&str) -> bool) {
    let count = std::env::var("LADLE_MUTANTS").map_or(400, |count| count.parse().unwrap());
    let (mut random, mut taken) = (Random::new(1), 0);
    for _ in 0..count {
        let original = random.pick(sound);
        let text = mutant(&mut random, original);
        let checked = catch_unwind(AssertUnwindSafe(|| check(&text)));
        taken += usize::from(checked.unwrap_or_else(|_| panic!("the mutant is {text:?}")));
    }
    assert!(0 < taken && taken < count, "{taken} of {count} mutants were taken for sound");
}

#[test]
fn a_limit_reads_back_as_it_is_printed() {
    on_mutants(&["2.5s", "500ms", "1 초", "256MB", "1.5 GiB", "128000B"], |text| {
        let time = text.parse::<Time>().inspect(|&it| assert_eq!(it.to_string().parse(), Ok(it)));
        let size = text.parse::<Size>().inspect(|&it| assert_eq!(it.to_string().parse(), Ok(it)));
        time.is_ok() || size.is_ok()
    });
}

#[test]
fn a_fault_in_settings_has_a_line() {
    let scratch = Scratch::empty();
    let problem = "time_limit = \"2s\"\ntolerance = 1e-6 # c\ncompare = 'lines'\n";
    let config = "handle = 'a'\n[sites.x]\npages = [{ path = '/p/{id}', form = '/s/{id}' }]\n";
    on_mutants(&[problem, config], |text| {
        let path = scratch.write("a.toml", text).root().join("a.toml");
        let faults = [Settings::read(&path).err(), Config::read(&path).err()];
        for fault in faults.iter().flatten().map(ToString::to_string) {
            assert!(
                fault.split_once("a.toml:").unwrap().1.starts_with(char::is_numeric),
                "{fault}"
            );
        }
        faults.iter().any(Option::is_none)
    });
}

#[test]
fn an_address_reads_back_and_leads_to_a_form_on_its_own_host() {
    let sites = Sites::new(&Config::default());
    let pages =
        ["https://codeforces.com/contest/15/problem/c?locale=ru#x", "acmicpc.net:443/problem/1008"];
    on_mutants(&pages, |text| {
        let Some(address) = Address::parse(text) else { return false };
        assert_eq!(Address::parse(&address.to_string()).as_ref(), Some(&address));
        if let Some(form) = sites.at(text).and_then(|site| site.form_for(Some(&address))) {
            assert_eq!(Address::parse(&form).unwrap().origin, address.origin);
        }
        true
    });
}

#[test]
fn whatever_companion_sends_gets_a_fit_name() {
    let sites = Sites::new(&Config::default());
    let urls = ["https://codeforces.com/contest/9/problems", "http://a.org/?p=1", ""];
    let payloads = urls.map(|url| task("A. 수프", url).to_string());
    on_mutants(&payloads.each_ref().map(String::as_str), |text| {
        let problems = companion::parse(text, "a.json");
        let problems = problems.inspect_err(|why| assert!(why.to_string().starts_with("a.json")));
        for received in problems.iter().flatten() {
            name::typed(&name::derived(&sites, &received.draft)).unwrap();
        }
        problems.is_ok()
    });
}

const FUNCTION: &str =
    "impl Solution {\n    pub fn f(a: &mut Vec<Vec<char>>, x: f64) {\n    }\n}\n";
const CLASS: &str = "struct A {}\n/** a */\nimpl A {\n    fn new(t: Option<Rc<RefCell<TreeNode>>>) \
    -> Self {}\n    fn get_it(&self) -> Vec<String> {}\n}\n/** z */\n";
const CALLS: &str = "[\"A\",\"getIt\"]\n[[[1,null,2]],[]]";

#[test]
fn a_pasted_problem_gives_rust_and_cases_that_fit_it() {
    let pages = [
        format!(
            "1. F\nReturn it in any order.\nInput: a = [['a']], x = 2.5\nOutput: [[\"a\"]]\n{FUNCTION}"
        ),
        format!("{CLASS}Input\n{CALLS}\nOutput\n[null,[\"x\"]]\n"),
    ];
    on_mutants(&pages.each_ref().map(String::as_str), |text| {
        let Ok(draft) = leetcode::pasted(text) else { return false };
        let Ok(main) = leetcode::source("", draft.code.as_ref().unwrap()) else { return false };
        syn_accepts(&main);
        for sample in &draft.samples {
            let signature = Signature::read(&main, Path::new("main.rs"), &draft.settings).unwrap();
            syn_accepts(&signature.stand_in());
            let case = signature.case(&sample.input, "1.in").unwrap();
            assert!(sample.answer.iter().all(|answer| case.is_answer(answer)));
        }
        true
    });
}

#[track_caller]
fn syn_accepts(source: &str) {
    assert!(parse_source(source).is_ok(), "{source}");
}

#[test]
fn a_leetcode_case_reads_back_and_an_answer_equals_itself() {
    let settings = Settings::default();
    let read = |source| Signature::read(source, Path::new("main.rs"), &settings).unwrap();
    let signatures = [read(FUNCTION), read(CLASS)];
    on_mutants(&["Input: a = [[\"a\",'b'],[]], x = -2.5e3", CALLS], |text| {
        let mut cases = signatures.iter().filter_map(|it| Some((it, it.case(text, "").ok()?)));
        let Some((signature, case)) = cases.next() else { return false };
        assert_eq!(signature.case(&case.text, "").unwrap().feed, case.feed);
        true
    });
    let case = signatures[1].case(CALLS, "").unwrap();
    on_mutants(&["Output: [null,[\"a b\",1.5,[2]]]"], |text| {
        let compared = case.compare(text, text, "", &settings);
        compared.inspect(|it| assert!(matches!(it, Comparison::Same(_)))).is_ok()
    });
}

#[test]
fn an_output_equals_itself_and_a_looser_rule_accepts_more() {
    const ANSWER: &str = "3 한글\n1.5 -2e3 YES\n\n0.333333\n";
    on_mutants(&[ANSWER], |output| {
        let modes = [Compare::Exact, Compare::Lines, Compare::Tokens, Compare::Unordered];
        let accepts = |rules: Rules| {
            let same = |a: &str, b: &str| {
                let compared = compare(&mut Cursor::new(a), &mut Cursor::new(b), rules);
                matches!(compared.unwrap(), Comparison::Same(_))
            };
            assert!(same(output, output));
            [same(output, ANSWER), same(ANSWER, output)]
        };
        let tolerance = Some(Tolerance::either(1e-3));
        let verdicts = modes.map(|compare| {
            let [strict, reversed] = accepts(Rules { compare, ..Rules::default() });
            let [loose, _] =
                accepts(Rules { compare, tolerance, ignore_case: true, ..Rules::default() });
            assert!(strict == reversed && strict <= loose, "{compare:?}");
            strict
        });
        assert!(verdicts[..3].is_sorted() && verdicts[1] <= verdicts[3], "{verdicts:?}");
        assert_eq!(verdicts[0], output == ANSWER);
        verdicts[2]
    });
}

struct Echo;

impl Service for Echo {
    fn answer(&self, request: &Request, client: &TcpStream) {
        Response::text(200, &request.body.len().to_string()).send(client);
    }
}

#[test]
fn the_listener_answers_every_request_and_serves_only_this_machine() {
    let bound = Loopback::bind(&[0]).unwrap();
    let port = bound.port;
    serve(bound, Echo);
    let head =
        "POST / HTTP/1.1\r\nHost: localhost:1\r\nOrigin: moz-extension://a\r\nContent-Length";
    on_mutants(&[&format!("{head}: 2\r\n\r\n{{}}")], |request| {
        let (mut stream, mut reply) = (connect(port), Vec::new());
        // The server may rightly have answered and hung up before all is sent.
        let _ =
            stream.write_all(request.as_bytes()).and_then(|()| stream.shutdown(Shutdown::Write));
        let was_reset = stream.read_to_end(&mut reply).is_err();
        assert!(reply.starts_with(b"HTTP/1.1 ") || was_reset);
        let is_served = reply.starts_with(b"HTTP/1.1 200");
        assert!(!is_served || request.contains("localhost"));
        is_served
    });
}
