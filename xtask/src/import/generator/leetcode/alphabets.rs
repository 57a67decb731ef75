//! Reads which characters a string may have, or which words it may be.

use super::fact::{Fact, Reading};
use super::inputs::{Inputs, Kind, Place};
use super::sentences::Statement;
use super::vocabulary::{Token, Word::*};

pub const LOWERCASE: &str = "abcdefghijklmnopqrstuvwxyz";

pub fn read(statement: &Statement, inputs: &Inputs) -> Option<Reading> {
    let is_known = |token: &&Token| match token {
        Token::Word(word) => [
            Is, Consists, Lowercase, Uppercase, Letters, Digits, Space, Printable, Characters,
            Rows, Values, Between, To,
        ]
        .contains(word),
        Token::Subject(_) | Token::Method(_) | Token::Quoted(_) => true,
        Token::Amount(_) => statement.amounts.iter().all(|it| matches!(it.constant(), Some(0..=9))),
        Token::Range(..) | Token::Unknown(_) => false,
    };
    // "s consists of letters and exactly two '*'" is not understood, but its start is of use.
    let known = Vec::from_iter(statement.tokens.iter().take_while(is_known));
    let is_whole = known.len() == statement.tokens.len();
    let mut subjects = statement.subjects.clone();
    if subjects.is_empty() && statement.has(Rows) {
        subjects = inputs.wholes(|_| true).iter().filter_map(|it| text_in(it, inputs)).collect();
    }
    let texts: Vec<Place> = subjects.iter().map(|it| text_in(it, inputs)).collect::<Option<_>>()?;

    let mut digits =
        statement.amounts.iter().map(|it| it.constant().unwrap_or_default().to_string());
    let (mut quoted, mut spans): (Vec<String>, bool) = (Vec::new(), false);
    for token in &known {
        let text = match token {
            Token::Quoted(text) => text.clone(),
            Token::Amount(_) => digits.next()?,
            _ => {
                spans = **token == Token::Word(To) || (spans && matches!(token, Token::Word(_)));
                continue;
            }
        };
        if std::mem::take(&mut spans) {
            let (first, last): (char, char) = (quoted.pop()?.parse().ok()?, text.parse().ok()?);
            quoted.extend((first..=last).map(String::from));
        } else {
            quoted.push(text);
        }
    }
    let alphabet = alphabet(&known, &quoted.concat());
    let has_class = alphabet.chars().any(|c| !quoted.concat().contains(c));
    let lists_values = !statement.has(Consists) && !statement.has(Characters) && !quoted.is_empty();
    // "s is either 'a' or 'b'" is written for `s[i]` too.
    let may_mean_characters = lists_values
        && quoted.iter().all(|it| it.len() == 1)
        && texts.iter().any(|it| it.steps.is_empty() && inputs.kind(it) == Some(Kind::Text));
    let fact = |place: Place| {
        let is_string = inputs.kind(&place) == Some(Kind::Text);
        if is_string && lists_values && !may_mean_characters {
            return (is_whole && !has_class).then(|| Fact::Words(place, quoted.clone()));
        }
        // Quoted words are not made of their letters in any order, unlike `'()[]{}'`.
        let has_word = quoted.iter().any(|it| it.len() > 1 && it.contains(char::is_alphanumeric));
        let characters = if is_string { place.each() } else { place };
        (!has_word).then(|| Fact::Alphabet(characters, alphabet.clone()))
    };
    let facts: Vec<Fact> = texts.into_iter().map(fact).collect::<Option<_>>()?;
    (!alphabet.is_empty() && !facts.is_empty())
        .then_some(Reading { facts, is_whole: is_whole && !may_mean_characters })
}

/// A class that has a quoted member only introduces it, as in "the digits '0' and '1'".
fn alphabet(tokens: &[&Token], quoted: &str) -> String {
    let has = |word| tokens.contains(&&Token::Word(word));
    let has_any_case = has(Letters) && !has(Lowercase) && !has(Uppercase);
    let has_quoted_letter = quoted.contains(char::is_alphabetic);
    let classes = [
        (has(Printable), String::from_iter(('a'..='~').chain(' '..'a'))),
        ((has(Lowercase) || has_any_case) && !has_quoted_letter, LOWERCASE.to_owned()),
        ((has(Uppercase) || has_any_case) && !has_quoted_letter, LOWERCASE.to_uppercase()),
        (has(Digits) && !quoted.contains(char::is_numeric), String::from_iter('0'..='9')),
        (true, quoted.to_owned()),
        (has(Space), " ".to_owned()),
    ];
    let mut alphabet = String::new();
    for c in classes.iter().filter(|(is_named, _)| *is_named).flat_map(|(_, class)| class.chars()) {
        if !alphabet.contains(c) {
            alphabet.push(c);
        }
    }
    alphabet
}

/// The strings in `place`, or its characters if they are in none.
fn text_in(place: &Place, inputs: &Inputs) -> Option<Place> {
    match inputs.kind(place)? {
        Kind::Text | Kind::Char => Some(place.clone()),
        Kind::Vec(_) => text_in(&place.each(), inputs),
        _ => None,
    }
}
