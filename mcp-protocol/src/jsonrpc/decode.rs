//! Decoding a struct from members that the scanner has found already, so that none is read twice.

use std::{fmt, slice};

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, Error as _, IntoDeserializer, MapAccess, Visitor},
};
use serde_json::{Error, value::RawValue};

use super::{Fields, Raw};

/// What a [`RawBuf`] calls itself, so that a [`Member`] knows it.
const RAW_BUF: &str = "mcp_protocol::RawBuf";

/// A [`Raw`] that owns its text. As the type of a parameter, it leaves that as JSON, to decode later.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RawBuf {
    json: Box<str>,
}

impl RawBuf {
    /// The value.
    pub fn as_raw(&self) -> Raw<'_> {
        Raw { json: &self.json }
    }
}

impl<'de> Deserialize<'de> for RawBuf {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(RAW_BUF, RawBufVisitor)
    }
}

struct RawBufVisitor;

impl<'de> Visitor<'de> for RawBufVisitor {
    type Value = RawBuf;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    /// From a [`Member`].
    fn visit_str<E>(self, json: &str) -> Result<RawBuf, E> {
        Ok(RawBuf { json: json.into() })
    }

    /// From serde_json.
    fn visit_newtype_struct<D: Deserializer<'de>>(self, value: D) -> Result<RawBuf, D::Error> {
        Ok(RawBuf { json: Box::<RawValue>::deserialize(value)?.into() })
    }
}

impl Fields<'_> {
    /// Decodes a struct by [getting](Self::get) each of its fields, so other members are never read.
    #[doc(hidden)]
    pub fn decode_struct<'de, T: Deserialize<'de>>(&'de self) -> Result<T, Error> {
        T::deserialize(Struct { object: self })
    }
}

struct Struct<'de> {
    object: &'de Fields<'de>,
}

impl<'de> Deserializer<'de> for Struct<'de> {
    type Error = Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_map(Members { object: self.object, fields: fields.iter(), value: None })
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("not a struct"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

struct Members<'de> {
    object: &'de Fields<'de>,
    /// Those that are still to be looked up.
    fields: slice::Iter<'static, &'static str>,
    /// The value of the field that was found last.
    value: Option<Raw<'de>>,
}

impl<'de> MapAccess<'de> for Members<'de> {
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
        seed.deserialize(Member { value })
    }
}

/// One member's value, which is not null. A type that needs more than this offers fails, and is then decoded from the
/// whole object by serde_json.
struct Member<'de> {
    value: Raw<'de>,
}

impl<'de> Deserializer<'de> for Member<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value.text() {
            Some(text) => visitor.visit_str(&text),
            None => serde_json::Deserializer::from_str(self.value.json).deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        if name == RAW_BUF {
            return visitor.visit_str(self.value.json);
        }
        serde_json::Deserializer::from_str(self.value.json)
            .deserialize_newtype_struct(name, visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
