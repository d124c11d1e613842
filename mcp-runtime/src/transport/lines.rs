//! Splitting a stream into lines of bounded length.

use std::{io, ops::Range};

use tokio::io::{AsyncRead, AsyncReadExt};

const READ_BYTES: usize = 64 << 10;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) enum Line<'a> {
    Whole(&'a [u8]),
    /// It passed the limit. Its remainder is skipped as it arrives.
    TooLong,
}

pub(super) struct Lines<R> {
    input: R,
    max_bytes: usize,
    buffer: Vec<u8>,
    /// Where the next line starts.
    start: usize,
    /// How far the search for its end has come, so that no byte is searched twice.
    searched: usize,
    /// Whether that line was reported as too long.
    is_skipping: bool,
    has_ended: bool,
}

impl<R: AsyncRead + Unpin> Lines<R> {
    pub(super) fn new(input: R, max_bytes: usize) -> Self {
        Self {
            input,
            max_bytes,
            buffer: Vec::new(),
            start: 0,
            searched: 0,
            is_skipping: false,
            has_ended: false,
        }
    }

    /// The next line among the bytes already read. Blank lines are passed over.
    pub(super) fn next(&mut self) -> Option<Line<'_>> {
        while let Some(range) = self.next_range() {
            if self.is_skipping {
                self.is_skipping = false;
            } else if range.len() > self.max_bytes {
                return Some(Line::TooLong);
            } else if !is_blank(&self.buffer[range.clone()]) {
                return Some(Line::Whole(&self.buffer[range]));
            }
        }
        self.check_unfinished_line()
    }

    /// Where the next line is in the buffer, without its line end.
    fn next_range(&mut self) -> Option<Range<usize>> {
        let Some(offset) = memchr::memchr(b'\n', &self.buffer[self.searched..]) else {
            self.searched = self.buffer.len();
            return None;
        };
        let mut range = self.start..self.searched + offset;
        self.searched = range.end + 1;
        self.start = self.searched;
        if self.buffer[range.clone()].ends_with(b"\r") {
            range.end -= 1;
        }
        Some(range)
    }

    /// Reports a line that is too long as soon as it is, and drops what has come of it.
    fn check_unfinished_line(&mut self) -> Option<Line<'_>> {
        let length = self.searched - self.start;
        // One byte more may be the CR of a CRLF.
        let is_newly_too_long = !self.is_skipping && length > self.max_bytes.saturating_add(1);
        self.is_skipping |= is_newly_too_long;
        if self.is_skipping {
            self.start = self.searched;
        }
        is_newly_too_long.then_some(Line::TooLong)
    }

    /// Reads more. False once the input has ended and its last line was handed out.
    pub(super) async fn fill(&mut self) -> io::Result<bool> {
        if self.has_ended {
            return Ok(false);
        }
        if self.start > 0 {
            self.buffer.drain(..self.start);
            self.buffer.shrink_to(2 * READ_BYTES);
            self.searched -= self.start;
            self.start = 0;
        }
        self.buffer.reserve(READ_BYTES);
        let mut input = (&mut self.input).take(READ_BYTES as u64);
        let bytes_read = input.read_buf(&mut self.buffer).await?;
        if bytes_read == 0 {
            // A last line needs no line end.
            self.buffer.push(b'\n');
            self.has_ended = true;
        }
        Ok(true)
    }
}

fn is_blank(line: &[u8]) -> bool {
    let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    line.trim_ascii().is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_line_past_the_limit_is_never_held_whole() {
        let input = tokio::io::repeat(b'x').take(10 << 20).chain(&b"\nnext"[..]);
        let mut lines = Lines::new(input, 100_000);
        let mut seen = Vec::new();
        while lines.fill().await.unwrap() {
            assert!(lines.buffer.capacity() < 400_000);
            while let Some(line) = lines.next() {
                seen.push(match line {
                    Line::Whole(line) => String::from_utf8_lossy(line).into_owned(),
                    Line::TooLong => "too long".to_owned(),
                });
            }
        }
        assert_eq!(seen, ["too long", "next"]);
    }
}
