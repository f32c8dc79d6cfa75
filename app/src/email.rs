//! Catches what is plainly no email address. Only sending to one could prove more.

pub fn is_an_address(text: &str) -> bool {
    let Some((name, domain)) = text.split_once('@') else { return false };
    let has_labels = domain.contains('.') && !domain.split('.').any(str::is_empty);
    !name.is_empty() && has_labels && !domain.contains('@') && !text.contains(char::is_whitespace)
}
