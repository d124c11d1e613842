//! Finding where each value of a JSON text begins and ends.
//!
//! Most of a request is passed on undecoded, and skipping over it with serde takes half of a call's time. This
//! checks the syntax and the limits in one pass and builds nothing. Decoding, and saying what is wrong with
//! broken JSON, stay with serde.

use std::{borrow::Cow, ops::Range};

/// serde decodes nothing deeper, and the scanner's stack stays small.
pub(super) const DEEPEST: usize = 128;

/// Why a scan stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    Syntax,
    TooDeep,
    TooMany,
    Reserved,
}

/// serde_json parses the string under this name as JSON of its own, with no regard for any limit.
const RESERVED_NAME: &str = "$serde_json::private::RawValue";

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

    /// Passes over a value, and says where it was. Most are strings, which take no call.
    #[inline(always)]
    pub(super) fn value(&mut self) -> Result<Range<usize>, Stop> {
        let (first, start) = (self.peek(), self.at);
        if first == Some(b'"') {
            self.string().map(drop)?
        } else {
            self.other_value(first)?
        }
        Ok(start..self.at)
    }

    fn other_value(&mut self, first: Option<u8>) -> Result<(), Stop> {
        match first {
            Some(b'{') => self.object(|this, _| this.value().map(drop)),
            Some(b'[') => self.array(|this| this.value().map(drop)),
            Some(b't') => self.word(b"true"),
            Some(b'f') => self.word(b"false"),
            Some(b'n') => self.word(b"null"),
            _ => self.number(),
        }
    }

    /// Has `member` pass over the value of each name in the object that comes next.
    pub(super) fn object(
        &mut self,
        mut member: impl FnMut(&mut Self, Name) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.list(b'{', b'}', |this| {
            let name = this.string()?;
            if name.is(this.text, RESERVED_NAME) {
                return Err(Stop::Reserved);
            }
            this.expect(b':')?;
            member(this, name)
        })
    }

    /// Has `item` pass over each value in the array that comes next.
    pub(super) fn array(
        &mut self,
        item: impl FnMut(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.list(b'[', b']', item)
    }

    fn list(
        &mut self,
        open: u8,
        close: u8,
        mut item: impl FnMut(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.expect(open)?;
        self.levels_left = self.levels_left.checked_sub(1).ok_or(Stop::TooDeep)?;
        let mut has_more = self.peek() != Some(close);
        while has_more {
            self.values_left = self.values_left.checked_sub(1).ok_or(Stop::TooMany)?;
            item(self)?;
            has_more = self.peek() == Some(b',');
            self.at += usize::from(has_more);
        }
        self.levels_left += 1;
        self.expect(close)
    }

    #[inline(always)]
    fn string(&mut self) -> Result<Name, Stop> {
        self.expect(b'"')?;
        let start = self.at;
        let mut end = end_of_plain_text(self.text.as_bytes(), start);
        let has_escapes = self.text.as_bytes().get(end) != Some(&b'"');
        if has_escapes {
            end = end_of_escaped_text(self.text.as_bytes(), end).ok_or(Stop::Syntax)?;
        }
        self.at = end + 1;
        Ok(Name { inside: start..end, has_escapes })
    }

    fn number(&mut self) -> Result<(), Stop> {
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

    fn digits(&mut self) -> Result<(), Stop> {
        let start = self.at;
        while self.pass(|byte| byte.is_ascii_digit()) {}
        if self.at > start { Ok(()) } else { Err(Stop::Syntax) }
    }

    fn word(&mut self, word: &[u8]) -> Result<(), Stop> {
        word.iter()
            .all(|letter| self.pass(|byte| byte == *letter))
            .then_some(())
            .ok_or(Stop::Syntax)
    }

    /// Passes over `byte`, and any white space before it.
    fn expect(&mut self, byte: u8) -> Result<(), Stop> {
        if self.text.as_bytes().get(self.at) != Some(&byte) && self.peek() != Some(byte) {
            return Err(Stop::Syntax);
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
        let found =
            (equal(word, b'"') | equal(word, b'\\') | below(word, b' ')) & !word & (ONES << 7);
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
        let escape = match bytes.get(at..)? {
            [b'"', ..] => return Some(at),
            [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => 2,
            [b'\\', b'u', a, b, c, d, ..]
                if [a, b, c, d].iter().all(|it| it.is_ascii_hexdigit()) =>
            {
                6
            }
            _ => return None,
        };
        at = end_of_plain_text(bytes, at + escape);
    }
}

/// Where a string is, between its quotes.
#[derive(Debug, Clone)]
pub(super) struct Name {
    inside: Range<usize>,
    has_escapes: bool,
}

impl Name {
    /// What it says, in the `text` that was scanned.
    #[inline]
    pub(super) fn read<'t>(&self, text: &'t str) -> Cow<'t, [u8]> {
        match self.has_escapes {
            false => Cow::Borrowed(text.as_bytes().get(self.inside.clone()).unwrap_or_default()),
            true => Cow::Owned(self.unescaped(text).into()),
        }
    }

    /// Whether it says `name`.
    #[inline(always)]
    pub(super) fn is(&self, text: &str, name: &str) -> bool {
        match self.has_escapes {
            false => {
                self.inside.end - self.inside.start == name.len()
                    && text.as_bytes().get(self.inside.clone()) == Some(name.as_bytes())
            }
            true => self.unescaped(text) == name,
        }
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
