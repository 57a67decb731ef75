use super::wording_tests::assert_learnt;

#[track_caller]
fn assert_of_a_list(flags: &str, wordings: &[&str]) {
    let rows = Vec::from_iter(wordings.iter().map(|words| (flags, *words)));
    assert_learnt("Vec<i32>", "[2,3]", &rows);
}

#[test]
fn a_plain_sentence_on_the_result_frees_its_order() {
    assert_of_a_list(
        "O",
        &[
            "Return the two parts. You may return the answer in any order.",
            "The order of the output doesn’t matter.",
            "Return the even numbers in any order.",
            "Given an integer n, return all prime factors in any order.",
            "你可以按 **任意顺序** 返回答案。",
            "Return the parts. You may return the answer in any order. A part is positive.",
            "A part is:\n\n- Positive.\n\nYou may return the answer in any order.",
        ],
    );
    assert_learnt("Option<Box<ListNode>>", "[2,3]", &[("O", "Return the list in any order.")]);
    assert_learnt("String", "\"ab\"", &[("", "Return the answer in any order.")]);
}

#[test]
fn other_talk_of_order_leaves_it_undecided() {
    assert_of_a_list(
        "o",
        &[
            "Given an array nums in arbitrary order, return the array sorted in ascending order.",
            "Return the elements in increasing order, not in any other order.",
            "Merging them in any order gives the same result.",
            "You may not return the answer in any order.",
            "You may not\nreturn the answer in any order.",
            "Return the answer in any order\nwhich keeps the even one first.",
            "If n is odd, return the answer in any order.",
            "Return the numbers having digits in any order.",
            "Return the primes, and then the rest. Return the primes in any order.",
            "The parts need not be sorted.",
            "They do not have to be in the same order.",
            "The order is up to you.",
            "Return all the divisors of n.",
            "给你一个按任意顺序排列的数组，请返回升序排列的结果。",
            "不能按任意顺序返回答案。",
        ],
    );
}

#[test]
fn anything_that_may_ask_for_an_order_keeps_it_from_being_freed() {
    for rule in [
        "The result must be sorted.",
        "Keep their relative order.",
        "Even numbers must come before odd ones.",
        "List them from smallest to largest.",
        "Ties are broken by index.",
        "However, the root leads.",
        "answer[0] is the smaller part.",
        "List them from high to low.",
        "编号由高到低。",
        "偶数必须排在奇数前面。",
    ] {
        assert_of_a_list("o", &[&format!("You may return the answer in any order. {rule}")]);
    }
}

#[test]
fn a_sentence_that_is_no_rule_for_the_result_frees_nothing() {
    for before in [
        "Return the ids by rank. When all scores are equal:\n\n- ",
        "Return the ids by rank.\n\n- ",
        "Return the ids by rank.\n\n2. ",
        "Return the k largest values.\n\nIf k == n:\n",
        "If k == n:\n\nNothing is left out.\n",
        "Return the ids by rank. If scores are equal, there is no rule. ",
        "Return the running sum.\nExplanation: All values are equal here. ",
        "Return the running sum.\n\nFollow up: Only the set of sums is needed. ",
        "Compute the running sum.\n\nFollow-up: Can you relax the rule?\n",
    ] {
        assert_of_a_list("o", &[&format!("{before}You may return the answer in any order.")]);
    }
    assert_of_a_list(
        "o",
        &[
            "Take the top k cards.\nReturn the cards in any order.\n\nFind the score for each k.",
            "You borrowed n books. Return the books in any order. The fine is what counts.",
            "Find the fine after each day. Return the books in any order.",
            "返回选手编号。如果分数相同：\n你可以按任意顺序返回答案。",
            "返回选手编号。若分数相同，则不作要求。你可以按任意顺序返回答案。",
            "你借了 n 本书。按任意顺序返回所有书籍。请计算每一天的最小罚款。",
            "返回每次操作后的最大值且操作可以任意执行，顺序不限。",
        ],
    );
}

#[test]
fn an_item_of_a_list_in_html_frees_nothing() {
    let code = "impl Solution { pub fn f(n: i32) -> Vec<i32> {} }";
    let content = "<p>Return the ids.</p><ul><li><p>You may return the answer in any order.</p>\
                   </li></ul><pre>Input: n = 1\nOutput: [1,2]</pre>";
    let snippets = [serde_json::json!({"langSlug": "rust", "code": code})];
    let question = serde_json::json!({"content": content, "codeSnippets": snippets});
    assert!(super::from_question(&question, "p").unwrap().settings.order_undecided);
}

#[test]
fn a_pair_of_lists_leaves_both_orders_undecided() {
    let rows = [
        ("oi", "Return [evens, odds]. The order of the output does not matter."),
        ("oi", "Return two lists, of even and of odd values. Return the answer in any order."),
        ("oi", "返回两个列表 [偶数, 奇数] 且列表内的元素，顺序不限。"),
    ];
    assert_learnt("Vec<Vec<i32>>", "[[1,2],[3]]", &rows);
}

#[test]
fn an_order_that_is_named_or_never_mentioned_is_fixed() {
    assert_of_a_list(
        "",
        &[
            "Return the running sums.",
            "Return the parts in non-decreasing order.",
            "Return all the divisors, sorted.",
            "按递增顺序返回答案。",
        ],
    );
}

#[test]
fn inner_lists_that_may_be_sets_are_undecided() {
    let cells = "Find all combinations of a row and a column [r, c] whose cell is empty. \
                 Return the answer in any order.";
    assert_learnt(
        "Vec<Vec<i32>>",
        "[[1,2],[3]]",
        &[
            ("O", "Return all paths in any order."),
            ("Oi", cells),
            ("Oi", "Group the numbers by length. You may return the answer in any order."),
            ("Oi", "返回所有可能的组合。你可以按任何顺序返回答案。"),
            ("oi", "Return the grid with columns in any order."),
            ("oi", "The order of the output does not matter (the order in each row matters)."),
            ("oi", "Return all subsets."),
            ("I", "The numbers in each list may be returned in any order."),
            ("", "Return all subsets, sorted."),
        ],
    );
}
