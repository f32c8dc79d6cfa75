//! Dates and times as people say them.

use js_sys::Date;

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Day {
    pub year: u32,
    /// From 1.
    pub month: u32,
    pub day: u32,
}

impl Day {
    /// Reads "14 May 2031", "2031-05-14" or "tomorrow". "5/6/2031" may be either of two days, and is not read.
    pub fn read(said: &str) -> Option<Self> {
        let said = said.trim().to_lowercase();
        let words: Vec<&str> =
            said.split([' ', ',', '.', '-']).filter(|word| !matches!(*word, "" | "of" | "the")).collect();
        let number = |is_a_year: bool| {
            let mut numbers = words.iter().map(|word| word.trim_end_matches(char::is_alphabetic));
            numbers.find(|digits| (digits.len() == 4) == is_a_year && !digits.is_empty())?.parse().ok()
        };
        let named_month = MONTHS.iter().position(|month| words.iter().any(|word| word.starts_with(month)));
        let read = match (&words[..], named_month) {
            ([day @ ("today" | "tomorrow")], _) => {
                let date = Date::new_0();
                date.set_date(date.get_date() + u32::from(*day == "tomorrow"));
                Self { year: date.get_full_year(), month: date.get_month() + 1, day: date.get_date() }
            }
            ([_, _, _], Some(month)) => Self { year: number(true)?, month: month as u32 + 1, day: number(false)? },
            ([year, month, day], None) if year.len() == 4 => {
                Self { year: year.parse().ok()?, month: month.parse().ok()?, day: day.parse().ok()? }
            }
            _ => return None,
        };
        ((1..=12).contains(&read.month) && (1..=31).contains(&read.day)).then_some(read)
    }

    pub fn is_in_month(self, name: &str) -> bool {
        name.to_lowercase().starts_with(MONTHS[self.month as usize - 1])
    }

    /// As a date field takes it.
    pub fn to_iso(self) -> String {
        format!("{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

/// "3:30 pm" as a time field takes it.
pub(super) fn iso_time(said: &str) -> Option<String> {
    let said = said.to_lowercase().replace([' ', '.'], "");
    let (clock, afternoon) = said.strip_suffix("pm").zip(Some(12)).or(said.strip_suffix("am").zip(Some(0)))?;
    let (hour, minute) = clock.split_once(':').unwrap_or((clock, "00"));
    let hour = hour.parse::<u8>().ok().filter(|hour| (1..=12).contains(hour))?;
    Some(format!("{:02}:{minute}", hour % 12 + afternoon))
}

/// The hour and the minute of "08:45" or "3:30 pm".
pub(super) fn clock_time(said: &str) -> Option<(u32, u32)> {
    let iso = iso_time(said).unwrap_or_else(|| said.trim().to_owned());
    let (hour, minute) = iso.split_once(':').filter(|(_, minute)| minute.len() == 2)?;
    hour.parse().ok().zip(minute.parse().ok()).filter(|(hour, minute)| *hour < 24 && *minute < 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_only_where_it_can_be_one_day() {
        for said in ["14 May 2031", "the 14th of May, 2031", "May 14, 2031", "2031-05-14", "2031-5-14"] {
            assert_eq!(Day::read(said).map(Day::to_iso).as_deref(), Some("2031-05-14"), "{said}");
        }
        for said in ["5/6/2031", "5.6.2031", "14 May", "2031-13-01", "32 May 2031", "soon"] {
            assert_eq!(Day::read(said), None, "{said}");
        }
    }
}
