//! Every setting. One more line here adds one, and the agent finds it like any other control.

#[cfg(feature = "ssr")]
use crate::email::is_an_address;

#[derive(Clone, Copy)]
pub enum Kind {
    Switch,
    Checkbox,
    /// An `input` of this type.
    Text(&'static str),
    Paragraph,
    Number {
        min: u32,
        max: u32,
    },
    Slider {
        min: u32,
        max: u32,
    },
    Select(&'static [&'static str]),
    Radios(&'static [&'static str]),
}

#[derive(Clone, Copy)]
pub struct Setting {
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    pub default: &'static str,
}

pub const MAX_VALUE_CHARS: usize = 500;

const fn setting(
    key: &'static str,
    label: &'static str,
    kind: Kind,
    default: &'static str,
    help: &'static str,
) -> Setting {
    Setting { key, label, help, kind, default }
}

#[rustfmt::skip]
pub const SECTIONS: &[(&str, &[Setting])] = &[
    ("Appearance", &[
        setting("compact_layout", "Compact layout", Kind::Switch, "false", "Fits more on the screen with tighter spacing."),
        setting("dark_theme", "Dark theme", Kind::Switch, "false", "While this is off, the colours follow your device."),
        setting("text_size", "Text size", Kind::Radios(&["Small", "Medium", "Large"]), "Medium", ""),
        setting("show_summary", "Show summary cards", Kind::Switch, "true", "The figures at the top of Today."),
        setting("hide_finished", "Hide finished tasks", Kind::Switch, "false", "They stay in the totals."),
        setting("guide_cursor", "Guide cursor", Kind::Switch, "true", "Points at each control before an agent uses it."),
    ]),
    ("Profile", &[
        setting("display_name", "Display name", Kind::Text("text"), "Adjuster", "What colleagues see."),
        setting("job_title", "Job title", Kind::Text("text"), "", ""),
        setting("email", "Email address", Kind::Text("email"), "", ""),
        setting("phone", "Phone number", Kind::Text("tel"), "", ""),
        setting("signature", "Signature", Kind::Paragraph, "", "Ends your letters to policyholders."),
    ]),
    ("Notifications", &[
        setting("desktop_alerts", "Desktop alerts", Kind::Switch, "true", "A pop-up when a claim is assigned to you."),
        setting("sounds", "Notification sounds", Kind::Switch, "true", ""),
        setting("weekly_digest", "Weekly digest", Kind::Checkbox, "false", "A Monday email about your open claims."),
        setting("reminder_hours", "Reminder lead time", Kind::Slider { min: 1, max: 48 }, "24", "Hours before a deadline."),
        setting("away_until", "Out of office until", Kind::Text("date"), "", ""),
    ]),
    ("Claims handling", &[
        setting("auto_assign", "Auto-assign new claims", Kind::Switch, "false", ""),
        setting("approval_limit", "Approval limit", Kind::Number { min: 0, max: 100_000 }, "5000", "The largest payout that you mean to approve."),
        setting("currency", "Currency", Kind::Select(&["US dollar", "Euro", "Pound sterling", "Swiss franc"]), "US dollar", ""),
        setting("time_zone", "Time zone", Kind::Select(&["New York", "Chicago", "Los Angeles", "London", "Berlin", "Tokyo"]), "New York", ""),
    ]),
];

pub fn all() -> impl Iterator<Item = &'static Setting> {
    SECTIONS.iter().flat_map(|(_, settings)| *settings)
}

/// The id of each setting's control. A group of radios has one for each option.
pub fn control_ids() -> impl Iterator<Item = String> {
    all().flat_map(|Setting { key, kind, .. }| match kind {
        Kind::Radios(options) => options.iter().map(|option| format!("setting:{key}:{option}")).collect(),
        _ => vec![format!("setting:{key}")],
    })
}

#[cfg(feature = "ssr")]
impl Setting {
    /// Why it cannot have this value, if it cannot.
    pub fn fault(&self, value: &str) -> Option<String> {
        let unless = |is_valid: bool, fault: &str| (!is_valid).then(|| fault.to_owned());
        match self.kind {
            _ if value.chars().count() > MAX_VALUE_CHARS => {
                Some(format!("it has more than {MAX_VALUE_CHARS} characters"))
            }
            Kind::Switch | Kind::Checkbox => unless(value.parse::<bool>().is_ok(), "it must be on or off"),
            Kind::Text("email") => unless(value.is_empty() || is_an_address(value), "it must be an email address"),
            // One that has a default is needed.
            Kind::Text(_) | Kind::Paragraph => {
                unless(self.default.is_empty() || !value.trim().is_empty(), "it must not be empty")
            }
            Kind::Number { min, max } | Kind::Slider { min, max } => unless(
                value.parse().is_ok_and(|number| (min..=max).contains(&number)),
                &format!("it must be a whole number from {min} to {max}"),
            ),
            Kind::Select(options) | Kind::Radios(options) => {
                unless(options.contains(&value), "it must be one of the options")
            }
        }
    }
}
