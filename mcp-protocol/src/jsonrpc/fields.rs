//! A JSON object split into its members, none of them decoded yet.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, Visitor, value::MapDeserializer},
};
use serde_json::value::RawValue;

/// The members of an object, each still raw JSON.
///
/// The runtime takes `_meta` from a request's parameters and a primitive takes the rest, and neither reads
/// the other's part.
#[derive(Debug, Clone, Default)]
pub struct Fields<'a>(Vec<(Cow<'a, str>, Cow<'a, RawValue>)>);

impl Fields<'_> {
    /// The member `name`, unless it is missing or null. Of two with one name, the last counts.
    pub fn get(&self, name: &str) -> Option<&RawValue> {
        self.present(name).filter(|value| value.get() != "null")
    }

    pub(super) fn present(&self, name: &str) -> Option<&RawValue> {
        self.iter().rfind(|(key, _)| *key == name).map(|(_, value)| value)
    }

    /// The member `name`, if it is a string.
    pub fn text(&self, name: &str) -> Option<Cow<'_, str>> {
        Key::deserialize(self.get(name)?).ok().map(|Key(text)| text)
    }

    /// Every member, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&str, &RawValue)> {
        self.0.iter().map(|(key, value)| (&**key, &**value))
    }

    /// Decodes the object as a `T`.
    pub fn decode<'de, T: Deserialize<'de>>(&'de self) -> Result<T, serde_json::Error> {
        T::deserialize(MapDeserializer::new(self.iter()))
    }

    /// A copy that outlives the frame.
    pub fn to_static(&self) -> Fields<'static> {
        let own = |(key, value): (&str, &RawValue)| {
            (Cow::Owned(key.to_owned()), Cow::Owned(value.to_owned()))
        };
        Fields(self.iter().map(own).collect())
    }
}

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Fields<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(FieldsVisitor)
    }
}

struct FieldsVisitor;

impl<'de> Visitor<'de> for FieldsVisitor {
    type Value = Fields<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Fields<'de>, A::Error> {
        let mut members = Vec::new();
        while let Some((Key(key), value)) = map.next_entry()? {
            members.push((key, Cow::Borrowed(value)));
        }
        Ok(Fields(members))
    }
}

/// A string that is borrowed unless it holds an escape. A bare `Cow<str>` always copies.
#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct Key<'a>(#[serde(borrow)] pub(crate) Cow<'a, str>);
