//! Reads Rust values out of JavaScript ones.
//!
//! The usual deserializers put the offending value in their errors, which links float formatting into the wasm
//! and adds a tenth to its size.

use std::fmt::Display;

use js_sys::{Array, Reflect};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, IntoDeserializer, Unexpected, Visitor};
use wasm_bindgen::{JsCast, JsValue};

/// Why a JavaScript value does not fit a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{field}` {fault}")]
pub struct Misfit {
    field: &'static str,
    fault: &'static str,
}

/// Reads plain JavaScript data as a `T`. Unknown properties are ignored, and `null` is taken as absent.
///
/// A field that may be absent needs `#[serde(default)]`, even if it is an `Option`.
pub fn from_script<T: DeserializeOwned>(value: JsValue) -> Result<T, Misfit> {
    T::deserialize(Reader(value)).map_err(|misfit| misfit.in_field("value"))
}

impl Misfit {
    const WRONG: Self = Self { field: "", fault: "has the wrong type or value" };

    fn in_field(self, field: &'static str) -> Self {
        if self.field.is_empty() { Self { field, ..self } } else { self }
    }
}

impl de::Error for Misfit {
    fn custom<T: Display>(_: T) -> Self {
        Self::WRONG
    }

    fn invalid_type(_: Unexpected<'_>, _: &dyn Expected) -> Self {
        Self::WRONG
    }

    fn invalid_value(_: Unexpected<'_>, _: &dyn Expected) -> Self {
        Self::WRONG
    }

    fn unknown_variant(_: &str, _: &'static [&'static str]) -> Self {
        Self::WRONG
    }

    fn invalid_length(_: usize, _: &dyn Expected) -> Self {
        Self { field: "", fault: "is missing" }
    }
}

struct Reader(JsValue);

/// Gives an object's properties in the order of `names`. A struct read so takes half the code of one read by key.
struct Properties {
    object: JsValue,
    names: &'static [&'static str],
    current: &'static str,
}

impl<'de> de::SeqAccess<'de> for Properties {
    type Error = Misfit;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Misfit> {
        self.advance().map(|value| seed.deserialize(Reader(value))).transpose()
    }
}

impl Properties {
    fn advance(&mut self) -> Option<JsValue> {
        self.current = self.names.split_off_first()?;
        Reflect::get(&self.object, &self.current.into()).ok().filter(|value| !value.is_null_or_undefined())
    }
}

/// An enum's variant: a string, or an object whose one property holds its content.
struct Variant(&'static str, JsValue);

impl<'de> de::MapAccess<'de> for Variant {
    type Error = Misfit;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Misfit> {
        seed.deserialize(self.0.into_deserializer()).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Misfit> {
        seed.deserialize(Reader(std::mem::take(&mut self.1)))
    }
}

impl Variant {
    fn of(value: JsValue, names: &'static [&'static str]) -> Option<Self> {
        let word = value.as_string();
        let mut properties = Properties { object: value, names, current: "" };
        names.iter().find_map(|name| match &word {
            Some(word) => (word == name).then_some(Self(name, JsValue::UNDEFINED)),
            None => properties.advance().map(|content| Self(name, content)),
        })
    }
}

struct Items(js_sys::ArrayIntoIter);

impl<'de> de::SeqAccess<'de> for Items {
    type Error = Misfit;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Misfit> {
        self.0.next().map(|item| seed.deserialize(Reader(item))).transpose()
    }
}

impl<'de> de::Deserializer<'de> for Reader {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        let number = self.0.as_f64().ok_or(Misfit::WRONG)?;
        if number as u64 as f64 == number { visitor.visit_u64(number as u64) } else { visitor.visit_f64(number) }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_bool(self.0.as_bool().ok_or(Misfit::WRONG)?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_string(self.0.as_string().ok_or(Misfit::WRONG)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_seq(Items(self.0.dyn_into::<Array>().map_err(|_| Misfit::WRONG)?.into_iter()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Misfit> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        if !self.0.is_object() {
            return Err(Misfit::WRONG);
        }
        let mut properties = Properties { object: self.0, names: fields, current: "" };
        visitor.visit_seq(&mut properties).map_err(|misfit| misfit.in_field(properties.current))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        visitor.visit_enum(de::value::MapAccessDeserializer::new(Variant::of(self.0, variants).ok_or(Misfit::WRONG)?))
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf ignored_any unit_struct newtype_struct tuple_struct map identifier
    }
}
