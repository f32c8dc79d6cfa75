//! Keeps the embeddings of labels between decisions. A decision is quicker for a label that is kept, so its time would tell one
//! user what another has had on their screen. A label that may name someone or something is therefore kept for its user alone.

use std::{
    collections::HashSet,
    num::NonZeroUsize,
    sync::{Arc, Mutex, PoisonError},
};

use lru::LruCache;
use usher_core::DecisionRequest;

/// About 3 kB each.
const CAPACITY: NonZeroUsize = NonZeroUsize::new(12_000).unwrap();

/// Whose labels these are, and which of their words may be names.
pub(super) struct Owner {
    asker: String,
    /// In lower case, as the encoder gets them.
    names: HashSet<String>,
}

impl Owner {
    pub fn of(request: &DecisionRequest) -> Self {
        let texts = request.controls.iter().flat_map(|control| {
            let lists = control.within.iter().chain(&control.options).chain(&control.behind);
            lists.chain([&control.name, &control.hint, &control.description])
        });
        let texts = texts.chain(&request.captions);
        let texts: HashSet<&String> = texts.filter(|text| text.chars().skip(1).any(char::is_uppercase)).collect();
        let names_in = |text: &String| {
            let past_the_first = text.split(|letter: char| !letter.is_alphanumeric()).skip(1);
            let names = past_the_first.filter(|word| word.starts_with(char::is_uppercase));
            names.map(str::to_lowercase).collect::<Vec<_>>()
        };
        Self { asker: request.asker.clone(), names: texts.into_iter().flat_map(names_in).collect() }
    }

    fn key(&self, label: &str) -> Key {
        let may_identify = label.contains(|letter: char| letter.is_numeric() || letter == '@')
            || label.split(|letter: char| !letter.is_alphanumeric()).any(|word| self.names.contains(word));
        (may_identify.then(|| self.asker.clone()), label.to_owned())
    }
}

/// The user whom it is kept for, unless that is everyone, and the label.
type Key = (Option<String>, String);

pub(super) struct LabelCache<T>(Mutex<LruCache<Key, Arc<T>>>);

impl<T> LabelCache<T> {
    pub fn new() -> Self {
        Self(Mutex::new(LruCache::new(CAPACITY)))
    }

    pub fn get_or_make<E>(&self, owner: &Owner, label: &str, make: impl FnOnce() -> Result<T, E>) -> Result<Arc<T>, E> {
        let (key, kept) = (owner.key(label), || self.0.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(known) = kept().get(&key) {
            return Ok(known.clone());
        }
        let made = Arc::new(make()?);
        kept().put(key, made.clone());
        Ok(made)
    }
}

#[cfg(test)]
mod tests {
    use usher_core::Control;

    use super::*;

    /// Whether the label had to be embedded.
    fn is_new(cache: &LabelCache<()>, asker: &str, label: &str) -> bool {
        let request = DecisionRequest::new("open it", vec![Control::new("c1", "link", label)]);
        let (owner, mut was_made) = (Owner::of(&DecisionRequest { asker: asker.into(), ..request }), false);
        let make = || {
            was_made = true;
            Ok::<_, ()>(())
        };
        cache.get_or_make(&owner, &label.to_lowercase(), make).unwrap();
        was_made
    }

    #[test]
    fn only_a_label_that_names_nothing_is_shared() {
        let cache = LabelCache::new();
        for label in ["Priya Shah", "Letter to Okafor", "Invoice 2041", "Okafor, Ada"] {
            assert!(is_new(&cache, "ann", label) && !is_new(&cache, "ann", label), "{label}");
            assert!(is_new(&cache, "bob", &label.to_lowercase()) && is_new(&cache, "cy", label), "{label}");
        }
        assert!(is_new(&cache, "ann", "Compact layout") && !is_new(&cache, "bob", "Compact layout"));
    }
}
