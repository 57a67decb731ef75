//! Finds the constraints in a statement, and keeps them in `constraints.txt`, one a line.
//!
//! They are no setting, so they outdate no verdict. Only `new --gen` reads them.

use std::path::Path;

use anyhow::Result;

use crate::base::files;
use crate::import::phrases::{Phrases, phrases};

const FILE: &str = "constraints.txt";

/// Ends a pasted line in which an exponent may have been lost, as in `n <= 105 (pasted: 105 may be 10^5)`.
const DOUBT: &str = " (pasted: ";

/// No statement has more constraints, or a longer one. A whole page may have been pasted.
const MOST_LINES: usize = 60;
const LONGEST_LINE: usize = 400;

static HEADING: Phrases = phrases![
    r"^(Constraints?|提示|限制|约束|约束条件|限制条件|数据范围) ?([:：]|$)",
    r"^(Notes?|注意|说明) ?[:：]?$",
];

/// What follows the constraints, in the statement or on the page around it.
static END: Phrases = phrases![
    r"(?i)^(follow[ -]?up|note ?:|seen this question|accepted$|topics$|hint \d|copyright)",
    r"^(进阶|注意[:：]|面试中遇到过|通过次数|相关标签)",
];

/// As in `edges[i] = [ui, vi]` and `start = [startX, startY]`, which name the items of a list.
static ITEM_NAMES: Phrases =
    phrases![r"\b\w+(\[[a-z]\])? ?==? ?[\[(] ?[A-Za-z]\w*(, ?[A-Za-z]\w*)+ ?[\])]"];

static LIST_SIZE: Phrases = phrases![
    r"\b(\w+),? of (?:length|size) ([nm])(?:[.,]| [a-z]{2})",
    r"(?:长度|大小)为 ?([nm]) ?的?[^,，。 ]{0,6}(?:数组|字符串) ?(\w+)",
];

static SEARCH_TREE: Phrases = phrases![
    r"(?i)(root( node)? of|given) a (binary search tree|BST)",
    r"给(定|你)(一[个棵])? ?二叉搜索树",
];

static SORTED_LIST: Phrases = phrases![
    r"\b(?:array|integers) (\w+),? (?:that is |which is )?(?:already )?sorted in (?:non-decreasing|ascending) order",
    r"(?:非递减顺序|升序) ?(?:排列|排序) ?的(?:整数)?数组 ?(\w+)",
];

/// What `10^5`, `2^31` and `2^n` look like once a browser has copied them.
static FLAT_POWER: Phrases =
    phrases![r"\b(?:(10)([1-9]|1[0-8]|[1-9]00)|(2)([7-9]|[1-5][0-9]|6[0-4]|[kn]))\b"];

/// The text of `constraints.txt`, unless the statement has none. It starts with what only
/// the task says, such as the names of a row's items.
pub fn of(statement: &str, is_pasted: bool) -> Option<String> {
    let lines = Vec::from_iter(statement.lines().map(tidied));
    // "Note:" heads the constraints only in old statements, which have no better heading.
    let headings = || (0..lines.len()).filter_map(|at| Some((at, HEADING.captures(&lines[at])?)));
    let proper = headings().rfind(|(_, heading)| heading.get(1).is_some());
    let (start, heading) = proper.or_else(|| headings().next_back())?;
    let first = lines[start][heading[0].len()..].trim();
    let below = [first].into_iter().chain(lines[start + 1..].iter().map(String::as_str));
    let listed = below.filter(|line| !line.is_empty()).take_while(|line| !END.is_match(line));
    let listed = listed.filter(|line| !line.ends_with(['?', '？'])).take(MOST_LINES);
    let mut listed =
        Vec::from_iter(listed.map(|line| crate::base::text::clipped(line, LONGEST_LINE)));
    if listed.is_empty() {
        return None;
    }
    if is_pasted {
        listed.iter_mut().for_each(mark_doubts);
    }
    let mut all = of_task(&lines[..start].join("\n"), &listed.join("\n"));
    all.extend(listed);
    Some(all.join("\n") + "\n")
}

/// A line without its bullet, Markdown and unseen marks, and with `10^5` for `10⁵`.
fn tidied(line: &str) -> String {
    let line =
        line.replace("**", "").replace(['–', '−'], "-").replace(['`', '\u{200b}', '\u{feff}'], "");
    let (mut plain, mut is_raised) = (String::new(), false);
    for c in line.chars() {
        let digit = "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().zip('0'..).find(|(raised, _)| *raised == c);
        if digit.is_some() && !is_raised {
            plain.push('^');
        }
        is_raised = digit.is_some();
        plain.push(digit.map_or(c, |(_, digit)| digit));
    }
    let words = plain.split(|c: char| c.is_whitespace() || c.is_control());
    let words = words.filter(|word| !word.is_empty());
    Vec::from_iter(words.skip_while(|word| ["-", "*", "•"].contains(word))).join(" ")
}

/// What the `task` says of the input and the `constraints` leave out, as constraints.
fn of_task(task: &str, constraints: &str) -> Vec<String> {
    let words = |text: &str| {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        Vec::from_iter(words.filter(|word| !word.is_empty()).map(str::to_owned))
    };
    let used = words(constraints);
    let is_used = |word: &str| used.iter().any(|it| it == word);
    let mut found = Vec::new();
    let mut named_lists =
        Vec::from_iter(ITEM_NAMES.find_iter(constraints).map(|it| words(it.as_str()).remove(0)));
    for names in ITEM_NAMES.find_iter(task) {
        let list = words(names.as_str()).remove(0);
        let is_example = names.as_str().contains("true") || names.as_str().contains("false");
        if is_used(&list) && !named_lists.contains(&list) && !is_example {
            named_lists.push(list);
            found.push(names.as_str().replace('(', "[").replace(')', "]"));
        }
    }
    for size in LIST_SIZE.captures_iter(task) {
        let part =
            |english, chinese| size.get(english).or(size.get(chinese)).map_or("", |it| it.as_str());
        let (list, length) = (part(1, 4), part(2, 3));
        let line = format!("{list}.length == {length}");
        let is_explained = constraints.contains(&format!("{list}.length"));
        if is_used(list) && is_used(length) && !is_explained && !found.contains(&line) {
            found.push(line);
        }
    }
    if SEARCH_TREE.is_match(task) && constraints.contains("ode.val") {
        found.push("The tree is a binary search tree.".to_owned());
    }
    let sorted = SORTED_LIST.captures(task).and_then(|it| Some(it.get(1).or(it.get(2))?.as_str()));
    let is_unsaid = !["sorted", "creasing", "序", "递"].iter().any(|it| constraints.contains(it));
    if let Some(list) = sorted.filter(|list| is_unsaid && is_used(list)) {
        found.push(format!("{list} is sorted in non-decreasing order."));
    }
    found.truncate(MOST_LINES);
    found
}

fn mark_doubts(line: &mut String) {
    let mut doubts = Vec::new();
    for flat in FLAT_POWER.find_iter(line).map(|it| it.as_str()) {
        let doubt = format!("{flat} may be {}", with_powers(flat));
        if !doubts.contains(&doubt) {
            doubts.push(doubt);
        }
    }
    if !doubts.is_empty() {
        *line += &format!("{DOUBT}{})", doubts.join(", "));
    }
}

fn with_powers(text: &str) -> String {
    FLAT_POWER.replace_all(text, "$1$3^$2$4").into_owned()
}

/// What a line may mean: just what it says, or else that and the same with its exponents back.
pub fn readings(line: &str) -> Vec<String> {
    match line.split_once(DOUBT) {
        Some((flat, _)) => vec![flat.to_owned(), with_powers(flat)],
        None => vec![line.to_owned()],
    }
}

/// The constraints of the problem in `folder`. The user may have written them.
pub fn load(folder: &Path) -> Result<Vec<String>> {
    let path = folder.join(FILE);
    let text = if path.exists() { files::read_text(&path)? } else { String::new() };
    Ok(text.split(['\n', '\r']).map(tidied).filter(|line| !line.is_empty()).collect())
}

/// Writes the file, unless there is one. The user may have edited that, so only a line in doubt
/// changes, for the same line with its exponents.
pub fn save(folder: &Path, constraints: &str) -> Result<()> {
    let path = folder.join(FILE);
    if !path.exists() {
        return files::write_atomic(&path, constraints.as_bytes());
    }
    // One that cannot be read is reported when it is needed.
    let Ok(old) = files::read_text(&path) else { return Ok(()) };
    let settled = |line: &str| {
        let (flat, _) = line.split_once(DOUBT)?;
        constraints.lines().find(|new| new.replace('^', "") == flat)
    };
    if !old.lines().any(|line| settled(line).is_some()) {
        return Ok(());
    }
    let lines = old.lines().map(|line| format!("{}\n", settled(line).unwrap_or(line)));
    files::write_atomic(&path, String::from_iter(lines).as_bytes())
}

#[cfg(test)]
mod tests {
    use super::super::html::to_text;
    use super::*;

    #[test]
    fn the_list_is_kept_with_the_names_that_it_uses() {
        let english = "<p>An array <code>cost</code> of length <code>n</code>, and \
            <code>roads[i] = [a<sub>i</sub>, b<sub>i</sub>]</code>. Return ans = [x, y].</p>\
            <p><strong>Constraints:</strong></p><ul><li><code>1 &lt;= n, roads.length &lt;= \
            10<sup>5</sup></code></li>\n<li>-5 &lt;= cost[i] &lt;= 105</li></ul>\
            <p><b>Follow-up:</b> Be quick.</p>";
        let kept = "roads[i] = [ai, bi]\ncost.length == n\n1 <= n, roads.length <= 10^5\n\
                    -5 <= cost[i] <= 105\n";
        assert_eq!(of(&to_text(english), false).unwrap(), kept);
        let chinese = "长度为 n 的整数数组 a\n**提示：**\n- `1 <= n * a[i] <= 10⁹`\n进阶：快一点";
        assert_eq!(of(chinese, true).unwrap(), "a.length == n\n1 <= n * a[i] <= 10^9\n");
        assert_eq!(of("Add two numbers.\nConstraints:\n", false), None);
    }

    #[test]
    fn an_order_that_only_the_task_gives_is_kept() {
        let first = |task| {
            of(&format!("{task}\nConstraints:\n0 <= Node.val, a[i]"), false)
                .unwrap()
                .lines()
                .next()
                .unwrap()
                .to_owned()
        };
        assert_eq!(
            first("Given the root of a binary search tree"),
            "The tree is a binary search tree."
        );
        assert_eq!(
            first("An array a sorted in ascending order"),
            "a is sorted in non-decreasing order."
        );
        assert_eq!(first("Is the tree a binary search tree?"), "0 <= Node.val, a[i]");
    }

    #[test]
    fn a_pasted_number_that_may_be_a_power_is_marked() {
        let kept =
            of("Constraints:\n\n1 <= n <= 1000\n-231 <= x <= 231 - 1\nk < 1018", true).unwrap();
        let lines = Vec::from_iter(kept.lines());
        assert_eq!(lines[1], "-231 <= x <= 231 - 1 (pasted: 231 may be 2^31)");
        assert_eq!(with_powers("27, 250, 2n, 26, 200"), "2^7, 2^50, 2^n, 26, 200");
        assert_eq!(readings(lines[0]), ["1 <= n <= 1000"]);
        assert_eq!(readings(lines[2]), ["k < 1018", "k < 10^18"]);
    }

    #[test]
    fn another_import_settles_doubts_and_keeps_edits() {
        let folder = tempfile::tempdir().unwrap();
        save(folder.path(), "n <= 105 (pasted: 105 may be 10^5)\nk <= 3\n").unwrap();
        save(folder.path(), "n <= 10^5\nk <= 9\n").unwrap();
        assert_eq!(load(folder.path()).unwrap(), ["n <= 10^5", "k <= 3"]);
    }
}
