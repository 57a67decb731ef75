use super::Io;
use crate::random::Random;
use std::cell::RefCell;
use std::io::{self, Cursor, Read, Write};
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::rc::Rc;

#[derive(Clone, Default)]
struct Screen(Rc<RefCell<Vec<u8>>>);

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Gives at most so many bytes a read, as a pipe may.
struct Trickle(Cursor<String>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

fn however_it_arrives(text: &str, check: impl Fn(&mut Io)) {
    for most in [1, 2, 7, 61, usize::MAX] {
        let source = Trickle(Cursor::new(text.to_owned()), most);
        check(&mut Io::new(source, io::sink()));
    }
}

fn printed(print: impl FnOnce(&mut Io)) -> String {
    let screen = Screen::default();
    print(&mut Io::new(io::empty(), screen.clone()));
    String::from_utf8(screen.0.take()).unwrap()
}

fn complaint<T>(text: &str, read: impl FnOnce(&mut Io) -> T) -> String {
    let panic = catch_unwind(AssertUnwindSafe(|| read(&mut Io::from_text(text))));
    let panic = panic.err().expect("the input should be refused");
    let literal = panic.downcast_ref::<&str>().map(|text| text.to_string());
    literal.unwrap_or_else(|| *panic.downcast().unwrap())
}

fn integers_of_every_length() -> Vec<i128> {
    let mut random = Random::new(1);
    let powers = (0..30).map(|exponent| 10i128.pow(exponent));
    let limits = [1 << 31, 1 << 63, 1 << 64];
    let edges = powers.chain(limits).flat_map(|edge| [edge - 1, edge, edge + 1]);
    let spread = (0..5000).map(|_| i128::from(random.next_u64() >> random.range(0..64)));
    edges.chain(spread).flat_map(|value| [value, -value]).collect()
}

#[test]
fn reads_every_shape() {
    let text =
        "-7 2.5 x 낱말 \r\n1 2 3\r\n1 2\r\n3 4\r\n#.\r\n.#\r\n가b 한글\t3 1 2 4 5 6 7 -1 8 9 \r\n\r\n";
    however_it_arrives(text, |io| {
        let row: (i8, f64, char, String) = io.read();
        assert_eq!(row, (-7, 2.5, 'x', "낱말".into()));
        assert_eq!(io.array::<u8, 3>(), [1, 2, 3]);
        assert_eq!(io.grid::<u8>(2, 2), [[1, 2], [3, 4]]);
        assert_eq!(io.byte_grid(2), [b"#.", b".#"]);
        assert_eq!((io.char(), io.char()), ('가', 'b'));
        assert_eq!(io.chars(), ['한', '글']);
        assert_eq!(io.index(), 2);
        assert_eq!(io.edges(2), [(0, 1), (3, 4)]);
        assert_eq!(io.weighted_edges(1), [(5, 6, -1)]);
        assert_eq!(io.until_end::<u8>(), [8, 9]);
        assert_eq!(io.try_parse::<String>(), None);
    });
}

#[test]
fn a_vector_is_a_count_and_values_or_else_a_word() {
    however_it_arrives("2 -1 7\r\n국물\r\n0\n2\n1 5\n2 6 7\n2 #. .#", |io| {
        assert_eq!(
            io.read::<(Vec<i8>, Vec<char>, Vec<String>)>(),
            (vec![-1, 7], vec!['국', '물'], vec![])
        );
        assert_eq!(io.read::<Vec<Vec<u8>>>(), [vec![5], vec![6, 7]]);
        assert_eq!(io.read::<Vec<Vec<char>>>(), [['#', '.'], ['.', '#']]);
    });
}

#[test]
fn lines_mix_with_words() {
    however_it_arrives("2 \r\n  a b \r\n\r\nsay  it all\nlast", |io| {
        assert_eq!(io.read::<u8>(), 2);
        assert!(!io.at_end());
        assert_eq!(io.line(), "  a b ");
        assert!(!io.at_end());
        assert_eq!(io.line(), "");
        assert_eq!(io.bytes(), b"say");
        assert_eq!(io.line(), "it all");
        assert_eq!(io.line(), "last");
        assert_eq!(io.try_line(), None);
    });
    assert_eq!(Io::from_text("\nsecond").line(), "");
}

#[test]
fn fast_integers_match_std() {
    let values = integers_of_every_length();
    let mut random = Random::new(2);
    let blanks = [" ", "\n", "\r\n", " \r\n", "      "];
    let mut text = String::new();
    for value in &values {
        text += random.pick(&blanks);
        text += &value.to_string();
    }
    however_it_arrives(&text, |io| assert_eq!(io.ints::<i128>(values.len()), values));
    assert_eq!(
        printed(|io| values.iter().for_each(|&value| io.println_int(value))),
        printed(|io| io.print_lines(&values))
    );
}

#[test]
fn fast_integers_refuse_what_std_refuses() {
    let mut random = Random::new(3);
    for _ in 0..500 {
        let len = random.range(1..12);
        let token = random.string(len, "000011223456789-+/:.é");
        // The first token fills the buffer, so that the second takes the fast path.
        let text = format!("0 {token}{:40}", "");
        let second = |io: &mut Io| io.ints::<u32>(2)[1];
        match token.parse::<u32>() {
            Ok(value) => assert_eq!(second(&mut Io::from_text(&text)), value),
            Err(_) => {
                assert_eq!(complaint(&text, second), format!("expected u32, found {token:?}"))
            }
        }
    }
}

#[test]
fn bad_input_names_the_token_and_the_type() {
    assert_eq!(complaint("1 x", Io::read::<(u8, i64)>), "expected i64, found \"x\"");
    assert_eq!(complaint(" \n", Io::read::<f64>), "expected f64, but the input ended");
    assert_eq!(complaint("0", Io::index), "expected a 1-based index, found \"0\"");
    assert!(complaint("", Io::read::<String>).ends_with("String, but the input ended"));
    assert_eq!(complaint("", Io::line), "expected a line, but the input ended");
}

#[test]
fn a_question_is_sent_before_its_reply_is_awaited() {
    struct Echo(Screen);
    impl Read for Echo {
        fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
            let question = self.0 .0.take();
            assert!(!question.is_empty(), "both sides are waiting");
            buffer.write(&question)
        }
    }
    let screen = Screen::default();
    let mut io = Io::new(Echo(screen.clone()), screen);
    for round in 0..3 {
        writeln!(io, "{round} {round}");
        assert_eq!((io.read(), io.int()), (round, round));
        io.println("a line");
        assert_eq!(io.line(), "a line");
    }
}

#[test]
fn prints_and_flushes_on_drop() {
    let text = printed(|io| {
        io.print_row([1, 2]);
        io.print_row([0; 0]);
        io.print_joined("abc".chars(), ", ");
        io.println_bytes(b"#.");
        io.yes_no(true);
        io.yes_no_upper(false);
        io.print('!');
    });
    assert_eq!(text, "1 2\n\na, b, c\n#.\nYes\nNO\n!");
}

#[test]
fn a_last_line_of_spaces_is_a_line() {
    for (text, expected) in [
        ("a B\n   \n", &["a B", "   "][..]),
        ("a\r\n\t\r\n\r\n", &["a", "\t"]),
        ("a\n\n ", &["a", "", " "]),
        ("  \n", &["  "]),
        ("a\n\n\r\n\x1a", &["a"]),
        ("\n", &[]),
    ] {
        however_it_arrives(text, |io| {
            let lines = std::iter::from_fn(|| (!io.at_end()).then(|| io.line()));
            assert_eq!(Vec::from_iter(lines), expected);
        });
    }
}

#[test]
fn blanks_are_never_a_word() {
    however_it_arrives("1 \n  \n", |io| assert_eq!((io.read(), io.at_end()), (1, true)));
    however_it_arrives(" \n", |io| assert!(io.until_end::<u8>().is_empty()));
    assert!(crate::checker::Reader::new(Io::from_text(" \n")).at_end());
}
