//! Reads the constraints that are sentences, such as "All the values of nums are unique".
//!
//! Each rule names the words that it allows, and takes no sentence that has another.

use std::collections::BTreeSet;

use super::alphabets;
use super::comparisons::{self, with_remainder};
use super::fact::{Fact, GraphKind, Reading};
use super::formula::Formula;
use super::inputs::{Inputs, Kind, Place, Role, Step};
use super::polynomial::Polynomial;
use super::vocabulary::{self, Token, Word, Word::*};
use crate::import::phrases::{Phrases, phrases};

/// These say nothing of the input.
static ON_THE_ANSWER: Phrases = phrases![
    r"^Answers within \S+ of the actual \w+ will be (accepted|considered (correct|accepted))( as correct)?\.?$"
];

pub struct Statement {
    pub tokens: Vec<Token>,
    pub subjects: Vec<Place>,
    /// Those of a range too.
    pub amounts: Vec<Polynomial>,
    /// Those that it names, which are not among its tokens.
    methods: BTreeSet<usize>,
    has_parentheses: bool,
}

impl Statement {
    fn new(line: &str, inputs: &Inputs) -> Option<Self> {
        let (mut tokens, mut methods) = (Vec::new(), BTreeSet::new());
        for token in vocabulary::tokens(line, inputs) {
            match token {
                Token::Method(method) => methods.extend([method]),
                _ => tokens.push(token),
            }
        }
        let (mut subjects, mut amounts) = (Vec::new(), Vec::new());
        let value =
            |formula: &Formula| comparisons::values(formula, inputs).filter(|it| it.len() == 1);
        for (at, token) in tokens.iter().enumerate() {
            // A number that comes first is spoken of, and a later one is what is said of it.
            let is_first = !tokens[..at]
                .iter()
                .any(|it| matches!(it, Token::Word(Is | Between | To | AtMost) | Token::Amount(_)));
            match token {
                Token::Subject(places) => match &places[..] {
                    [place]
                        if !is_first
                            && inputs.is_number(place)
                            && inputs.scope(place).item.is_none() =>
                    {
                        amounts.push(place.into())
                    }
                    _ => subjects.extend(places.iter().cloned()),
                },
                Token::Amount(amount) => amounts.extend(value(amount)?),
                Token::Range(low, high) => amounts.extend([value(low)?, value(high)?].concat()),
                _ => {}
            }
        }
        let has_parentheses = line.contains(['(', '（']);
        Some(Statement { tokens, subjects, amounts, methods, has_parentheses })
    }

    pub fn has(&self, word: Word) -> bool {
        self.tokens.contains(&Token::Word(word))
    }

    /// Whether it has no word but these and "is", and nothing in quotes.
    fn allows(&self, words: &[Word]) -> bool {
        self.tokens.iter().all(|token| match token {
            Token::Word(word) => *word == Is || words.contains(word),
            Token::Quoted(_) | Token::Unknown(_) => false,
            _ => true,
        })
    }

    /// `[1, 9]`, "between 1 and 9" or "from 1 to 9".
    fn has_range(&self) -> bool {
        self.has(Between)
            || self.has(To)
            || self.tokens.iter().any(|it| matches!(it, Token::Range(..)))
    }

    /// The ends of its range, if it has no other amount.
    fn range(&self) -> Option<[Polynomial; 2]> {
        self.amounts.clone().try_into().ok().filter(|_| self.has_range())
    }

    /// Its subjects, or else the trees or linked lists that it speaks of without a name.
    fn subjects_or_nodes(&self, inputs: &Inputs) -> Vec<Place> {
        if !self.subjects.is_empty() {
            return self.subjects.clone();
        }
        let mut all = comparisons::with_nodes(inputs);
        all.retain(|place| match (self.has(Tree) || self.has(SearchTree), self.has(List)) {
            (true, false) => inputs.kind(place) == Some(Kind::Tree),
            (false, true) => inputs.kind(place) == Some(Kind::LinkedList),
            (tree, _) => tree || self.has(Nodes) || self.has(NodeCount),
        });
        all
    }
}

/// Learns the `n` of "The number of nodes in the tree is n".
pub fn declare(line: &str, inputs: &mut Inputs) {
    let tokens = vocabulary::tokens(line, inputs);
    if let [before @ .., Token::Word(Is), Token::Unknown(name)] = &tokens[..]
        && before.iter().any(|it| matches!(it, Token::Word(Nodes | NodeCount)))
        && name.len() <= 2
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
    {
        inputs.add_symbol(name);
    }
}

pub fn read(line: &str, inputs: &mut Inputs) -> Reading {
    if ON_THE_ANSWER.is_match(line) {
        return Reading::whole(Vec::new());
    }
    let Some(statement) = Statement::new(line, inputs) else {
        return Reading::default();
    };
    let rules = [calls, node_count, graph, order, permutation, numbers];
    let facts =
        rules.iter().find_map(|rule| rule(&statement, inputs).filter(|facts| !facts.is_empty()));
    match facts.or_else(|| parity(&statement, inputs)) {
        // "The values in a and b are unique" may also mean that the two share none.
        Some(facts)
            if statement.has(Unique)
                && facts.len() > 1
                && statement.subjects.iter().any(|it| it.root != statement.subjects[0].root) =>
        {
            Reading::partial(facts)
        }
        Some(facts) => Reading::whole(facts),
        None => alphabets::read(&statement, inputs).unwrap_or_default(),
    }
}

fn within(place: &Place, [low, high]: [Polynomial; 2]) -> [Fact; 2] {
    [Fact::at_most(low, place), Fact::at_most(place, high)]
}

/// The methods that are named share the limit, which also holds it if it is meant for each.
fn calls(statement: &Statement, inputs: &Inputs) -> Option<Vec<Fact>> {
    let count = inputs.wholes(|root| root.role == Role::CallCount).pop()?;
    let [most] = &statement.amounts[..] else { return None };
    let fits = statement.has(Calls) && statement.has(AtMost) && statement.subjects.is_empty();
    (fits && statement.allows(&[Calls, AtMost, To, Count])).then_some(())?;
    if [0, inputs.methods.len()].contains(&statement.methods.len()) {
        return Some(vec![Fact::at_most(&count, most.clone())]);
    }
    let most = i32::try_from(most.constant()?).ok().filter(|&most| most > 0)?;
    Some(vec![Fact::MostCalls(statement.methods.clone(), most)])
}

fn node_count(statement: &Statement, inputs: &Inputs) -> Option<Vec<Fact>> {
    let is_count = statement.has(Nodes) && (statement.has(Count) || statement.has(Consists))
        || statement.has(NodeCount);
    let words = [Nodes, NodeCount, Count, Tree, List, Between, To, AtMost, Consists];
    if !(is_count && statement.allows(&words)) {
        return None;
    }
    let facts = |place: &Place| {
        let length = inputs.kind(place)?.item().map(|_| place.length())?;
        match (statement.range(), &statement.amounts[..], statement.has(AtMost)) {
            (Some(range), _, false) => Some(within(&length, range).to_vec()),
            (None, [most], true) => Some(vec![Fact::at_most(&length, most.clone())]),
            (None, [count], false) => Some(vec![Fact::equal(&length, count.clone())]),
            _ => None,
        }
    };
    Some(
        statement.subjects_or_nodes(inputs).iter().map(facts).collect::<Option<Vec<_>>>()?.concat(),
    )
}

fn graph(statement: &Statement, inputs: &Inputs) -> Option<Vec<Fact>> {
    let words = [Graph, Tree, Connected, Acyclic, NoRepeatedEdges, NoLoops, To];
    if !statement.allows(&words) || !statement.amounts.is_empty() {
        return None;
    }
    let lists = if statement.subjects.is_empty() {
        Vec::from_iter(edge_list(inputs))
    } else {
        statement.subjects.clone()
    };
    let kinds = [
        (Tree, GraphKind::Tree),
        (Connected, GraphKind::Connected),
        (Acyclic, GraphKind::Dag),
        (NoRepeatedEdges, GraphKind::Simple),
        (NoLoops, GraphKind::Simple),
    ];
    let kinds = kinds.into_iter().filter(|(word, _)| statement.has(*word));
    Some(
        kinds
            .flat_map(|(_, kind)| lists.iter().map(move |it| Fact::Graph(it.clone(), kind)))
            .collect(),
    )
}

/// The list that "the graph" means: `edges`, or else the only list of rows.
pub fn edge_list(inputs: &Inputs) -> Option<Place> {
    let mut lists = inputs.wholes(|root| root.role == Role::Argument);
    lists.retain(|list| inputs.is_number(&list.each().then(Step::At(0))));
    let named = lists.iter().find(|list| inputs.root(list).name == "edges");
    named.or(lists.first().filter(|_| lists.len() == 1)).cloned()
}

/// Sorted, unique, or both.
fn order(statement: &Statement, inputs: &Inputs) -> Option<Vec<Fact>> {
    let words = [
        Unique, Sorted, Ascending, Descending, Strictly, SearchTree, Values, Rows, Digits, Nodes,
        Tree, List, Consists, To,
    ];
    let (ascends, descends) =
        (statement.has(Ascending) || statement.has(SearchTree), statement.has(Descending));
    let is_unique = statement.has(Unique) || statement.has(Strictly) || statement.has(SearchTree);
    let lacks_direction =
        (statement.has(Sorted) || statement.has(Strictly)) && !ascends && !descends;
    if !statement.allows(&words) || !statement.amounts.is_empty() || lacks_direction {
        return None;
    }
    let subjects = statement.subjects_or_nodes(inputs);
    let column = |place: &Place| match place.steps[..] {
        [Step::Each, Step::At(column)] if place.root == subjects[0].root => Some(column),
        _ => None,
    };
    if let Some(columns) = subjects.iter().map(column).collect::<Option<Vec<_>>>() {
        let list = Place::whole(subjects.first()?.root);
        // "(xi, yi) are distinct" compares rows, but "xi and yi are distinct" may not.
        let compares_rows = columns.len() == 1 || statement.has_parentheses;
        return (is_unique && compares_rows && !ascends && !descends)
            .then(|| vec![Fact::DistinctColumns(list, columns)]);
    }
    let mut facts = Vec::new();
    for subject in subjects {
        let is_item = subject.steps.last() == Some(&Step::Each);
        let has_numbers = inputs.is_number(&subject.each());
        // "All points[i] are unique" compares rows, and "the values of graph[u]" looks within one.
        let looks_within = has_numbers && (statement.has(Values) || ascends || descends);
        let list = if is_item && !looks_within { subject.parent()? } else { subject.clone() };
        let is_cell = inputs.is_number(&subject) && subject.steps == [Step::Each, Step::Each];
        let speaks_of_cells = statement.has(Values) && inputs.is_number(&list.each().each());
        // An edge may have no direction, and then `[1, 2]` repeats `[2, 1]`.
        let has_edges =
            matches!(&*inputs.root(&list).name, "edges" | "roads" | "connections" | "highways")
                && inputs.is_number(&list.each().each());
        facts.extend(is_unique.then(|| match is_cell || speaks_of_cells {
            true => Fact::DistinctCells(Place::whole(list.root)),
            false if has_edges => Fact::Graph(list.clone(), GraphKind::Simple),
            false => Fact::Distinct(list.clone()),
        }));
        facts.extend(ascends.then(|| Fact::Ascending(list.clone())));
        facts.extend(descends.then_some(Fact::Descending(list)));
    }
    Some(facts)
}

fn permutation(statement: &Statement, _: &Inputs) -> Option<Vec<Fact>> {
    let ([list], [low, high]) = (&statement.subjects[..], statement.range()?) else { return None };
    let length = Fact::equal(&list.length(), high.clone() - low.clone() + 1);
    let facts = [[length, Fact::Distinct(list.clone())], within(&list.each(), [low, high])];
    (statement.has(Permutation) && statement.allows(&[Permutation, Values, Between, To]))
        .then(|| facts.concat())
}

/// "x is in the range [1, 9]" and "grid[i][j] is 0 or 1".
fn numbers(statement: &Statement, inputs: &Inputs) -> Option<Vec<Fact>> {
    if !statement.allows(&[Values, Consists, Between, To, Length]) || statement.amounts.len() < 2 {
        return None;
    }
    let mut facts = Vec::new();
    for subject in &statement.subjects {
        let mut place = if statement.has(Length) { subject.length() } else { subject.clone() };
        while !inputs.is_number(&place) {
            place = inputs.kind(&place).map(|_| place.each())?;
        }
        if let Some(range) = statement.range() {
            facts.extend(within(&place, range));
            continue;
        }
        let mut choices: Vec<i128> =
            statement.amounts.iter().map(Polynomial::constant).collect::<Option<_>>()?;
        choices.sort_unstable();
        choices.dedup();
        let (least, most) = (choices[0], choices[choices.len() - 1]);
        facts.extend(within(&place, [least.into(), most.into()]));
        facts
            .extend((most - least >= choices.len() as i128).then_some(Fact::OneOf(place, choices)));
    }
    // "-1 or in the range [1, 9]" is neither a range nor a list of values.
    Some(facts).filter(|_| statement.range().is_some() || !statement.has_range())
}

fn parity(statement: &Statement, inputs: &mut Inputs) -> Option<Vec<Fact>> {
    let [subject] = &statement.subjects[..] else { return None };
    let place = if statement.has(Length) { subject.length() } else { subject.clone() };
    let fits = statement.has(Even) != statement.has(Odd)
        && statement.allows(&[Even, Odd, Length, Values, Count]);
    (fits && statement.amounts.is_empty() && inputs.is_number(&place))
        .then(|| vec![with_remainder((&place).into(), 2, statement.has(Odd).into(), inputs)])
}
