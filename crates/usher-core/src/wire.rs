//! Helpers for the JSON formats.

/// Optional fields are left out of the JSON when they say nothing.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
