//! A parser of server-sent events (SSE), as far as MCP uses them: the data and the id of each.
//!
//! It is not left to a library, because the caller must know how much is buffered, to bound it.

use std::{mem, time::Duration};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Default)]
pub(super) struct SseParser {
    /// The line so far.
    line: Vec<u8>,
    /// The data of the event so far.
    data: Vec<u8>,
    /// Whether the event is of a type other than `message`.
    is_other_type: bool,
    /// The id of the event so far.
    id: Option<String>,
    last_event_id: Option<String>,
    last_byte: u8,
    retry_delay: Option<Duration>,
}

impl SseParser {
    /// Takes the next bytes of the stream, and returns the data of each event that they finish.
    pub(super) fn feed(&mut self, chunk: &[u8]) -> Vec<Vec<u8>> {
        let mut events = Vec::new();
        for &byte in chunk {
            // A line ends with CR, LF or both, and a chunk may end between the two.
            match byte {
                b'\n' if self.last_byte == b'\r' => {}
                b'\n' | b'\r' => events.extend(self.end_line()),
                _ => self.line.push(byte),
            }
            self.last_byte = byte;
        }
        events
    }

    pub(super) fn buffered_bytes(&self) -> usize {
        self.line.len() + self.data.len()
    }

    /// The id of the last whole event that had one, if one has ended since this was last called.
    pub(super) fn take_last_event_id(&mut self) -> Option<String> {
        self.last_event_id.take()
    }

    /// The last `retry` field, if there was one since this was last called.
    pub(super) fn take_retry_delay(&mut self) -> Option<Duration> {
        self.retry_delay.take()
    }

    /// Returns an event's data, if the line is the empty one that ends it.
    fn end_line(&mut self) -> Option<Vec<u8>> {
        let line = mem::take(&mut self.line);
        let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line);
        if line.is_empty() {
            return self.end_event();
        }
        if let Some(data) = line.strip_prefix(b"data:") {
            self.data.extend_from_slice(data.trim_ascii());
        } else if let Some(event_type) = line.strip_prefix(b"event:") {
            self.is_other_type = !matches!(event_type.trim_ascii(), b"" | b"message");
        } else if let Some(id) = line.strip_prefix(b"id:") {
            self.id = Some(String::from_utf8_lossy(id.trim_ascii()).into_owned());
        } else if let Some(millis) = line.strip_prefix(b"retry:") {
            let millis = String::from_utf8_lossy(millis).trim().parse().ok();
            self.retry_delay = millis.map(Duration::from_millis);
        }
        None
    }

    fn end_event(&mut self) -> Option<Vec<u8>> {
        if self.id.is_some() {
            self.last_event_id = self.id.take();
        }
        let data = mem::take(&mut self.data);
        let is_other_type = mem::take(&mut self.is_other_type);
        if is_other_type || data.is_empty() { None } else { Some(data) }
    }
}

#[cfg(test)]
mod tests {
    use super::SseParser;

    #[test]
    fn events_are_found_however_lines_end_and_chunks_fall() {
        let stream = b": hi\r\n\r\nid: 1\ndata:\n\nevent: message\r\ndata: {\r\ndata:}\r\n\r\n\
            event: ping\ndata: x\n\ndata: 2\r\r";
        for size in 1..stream.len() {
            let mut parser = SseParser::default();
            let seen: Vec<_> = stream.chunks(size).flat_map(|chunk| parser.feed(chunk)).collect();
            assert_eq!(seen, [&b"{}"[..], b"2"]);
        }
    }

    #[test]
    fn the_id_of_an_event_that_breaks_off_does_not_count() {
        let mut parser = SseParser::default();
        parser.feed(b"id: 1\ndata: a\n\ndata: b\n\nid: 2\ndata: c");
        assert_eq!(parser.take_last_event_id().as_deref(), Some("1"));
    }
}
