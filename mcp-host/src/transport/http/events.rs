//! Server-sent events, as far as MCP uses them: the data of each one.
//!
//! This is written out because the caller must know how much is held, to bound it.

#[derive(Default)]
pub(super) struct Events {
    line: Vec<u8>,
    data: Vec<u8>,
    /// Whether the event is of a type other than `message`.
    is_foreign: bool,
    after_cr: bool,
    /// The last `retry` field.
    pub(super) retry: Option<std::time::Duration>,
}

impl Events {
    /// Takes the next bytes of the stream, and calls `event` for each one that they finish.
    pub(super) fn feed(&mut self, chunk: &[u8], mut event: impl FnMut(&[u8])) {
        for &byte in chunk {
            match (byte, std::mem::replace(&mut self.after_cr, byte == b'\r')) {
                (b'\n', true) => {}
                (b'\n' | b'\r', _) => self.end_line(&mut event),
                _ => self.line.push(byte),
            }
        }
    }

    pub(super) fn held(&self) -> usize {
        self.line.len() + self.data.len()
    }

    fn end_line(&mut self, event: &mut impl FnMut(&[u8])) {
        let line = std::mem::take(&mut self.line);
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        if let Some(data) = line.strip_prefix(b"data:") {
            self.data.extend_from_slice(data.trim_ascii());
        } else if let Some(kind) = line.strip_prefix(b"event:") {
            self.is_foreign = !matches!(kind.trim_ascii(), b"" | b"message");
        } else if let Some(millis) = line.strip_prefix(b"retry:") {
            self.retry = String::from_utf8_lossy(millis)
                .trim()
                .parse()
                .ok()
                .map(std::time::Duration::from_millis);
        } else if line.is_empty() {
            let data = std::mem::take(&mut self.data);
            if !std::mem::take(&mut self.is_foreign) && !data.is_empty() {
                event(&data);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Events;

    #[test]
    fn events_are_found_however_lines_end_and_chunks_fall() {
        let stream = b": hi\r\n\r\nid: 1\ndata:\n\nevent: message\r\ndata: {\r\ndata:}\r\n\r\nevent: ping\ndata: x\n\ndata: 2\r\r";
        for size in 1..stream.len() {
            let (mut events, mut seen) = (Events::default(), Vec::new());
            stream
                .chunks(size)
                .for_each(|chunk| events.feed(chunk, |data| seen.push(data.to_vec())));
            assert_eq!(seen, [&b"{}"[..], b"2"]);
        }
    }
}
