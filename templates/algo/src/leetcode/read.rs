//! Reads LeetCode's text into the types that a method asks for.
//!
//! It reads every case as `ladle judge` does, and also takes Rust's own numbers, such as `+1`.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::str::FromStr;

use super::{ListNode, NestedInteger, TreeNode};

pub type Outcome<T> = Result<T, String>;

/// Words that the site puts above a value.
const HEADINGS: [&str; 6] = ["Input", "Output", "Expected", "输入", "输出", "预期结果"];

/// What follows the values in a statement. The second is added to text that is copied in a contest.
const ENDINGS: [&str; 5] = ["Explanation", "©leetcode", "Constraints:", "解释", "说明"];

pub struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    /// Whether the arguments stand in brackets, as those of a design problem's call do.
    bracketed: bool,
    /// How many arguments of the present call have been read.
    arguments: usize,
    /// The nodes of this call's first tree. A later argument may name one by its value.
    nodes: Vec<Rc<RefCell<TreeNode>>>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        Reader { text, rest: text, bracketed: false, arguments: 0, nodes: Vec::new() }
    }

    pub fn argument<T: FromText>(&mut self) -> Outcome<T> {
        self.skip_separators();
        self.arguments += 1;
        T::read(self).map_err(|misfit| format!("argument {}: {misfit}", self.arguments))
    }

    /// Starts on the bracketed arguments of a design problem's call.
    pub fn open_call(&mut self) -> Outcome<()> {
        (self.bracketed, self.arguments) = (true, 0);
        self.expect("[")
    }

    /// Checks that no argument is left over.
    pub fn close_call(&mut self) -> Outcome<()> {
        self.nodes.clear();
        if !self.bracketed {
            return self.end();
        }
        if self.arguments == 0 {
            self.skip("null");
        }
        self.expect("]")
    }

    pub fn end(&mut self) -> Outcome<()> {
        self.skip_separators();
        let rest = trimmed(self.rest);
        let after = trimmed(rest.strip_prefix('.').unwrap_or(rest));
        let is_end = after.is_empty() || ENDINGS.iter().any(|ending| after.starts_with(ending));
        is_end.then_some(()).ok_or_else(|| self.misfit("the end of the case"))
    }

    pub fn expect(&mut self, mark: &str) -> Outcome<()> {
        self.skip(mark).then_some(()).ok_or_else(|| self.misfit(&format!("`{mark}`")))
    }

    fn skip(&mut self, mark: &str) -> bool {
        self.rest = trimmed(self.rest);
        let full_width = self.rest.strip_prefix('，').filter(|_| mark == ",");
        self.rest.strip_prefix(mark).or(full_width).map(|rest| self.rest = rest).is_some()
    }

    /// Passes the comma, the `Input:` and the `nums =` of a case that was copied from a statement.
    fn skip_separators(&mut self) {
        if self.arguments > 0 {
            self.skip(",");
        }
        while !ENDINGS.iter().any(|ending| trimmed(self.rest).starts_with(ending)) {
            let start = trimmed(self.rest);
            let after = start.trim_start_matches(is_word);
            self.rest = match trimmed(after).strip_prefix(['=', ':', '：']) {
                Some(value) if start.starts_with(char::is_alphabetic) => value,
                _ if HEADINGS.contains(&&start[..start.len() - after.len()]) => after,
                _ => return,
            };
        }
    }

    fn scalar<T: FromStr>(&mut self, wanted: &str) -> Outcome<T> {
        let start = trimmed(self.rest);
        let after =
            start.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "+-.".contains(c));
        let value = start[..start.len() - after.len()].parse().map_err(|_| self.misfit(wanted))?;
        self.rest = after;
        Ok(value)
    }

    fn list(&mut self, mut element: impl FnMut(&mut Self) -> Outcome<()>) -> Outcome<()> {
        self.expect("[")?;
        if self.skip("]") {
            return Ok(());
        }
        element(self)?;
        while self.skip(",") {
            element(self)?;
        }
        self.expect("]")
    }

    /// Reads what follows a backslash, as one UTF-16 unit.
    fn escape(&mut self) -> Option<u16> {
        let (unit, length) = match *self.rest.as_bytes().first()? {
            b'u' if !self.rest.starts_with("u+") => {
                (u16::from_str_radix(self.rest.get(1..5)?, 16).ok()?, 5)
            }
            letter => {
                let index = b"\"\\/bfnrt".iter().position(|&known| known == letter)?;
                (b"\"\\/\x08\x0c\n\r\t"[index].into(), 1)
            }
        };
        self.rest = &self.rest[length..];
        Some(unit)
    }

    fn misfit(&self, wanted: &str) -> String {
        let before = &self.text[..self.text.len() - trimmed(self.rest).len()];
        let line = before.split('\n').count();
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        format!("expected {wanted} at line {line}, column {column}")
    }
}

fn trimmed(text: &str) -> &str {
    text.trim_start_matches(is_space)
}

/// A web page has invisible kinds too, and a Chinese statement ends a value with a full stop.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '。')
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// A type that a case can hold.
pub trait FromText: Sized {
    fn read(reader: &mut Reader) -> Outcome<Self>;
}

macro_rules! scalars {
    ($($scalar:ty)*) => {$(
        impl FromText for $scalar {
            fn read(reader: &mut Reader) -> Outcome<Self> {
                reader.scalar(stringify!($scalar))
            }
        }
    )*};
}

scalars!(bool f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u64 usize);

/// In decimal, or as all its 32 bits.
impl FromText for u32 {
    fn read(reader: &mut Reader) -> Outcome<Self> {
        let start = trimmed(reader.rest);
        let after = start.trim_start_matches(['0', '1']);
        if start.len() - after.len() != 32 || after.starts_with(char::is_alphanumeric) {
            return reader.scalar("u32");
        }
        reader.rest = after;
        Ok(start.bytes().take(32).fold(0, |bits, digit| bits << 1 | u32::from(digit - b'0')))
    }
}

impl FromText for String {
    fn read(reader: &mut Reader) -> Outcome<Self> {
        // A statement may write one character as Rust does.
        let mut ahead = trimmed(reader.rest).chars();
        if let (Some('\''), Some(letter), Some('\'')) = (ahead.next(), ahead.next(), ahead.next()) {
            if !matches!(letter, '"' | '\\' | '\0'..='\x1f') {
                reader.rest = ahead.as_str();
                return Ok(letter.into());
            }
        }
        reader.expect("\"")?;
        let mut units = Vec::new();
        loop {
            let end = reader.rest.find(['"', '\\']).ok_or_else(|| reader.misfit("a last `\"`"))?;
            let (plain, marked) = reader.rest.split_at(end);
            units.extend(plain.encode_utf16());
            reader.rest = &marked[1..];
            if marked.starts_with('"') {
                return String::from_utf16(&units).map_err(|_| reader.misfit("whole characters"));
            }
            units.push(reader.escape().ok_or_else(|| reader.misfit("an escape of JSON"))?);
        }
    }
}

impl FromText for &'static str {
    fn read(reader: &mut Reader) -> Outcome<Self> {
        Ok(String::read(reader)?.leak())
    }
}

impl FromText for char {
    fn read(reader: &mut Reader) -> Outcome<Self> {
        let start = reader.rest;
        String::read(reader)?.parse().map_err(|_| {
            reader.rest = start;
            reader.misfit("one character")
        })
    }
}

impl<T: FromText> FromText for Vec<T> {
    fn read(reader: &mut Reader) -> Outcome<Self> {
        let mut elements = Vec::new();
        reader.list(|reader| T::read(reader).map(|element| elements.push(element)))?;
        Ok(elements)
    }
}

impl<T: FromText> FromText for &'static [T] {
    fn read(reader: &mut Reader) -> Outcome<Self> {
        Ok(Vec::read(reader)?.leak())
    }
}

impl<T: FromText> FromText for &'static T {
    fn read(reader: &mut Reader) -> Outcome<Self> {
        Ok(Box::leak(Box::new(T::read(reader)?)))
    }
}

impl FromText for NestedInteger {
    fn read(reader: &mut Reader) -> Outcome<Self> {
        match trimmed(reader.rest).starts_with('[') {
            true => Vec::read(reader).map(Self::List),
            false => i32::read(reader).map(Self::Int),
        }
    }
}

impl FromText for Option<Box<ListNode>> {
    fn read(reader: &mut Reader) -> Outcome<Self> {
        let values = Vec::read(reader)?.into_iter();
        Ok(values.rfold(None, |next, val| Some(Box::new(ListNode { val, next }))))
    }
}

impl FromText for Option<Rc<RefCell<TreeNode>>> {
    fn read(reader: &mut Reader) -> Outcome<Self> {
        if !reader.nodes.is_empty() && !trimmed(reader.rest).starts_with('[') {
            let val = i32::read(reader)?;
            let node = reader.nodes.iter().find(|node| node.borrow().val == val).cloned();
            return node.map(Some).ok_or_else(|| format!("the first tree has no node {val}"));
        }
        let nodes = level_order(reader)?;
        let root = nodes.first().cloned();
        if reader.nodes.is_empty() {
            reader.nodes = nodes;
        }
        Ok(root)
    }
}

/// Reads the nodes of a tree, linked to each other, from the root down.
fn level_order(reader: &mut Reader) -> Outcome<Vec<Rc<RefCell<TreeNode>>>> {
    enum Vacancy {
        Root,
        Left(usize),
        Right(usize),
    }
    let mut nodes: Vec<Rc<RefCell<TreeNode>>> = Vec::new();
    let mut vacancies = VecDeque::from([Vacancy::Root]);
    reader.list(|reader| {
        let vacancy = vacancies.pop_front();
        if reader.skip("null") {
            return Ok(());
        }
        let vacancy = vacancy.ok_or_else(|| reader.misfit("the end of the tree"))?;
        let node = Rc::new(RefCell::new(TreeNode::new(i32::read(reader)?)));
        match vacancy {
            Vacancy::Root => {}
            Vacancy::Left(parent) => nodes[parent].borrow_mut().left = Some(node.clone()),
            Vacancy::Right(parent) => nodes[parent].borrow_mut().right = Some(node.clone()),
        }
        vacancies.extend([Vacancy::Left(nodes.len()), Vacancy::Right(nodes.len())]);
        nodes.push(node);
        Ok(())
    })?;
    Ok(nodes)
}
