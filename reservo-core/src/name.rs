//! Names that match whatever their case, accents or spacing.

use foldhash::HashMap;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{Error, error::Quoted};

/// The form in which names are compared: ` ÁTICO ` becomes `atico`.
///
/// The database keeps it as `room_key`, and refuses overlaps by it, so it must never change.
pub(crate) fn fold(name: &str) -> String {
    // No name is nearly so long, so there is nothing that folding could make it match.
    if name.len() > 4096 {
        return name[..name.floor_char_boundary(4096)].to_owned();
    }
    // Marks outside this block are letters' own parts, as in Devanagari or Japanese, and tell names apart.
    let is_accent = |c: &char| is_combining_mark(*c) && ('\u{300}'..='\u{36f}').contains(c);
    let words = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let lower = words.nfd().filter(|c| !is_accent(c)).flat_map(char::to_lowercase);
    // The way through upper case makes `ß` one with `ss`, and a final `ς` with `σ`.
    lower.flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

/// The first few of `items` for a message, and how many more there are.
pub(crate) fn list_some(items: impl IntoIterator<Item: ToString>) -> String {
    const MAX_LISTED: usize = 12;
    let mut items = items.into_iter();
    let listed: Vec<String> =
        items.by_ref().take(MAX_LISTED).map(|item| item.to_string()).collect();
    match items.count() {
        0 => listed.join(", "),
        more => format!("{} and {more} more", listed.join(", ")),
    }
}

pub(crate) trait Named {
    /// What it is called in a message.
    const NOUN: &'static str;

    fn name(&self) -> &str;
}

/// Things in the order in which they were given, to be found by name.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct NameIndex<T> {
    items: Vec<T>,
    /// Under the exact name too, which spares the usual request the folding.
    positions: HashMap<String, usize>,
}

impl<T: Named> NameIndex<T> {
    pub(crate) fn new(items: Vec<T>) -> Self {
        let spellings =
            |(at, item): (usize, &T)| [(fold(item.name()), at), (item.name().to_owned(), at)];
        Self { positions: items.iter().enumerate().flat_map(spellings).collect(), items }
    }

    pub(crate) fn all(&self) -> &[T] {
        &self.items
    }

    pub(crate) fn get(&self, name: &str) -> Option<&T> {
        self.items.get(*self.positions.get(name).or_else(|| self.positions.get(&fold(name)))?)
    }

    /// Like `get`, with an error that names the ones there are.
    pub(crate) fn find(&self, name: &str) -> Result<&T, Error> {
        self.get(name).ok_or_else(|| {
            let mut names: Vec<&str> = self.items.iter().map(Named::name).collect();
            let mut more = String::new();
            if names.len() > 30 {
                // Of too many to list, those that look like what was asked for come first.
                let asked = fold(name);
                names.sort_by_cached_key(|name| !fold(name).contains(&asked));
                more = format!(" and {} more", names.split_off(30).len());
            }
            let noun = T::NOUN;
            Error::invalid(format!(
                "There is no {noun} {}. The {noun}s are: {}{more}.",
                Quoted(name),
                names.join(", ")
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::fold;

    #[test]
    fn case_accents_and_spacing_do_not_count() {
        assert_eq!(fold("  SALA \u{a0}Ático "), fold("sala a\u{301}tico"));
        assert_eq!(
            ["Ático", "Großer Saal", "GROẞER SAAL", "Ερμής", "ΕΡΜΗΣ", "İzmir", "Işık"].map(fold),
            ["atico", "grosser saal", "grosser saal", "ερμησ", "ερμησ", "izmir", "isik"]
        );
        assert_ne!(fold("かき"), fold("がき"));
    }
}
