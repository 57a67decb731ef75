//! What a statement says of the order of its answer.
//!
//! Only the few whole sentences below free an order, and only where they stand in the task as a
//! rule for its result. Every other phrase here is a guess, and at most leaves an order undecided.

use super::sentence::Sentence;
use crate::base::settings::Compare;
use crate::import::draft::ProblemDraft;
use crate::import::phrases::{Phrases, phrases};

/// "You may return the answer in any order."
static FREES_THE_ANSWER: Phrases = phrases![
    concat!(
        r"^((note|notice) that )?(you (may|can) )?return the ",
        r"(answers?|results?|output|solution|list|array|combinations) in any (arbitrary )?order$"
    ),
    r"^the (answer|result|output) (may|can) be (returned )?in any order$",
    r"^the order of (the )?(answer|result|output) (does not|doesn't) matter$",
    r"^[你您]?可以[按以](任意|任何)顺序返回(答案|结果|结果列表|数组|这些组合)$",
    r"^(答案|结果)可以?[按以](任意|任何)顺序返回$",
];

/// "Return all valid paths in any order", which is of the answer if nothing else is asked for.
static FREES_WHAT_IT_NAMES: Phrases = phrases![
    concat!(
        r"^(given (an?|the|two) .*, )?return ",
        r"(an? (array|list) (consisting )?of (all )?|all the |all |the )",
        r"([a-z-]*[a-rt-z] ){0,2}[a-z]+s,? in any order$"
    ),
    r"^(给[^，]*，)?(请你?)?[按以](任意|任何)顺序，?返回所有[^，每各]*$",
];

/// In "the grid with columns in any order", the last noun is only a part of the answer.
static NAMES_A_PART: Phrases = phrases![
    r"\b(with|of|in|by|and|or|per|for|each|whose|having) ([a-z-]+ )?[a-z]+,? in any order$"
];

static RETURNS: Phrases = phrases![r"\breturn|返回"];

/// Asks for a result without that word.
static ASKS: Phrases =
    phrases![r"^(find|compute|calculate|determine|output)\b|^请?你?(计算|求|找出|输出)"];

static CONDITION: Phrases = phrases![r"^(if|when|unless|suppose|in case)\b|^(如果|若|当|假[如设])"];

/// The first heading after the task's own text.
static ENDS_THE_TASK: Phrases = phrases![
    r"^(examples?|input|explanation|constraints) ?\d* ?(:|$)|^follow[ -]?up",
    r"^(示例|输入|解释|提示)\d*([:：]|$)|^进阶",
];

/// In "return [evens, odds]" each part has its place, so a free order may be that within the parts.
static RETURNS_A_TUPLE: Phrases = phrases![
    r"(\breturn|返回).*\[[a-z一-鿿][^\[\],，]*[,，]",
    r"\breturn (\S+ ){0,4}((two|three|pair of) (lists|arrays)|of (size|length) (2|two))\b",
    r"返回[^，]{0,8}[两三]个(列表|数组)",
];

/// "The integers in the lists may be returned in any order."
static FREES_INNER_LISTS: Phrases = phrases![
    concat!(
        r"^(note that )?the (integers|numbers) in (the lists|each list) ",
        r"(may|can) be returned in any order$"
    ),
    r"^(注意：)?列表中的整数可以按任意顺序返回$",
];

static OF_ORDER: Phrases = phrases![r"\border|[顺次]序"];

/// May ask for an order without that word.
static MAY_ASK_FOR_ORDER: Phrases = phrases![
    r"\b(sort|ascending|descending|lexicograph|alphabetical|(re)?arrange\b|arranged|ties?\b|tie-?break)",
    r"\b(increasing|decreasing)ly|\b\w+(est|st) (to \w+st|first)\b|\bfollowed by\b",
    r"\b(high|low|large|small|big|long|short|old|new)\w* to (high|low|large|small|big|long|short|old|new)",
    r"\b(left to right|top to bottom)\b|^(but|however|except|provided|as long as)\b",
    r"\b(must|should|ha(s|ve) to|come|appear|go|put|place|list|keep)\w* .*\b(first|last|before|after)\b",
    r"\b(must|should|ha(s|ve) to) .*\b(precede|follow|start|begin|end|adjacent|(in|de)creasing)\b",
    r"[排升降]序|字典序|[从由自].[到至][大小高低右下长短多少]|排在|放在|依次|^(但|不过)|(必须|应).*(之[前后]|[前后]面|递[增减])",
];

/// "answer[i] is the …" gives each element its place.
static OF_PLACES: Phrases = phrases![r"\b(answer|ans|result|res|output|ret)\[\w\]"];

/// Names one order, and so does not leave it open.
static NAMED_ORDER: Phrases = phrases![
    r"(scending|creasing|sorted|graphic(al)?|betical|logical|numerical|same|relative|original)[ -]order",
    r"\b(reversed?|level|spiral|zigzag|diagonal|vertical|pre|post|in|this|that|following)[ -]order",
    r"\b(in|changing|reversing) the order\b|\bordered (by|from)\b",
    r"(递[增减]|[升降]序|字典序?|字母|相同|相对|原始|原来|出现|[下上]述|以下|到[大小右下上])的?[顺次]序",
];

/// "They need not be in the same order."
static LENIENT: Phrases = phrases![r"\b(any|not|regardless)\b|n't|任[意何]|不[必需用要一]|无需"];

/// Leaves the order open without that word.
static MAY_BE_UNSORTED: Phrases = phrases![
    r"(need not|n't have to|not (have|need) to|not necessarily).* sort",
    r"\bin (any|whatever|whichever) (sequence|arrangement|permutation)|\bunordered|无序",
    r"(不必|不需要?|无需)排序|任意排[列序]",
];

/// The answer is everything of some kind, so the site may well take it in any order.
static LISTS_ALL: Phrases = phrases![
    r"\b(return|find|generate)s? (\S+ ){0,5}(all|every)\b|\b(subsets|combinations|groups)\b",
    r"(返回|找出|找到|生成|列出)[^，]{0,20}(所有|全部)|所有[^，]{0,20}(组合|子集)",
];

/// "Return them sorted."
static ORDERS_THE_ANSWER: Phrases = phrases![
    r"\b(return|answer|result|output).*\b(sort|(a|de)scending|(in|de)creasing order|lexicograph)",
    r"(返回|答案|结果).*([排升降]序|字典序)|([排升降]序|字典序).*返回",
];

/// The inner lists may be sets. Paths and points are not.
static OF_SETS: Phrases = phrases![
    r"\b(subset|combination|group|triplet|quadruplet|sets\b|pairs\b|connections|undirected)",
    r"子集|组合|分组|[三四]元组|集合|数对|连接|无向|[每一]组|文件组",
];

/// The values of an example, whose words are not the statement's.
static DATA: Phrases = phrases![r"^(input|output|输入|输出) ?[:：]"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    Fixed,
    Undecided,
    Free,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Orders {
    pub outer: Order,
    /// Within the lists of a list.
    pub inner: Order,
}

impl Orders {
    /// `depth` is how many levels of lists an answer has.
    pub fn of(sentences: &[Sentence], depth: usize, is_design: bool) -> Self {
        if depth == 0 {
            return Orders { outer: Order::Fixed, inner: Order::Fixed };
        }
        let prose = Vec::from_iter(sentences.iter().filter(|it| !it.has(&DATA)));
        let says = |phrases: &Phrases| prose.iter().any(|it| it.has(phrases));
        let task = TaskText::of(sentences);
        let outer_rules = task.that_free_the_answer();
        let inner_rules = if depth == 2 { task.that_free_inner_lists() } else { Vec::new() };
        let is_rule = |sentence: &Sentence| {
            outer_rules.iter().chain(&inner_rules).any(|rule| std::ptr::eq(*rule, sentence))
        };
        let others = || prose.iter().filter(|it| !is_rule(it));

        // A class has several results, and a sentence is about only one of them.
        let is_plain =
            !is_design && !says(&MAY_ASK_FOR_ORDER) && !others().any(|it| it.has(&OF_ORDER));
        let is_left_open = others().any(|it| may_leave_order_open(it));
        let may_be_a_set = says(&LISTS_ALL) && !says(&ORDERS_THE_ANSWER) && !says(&OF_PLACES);
        let outer = if !outer_rules.is_empty() && is_plain && !says(&OF_PLACES) {
            Order::Free
        } else if !outer_rules.is_empty() || is_left_open || may_be_a_set {
            Order::Undecided
        } else {
            Order::Fixed
        };
        let may_hold_sets = outer != Order::Fixed && says(&OF_SETS);
        let inner = if depth < 2 {
            Order::Fixed
        } else if !inner_rules.is_empty() && is_plain {
            Order::Free
        } else if !inner_rules.is_empty() || is_left_open || may_hold_sets {
            Order::Undecided
        } else {
            Order::Fixed
        };
        Orders { outer, inner }
    }

    /// Sets the keys for these orders, and notes them for the user.
    pub fn set(self, draft: &mut ProblemDraft) {
        draft.settings.compare = (self.outer == Order::Free).then_some(Compare::Unordered);
        draft.settings.unordered_inner = self.inner == Order::Free;
        // With several answers, every answer that differs is undecided already.
        let has_one_answer = !draft.settings.several_answers;
        draft.settings.order_undecided = has_one_answer && self.outer == Order::Undecided;
        draft.settings.inner_order_undecided = has_one_answer && self.inner == Order::Undecided;
        let notes = [
            (
                "compare",
                self.outer == Order::Free,
                "the answer may be in any order, so compare = \"unordered\" is set",
            ),
            (
                "unordered_inner",
                self.inner == Order::Free,
                "the inner lists may be in any order, so unordered_inner = true is set",
            ),
            (
                "order_undecided",
                draft.settings.order_undecided,
                "ladle cannot tell if the answer's order is free, so another order is undecided; \
                 `new` with --order any or --order fixed settles it",
            ),
            (
                "inner_order_undecided",
                draft.settings.inner_order_undecided,
                "ladle cannot tell if the order within inner lists is free, so another is \
                 undecided; `new` with --inner-order any or --inner-order fixed settles it",
            ),
        ];
        let set = notes.into_iter().filter(|(_, is_set, _)| *is_set);
        draft.key_notes.extend(set.map(|(key, _, note)| (key, note)));
    }
}

/// The statement's own text, which comes before its examples and its follow-up.
struct TaskText<'s>(&'s [Sentence]);

impl<'s> TaskText<'s> {
    fn of(sentences: &'s [Sentence]) -> Self {
        let end = sentences.iter().position(|it| it.has(&ENDS_THE_TASK));
        TaskText(&sentences[..end.unwrap_or(sentences.len())])
    }

    fn that_free_the_answer(&self) -> Vec<&'s Sentence> {
        if self.0.iter().any(|it| it.has(&RETURNS_A_TUPLE)) {
            return Vec::new();
        }
        let mut found = Vec::from_iter(self.rules().filter(|it| it.has(&FREES_THE_ANSWER)));
        // Anywhere else, "return the books" may be a step of the story.
        if let Some((last, before)) = self.0.split_last()
            && self.is_rule(before.len())
            && last.has(&FREES_WHAT_IT_NAMES)
            && !last.has(&NAMES_A_PART)
            && !before.iter().any(|it| it.has(&RETURNS) || it.has(&ASKS))
        {
            found.push(last);
        }
        found
    }

    fn that_free_inner_lists(&self) -> Vec<&'s Sentence> {
        self.rules().filter(|it| it.has(&FREES_INNER_LISTS)).collect()
    }

    fn rules(&self) -> impl Iterator<Item = &'s Sentence> {
        (0..self.0.len()).filter(|&index| self.is_rule(index)).map(|index| &self.0[index])
    }

    /// Whether a sentence stands where it holds for the result in every case: right after the one
    /// that says what to return, or else last and after no condition.
    fn is_rule(&self, index: usize) -> bool {
        let sentence = &self.0[index];
        let follows = |phrases: &Phrases| self.0[..index].last().is_some_and(|it| it.has(phrases));
        let is_last = index + 1 == self.0.len();
        let ends_the_task = is_last && !follows(&CONDITION);
        sentence.is_whole() && !sentence.is_subordinate && (follows(&RETURNS) || ends_the_task)
    }
}

fn may_leave_order_open(sentence: &Sentence) -> bool {
    let unnamed = || OF_ORDER.is_match(&NAMED_ORDER.replace_all(&sentence.folded, ""));
    let speaks_of_any_order = sentence.has(&OF_ORDER) && (sentence.has(&LENIENT) || unnamed());
    speaks_of_any_order || sentence.has(&MAY_BE_UNSORTED)
}
