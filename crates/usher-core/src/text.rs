//! Light stand-ins for the standard library's Unicode tables, which would be a tenth of the wasm.

/// Whether a character is a letter or a digit, taking all but the common symbol blocks for letters.
pub fn is_wordlike(character: char) -> bool {
    let is_symbol = matches!(character, '\u{80}'..='\u{bf}' | '×' | '÷' | '\u{2000}'..='\u{2bff}' | '\u{3000}'..='\u{303f}' | '\u{e000}'..='\u{f8ff}' | '\u{fe00}'..='\u{fe0f}' | '\u{1f000}'..='\u{1faff}');
    character.is_ascii_alphanumeric() || !(character.is_ascii() || is_symbol)
}

/// Lower-cases basic Latin, Latin-1, Greek and Cyrillic.
pub fn fold_case(text: &str) -> String {
    let fold = |character: char| match character {
        'A'..='Z' | 'À'..='Ö' | 'Ø'..='Þ' | 'Α'..='Ω' | 'А'..='Я' => {
            char::from_u32(u32::from(character) + 32).unwrap_or(character)
        }
        _ => character,
    };
    text.chars().map(fold).collect()
}
