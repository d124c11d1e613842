//! Decoding arguments that are right as they are, in one pass and with no tree of values in between.
//!
//! serde would pass over an unknown member and knows nothing of bounds, so [`CheckedMembers`] stands between the
//! parser and the type and sees each member first.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{
        DeserializeOwned, DeserializeSeed, Error, MapAccess, Visitor,
        value::{BorrowedStrDeserializer, MapAccessDeserializer},
    },
};
use serde_json::{Value, value::RawValue};

use super::{
    compiled::Compiled,
    validate::{Mode, validate},
};

/// None if anything is amiss. Full validation then says what.
pub(super) fn decode<T: DeserializeOwned>(schema: &Compiled, text: &str) -> Option<T> {
    let visitor = ArgumentsVisitor { schema, into: PhantomData };
    serde_json::Deserializer::from_str(text).deserialize_map(visitor).ok()
}

struct ArgumentsVisitor<'a, T> {
    schema: &'a Compiled,
    into: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for ArgumentsVisitor<'_, T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<T, A::Error> {
        let schema = self.schema;
        let required_left =
            schema.properties.iter().filter(|property| property.is_required).count();
        let members = CheckedMembers { members, schema, rules: None, required_left };
        T::deserialize(MapAccessDeserializer::new(members))
    }
}

struct CheckedMembers<'a, A> {
    members: A,
    schema: &'a Compiled,
    /// The rules for the value that comes next, unless its type enforces them all.
    rules: Option<&'a Value>,
    required_left: usize,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for CheckedMembers<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let Some(name) = self.members.next_key::<&str>()? else {
            return if self.required_left == 0 { Ok(None) } else { Err(Error::custom("missing")) };
        };
        let property = self.schema.properties.iter().find(|property| property.name == name);
        let property = property.ok_or_else(|| Error::custom("unknown"))?;
        if property.is_required {
            self.required_left = self.required_left.saturating_sub(1);
        }
        self.rules = (!property.is_plain).then(|| &self.schema.root["properties"][name]);
        seed.deserialize(BorrowedStrDeserializer::new(name)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        let Some(rules) = self.rules else { return self.members.next_value_seed(seed) };
        let raw: &RawValue = self.members.next_value()?;
        check(self.schema, raw, rules).map_err(Error::custom)?;
        seed.deserialize(raw).map_err(Error::custom)
    }
}

fn check(schema: &Compiled, raw: &RawValue, rules: &Value) -> Result<(), String> {
    let mut value = Value::deserialize(raw).map_err(|error| error.to_string())?;
    validate(schema, rules, &mut value, Mode::Exact)
}
