//! Drains a program's pipes as fast as it fills them, and keeps a bounded part of what passed.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufWriter, PipeReader, PipeWriter, Read, Write};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use super::job::{Remark, Side};
use crate::lock::locked;

/// A thread that reads a pipe to its end.
pub struct Drain(mpsc::Receiver<()>);

impl Drain {
    fn start(
        mut pipe: PipeReader,
        mut take: impl FnMut(&[u8]) + Send + 'static,
    ) -> io::Result<Self> {
        let (running, ended) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let _running = running;
            let mut buffer = [0; 16 << 10];
            loop {
                match pipe.read(&mut buffer) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Ok(0) | Err(_) => break,
                    Ok(count) => take(&buffer[..count]),
                }
            }
            // What it holds is flushed before the end is announced.
            drop(take);
        })?;
        Ok(Drain(ended))
    }

    pub fn has_ended(&self) -> bool {
        self.0.try_recv() == Err(mpsc::TryRecvError::Disconnected)
    }

    /// Waits for the end, but not for ever: on macOS an escaped process can hold the pipe open.
    pub fn finish(self) {
        let _ = self.0.recv_timeout(Duration::from_secs(2));
    }
}

/// The first `HEAD` items of a sequence and the last `TAIL`.
struct Ends<T, const HEAD: usize, const TAIL: usize> {
    head: Vec<T>,
    tail: VecDeque<T>,
    count: u64,
}

impl<T, const HEAD: usize, const TAIL: usize> Default for Ends<T, HEAD, TAIL> {
    fn default() -> Self {
        Ends { head: Vec::new(), tail: VecDeque::new(), count: 0 }
    }
}

impl<T, const HEAD: usize, const TAIL: usize> Ends<T, HEAD, TAIL> {
    fn extend(&mut self, mut items: impl ExactSizeIterator<Item = T>) {
        self.count += items.len() as u64;
        self.head.extend(items.by_ref().take(HEAD - self.head.len()));
        self.tail.extend(items);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL));
    }
}

/// What a program writes to stderr. The tail has room for a backtrace.
pub struct Stderr {
    drain: Drain,
    kept: Arc<Mutex<Ends<u8, { 2 << 10 }, { 14 << 10 }>>>,
}

impl Stderr {
    pub fn capture(pipe: PipeReader) -> io::Result<Self> {
        let kept = Arc::new(Mutex::new(Ends::default()));
        let shared = Arc::clone(&kept);
        let drain = Drain::start(pipe, move |bytes| locked(&shared).extend(bytes.iter().copied()))?;
        Ok(Stderr { drain, kept })
    }

    /// How much has come so far.
    pub fn bytes(&self) -> u64 {
        locked(&self.kept).count
    }

    pub fn finish(self) -> String {
        self.drain.finish();
        let Ends { mut head, tail, count } = std::mem::take(&mut *locked(&self.kept));
        let dropped = count - (head.len() + tail.len()) as u64;
        if dropped > 0 {
            head.extend(format!("\n… {dropped} bytes left out …\n").bytes());
        }
        head.extend(tail);
        String::from_utf8_lossy(&head).into_owned()
    }
}

/// What the two sides of an interactive run say to each other.
#[derive(Default, Clone)]
pub struct Dialogue(Arc<Mutex<Transcript>>);

#[derive(Default)]
struct Transcript {
    lines: Ends<Remark, 6, 18>,
    /// For each side, the line that it has begun.
    begun: [Vec<u8>; 2],
    /// For each side, how many bytes it has sent.
    sent: [u64; 2],
    is_closed: bool,
}

impl Transcript {
    const LINE_BYTES: usize = 400;

    fn hear(&mut self, from: Side, bytes: &[u8]) {
        self.sent[from as usize] += bytes.len() as u64;
        if self.is_closed {
            return;
        }
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let line = &mut self.begun[from as usize];
            line.extend(piece.iter().take(Self::LINE_BYTES - line.len()));
            if piece.ends_with(b"\n") {
                self.end_line(from, "");
            }
        }
    }

    fn end_line(&mut self, from: Side, note: &str) {
        let line = &mut self.begun[from as usize];
        let text = String::from_utf8_lossy(line.trim_ascii_end()).into_owned() + note;
        line.clear();
        let number = self.lines.count + 1;
        self.lines.extend(std::iter::once(Remark { number, from, text }));
    }
}

impl Dialogue {
    /// Passes on what one side says, and writes it to `copy`, if any. The listener's pipe stays
    /// open while the caller holds it too.
    pub fn relay(
        &self,
        from: Side,
        from_speaker: PipeReader,
        to_listener: Arc<PipeWriter>,
        copy: Option<File>,
    ) -> io::Result<Drain> {
        let (transcript, mut copy) = (Arc::clone(&self.0), copy.map(BufWriter::new));
        Drain::start(from_speaker, move |bytes| {
            locked(&transcript).hear(from, bytes);
            if let Some(copy) = &mut copy {
                // No verdict rests on the copy.
                let _ = copy.write_all(bytes);
            }
            // Talking to a side that has ended is no fault of the speaker's.
            let _ = (&*to_listener).write_all(bytes);
        })
    }

    /// Leaves whatever is said from now on out of the record.
    pub fn close(&self) {
        locked(&self.0).is_closed = true;
    }

    pub fn sent(&self, from: Side) -> u64 {
        locked(&self.0).sent[from as usize]
    }

    pub fn finish(self) -> Vec<Remark> {
        let mut transcript = std::mem::take(&mut *locked(&self.0));
        for side in [Side::Interactor, Side::Solution] {
            if !transcript.begun[side as usize].is_empty() {
                transcript.end_line(side, "  (no line feed)");
            }
        }
        transcript.lines.head.into_iter().chain(transcript.lines.tail).collect()
    }
}
