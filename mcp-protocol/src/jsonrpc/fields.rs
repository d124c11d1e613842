//! The parameters of a request: a JSON object whose members are found, and not decoded yet.

use std::{borrow::Cow, ops::Range};

use super::{
    Raw,
    scan::{Key, ScanError, Scanner},
};

/// An object, split into its members.
///
/// The runtime takes `_meta` from a request's parameters and a primitive takes the rest, and neither reads
/// the other's part.
#[derive(Debug, Clone)]
pub struct Fields<'a> {
    json: Cow<'a, str>,
    members: Vec<Member>,
}

/// Where a member is in its object's JSON.
#[derive(Debug, Clone)]
struct Member {
    key: Key,
    value: Range<usize>,
}

impl<'a> Fields<'a> {
    /// The object that comes next.
    pub(super) fn scan(scanner: &mut Scanner<'a>) -> Result<Self, ScanError> {
        let start = scanner.position();
        let mut members = Vec::new();
        scanner.object(|scanner, key| {
            let value = scanner.value()?;
            let value = value.start - start..value.end - start;
            members.push(Member { key: key.relative_to(start), value });
            Ok(())
        })?;
        let json = scanner.slice(start..scanner.position())?;
        Ok(Self { json: Cow::Borrowed(json), members })
    }

    /// The member `name`, unless it is missing or null. Of two with one name, the last counts.
    pub fn get(&self, name: &str) -> Option<Raw<'_>> {
        let member = self.members.iter().rfind(|member| member.key.is(&self.json, name))?;
        let json = self.json.get(member.value.clone())?;
        Raw { json }.unless_null()
    }

    /// The member `name`, if it is a string.
    pub fn text(&self, name: &str) -> Option<Cow<'_, str>> {
        self.get(name)?.text()
    }

    /// The whole object.
    pub fn raw(&self) -> Raw<'_> {
        Raw { json: &self.json }
    }

    /// A copy that outlives the frame.
    pub fn to_static(&self) -> Fields<'static> {
        Fields { json: Cow::Owned(self.json.as_ref().to_owned()), members: self.members.clone() }
    }
}

impl Default for Fields<'_> {
    fn default() -> Self {
        Self { json: Cow::Borrowed("{}"), members: Vec::new() }
    }
}
