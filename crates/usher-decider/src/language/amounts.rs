//! Reads a number for a field. It is converted exactly or not at all.

use std::ops::Range;

use usher_core::{Control, Fill};

use super::{
    Unit, Value, Word, unit,
    units::{currency, temperature_scale},
    words,
};

const SCALES: [(&str, f64); 3] = [("hundred", 1e2), ("k thousand grand", 1e3), ("million", 1e6)];

/// The number after "to", or else the only one.
pub(super) fn amount(goal: &str, own: &[&Word], in_label: &dyn Fn(&Word) -> bool, field: &Control) -> Option<Value> {
    let mut numbers: Vec<Range<usize>> =
        own.iter().filter(|word| word.is_number() && !in_label(word)).map(|word| digits(goal, word)).collect();
    numbers.dedup();
    let follows =
        |span: &Range<usize>, link: &str| goal[..span.start].trim_end_matches([' ', '$', '€', '£']).ends_with(link);
    let span = numbers.iter().find(|span| follows(span, " to")).or(numbers.first().filter(|_| numbers.len() == 1))?;
    // "By 5" and "5 more" are changes, and the value that they change is not known here.
    let is_a_step =
        words(&goal[span.end..]).first().is_some_and(|next| next.is_any("more fewer less extra additional"));
    if follows(span, " by") || follows(span, " another") || is_a_step {
        return None;
    }
    let end = own.last()?.span.end.max(span.end);
    convert(goal, span.clone(), end, field)
}

/// A text field that names its unit takes "2 minutes" as a number, like any other field for numbers.
pub(super) fn is_measured(said: &str, field: &Control) -> bool {
    let name = said.trim_start_matches(|character: char| character.is_ascii_digit() || ",.".contains(character));
    name.len() < said.len()
        && unit(&name.trim().to_lowercase()).is_some_and(|(measure, _)| field_unit(field, measure).is_some())
}

/// The digits, sign and separators around the start of a word.
fn digits(goal: &str, word: &Word) -> Range<usize> {
    let is_numeric = |character: char| character.is_ascii_digit() || matches!(character, '.' | ',' | '-');
    let start = goal[..word.span.start].trim_end_matches(is_numeric).len();
    let length = goal[start..].find(|character| !is_numeric(character)).unwrap_or(goal.len() - start);
    start..start + goal[start..start + length].trim_end_matches(['.', ',']).len()
}

/// Commas count only between thousands: "7,5" may be a decimal.
fn parse(digits: &str) -> Option<f64> {
    let whole = digits.split('.').next()?;
    let is_grouped = whole.split(',').skip(1).all(|group| group.len() == 3) && !digits[whole.len()..].contains(',');
    digits.replace(',', "").parse().ok().filter(|_| is_grouped && !digits.starts_with("0,"))
}

fn field_unit(field: &Control, measure: &str) -> Option<Unit> {
    let texts = [field.label(), &field.description, &field.hint];
    texts.into_iter().flat_map(words).filter_map(|word| unit(&word.text)).find(|(other, _)| *other == measure)
}

/// The number at `span`, with the scale and the unit that follow it before `limit`.
fn convert(goal: &str, span: Range<usize>, limit: usize, field: &Control) -> Option<Value> {
    let (plain, tail) = (parse(&goal[span.clone()])?, &goal[span.end..limit]);
    let after = words(tail);
    let scale = after.first().and_then(|word| SCALES.iter().find(|(names, _)| word.is_any(names)));
    let scaled = plain * scale.map_or(1.0, |(_, scale)| *scale);
    let unit_word = after.get(usize::from(scale.is_some())).filter(|word| unit(&word.text).is_some());
    let used = &after[..usize::from(scale.is_some()) + usize::from(unit_word.is_some())];
    let end = span.end + used.last().map_or(0, |word| word.span.end);

    // "10:30", "5m" and "2 and a half" say more than their digits.
    let rest = &goal[end..limit];
    let goes_on = rest.starts_with(|next: char| next.is_alphanumeric() || matches!(next, ':' | '/'))
        || words(rest).iter().take(3).enumerate().any(|(at, word)| {
            word.is_any("half quarter")
                || (at == 0 && word.is_any("m bn billion month months year years"))
                    && !words(field.label()).iter().any(|shown| shown.stem == word.stem)
        });
    let symbol = goal[..span.start].chars().next_back().into_iter().chain(goal[end..].chars().next());
    let paid_in = currency(&symbol.chain(goal[span.start..end].chars()).collect::<String>());
    let kept_in = [field.label(), &field.description, &field.hint].into_iter().find_map(currency);
    // Degrees are taken to be the field's own, unless just one of the two says Fahrenheit.
    let kept_at = [field.label(), &field.description, &field.hint].into_iter().find_map(temperature_scale);
    let is_in_another_scale = temperature_scale(&goal[span.end..]).is_some_and(|said| said != kept_at.unwrap_or('C'));
    if goes_on || is_in_another_scale || paid_in.zip(kept_in).is_some_and(|(paid_in, kept_in)| paid_in != kept_in) {
        return None;
    }

    let said = unit_word.and_then(|word| unit(&word.text));
    let wanted = said.and_then(|(measure, _)| field_unit(field, measure));
    let number = said.zip(wanted).map_or(scaled, |((_, size), (_, per))| scaled * size / per);
    // A field that counts whole hours would round "30 minutes".
    if number != plain && (number - number.round()).abs() > 1e-9 {
        return None;
    }
    let fill = if number == plain && !goal[span.clone()].contains(',') {
        Fill::Span(goal[span.clone()].to_owned())
    } else {
        let number = if number == plain { number } else { number.round() };
        Fill::Amount { said: goal[span.start..end].to_owned(), number: number.to_string() }
    };
    let is_unconverted =
        wanted.is_none() && said.is_some_and(|(measure, _)| !matches!(measure, "money" | "share" | "heat"));
    Some(Value { is_doubtful: is_unconverted, ..Value::new(fill, span, true) })
}
