//! `tokens`, `lines` and `exact`. They match tokens alike, and differ only in the gaps between.

use std::io::{self, Read, Seek};

use super::decimal::Decimal;
use super::number::{Deviation, Number, Tolerance};
use super::rules::{Divergence, DivergenceKind, Rules, TextMatch, keep_worst};
use super::stream::{LOOKAHEAD, Stream, is_blank, is_space, run_length};
use crate::base::settings::Compare;

/// A difference in a token of more bytes than this is placed within the token.
const LONG_WORD: usize = 24;

pub fn find<S: Read + Seek>(output: &mut S, answer: &mut S, rules: Rules) -> io::Result<TextMatch> {
    let (output, answer) = (Stream::new(output)?, Stream::new(answer)?);
    let mut pair = StreamPair { output, answer, rules, worst: None };
    // Each round starts at the end of a token in both.
    loop {
        pair.skip_easy_matches()?;
        if let Some(divergence) = pair.gaps()? {
            return Ok(Err(divergence));
        }
        if pair.next_bytes()? == (None, None) {
            return Ok(Ok(pair.worst));
        }
        if let Some(divergence) = pair.tokens()? {
            return Ok(Err(divergence));
        }
    }
}

struct StreamPair<'s> {
    output: Stream<'s>,
    answer: Stream<'s>,
    rules: Rules,
    worst: Option<Deviation>,
}

impl StreamPair<'_> {
    fn divergence(&self, kind: DivergenceKind) -> Divergence {
        Divergence { kind, output: Some(self.output.offset), answer: Some(self.answer.offset) }
    }

    fn next_bytes(&mut self) -> io::Result<(Option<u8>, Option<u8>)> {
        Ok((self.output.peek()?, self.answer.peek()?))
    }

    fn advance(&mut self, (in_output, in_answer): (usize, usize)) {
        self.output.advance(in_output);
        self.answer.advance(in_answer);
    }

    fn skip(&mut self, wanted: fn(u8) -> bool) -> io::Result<()> {
        self.output.skip(wanted)?;
        self.answer.skip(wanted)
    }

    /// Moves both on for as long as their bytes are `alike`, and hands those to `take` in pieces.
    fn take_in_step(
        &mut self,
        alike: impl Fn(u8, u8) -> bool,
        mut take: impl FnMut(&[u8]),
    ) -> io::Result<()> {
        loop {
            let window = self.output.window()?;
            let pairs = window.iter().zip(self.answer.window()?);
            let count = pairs.take_while(|&(&a, &b)| alike(a, b)).count();
            if count == 0 {
                return Ok(());
            }
            take(&window[..count]);
            self.advance((count, count));
        }
    }

    /// The fast paths. What they pass over would match under any rules with this tolerance.
    fn skip_easy_matches(&mut self) -> io::Result<()> {
        let same = identical_tokens(self.output.window()?, self.answer.window()?);
        self.advance((same, same));
        if let Some(tolerance) = self.rules.tolerance.filter(|_| !self.rules.exact_integers) {
            let (got, expected) = (self.output.window()?, self.answer.window()?);
            let lengths = close_numbers(got, expected, tolerance, &mut self.worst);
            self.advance(lengths);
        }
        Ok(())
    }

    /// Moves both to their next token, or their end.
    fn gaps(&mut self) -> io::Result<Option<Divergence>> {
        let in_gap = |byte: Option<u8>| byte.is_some_and(is_space);
        while self.rules.compare != Compare::Tokens {
            self.take_in_step(|a, b| a == b && is_space(a), |_| {})?;
            let (got, expected) = self.next_bytes()?;
            if !in_gap(got) && !in_gap(expected) {
                break;
            }
            let divergence = self.divergence(DivergenceKind::Spacing);
            if self.rules.compare == Compare::Exact {
                let only_newline_left = got.is_none() && self.answer.window()? == b"\n";
                if only_newline_left && self.rules.last_newline_optional {
                    break;
                }
                return Ok(Some(divergence));
            }
            self.skip(is_blank)?;
            if self.next_bytes()? != (Some(b'\n'), Some(b'\n')) {
                self.skip(is_space)?;
                // Where one side has ended, a token that the other still has says more.
                let (got, expected) = self.next_bytes()?;
                return Ok(got.and(expected).map(|_| divergence));
            }
        }
        self.skip(is_space)?;
        Ok(None)
    }

    fn tokens(&mut self) -> io::Result<Option<Divergence>> {
        let (got, expected) = (token(self.output.window()?), token(self.answer.window()?));
        let lengths = (got.len(), expected.len());
        if lengths.0.max(lengths.1) >= LOOKAHEAD {
            return self.long_tokens();
        }
        match self.rules.tokens(got, expected) {
            Ok(deviation) => keep_worst(&mut self.worst, deviation),
            Err(kind) => {
                // In a long word or a row of a grid, point at the character.
                let is_word = matches!(kind, DivergenceKind::Case | DivergenceKind::Other);
                if is_word && got.len() > LONG_WORD {
                    let same = common_prefix(got, expected);
                    self.advance((same, same));
                }
                return Ok(Some(self.divergence(kind)));
            }
        }
        self.advance(lengths);
        Ok(None)
    }

    fn long_tokens(&mut self) -> io::Result<Option<Divergence>> {
        let (start, fold) = (self.divergence(DivergenceKind::Other), self.rules.ignore_case);
        let alike = |a: u8, b: u8| (a == b || fold && a.eq_ignore_ascii_case(&b)) && !is_space(a);
        let mut got = Decimal::default();
        self.take_in_step(alike, |piece| got.push(piece))?;
        let as_words = match self.next_bytes()? {
            (a, b) if a.is_none_or(is_space) && b.is_none_or(is_space) => return Ok(None),
            (Some(a), Some(b)) if a.eq_ignore_ascii_case(&b) => {
                self.divergence(DivergenceKind::Case)
            }
            _ => self.divergence(DivergenceKind::Other),
        };
        let mut expected = got.clone();
        self.output.take_while(|byte| !is_space(byte), |piece| got.push(piece))?;
        self.answer.take_while(|byte| !is_space(byte), |piece| expected.push(piece))?;
        match self.rules.decimals(got.finish(), expected.finish()) {
            Some(Ok(deviation)) => keep_worst(&mut self.worst, deviation),
            Some(Err(kind @ DivergenceKind::TooFar(_))) => {
                return Ok(Some(Divergence { kind, ..start }));
            }
            Some(Err(kind)) => return Ok(Some(Divergence { kind, ..as_words })),
            None => return Ok(Some(as_words)),
        }
        Ok(None)
    }
}

fn token(window: &[u8]) -> &[u8] {
    &window[..run_length(window, |byte| !is_space(byte))]
}

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    const BLOCK: usize = 32;
    let blocks = a.as_chunks::<BLOCK>().0.iter().zip(b.as_chunks::<BLOCK>().0);
    let whole = blocks.take_while(|(a, b)| a == b).count() * BLOCK;
    whole + a[whole..].iter().zip(&b[whole..]).take_while(|(a, b)| a == b).count()
}

/// The length of the common start of two windows, back to the end of its last whole token.
fn identical_tokens(got: &[u8], expected: &[u8]) -> usize {
    let same = &got[..common_prefix(got, expected)];
    let last_gap = same.iter().rposition(|&byte| is_space(byte)).unwrap_or(0);
    same[..last_gap].iter().rposition(|&byte| !is_space(byte)).map_or(0, |last| last + 1)
}

/// How far each window holds plain numbers within the tolerance, one equal space before each.
fn close_numbers(
    got: &[u8],
    expected: &[u8],
    tolerance: Tolerance,
    worst: &mut Option<Deviation>,
) -> (usize, usize) {
    let number = |bytes: &[u8]| {
        let [gap, rest @ ..] = bytes else { return None };
        let (number, length) = Number::plain_prefix(rest)?;
        let is_whole = is_space(*gap) && length < rest.len() && is_space(rest[length]);
        is_whole.then_some((number, 1 + length))
    };
    let (mut i, mut j) = (0, 0);
    while let Some((a, a_length)) = number(&got[i..])
        && let Some((b, b_length)) = number(&expected[j..])
        && got[i] == expected[j]
        && let Some(deviation) = a.deviation(b, tolerance).filter(|deviation| deviation.within)
    {
        keep_worst(worst, Some(deviation));
        (i, j) = (i + a_length, j + b_length);
    }
    (i, j)
}
