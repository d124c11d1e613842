//! The parameters of a request: a JSON object whose members are found, and not decoded yet.

use std::{borrow::Cow, ops::Range, slice};

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, Error as _, IntoDeserializer, MapAccess, Visitor},
};
use serde_json::Error;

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

    /// Decodes a struct by [getting](Self::get) each of its fields, so other members are never read.
    #[doc(hidden)]
    pub fn decode_struct<'de, T: Deserialize<'de>>(&'de self) -> Result<T, Error> {
        T::deserialize(StructDeserializer { object: self })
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

struct StructDeserializer<'de> {
    object: &'de Fields<'de>,
}

impl<'de> Deserializer<'de> for StructDeserializer<'de> {
    type Error = Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_map(StructAccess { object: self.object, fields: fields.iter(), value: None })
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("not a struct"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

struct StructAccess<'de> {
    object: &'de Fields<'de>,
    /// Those that are still to be looked up.
    fields: slice::Iter<'static, &'static str>,
    /// The value of the field that was found last.
    value: Option<Raw<'de>>,
}

impl<'de> MapAccess<'de> for StructAccess<'de> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        for field in &mut self.fields {
            self.value = self.object.get(field);
            if self.value.is_some() {
                return seed.deserialize(field.into_deserializer()).map(Some);
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        let value = self.value.ok_or_else(|| Error::custom("a value before its key"))?;
        seed.deserialize(&mut serde_json::Deserializer::from_str(value.json))
    }
}
