//! The text that CSS adds to an element, or changes.

use js_sys::JsString;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Element;

#[wasm_bindgen(module = "/js/counters.js")]
extern "C" {
    #[wasm_bindgen(js_name = counterAt)]
    pub(super) fn counter_at(element: &Element, pseudo: &str, name: &str) -> i32;
}

/// The text of a computed `content` value: its alternative text after `/` if it has one, else its strings.
/// The flag says whether it was alternative text. As in browsers, only that has its counters read out.
pub(super) fn content_text(content: &str, counter: impl Fn(&str) -> i32) -> (String, bool) {
    let (mut text, mut is_alternative, mut depth) = (String::new(), false, 0_u32);
    let mut characters = content.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            'c' if is_alternative && depth == 0 && characters.clone().take(7).eq("ounter(".chars()) => {
                let name: String = characters.clone().skip(7).take_while(|next| !matches!(next, ',' | ')')).collect();
                text.push_str(&counter(&name).to_string());
            }
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            '/' if depth == 0 => (text, is_alternative) = (String::new(), true),
            '"' => {
                while let Some(mut quoted) = characters.next().filter(|quoted| *quoted != '"') {
                    if quoted == '\\' {
                        // Browsers write control characters as hexadecimal escapes, and nothing else.
                        let digits = std::iter::from_fn(|| characters.next_if(char::is_ascii_hexdigit)).count();
                        quoted = characters.next().filter(|_| digits == 0).unwrap_or(' ');
                    }
                    text.extend((depth == 0).then_some(quoted));
                }
            }
            _ => {}
        }
    }
    (text, is_alternative)
}

/// Applies a computed `text-transform`. The browser has the case tables, so the wasm need not.
pub(super) fn transform(text: &str, transform: &str, starts_word: bool) -> String {
    let upper = |text: &str| String::from(JsString::from(text).to_upper_case());
    match transform {
        "uppercase" => upper(text),
        "lowercase" => JsString::from(text).to_lower_case().into(),
        "capitalize" => {
            let mut capitalized = String::new();
            for (index, word) in text.split_inclusive([' ', '\n']).enumerate() {
                let initial = word.chars().next().filter(|_| starts_word || index > 0).map_or(0, char::len_utf8);
                capitalized.extend([&upper(&word[..initial]), &word[initial..]]);
            }
            capitalized
        }
        _ => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn content_gives_its_strings_or_its_alternative_text() {
        let content_text = |content| content_text(content, |name| name.len() as i32);
        assert_eq!(content_text(r#"counter(a) / counter(step) " of""#).0, "4 of");
        assert_eq!(content_text(r#""a \"b\"" "c""#), (r#"a "b"c"#.to_owned(), false));
        assert_eq!(content_text(r#"url("a/b.png") / "Logo""#), ("Logo".to_owned(), true));
        assert_eq!(content_text(r#""one\a two""#).0, "one two");
        assert_eq!(content_text("none").0, "");
    }
}
