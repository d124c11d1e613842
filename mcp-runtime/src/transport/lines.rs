//! Splitting a stream into lines of bounded length.

use std::io;

use tokio::io::{AsyncRead, AsyncReadExt};

const CHUNK: usize = 64 << 10;

pub(super) enum Line<'a> {
    Whole(&'a [u8]),
    /// It passed the limit. Its remainder is skipped as it arrives.
    TooLong,
}

pub(super) struct Lines<R> {
    input: R,
    limit: usize,
    buffer: Vec<u8>,
    /// Where the next line starts.
    start: usize,
    /// How far the search for its end has come, so that no byte is searched twice.
    searched: usize,
    skipping: bool,
    ended: bool,
}

impl<R: AsyncRead + Unpin> Lines<R> {
    pub(super) fn new(input: R, limit: usize) -> Self {
        Self {
            input,
            limit,
            buffer: Vec::new(),
            start: 0,
            searched: 0,
            skipping: false,
            ended: false,
        }
    }

    /// The next line among the bytes already read. Blank lines are passed over.
    pub(super) fn next(&mut self) -> Option<Line<'_>> {
        loop {
            let Some(offset) = memchr::memchr(b'\n', &self.buffer[self.searched..]) else {
                self.searched = self.buffer.len();
                // One byte more may be the CR of a CRLF.
                let overflows =
                    !self.skipping && self.searched - self.start > self.limit.saturating_add(1);
                self.skipping |= overflows;
                if self.skipping {
                    self.start = self.searched;
                }
                return overflows.then_some(Line::TooLong);
            };
            let line = &self.buffer[self.start..self.searched + offset];
            self.searched += offset + 1;
            self.start = self.searched;
            let line = line.strip_suffix(b"\r").unwrap_or(line);
            if std::mem::take(&mut self.skipping) {
                continue;
            } else if line.len() > self.limit {
                return Some(Line::TooLong);
            } else if !line
                .strip_prefix("\u{feff}".as_bytes())
                .unwrap_or(line)
                .trim_ascii()
                .is_empty()
            {
                return Some(Line::Whole(line));
            }
        }
    }

    /// Reads more. False once the input has ended and its last line was handed out.
    pub(super) async fn fill(&mut self) -> io::Result<bool> {
        if self.ended {
            return Ok(false);
        }
        if self.start > 0 {
            self.buffer.drain(..self.start);
            self.buffer.shrink_to(2 * CHUNK);
            (self.searched, self.start) = (self.searched - self.start, 0);
        }
        self.buffer.reserve(CHUNK);
        if (&mut self.input).take(CHUNK as u64).read_buf(&mut self.buffer).await? == 0 {
            // A last line needs no line end.
            self.buffer.push(b'\n');
            self.ended = true;
        }
        Ok(true)
    }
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
