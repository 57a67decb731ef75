use std::cell::RefCell;
use std::rc::Rc;

use super::read::{FromText, Outcome, Reader};
use super::show::ToText;
use super::{call, with_deep_stack, Calls, Function, ListNode, TreeNode};
use crate::random::Random;

type List = Option<Box<ListNode>>;
type Tree = Option<Rc<RefCell<TreeNode>>>;

fn answer<Shape, R: ToText>(f: impl Function<Shape, Output = R>, case: &str) -> Outcome<String> {
    call::function(f, Reader::new(case))
}

fn round_trip<T: FromText + ToText + PartialEq + std::fmt::Debug>(value: T) {
    assert_eq!(Reader::new(&value.text()).argument(), Ok(value));
}

fn random_tree(random: &mut Random, size: usize) -> Tree {
    let on_left = random.range(0..=size.checked_sub(1)?);
    let (left, right) = (random_tree(random, on_left), random_tree(random, size - 1 - on_left));
    Some(Rc::new(RefCell::new(TreeNode { val: random.range(-9..=9), left, right })))
}

#[test]
fn values_survive_a_round_trip() {
    let random = &mut Random::new(5);
    for size in (0..20).cycle().take(300) {
        round_trip(vec![random.vec(size, i64::MIN..=i64::MAX), Vec::new()]);
        round_trip(vec![random.string(size, "a \"\\/\n\u{1}한😀,]=")]);
        round_trip(vec![random_tree(random, size), None]);
        let values = random.vec(size, i32::MIN..=i32::MAX).into_iter();
        round_trip(values.fold(None, |next, val| Some(Box::new(ListNode { val, next }))));
    }
}

#[test]
fn a_case_may_be_copied_from_the_statement() {
    fn repeat(s: &str, times: usize) -> String {
        s.repeat(times)
    }
    let cases =
        ["\u{feff}\"\\ud83d\\ude00\"\r\n2\r\n", "Input: s = \"😀\", k = 2", "s =\n\"😀\"\nk =\n2"];
    for case in cases {
        assert_eq!(answer(repeat, case).unwrap(), "\"😀😀\"");
    }
}

#[test]
fn an_in_place_answer_is_printed() {
    fn append(_count: i32, to: &mut Vec<i32>, from: &mut [i32]) {
        to.extend(from.iter());
    }
    fn distinct(nums: &mut Vec<char>) -> i32 {
        nums.dedup();
        nums.len() as i32
    }
    assert_eq!(answer(append, "1\n[1]\n[2, 3]").unwrap(), "[1,2,3]");
    assert_eq!(answer(distinct, r#"["a","a"]"#).unwrap(), r#"1, ["a"]"#);
}

#[test]
fn a_later_tree_may_be_a_node_of_the_first() {
    assert_eq!(answer(|_: Tree, node: Tree| node, "[1,2,3,4]\n2").unwrap(), "[2,4]");
}

#[test]
fn nested_integers_are_read_and_printed() {
    assert_eq!(answer(|n: super::NestedInteger| n, "[1, [[], -2]]").unwrap(), "[1,[[],-2]]");
}

#[test]
fn questions_are_answered_about_the_hidden_number() {
    use super::{guess, hide, VersionControl};
    hide(4);
    assert_eq!([3, 4, 5].map(|num| unsafe { guess(num) }), [1, 0, -1]);
    assert_eq!([3, 4, 5].map(|version| ().isBadVersion(version)), [false, true, true]);
}

#[test]
fn a_misfit_names_its_argument_and_place() {
    let misfit = |case| answer(|_: bool, _: Vec<u32>| 0.5, case).unwrap_err();
    assert_eq!(misfit("true\n[1, -2]"), "argument 2: expected u32 at line 2, column 5");
    assert_eq!(misfit("true\n[1]\n7"), "expected the end of the case at line 3, column 1");
}

#[test]
fn long_lists_and_one_sided_trees_fit_the_stack() {
    let list = format!("[1{}]", ",2".repeat(99_999));
    let tree = format!("[1{}]", ",null,2".repeat(99_999));
    assert_eq!(with_deep_stack(|| answer(|list: List| list, &list)), Ok(list));
    assert_eq!(with_deep_stack(|| answer(|tree: Tree| tree, &tree)), Ok(tree));
}

#[test]
fn a_design_problem_calls_methods_by_their_camel_case_names() {
    struct Total(i64);
    impl Total {
        fn r#move(&mut self, by: i64) {
            self.0 += by;
        }
        fn get_sum(&self) -> i64 {
            self.0
        }
    }
    let methods = |calls: &mut Calls<Total>| {
        calls.offer("r#move", Total::r#move);
        calls.offer("get_sum", Total::get_sum);
    };
    let run = |case| call::design(Total, methods, Reader::new(case));
    assert_eq!(run("[\"Total\",\"move\",\"getSum\"]\n[[1],[2],[]]").unwrap(), "[null,null,3]");
    let unlisted = run("[\"Total\",\"pop\"]\n[[1],[]]").unwrap_err();
    assert_eq!(unlisted, "call 2: `design!` lists no method for \"pop\"");
}

#[test]
fn a_u32_may_be_written_as_its_bits() {
    assert_eq!(answer(|a: u32, b: u32| a + b, &format!("n = {:032b}\n11", 11)).unwrap(), "22");
}
