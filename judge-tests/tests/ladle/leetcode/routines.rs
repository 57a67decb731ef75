//! The problems for which the site has a driver of its own.

use super::{TREE, problem, verdicts};

#[test]
fn a_codec_must_give_back_its_tree() {
    let source = format!(
        "{TREE} struct Codec {{}}
        impl Codec {{
            fn new() -> Self {{ Codec {{}} }}
            fn serialize(&self, root: Tree) -> String {{ root.unwrap().borrow().val.to_string() }}
            fn deserialize(&mut self, data: String) -> Tree {{
                Some(Rc::new(RefCell::new(TreeNode::new(data.parse().unwrap()))))
            }}
        }}"
    );
    let cases = [("root = [7]", "[7]"), ("[7,8]", "[7,8]")];
    assert_eq!(verdicts(&problem(&source, "", &cases)), "AC WA");
}

#[test]
fn a_nested_iterator_is_drained() {
    let source = "struct NestedIterator(Vec<NestedInteger>);
    impl NestedIterator {
        fn new(list: Vec<NestedInteger>) -> Self { Self(vec![NestedInteger::List(list)]) }
        fn next(&mut self) -> i32 {
            let Some(NestedInteger::Int(n)) = self.0.pop() else { panic!() };
            n
        }
        fn has_next(&mut self) -> bool {
            while let Some(NestedInteger::List(_)) = self.0.last() {
                let Some(NestedInteger::List(list)) = self.0.pop() else { panic!() };
                self.0.extend(list.into_iter().rev());
            }
            !self.0.is_empty()
        }
    }";
    let cases = [("[1,[[],[2]],3]", "[1,2,3]"), ("[[1,2]]", "[2,1]")];
    assert_eq!(verdicts(&problem(source, "", &cases)), "AC WA");
}

#[test]
fn a_hidden_number_is_asked_about() {
    for method in [
        "pub fn first_bad_version(&self, n: i32) -> i32 { (1..n).find(|&v| self.isBadVersion(v))",
        "unsafe fn guessNumber(n: i32) -> i32 { (1..n).find(|&v| unsafe { guess(v) } != 1)",
    ] {
        let source = format!("impl Solution {{ {method}.unwrap_or(0) }} }}");
        let cases = [("5\n4", "4"), ("5\n5", "5")];
        assert_eq!(verdicts(&problem(&source, "", &cases)), "AC WA");
    }
}
