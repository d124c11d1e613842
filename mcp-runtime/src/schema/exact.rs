//! The fast path: arguments that need no mending, checked on their one way into their type.
//!
//! serde would pass over an unknown member and knows nothing of bounds, so [`Checked`] stands between the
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
    Schema,
    fit::{Fit, Mode},
};

/// None if anything is amiss. The slow path then says what.
pub(super) fn decode<T: DeserializeOwned>(schema: &Schema, text: &str) -> Option<T> {
    let object = Object { schema, into: PhantomData };
    serde_json::Deserializer::from_str(text).deserialize_map(object).ok()
}

struct Object<'a, T> {
    schema: &'a Schema,
    into: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Object<'_, T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<T, A::Error> {
        let required_left = self.schema.properties.iter().filter(|it| it.is_required).count();
        T::deserialize(MapAccessDeserializer::new(Checked {
            members,
            schema: self.schema,
            rules: None,
            required_left,
        }))
    }
}

struct Checked<'a, A> {
    members: A,
    schema: &'a Schema,
    /// The rules for the value that comes next, unless its type enforces them all.
    rules: Option<&'a Value>,
    required_left: usize,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Checked<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let Some(name) = self.members.next_key::<&str>()? else {
            return if self.required_left == 0 { Ok(None) } else { Err(Error::custom("missing")) };
        };
        let known = self.schema.properties.iter().find(|it| it.name == name);
        let known = known.ok_or_else(|| Error::custom("unknown"))?;
        self.required_left = self.required_left.saturating_sub(known.is_required.into());
        self.rules = (!known.is_plain).then(|| &self.schema.rules["properties"][name]);
        seed.deserialize(BorrowedStrDeserializer::new(name)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        let Some(rules) = self.rules else { return self.members.next_value_seed(seed) };
        let raw: &RawValue = self.members.next_value()?;
        check(self.schema, raw, rules).map_err(Error::custom)?;
        seed.deserialize(raw).map_err(Error::custom)
    }
}

fn check(schema: &Schema, raw: &RawValue, rules: &Value) -> Result<(), String> {
    let mut value = Value::deserialize(raw).map_err(|error| error.to_string())?;
    Fit::new(schema, Mode::Exact).run(&mut value, rules)
}
