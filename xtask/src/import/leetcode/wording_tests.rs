use super::pasted;
use crate::base::settings::Compare;

/// What is learnt of a method that returns `answer`: O and I for a free outer and inner order, o and
/// i for an undecided one, and S for several answers.
fn learnt(returns: &str, answer: &str, words: &str) -> String {
    let code = format!("impl Solution {{\n    pub fn f(n: i32) -> {returns} {{}}\n}}");
    let (task, rest) = words.split_at(words.find("Explanation:").unwrap_or(words.len()));
    let draft = pasted(&format!("{task}\nInput: n = 5\nOutput: {answer}\n{rest}\n{code}")).unwrap();
    let flags = [
        draft.settings.compare == Some(Compare::Unordered),
        draft.settings.order_undecided,
        draft.settings.unordered_inner,
        draft.settings.inner_order_undecided,
        draft.settings.several_answers,
    ];
    "OoIiS".chars().zip(flags).filter_map(|(letter, is_set)| is_set.then_some(letter)).collect()
}

#[track_caller]
pub fn assert_learnt(returns: &str, answer: &str, rows: &[(&str, &str)]) {
    for (flags, words) in rows {
        assert_eq!(learnt(returns, answer, words), *flags, "{words}");
    }
}

#[test]
fn several_answers_are_noticed() {
    let wordings = [
        "If there are several ways, return any of them.",
        "Where several splits work, return any.",
        "Return\u{a0}ANY valid split.",
        "Find any split that works.",
        "If more than one split works, any of them will be accepted.",
        "There may be multiple correct answers.",
        "Return the parts in any order that keeps the even one first.",
        "Explanation: [1,4] and [4,1] are also valid splits.",
        "Explanation: [3,2] would also be accepted.",
        "Another possible split is [1, 4].",
        "[1,4], [4,1], etc. are also correct.",
        "如果有多种拆法，请返回其中 **任意一种** 。",
        "返回满足条件的 任一 拆分。",
        "若答案不唯一，输出任何一个即可。",
        "解释：[1,4] 也是正确答案。",
        "另一个可行的拆分是 [1,4]。",
    ];
    assert_learnt("Vec<i32>", "[2,3]", &wordings.map(|words| ("S", words)));
    assert_learnt("Vec<i32>", "[2,3] or [1,4]", &[("S", "")]);
    assert_learnt("i32", "2 或 3", &[("S", "")]);
    assert_learnt(
        "i32",
        "2",
        &[("S", "Return the index of any peak."), ("S", "3 is also a valid answer.")],
    );
}

#[test]
fn a_choice_within_the_task_is_not_several_answers() {
    let wordings = [
        "If several piles are largest, remove any of them.",
        "If there are multiple answers, return the smallest.",
        "Return the least cost of any valid split.",
        "Do not return anything.",
        "Answers within 10^-5 of it will also be accepted.",
        "Another valid split is [1,4], with the same cost.",
        "The first player picks a random pile.",
        "返回执行任意次操作后的最小值。",
        "如果有多个答案，请返回最小的一个。",
        "返回任意一种拆分所需的最少步数。",
    ];
    assert_learnt("i32", "2", &wordings.map(|words| ("", words)));
    assert_learnt("Vec<i32>", "[2,3]", &[("", "[1,4] is also a valid split, but it is larger.")]);
}

#[test]
fn an_answer_in_another_order_is_not_another_answer() {
    assert_learnt(
        "Vec<i32>",
        "[2,3]",
        &[
            ("O", "Return the parts in any order.\nExplanation: [3,2] is also accepted."),
            (
                "OS",
                "Return the parts in any order.\nExplanation: [1,4], [4,1] and so on are also accepted.",
            ),
            ("O", "可以按 任意 顺序返回答案。Explanation: [3,2] 也是正确答案。"),
            ("S", "[3,2] is also accepted."),
        ],
    );
    let links = "Return the links in any order.\nExplanation: [[3],[2,1]] is also accepted.";
    assert_learnt("Vec<Vec<i32>>", "[[1,2],[3]]", &[("Oi", links)]);
}
