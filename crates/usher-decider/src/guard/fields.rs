//! Reads a command beside its schema, as a flat list of values.

use serde_json::Value;

use super::{CommandGuard, Mismatch, Strictness};
use crate::language::{Word, words};

static NULL: Value = Value::Null;
const MAX_REFERENCES: usize = 16;

/// One value in a command.
pub(super) struct Field<'a> {
    pub path: String,
    pub name: Vec<Word>,
    pub value: &'a Value,
    /// What it would be if the command did not touch it.
    pub current: Option<&'a Value>,
    pub schema: &'a Value,
    pub records: &'a [(String, String)],
    /// Its place among the required fields, which is their order in the type.
    pub place: usize,
    declared: &'a Value,
}

impl Field<'_> {
    pub fn about(&self) -> &str {
        self.declared["description"].as_str().unwrap_or_default()
    }

    pub fn text(&self) -> String {
        as_text(self.value)
    }

    pub fn label_of(&self, id: &str) -> Option<&str> {
        self.records.iter().find(|(known, _)| known == id).map(|(_, label)| label.as_str())
    }

    pub fn mismatch(&self) -> Mismatch {
        if self.is_a_record() { Mismatch::Record(self.path.clone()) } else { Mismatch::Value(self.path.clone()) }
    }

    pub fn is_free_text(&self) -> bool {
        self.value.is_string() && options(self.schema).is_empty() && !self.is_a_record()
    }

    pub fn is_called(&self, any_of: &str) -> bool {
        self.name.iter().any(|word| word.is_any(any_of))
    }

    pub fn is_a_record(&self) -> bool {
        !self.records.is_empty() || self.name.last().is_some_and(|word| word.is_any("id ids"))
    }

    /// It is required and has no current value, as whatever says which record an update is for.
    pub fn is_given_anew(&self) -> bool {
        self.place != usize::MAX && self.current.is_none()
    }

    pub fn must_be_given(&self) -> bool {
        self.is_a_change() || (!self.records.is_empty() && !self.value.is_null())
    }

    pub fn is_a_change(&self) -> bool {
        let is_same = |current: &Value| {
            current == self.value || current.as_f64().is_some_and(|number| Some(number) == self.value.as_f64())
        };
        !self.current.map_or(self.value.is_null(), is_same)
    }
}

pub(super) fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// A command's words and values.
#[derive(Default)]
pub(super) struct Subject<'a> {
    pub name: Vec<Word>,
    pub about: Vec<Word>,
    #[cfg_attr(not(feature = "embedded"), expect(dead_code, reason = "only the checker reads it"))]
    pub description: &'a str,
    pub fields: Vec<Field<'a>>,
    /// The names of the fields that it leaves alone.
    pub omitted: Vec<Word>,
    /// Those of them that it does not even list.
    pub absent: Vec<&'a str>,
    pub strictness: Strictness,
}

/// Follows references, and looks through an `Option`.
pub(super) fn resolve<'a>(root: &'a Value, mut schema: &'a Value) -> &'a Value {
    for _ in 0..MAX_REFERENCES {
        let referred = schema["$ref"].as_str().and_then(|pointer| root.pointer(pointer.strip_prefix('#')?));
        let optional = || match schema["anyOf"].as_array()?.as_slice() {
            [some, none] if none["type"] == "null" => Some(some),
            _ => None,
        };
        let Some(next) = referred.or_else(optional) else { break };
        schema = next;
    }
    schema
}

/// The names of an enum's variants. schemars lists documented ones apart.
pub(super) fn options(schema: &Value) -> Vec<&str> {
    let variants = schema["oneOf"].as_array().into_iter().flatten().chain([schema]);
    variants
        .flat_map(|variant| variant["enum"].as_array().into_iter().flatten().chain(variant.get("const")))
        .filter_map(Value::as_str)
        .collect()
}

/// For a command that is an enum: the variant's name, schema and contents, and its tag if that is among them.
fn variant<'a>(root: &'a Value, command: &'a Value) -> Option<(&'a str, &'a Value, &'a Value, &'a Value, &'a str)> {
    let variants = root["oneOf"].as_array().map_or(std::slice::from_ref(root), Vec::as_slice);
    variants.iter().find_map(|variant| {
        if let Some(name) = command.as_str() {
            return options(variant).contains(&name).then_some((name, variant, &NULL, &NULL, ""));
        }
        let properties = variant["properties"].as_object().filter(|_| root.get("oneOf").is_some())?;
        match properties.iter().find(|(_, schema)| schema.get("const").is_some()) {
            Some((tag, schema)) => (command[tag] == schema["const"]).then_some((
                schema["const"].as_str()?,
                variant,
                variant,
                command,
                tag.as_str(),
            )),
            None => properties
                .iter()
                .find_map(|(name, schema)| Some((name.as_str(), variant, schema, command.get(name)?, ""))),
        }
    })
}

impl<'a> Subject<'a> {
    /// Its verb says only that something changes, and its fields say what.
    pub fn is_an_update(&self) -> bool {
        self.name
            .first()
            .is_some_and(|verb| verb.is_any("set update change edit modify configure toggle mark adjust save"))
    }

    /// It only puts values somewhere, so the values say what it does.
    pub fn puts_values(&self) -> bool {
        let placing = "create new assign reassign move schedule reschedule book scale rename";
        self.is_an_update() || self.name.first().is_some_and(|verb| verb.is_any(placing))
    }

    pub fn read(guard: &'a CommandGuard, command: &'a Value, strictness: Strictness) -> Self {
        let root = &guard.schema;
        let (name, described, schema, contents, tag) =
            variant(root, command).unwrap_or((&guard.name, root, root, command, ""));
        let about = described["description"].as_str().unwrap_or_default();
        let mut subject =
            Self { name: words(name), about: words(about), description: about, strictness, ..Self::default() };
        subject.add(guard, "", schema, contents, Some(&guard.current).filter(|current| !current.is_null()), 0);
        subject.fields.retain(|field| tag.is_empty() || field.path != tag);
        // Null clears a field, unless the command's description says that it is a patch.
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| about.to_lowercase().contains(phrase));
        if says(&["null", "omitted", "left out", "only the"])
            && says(&["keep", "leave", "left", "stay", "unchanged", "only the"])
            && !says(&["clear", "unset"])
        {
            subject
                .fields
                .iter_mut()
                .filter(|field| field.value.is_null() && !field.schema.is_null())
                .for_each(|field| field.current = None);
        }
        let untouched = subject.fields.iter().filter(|field| !field.is_a_change() && !field.is_a_record());
        let absent = subject.absent.iter().flat_map(|name| words(name));
        subject.omitted = absent.chain(untouched.flat_map(|field| field.name.clone())).collect();
        subject
    }

    fn add(
        &mut self,
        guard: &'a CommandGuard,
        path: &str,
        declared: &'a Value,
        value: &'a Value,
        current: Option<&'a Value>,
        place: usize,
    ) {
        let (schema, current) = (resolve(&guard.schema, declared), current.or(declared.get("default")));
        let mut leaf = |value, current, schema| {
            let own_name = path.rsplit('.').next().unwrap_or_default();
            let records = guard.records.get(path).or(guard.records.get(own_name)).map_or(&[][..], Vec::as_slice);
            self.fields.push(Field {
                path: path.to_owned(),
                name: words(path),
                value,
                current,
                schema,
                records,
                place,
                declared,
            });
        };
        match value {
            Value::Object(properties) => {
                let absent = schema["properties"]
                    .as_object()
                    .into_iter()
                    .flatten()
                    .filter(|(name, _)| !properties.contains_key(*name));
                self.absent.extend(absent.map(|(name, _)| name.as_str()));
                for (name, value) in properties {
                    let order = schema["required"]
                        .as_array()
                        .and_then(|names| names.iter().position(|required| required == name));
                    let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
                    self.add(
                        guard,
                        &path,
                        &schema["properties"][name],
                        value,
                        current.and_then(|current| current.get(name)),
                        order.unwrap_or(usize::MAX),
                    );
                }
            }
            Value::Array(items) => {
                let before = current.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
                // An item that goes missing is a change like any other, and has the value null.
                before.iter().filter(|item| !items.contains(item)).for_each(|gone| leaf(&NULL, Some(gone), &NULL));
                for item in items {
                    self.add(guard, path, &schema["items"], item, before.iter().find(|kept| *kept == item), place);
                }
            }
            _ => leaf(value, current, schema),
        }
    }
}
