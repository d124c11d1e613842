//! The JSON scanner, which finds where each value of a text begins and ends.
//!
//! Most of a request is passed on undecoded, and skipping over it with serde takes half of a call's time. This
//! checks the syntax and the limits in one pass and builds nothing. Decoding, and saying what is wrong with
//! broken JSON, stay with serde.
//!
//! It is the one file that is written for speed, and nothing outside `jsonrpc` sees it. The fuzz target `envelope`
//! checks that it agrees with serde.

use std::{borrow::Cow, ops::Range};

/// serde decodes nothing deeper, and the scanner's stack stays small.
pub(super) const MAX_DEPTH: usize = 128;

/// Why a scan stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ScanError {
    Syntax,
    TooDeep,
    TooManyValues,
    ReservedKey,
}

/// serde_json parses the string under this name as JSON of its own, with no regard for any limit.
pub(super) const RESERVED_KEY: &str = "$serde_json::private::RawValue";

pub(super) struct Scanner<'a> {
    text: &'a str,
    at: usize,
    levels_left: usize,
    values_left: usize,
}

impl<'a> Scanner<'a> {
    /// It recurses, so `max_depth` must be modest.
    pub(super) fn new(text: &'a str, max_depth: usize, max_values: usize) -> Self {
        Self { text, at: 0, levels_left: max_depth, values_left: max_values }
    }

    /// The first byte of what comes next.
    pub(super) fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                byte @ b'!'.. => return Some(byte),
                b' ' | b'\t' | b'\r' | b'\n' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    pub(super) fn position(&self) -> usize {
        self.at
    }

    pub(super) fn is_at_end(&mut self) -> bool {
        self.peek().is_none()
    }

    pub(super) fn expect_end(&mut self) -> Result<(), ScanError> {
        if self.is_at_end() { Ok(()) } else { Err(ScanError::Syntax) }
    }

    pub(super) fn slice(&self, range: Range<usize>) -> Result<&'a str, ScanError> {
        self.text.get(range).ok_or(ScanError::Syntax)
    }

    /// What `key` says, with its escapes resolved.
    pub(super) fn read_key(&self, key: &Key) -> Cow<'a, [u8]> {
        if key.has_escapes {
            return Cow::Owned(key.unescaped(self.text).into());
        }
        Cow::Borrowed(self.text.as_bytes().get(key.inside.clone()).unwrap_or_default())
    }

    pub(super) fn skip_value(&mut self) -> Result<(), ScanError> {
        self.value()?;
        Ok(())
    }

    /// Passes over a value, and says where it was. Most are strings, which take no call.
    #[inline(always)]
    pub(super) fn value(&mut self) -> Result<Range<usize>, ScanError> {
        let first = self.peek();
        let start = self.at;
        if first == Some(b'"') {
            self.string()?;
        } else {
            self.other_value(first)?;
        }
        Ok(start..self.at)
    }

    fn other_value(&mut self, first: Option<u8>) -> Result<(), ScanError> {
        match first {
            Some(b'{') => self.object(|scanner, _| scanner.skip_value()),
            Some(b'[') => self.array(Self::skip_value),
            Some(b't') => self.word(b"true"),
            Some(b'f') => self.word(b"false"),
            Some(b'n') => self.word(b"null"),
            _ => self.number(),
        }
    }

    /// Has `member` pass over the value of each key in the object that comes next.
    pub(super) fn object(
        &mut self,
        mut member: impl FnMut(&mut Self, Key) -> Result<(), ScanError>,
    ) -> Result<(), ScanError> {
        self.list(b'{', b'}', |scanner| {
            let key = scanner.string()?;
            if key.is(scanner.text, RESERVED_KEY) {
                return Err(ScanError::ReservedKey);
            }
            scanner.expect(b':')?;
            member(scanner, key)
        })
    }

    /// Has `item` pass over each value in the array that comes next.
    pub(super) fn array(
        &mut self,
        item: impl FnMut(&mut Self) -> Result<(), ScanError>,
    ) -> Result<(), ScanError> {
        self.list(b'[', b']', item)
    }

    fn list(
        &mut self,
        open: u8,
        close: u8,
        mut item: impl FnMut(&mut Self) -> Result<(), ScanError>,
    ) -> Result<(), ScanError> {
        self.expect(open)?;
        self.levels_left = self.levels_left.checked_sub(1).ok_or(ScanError::TooDeep)?;
        let mut has_more = self.peek() != Some(close);
        while has_more {
            self.values_left = self.values_left.checked_sub(1).ok_or(ScanError::TooManyValues)?;
            item(self)?;
            has_more = self.peek() == Some(b',');
            if has_more {
                self.at += 1;
            }
        }
        self.levels_left += 1;
        self.expect(close)
    }

    #[inline(always)]
    fn string(&mut self) -> Result<Key, ScanError> {
        self.expect(b'"')?;
        let start = self.at;
        let mut end = end_of_plain_text(self.text.as_bytes(), start);
        let has_escapes = self.text.as_bytes().get(end) != Some(&b'"');
        if has_escapes {
            end = end_of_escaped_text(self.text.as_bytes(), end).ok_or(ScanError::Syntax)?;
        }
        self.at = end + 1;
        Ok(Key { inside: start..end, has_escapes })
    }

    fn number(&mut self) -> Result<(), ScanError> {
        self.pass(|byte| byte == b'-');
        if !self.pass(|byte| byte == b'0') {
            self.digits()?;
        }
        if self.pass(|byte| byte == b'.') {
            self.digits()?;
        }
        if self.pass(|byte| matches!(byte, b'e' | b'E')) {
            self.pass(|byte| matches!(byte, b'+' | b'-'));
            self.digits()?;
        }
        Ok(())
    }

    fn digits(&mut self) -> Result<(), ScanError> {
        let start = self.at;
        while self.pass(|byte| byte.is_ascii_digit()) {}
        if self.at > start { Ok(()) } else { Err(ScanError::Syntax) }
    }

    fn word(&mut self, word: &[u8]) -> Result<(), ScanError> {
        for letter in word {
            if !self.pass(|byte| byte == *letter) {
                return Err(ScanError::Syntax);
            }
        }
        Ok(())
    }

    /// Passes over `byte`, and any white space before it.
    fn expect(&mut self, byte: u8) -> Result<(), ScanError> {
        if self.text.as_bytes().get(self.at) != Some(&byte) && self.peek() != Some(byte) {
            return Err(ScanError::Syntax);
        }
        self.at += 1;
        Ok(())
    }

    /// Passes over one byte, if it `fits`.
    fn pass(&mut self, fits: impl Fn(u8) -> bool) -> bool {
        let fits = self.text.as_bytes().get(self.at).is_some_and(|byte| fits(*byte));
        if fits {
            self.at += 1;
        }
        fits
    }
}

/// Where the next quote, backslash or control character is. It looks at eight bytes at a time.
#[inline(always)]
fn end_of_plain_text(bytes: &[u8], mut at: usize) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    // Among ASCII bytes, this sets the top bit of the first that is less than `limit`, and of none before it.
    let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit));
    let equal = |word: u64, byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
    while let Some(eight) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let word = u64::from_le_bytes(*eight);
        let candidates = equal(word, b'"') | equal(word, b'\\') | below(word, b' ');
        let top_bits_of_ascii = !word & (ONES << 7);
        let found = candidates & top_bits_of_ascii;
        if found != 0 {
            return at + found.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    at + bytes.iter().skip(at).take_while(|byte| !matches!(byte, ..b' ' | b'"' | b'\\')).count()
}

/// Where the closing quote is, if all that comes before it may stand in a string.
#[cold]
fn end_of_escaped_text(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        let escape_length = match bytes.get(at..)? {
            [b'"', ..] => return Some(at),
            [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => 2,
            [b'\\', b'u', rest @ ..] if rest.get(..4)?.iter().all(u8::is_ascii_hexdigit) => 6,
            _ => return None,
        };
        at = end_of_plain_text(bytes, at + escape_length);
    }
}

/// Where a member's name, or another string, is in the scanned text: between its quotes.
#[derive(Debug, Clone)]
pub(super) struct Key {
    inside: Range<usize>,
    has_escapes: bool,
}

impl Key {
    /// Whether it says `name`, in the `text` that was scanned.
    #[inline(always)]
    pub(super) fn is(&self, text: &str, name: &str) -> bool {
        if self.has_escapes {
            return self.unescaped(text) == name;
        }
        text.as_bytes().get(self.inside.clone()) == Some(name.as_bytes())
    }

    /// Half of a surrogate pair says nothing.
    #[cold]
    fn unescaped(&self, text: &str) -> String {
        let quoted = text.get(self.inside.start - 1..=self.inside.end).unwrap_or_default();
        serde_json::from_str(quoted).unwrap_or_default()
    }

    /// The same string, in a text that begins `offset` bytes later.
    pub(super) fn relative_to(self, offset: usize) -> Self {
        Self { inside: self.inside.start - offset..self.inside.end - offset, ..self }
    }
}
