//! Writes an answer in LeetCode's text.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::iter::successors;
use std::rc::Rc;

use super::{ListNode, NestedInteger, TreeNode};

pub const NULL: &str = "null";

/// A type that an answer can have.
pub trait ToText {
    fn text(&self) -> String;
}

pub fn list(elements: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(elements).join(","))
}

macro_rules! formatted {
    ($format:literal: $($scalar:ty)*) => {$(
        impl ToText for $scalar {
            fn text(&self) -> String {
                format!($format, self)
            }
        }
    )*};
}

formatted!("{}": bool i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize);
formatted!("{:.5}": f32 f64);

impl ToText for () {
    fn text(&self) -> String {
        NULL.to_owned()
    }
}

impl ToText for &str {
    fn text(&self) -> String {
        let escaped = self.chars().map(|c| match c {
            '"' | '\\' | '\n' | '\r' | '\t' => c.escape_default().to_string(),
            '\0'..='\x1f' => format!("\\u{:04x}", u32::from(c)),
            _ => c.to_string(),
        });
        format!("\"{}\"", String::from_iter(escaped))
    }
}

impl ToText for String {
    fn text(&self) -> String {
        self.as_str().text()
    }
}

impl ToText for char {
    fn text(&self) -> String {
        self.to_string().text()
    }
}

impl<T: ToText> ToText for Vec<T> {
    fn text(&self) -> String {
        list(self.iter().map(T::text))
    }
}

impl ToText for NestedInteger {
    fn text(&self) -> String {
        match self {
            Self::Int(number) => number.text(),
            Self::List(elements) => elements.text(),
        }
    }
}

impl ToText for Option<Box<ListNode>> {
    fn text(&self) -> String {
        list(successors(self.as_deref(), |node| node.next.as_deref()).map(|node| node.val.text()))
    }
}

impl ToText for Option<Rc<RefCell<TreeNode>>> {
    fn text(&self) -> String {
        let mut values = Vec::new();
        let mut queue = VecDeque::from([self.clone()]);
        let mut nodes_queued = usize::from(self.is_some());
        while nodes_queued > 0 {
            let Some(node) = queue.pop_front().flatten() else {
                values.push(NULL.to_owned());
                continue;
            };
            let TreeNode { val, left, right } = &*node.borrow();
            values.push(val.text());
            queue.extend([left.clone(), right.clone()]);
            nodes_queued += usize::from(left.is_some()) + usize::from(right.is_some());
            nodes_queued -= 1;
        }
        list(values)
    }
}
