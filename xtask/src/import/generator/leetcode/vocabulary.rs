//! The words of a constraint that is a sentence, in English and in Chinese.
//!
//! A word that is not listed makes the sentence one that is not understood. So a word that denies
//! or counts, such as "not" or "at least", is listed only within a phrase whose meaning is known.

use super::comparisons;
use super::formula::{Formula, FormulaParser};
use super::inputs::{Inputs, Place, folded};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Word {
    Filler,
    Is,
    Consists,
    Lowercase,
    Uppercase,
    Letters,
    Digits,
    Space,
    Printable,
    Characters,
    /// The numbers in a list, however deep.
    Values,
    /// The items of a list that are no numbers.
    Rows,
    Unique,
    Sorted,
    Ascending,
    Descending,
    Strictly,
    Permutation,
    Even,
    Odd,
    Length,
    Nodes,
    NodeCount,
    Count,
    Tree,
    SearchTree,
    List,
    Graph,
    Connected,
    Acyclic,
    NoRepeatedEdges,
    NoLoops,
    Calls,
    AtMost,
    Between,
    To,
}

/// Phrases are parted by `|`.
const PHRASES: &[(Word, &str)] = &[
    (
        Word::Filler,
        "the|a|an|all|each|every|both|of|in|and|or|either|only|one of|that|it|its|given|input|\
         inputs|valid|array|will|be|there|range|inclusive|order|english|guaranteed|\
         generated|such|so|test cases|testcases|following|total|in total|made|times|function|\
         functions|method|methods|pairwise|always|sequence|possibly|\
         you may assume|special|overall|also|separately|operations",
    ),
    (
        Word::Filler,
        "的|中|所有|全部|都|均|仅|只|皆|且|和|与|或者|或|及|以及|一个|一棵|一位|一定|每个|\
         每一个|各|在|范围|内|于|上|里|从|按照|按|已经|已|顺序|英文|英语|题目|数据|测试用例|\
         输入|保证|生成|满足|给定|给出|有效|合法|表示|构成一棵|形成|数组|序列|将|会|次|方法|\
         函数|操作|总共|总计|总|共|之一|要么|就|可能|取值|闭区间|区间|两两|对|有|该|介于",
    ),
    (Word::Is, "is|are|has|have|form|forms|represent|represents|是|为|不是"),
    (
        Word::Consists,
        "consist|consists|contain|contains|composed|made up|由|组成|构成|包含|含有|含|包括",
    ),
    (Word::Lowercase, "lowercase|lower-case|lower case|lower|a-z|小写"),
    (Word::Uppercase, "uppercase|upper-case|upper case|upper|capital|大写"),
    (Word::Letters, "letter|letters|alphabet|alphabets|字母|大小写"),
    (Word::Digits, "digit|digits|0-9|0 - 9|数字|数位"),
    (Word::Space, "space|spaces|空格"),
    (Word::Printable, "printable ascii|ascii|可打印的 ascii|可打印"),
    (Word::Characters, "character|characters|parentheses|brackets|字符|括号"),
    (Word::Values, "value|values|integer|integers|element|elements|numbers|值|整数|元素|数值|数"),
    (
        Word::Rows,
        "string|strings|word|words|pair|pairs|point|points|coordinates|positions|字符串|单词|\
         数对|点|坐标|位置",
    ),
    (
        Word::Unique,
        "unique|distinct|different|no duplicates|no duplicate|互不相同|各不相同|都不相同|\
         不相同|不同|唯一|独一无二|互异|无重复|不重复|没有重复",
    ),
    (Word::Sorted, "sorted|排列|排序|有序"),
    (Word::Ascending, "ascending|increasing|non-decreasing|nondecreasing|升序|递增|非递减|非降序"),
    (Word::Descending, "descending|decreasing|non-increasing|nonincreasing|降序|递减|非递增"),
    (Word::Strictly, "strictly|严格"),
    (Word::Permutation, "permutation|一个排列|的排列"),
    (Word::Even, "even|偶数"),
    (Word::Odd, "odd|奇数"),
    (Word::Length, "length|长度"),
    (Word::Nodes, "node|nodes|节点|结点"),
    (Word::NodeCount, "节点数|结点数|节点数目|结点数目|节点数量|结点数量"),
    (Word::Count, "number|数目|数量|个数|总数|次数"),
    (Word::Tree, "tree|trees|binary tree|树|二叉树"),
    (Word::SearchTree, "binary search tree|bst|二叉搜索树"),
    (Word::List, "list|lists|linked list|linked-list|链表|列表"),
    (Word::Graph, "graph|图"),
    (Word::Connected, "connected|连通"),
    (Word::Acyclic, "dag|directed acyclic|directed and acyclic|有向无环"),
    (
        Word::NoRepeatedEdges,
        "no repeated edges|no duplicate edges|no multiple edges|no parallel edges|\
         at most one edge between any two nodes|不存在重复的边|不存在重复边|没有重复的边|\
         没有重复边|没有重边|不存在重边|无重边",
    ),
    (Word::NoLoops, "no self-loops|no self loops|no self-edges|no self edges|没有自环|不存在自环"),
    (Word::Calls, "call|calls|called|被调用|调用|执行"),
    (Word::AtMost, "at most|最多|至多|不超过|不大于"),
    (Word::Between, "between|from|之间"),
    (Word::To, "to|through|到|至"),
];

#[derive(Debug, Clone, PartialEq)]
pub enum Token {
    Word(Word),
    /// A name, with all that it stands for.
    Subject(Vec<Place>),
    /// An index into [`Inputs::methods`].
    Method(usize),
    Amount(Formula),
    /// `[1, n]`
    Range(Formula, Formula),
    Quoted(String),
    Unknown(String),
}

/// The tokens of a sentence, less its fillers and punctuation.
pub fn tokens(sentence: &str, inputs: &Inputs) -> Vec<Token> {
    let is_on_calls = sentence.contains("call") || sentence.contains("调用");
    let (mut tokens, mut rest) = (Vec::new(), sentence);
    loop {
        rest = rest.trim_start_matches(|c| " ,.:;()，。、：；（）".contains(c));
        if rest.is_empty() {
            return tokens;
        }
        let follows_verb =
            tokens.iter().any(|it| matches!(it, Token::Word(Word::Is | Word::Consists)));
        let (token, after) = next(rest, follows_verb, is_on_calls, inputs);
        tokens.extend(Some(token).filter(|token| *token != Token::Word(Word::Filler)));
        rest = after;
    }
}

fn next<'t>(
    text: &'t str,
    follows_verb: bool,
    is_on_calls: bool,
    inputs: &Inputs,
) -> (Token, &'t str) {
    let mut word = FormulaParser::new(text);
    let first_word = word.word();
    let method = |word| inputs.methods.iter().position(|method| folded(method) == folded(word));
    if is_on_calls && let Some(method) = first_word.and_then(method) {
        return (Token::Method(method), word.rest);
    }
    // A parameter may be called `words` or `a`. Before the verb, that is what the word means.
    match (phrase(text), quoted(text).or_else(|| formula(text, inputs))) {
        (Some(phrase), Some(formula)) if formula.1.len() < phrase.1.len() => formula,
        (Some(phrase), Some(formula)) if formula.1.len() == phrase.1.len() && !follows_verb => {
            formula
        }
        (Some(known), _) | (None, Some(known)) => known,
        (None, None) => {
            let length =
                first_word.map_or_else(|| text.chars().next().map_or(0, char::len_utf8), str::len);
            (Token::Unknown(text[..length].to_owned()), &text[length..])
        }
    }
}

/// The longest that starts `text`.
fn phrase(text: &str) -> Option<(Token, &str)> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    let starts = |phrase: &str| {
        text.split_at_checked(phrase.len()).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(phrase)
                && !(phrase.is_ascii() && rest.starts_with(is_in_word))
        })
    };
    let all =
        PHRASES.iter().flat_map(|&(word, phrases)| phrases.split('|').map(move |it| (word, it)));
    let (word, phrase) = all.filter(|(_, phrase)| starts(phrase)).max_by_key(|(_, it)| it.len())?;
    // "不是 0 就是 1" is "either 0 or 1". Alone, "不是" is "is not".
    (phrase != "不是" || text.contains("就是")).then(|| (Token::Word(word), &text[phrase.len()..]))
}

fn quoted(text: &str) -> Option<(Token, &str)> {
    let quotes = [('\'', '\''), ('"', '"'), ('‘', '’'), ('“', '”')];
    let (open, close) = quotes.into_iter().find(|(open, _)| text.starts_with(*open))?;
    let (inner, rest) = text[open.len_utf8()..].split_once(close)?;
    let is_plain = !inner.is_empty() && inner.chars().all(|c| c == ' ' || c.is_ascii_graphic());
    is_plain.then(|| (Token::Quoted(inner.to_owned()), rest))
}

fn formula<'t>(text: &'t str, inputs: &Inputs) -> Option<(Token, &'t str)> {
    let mut parser = FormulaParser::new(text);
    let token = if text.starts_with('[') {
        let [low, high] = parser.bracketed()?.try_into().ok()?;
        Token::Range(low, high)
    } else {
        match parser.sum()? {
            Formula::Name(name) => Some(comparisons::places(&name, inputs))
                .filter(|it| !it.is_empty())
                .map(Token::Subject)?,
            amount => comparisons::values(&amount, inputs).map(|_| Token::Amount(amount))?,
        }
    };
    Some((token, parser.rest))
}
