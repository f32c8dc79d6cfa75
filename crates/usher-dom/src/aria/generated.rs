//! The text that CSS adds to an element, or changes.

/// The text of a computed `content` value: its alternative text after `/` if it has one, else its strings.
/// The flag says whether it was alternative text.
pub(super) fn content_text(content: &str) -> (String, bool) {
    let (mut text, mut is_alternative, mut depth) = (String::new(), false, 0_u32);
    let mut characters = content.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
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

/// Applies a computed `text-transform`.
pub(super) fn transform(text: &str, transform: &str, mut starts_word: bool) -> String {
    match transform {
        "uppercase" => text.to_uppercase(),
        "lowercase" => text.to_lowercase(),
        "capitalize" => {
            let mut capitalized = String::new();
            for character in text.chars() {
                if starts_word {
                    capitalized.extend(character.to_uppercase());
                } else {
                    capitalized.push(character);
                }
                starts_word = character.is_whitespace();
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
        assert_eq!(content_text(r#""a \"b\"" "c""#), (r#"a "b"c"#.to_owned(), false));
        assert_eq!(content_text(r#"url("a/b.png") / "Logo""#), ("Logo".to_owned(), true));
        assert_eq!(content_text(r#""one\a two""#).0, "one two");
        assert_eq!(content_text("none").0, "");
    }
}
