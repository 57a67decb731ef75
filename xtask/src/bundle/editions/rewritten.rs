//! Makes changes to a draft, and keeps the way between the old offsets and the new.

use std::ops::Range;

use super::draft::{Change, Draft};
use crate::base::sort;
use crate::bundle::output::Bundle;

/// A draft with changes made.
pub struct Rewritten {
    pub bundle: Bundle,
    segments: Vec<Segment>,
}

/// A part of the new text.
struct Segment {
    start: usize,
    /// The bytes of the draft that it copies. For inserted text, an empty range where it went.
    source: Range<usize>,
}

impl Draft {
    pub fn rewritten(&self, changes: &[Change]) -> Rewritten {
        let mut changes = Vec::from_iter(changes);
        sort::by_key(&mut changes, |change| (change.bytes.start, change.bytes.end, change.side));
        let draft = self.bundle.text.as_str();
        let mut rewriter = Rewriter { draft, text: String::new(), segments: Vec::new() };
        rewriter.write(0..draft.len(), &changes);

        let Rewriter { text, segments, .. } = rewriter;
        let copies = segments.iter().map(|segment| (segment.start, segment.source.clone()));
        let source_map = self.bundle.source_map.rearranged(copies);
        Rewritten { bundle: self.bundle.with_text(text, source_map), segments }
    }
}

struct Rewriter<'d> {
    draft: &'d str,
    text: String,
    segments: Vec<Segment>,
}

impl Rewriter<'_> {
    /// Writes a part of the draft. A change inside text that another replaces is made only if that
    /// text is moved.
    fn write(&mut self, part: Range<usize>, changes: &[&Change]) {
        let mut copied = part.start;
        for change in changes {
            if change.bytes.start < copied {
                continue;
            }
            self.copy(copied..change.bytes.start);
            self.push(&change.text, change.bytes.start..change.bytes.start);
            if !change.moved.is_empty() {
                let Range { start, end } = change.moved;
                let mut inside = changes.to_vec();
                inside
                    .retain(|it| (start + 1..end).contains(&it.bytes.start) && it.bytes.end <= end);
                self.write(start..end, &inside);
            }
            copied = change.bytes.end;
        }
        self.copy(copied..part.end);
    }

    fn copy(&mut self, bytes: Range<usize>) {
        self.push(&self.draft[bytes.clone()], bytes);
    }

    fn push(&mut self, text: &str, source: Range<usize>) {
        if !text.is_empty() {
            self.segments.push(Segment { start: self.text.len(), source });
            self.text += text;
        }
    }
}

impl Rewritten {
    /// Where in the draft the byte at `offset` came from.
    pub fn in_draft(&self, offset: usize) -> usize {
        let index = self.segments.partition_point(|segment| segment.start <= offset);
        let Some(segment) = self.segments[..index].last() else { return 0 };
        (segment.source.start + offset - segment.start).min(segment.source.end)
    }

    /// Where these bytes of the draft now are, if the first and the last are still there.
    pub fn moved(&self, bytes: &Range<usize>) -> Option<Range<usize>> {
        let now = |offset: usize| {
            let segment = self.segments.iter().find(|segment| segment.source.contains(&offset))?;
            Some(segment.start + offset - segment.source.start)
        };
        Some(now(bytes.start)?..now(bytes.end.checked_sub(1)?)? + 1)
    }
}
