//! Units of measure.

/// Spellings, what is measured, and how much of it.
const UNITS: [(&str, &str, f64); 20] = [
    ("cent cents pence", "money", 0.01),
    ("dollar dollars bucks usd euro euros eur pounds quid gbp", "money", 1.0),
    ("ms millis milliseconds", "time", 0.001),
    ("s sec secs second seconds ttl", "time", 1.0),
    ("min mins minute minutes", "time", 60.0),
    ("h hr hrs hour hours", "time", 3_600.0),
    ("day days night nights", "time", 86_400.0),
    ("week weeks", "time", 604_800.0),
    ("fortnight fortnights", "time", 1_209_600.0),
    ("mb mib megabytes", "size", 1.0),
    ("gb gib gig gigs gigabytes", "size", 1_024.0),
    ("tb tib terabytes", "size", 1_048_576.0),
    ("g grams", "mass", 1.0),
    ("kg kilos kilograms", "mass", 1_000.0),
    ("ml millilitres milliliters", "volume", 1.0),
    ("litre litres liter liters", "volume", 1_000.0),
    ("metre metres meter meters", "length", 1.0),
    ("km kilometres kilometers", "length", 1_000.0),
    ("percent pct", "share", 1.0),
    ("degrees deg celsius c", "heat", 1.0),
];

/// What is measured, and how much of it.
pub(crate) type Unit = (&'static str, f64);

pub(crate) fn unit(text: &str) -> Option<Unit> {
    let is_spelt_so = |names: &str| names.split(' ').any(|name| name == text);
    UNITS.iter().find(|(names, ..)| is_spelt_so(names)).map(|(_, measure, size)| (*measure, *size))
}

/// The first currency that a text names, as its symbol.
pub(super) fn currency(text: &str) -> Option<char> {
    const NAMES: [(char, &str); 3] =
        [('$', "dollar dollars usd bucks"), ('€', "euro euros eur"), ('£', "pounds gbp quid")];
    let words = super::words(text);
    let is_named =
        |(symbol, names): &(char, &str)| text.contains(*symbol) || words.iter().any(|word| word.is_any(names));
    NAMES.into_iter().find(is_named).map(|(symbol, _)| symbol)
}

/// The first scale that a text names, as its letter.
pub(super) fn temperature_scale(text: &str) -> Option<char> {
    let text = text.to_lowercase();
    let names = [("°f", 'F'), ("fahrenheit", 'F'), ("°c", 'C'), ("celsius", 'C')];
    names.into_iter().filter_map(|(name, letter)| Some((text.find(name)?, letter))).min().map(|(_, letter)| letter)
}
