use super::{TREE, optimised_problem, problem, verdicts};

#[test]
fn a_file_from_the_sites_editor_is_judged_despite_its_prints() {
    let source = r#"impl Solution {
        pub fn mean(mut nums: Vec<i32>, _label: &str) -> f64 {
            println!("looking at {nums:?}");
            nums.sort();
            Self::sum(&nums) / nums.len() as f64
        }
        fn sum(nums: &[i32]) -> f64 { nums.iter().sum::<i32>().into() }
    }"#;
    let cases =
        [("[1,0,0]\n\"a\"", "0.33333"), ("nums = [4], s = \"\"", "4"), ("[7,8]\n\"\"", "7.50020")];
    let scratch = problem(source, "", &cases);
    assert_eq!(verdicts(&scratch), "AC AC WA");
    scratch
        .ladle(&["judge", "p"])
        .exits(1)
        .stdout_has("looking at [7, 8]")
        .stdout_has("expected 7.5002, got 7.5");
    assert_eq!(scratch.ladle(&["bundle", "p"]).exits(0).stdout.trim_end(), source);

    scratch.write("judge-tests/cases/p/1.in", "[1,\"x\"]\n\"a\"");
    let misfit = "1.in:1:4: argument 1 (nums: Vec<i32>): expected an integer (i32) at nums[1]";
    scratch.ladle(&["judge", "p"]).exits(2).stdout_has(misfit);
}

#[test]
fn the_stand_in_hides_no_missing_import() {
    let source = "impl Solution { pub fn f(root: Option<Rc<RefCell<TreeNode>>>) -> i32 { 0 } }";
    problem(source, "", &[("[]", "0")])
        .ladle(&["judge", "p"])
        .exits(1)
        .stderr_has("main.rs:1")
        .stderr_has("`Rc`");
}

#[test]
fn long_lists_and_one_sided_trees_are_read_printed_and_dropped() {
    let source = format!(
        "{TREE} impl Solution {{
            pub fn f(kept: &mut Tree, _dropped: Tree, _lists: Vec<Option<Box<ListNode>>>) {{}}
        }}"
    );
    let left = format!("[1{},2]", ",2,null".repeat(99_998));
    let right = format!("[1{}]", ",null,2".repeat(99_999));
    let list = format!("[1{}]", ",2".repeat(99_999));
    let input = format!("{left}\n{right}\n[{list},[]]");
    let scratch = optimised_problem(&source, "", &[(&input, &left), (&input, &right)]);
    assert_eq!(verdicts(&scratch), "AC WA");
}

#[test]
fn trees_are_linked_in_level_order_and_a_node_may_be_named_by_value() {
    let source = format!(
        "{TREE} impl Solution {{
            pub fn left_child(_root: Tree, node: Tree) -> Tree {{
                let node = node.unwrap();
                if node.borrow().val == 0 {{ node.borrow_mut().left = Some(node.clone()); }}
                let left = node.borrow().left.clone();
                left
            }}
        }}"
    );
    let tree = "[1,null,2,3,4,null,5,6]";
    let [two, four, three] = [2, 4, 3].map(|node| format!("{tree}\n{node}"));
    let cases = [(&*two, "3"), (&four, "6"), (&three, "5"), ("[0]\n0", "0")];
    assert_eq!(verdicts(&problem(&source, "", &cases)), "AC AC WA RE");
}

#[test]
fn the_first_k_elements_are_compared() {
    let source = "impl Solution { pub fn remove(nums: &mut Vec<i32>, val: i32) -> i32 {
        nums.sort_by_key(|&n| (n == val, -n));
        nums.iter().filter(|&&n| n != val).count() as i32 + i32::from(val < 0)
    } }";
    let cases = [("[1,3,2]\n3", "2, nums = [1,2,_]"), ("[1,3,2]\n3", "[1,3]"), ("[1]\n-1", "[1]")];
    let scratch = problem(source, "first_k = true\ncompare = \"unordered\"", &cases);
    assert_eq!(verdicts(&scratch), "AC WA RE");
}

#[test]
fn a_design_class_may_be_called_solution() {
    let source = "struct Cursor(usize);
    impl Cursor { fn new() -> Self { Cursor(0) } fn step(&mut self) -> usize { self.0 += 1; self.0 - 1 } }
    struct Solution { values: Vec<i32>, cursor: Cursor }
    impl Solution {
        fn new(mut head: Option<Box<ListNode>>) -> Self {
            let mut values = Vec::new();
            while let Some(node) = head { values.push(node.val); head = node.next; }
            Self { values, cursor: Cursor::new() }
        }
        fn next(&mut self) -> i32 { self.values[self.cursor.step()] }
    }
    impl Solution {
        fn r#move(&mut self, to: i32) { self.cursor.0 = Self::index(to) }
        fn get_all(&self) -> &[i32] { &self.values }
        fn index(to: i32) -> usize { to as usize }
        fn each<F: Fn(i32)>(&self, _visit: F) {}
    }
    /**
     * Your Solution object will be instantiated and called as such:
     */";
    let input = "[\"Solution\",\"next\",\"move\",\"next\",\"getAll\"]\n[[[5,6,7]],[],[2],[],[]]";
    let cases = [(input, "[null, 5, null, 7, [5, 6, 7]]"), (input, "[null,5,null,6,[5,6,7]]")];
    let scratch = problem(source, "", &cases);
    assert_eq!(verdicts(&scratch), "AC WA");
    scratch.ladle(&["judge", "p"]).stdout_has("call 4 (`next`): expected 6, got 7");
    scratch.ladle(&["bundle", "p"]).exits(0).stdout_has("struct Solution {");
}

#[test]
fn a_checker_sees_the_sites_text() {
    let source =
        "impl Solution { pub fn divisor(n: i32) -> Vec<i32> { print!(\"noise\"); vec![3] } }";
    let checker = "fn main() {
        let read = |n| std::fs::read_to_string(std::env::args().nth(n).unwrap()).unwrap();
        let n: i32 = read(1).trim().parse().unwrap();
        let divisor: i32 = read(2).trim().trim_matches(['[', ']']).parse().unwrap();
        std::process::exit(i32::from(n % divisor != 0));
    }";
    let scratch = problem(source, "checker = \"check.rs\"", &[("n = 6", "[2]"), ("8", "[2]")]);
    scratch.write("solutions/p/check.rs", checker);
    assert_eq!(verdicts(&scratch), "AC WA");
}
