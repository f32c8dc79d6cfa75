//! Finds quantities, times of day and dates in a request.

use std::ops::Range;

use super::{fields::Field, ledger::Ledger};
use crate::language::{Unit, Word, unit, words};

const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
    seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const MONTHS: &str = "january february march april may june july august september october november december";

pub(super) const FACTORS: [(&str, f64); 3] =
    [("double doubled twice", 2.0), ("triple tripled", 3.0), ("halve halved half", 0.5)];

/// From here on, neighbouring ids are the same `f64`.
const MAX_EXACT: f64 = (1u64 << 53) as f64;

/// Whether a field's name gives a unit other than percent.
pub(super) fn has_a_unit(name: &[Word]) -> bool {
    name.iter().filter_map(|word| unit(&word.text)).any(|(measure, _)| measure != "share")
}

fn position(list: &str, text: &str) -> Option<usize> {
    list.split_whitespace().position(|entry| entry == text)
}

pub(super) struct Quantity {
    pub places: Range<usize>,
    pub amount: f64,
    pub unit: Option<Unit>,
}

impl Quantity {
    pub fn is_a_share(&self) -> bool {
        self.unit.is_some_and(|(measure, _)| measure == "share")
    }

    /// In the field's own unit.
    pub fn amount_in(&self, field: &Field<'_>) -> Option<f64> {
        self.amount_for(&[words(field.about()), field.name.clone()].concat())
    }

    /// Whether it is a percentage of the field's value, and not of the kind that the field holds.
    pub fn is_a_part_of(&self, field: &Field<'_>) -> bool {
        self.is_a_share() && !field.is_called("percent pct percentage")
    }

    /// How far it would move the field from `base`.
    pub fn step_from(&self, base: f64, field: &Field<'_>) -> Option<f64> {
        self.amount_in(field).map(|amount| if self.is_a_part_of(field) { base * amount / 100.0 } else { amount }.abs())
    }

    /// "50%" is no number of seconds or cents, though it may be a step up or down.
    pub fn is_only_a_step_for(&self, field: &Field<'_>) -> bool {
        self.is_a_part_of(field) && (has_a_unit(&field.name) || field.is_called("amount price"))
    }

    /// The amount in the last unit that these words give.
    pub fn amount_for(&self, name: &[Word]) -> Option<f64> {
        match (self.unit, name.iter().rev().find_map(|word| unit(&word.text))) {
            (Some(("share", _)), _) => Some(self.amount),
            (Some((measure, size)), Some((wanted, per))) => (measure == wanted).then_some(self.amount * size / per),
            // People give money in whole units, whatever it is stored in.
            (None, Some(("money", per))) => Some(self.amount / per),
            (Some(("money", size)), None) => Some(self.amount * size),
            _ => Some(self.amount),
        }
    }
}

fn in_digits(ledger: &Ledger<'_>, at: usize) -> Option<Quantity> {
    let (start, request) = (ledger.words[at].span.start, ledger.request);
    let (before, rest) = request.split_at(start);
    let digits = rest[..rest.find(|c: char| !c.is_ascii_digit() && !",.".contains(c)).unwrap_or(rest.len())]
        .trim_end_matches([',', '.']);
    let is_inside_a_token =
        before.strip_suffix(['.', ',', ':', '/']).is_some_and(|before| before.ends_with(|c: char| c.is_ascii_digit()))
            || rest[digits.len()..]
                .strip_prefix([':', '/', '-'])
                .is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit()));
    let amount: f64 = digits.replace(',', "").parse().ok().filter(|amount| {
        *amount < MAX_EXACT && !is_inside_a_token && digits.split(',').skip(1).all(|group| group.len() >= 3)
    })?;
    let places = ledger.places_of(start..start + digits.len());
    let suffix = request[start + digits.len()..ledger.words[places.end - 1].span.end].to_lowercase();
    let is_negative = before
        .trim_end_matches(['$', '€', '£'])
        .strip_suffix('-')
        .is_some_and(|before| !before.ends_with(char::is_alphanumeric));
    let symbol = if before.ends_with(['$', '€', '£']) {
        unit("usd")
    } else {
        rest[digits.len()..].starts_with('%').then(|| unit("pct")).flatten()
    };
    let (scale, unit) = match suffix.as_str() {
        "" | "x" | "px" | "st" | "nd" | "rd" | "th" => (1.0, symbol),
        "k" => (1e3, symbol),
        other => (1.0, Some(unit(other)?)),
    };
    Some(Quantity { places, amount: amount * scale * if is_negative { -1.0 } else { 1.0 }, unit })
}

fn in_words(ledger: &Ledger<'_>, at: usize) -> Option<Quantity> {
    let text = |at: usize| ledger.words.get(at).map_or("", |word| word.text.as_str());
    let (mut thousands, mut amount, mut end) = (0.0, 0.0, at);
    loop {
        match (position(SMALL, text(end)), position(TENS, text(end)), text(end)) {
            (Some(small), ..) if amount % 10.0 == 0.0 => amount += small as f64,
            (_, Some(tens), _) if amount % 100.0 == 0.0 => amount += 10.0 * (tens + 2) as f64,
            (.., "hundred") => amount = f64::max(amount, 1.0) * 100.0,
            (.., "thousand" | "grand") => (thousands, amount) = (f64::max(amount, 1.0) * 1e3, 0.0),
            (.., "and")
                if end > at
                    && matches!(text(end - 1), "hundred" | "thousand")
                    && position(SMALL, text(end + 1)).or(position(TENS, text(end + 1))).is_some() => {}
            (.., "dozen") => amount = if end > at { amount * 12.0 } else { 12.0 },
            (.., "half") if end == at && matches!(text(end + 1), "a" | "an") => (amount, end) = (0.5, end + 1),
            (.., "a" | "an") if end == at && unit(text(end + 1)).is_some() => amount = 1.0,
            _ => break,
        }
        end += 1;
    }
    (end > at).then_some(Quantity { places: at..end, amount: thousands + amount, unit: None })
}

pub(super) fn quantities(ledger: &Ledger<'_>) -> Vec<Quantity> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < ledger.words.len() {
        let Some(mut quantity) = in_digits(ledger, at).or_else(|| in_words(ledger, at)) else {
            at += 1;
            continue;
        };
        let word_after = |skipped: usize| ledger.words.get(quantity.places.end + skipped);
        if let Some(unit) = word_after(0).and_then(|word| unit(&word.text)) {
            (quantity.unit, quantity.places.end) = (Some(unit), quantity.places.end + 1);
        } else if word_after(0).is_some_and(|word| word.is_any("more extra fewer")) {
            // "Three more days". The word between says which way.
            quantity.unit = quantity.unit.or(word_after(1).and_then(|word| unit(&word.text)));
        }
        let after = ledger.words[quantity.places.end..].iter().take(3).map(|word| word.text.as_str());
        if after.eq(["and", "a", "half"]) {
            (quantity.amount, quantity.places.end) = (quantity.amount + 0.5, quantity.places.end + 3);
        }
        at = quantity.places.end;
        found.push(quantity);
    }
    found
}

/// The usual ways to say `15:30` or `2027-03-05`. A date that is said without its year fits any year.
pub(super) fn spellings(value: &str) -> Vec<String> {
    let numbers: Vec<usize> = value.split([':', '-']).map_while(|number| number.parse().ok()).collect();
    match numbers[..] {
        [hour @ 0..24, minute] if value.len() == 5 && value.contains(':') => {
            let (clock, half) = ((hour + 11) % 12 + 1, if hour < 12 { "am" } else { "pm" });
            let times = [Some(format!("{clock}:{minute:02}")), (minute == 0).then(|| clock.to_string())];
            let noon = (value == "12:00").then(|| "noon".to_owned());
            times
                .into_iter()
                .flatten()
                .flat_map(|time| [format!("{time}{half}"), format!("{time} {half}")])
                .chain(noon)
                .collect()
        }
        [year, month @ 1..=12, day] if value.len() == 10 => {
            let month = MONTHS.split(' ').nth(month - 1).unwrap_or_default();
            let days = ["", "st", "nd", "rd", "th"].map(|suffix| format!("{day}{suffix}"));
            let dates = [month, &month[..3], month.get(..4).unwrap_or(month)].map(|month| {
                days.iter().flat_map(move |day| {
                    [format!("{month} {day}"), format!("{day} {month}"), format!("{day} of {month}")]
                })
            });
            dates
                .into_iter()
                .flatten()
                .flat_map(|date| [format!("{date} {year}"), format!("{date}, {year}"), date])
                .collect()
        }
        _ => Vec::new(),
    }
}
