//! Puts the questions about a command, and tags each word with what code knows of it.

use std::ops::Range;

use super::{
    claims::{Claim, like, literal, spoken},
    fields::Subject,
    inquiry::{Answer, Inquiry, Phrase, Topic},
    ledger::Ledger,
    numbers::quantities,
};
use crate::language::{Class, Relation, Word, quotations, relate, words};

/// The most values that the question about the whole command lists.
const MAX_LISTED: usize = 10;
/// Of a long text that is given word for word, the model reads only so many words at each end.
const ENDS: usize = 5;

#[derive(Clone, Copy)]
enum Part {
    Request,
    Command,
    Value,
}

/// What a word of the request has to do with the value that is in question.
#[derive(Clone, Copy, Default)]
enum Role {
    #[default]
    Plain,
    GivesIt,
    GivesItAndAnother,
    GivesAnother,
    /// It points to another option or record for the same field.
    Rival,
    /// It is a quantity that gives no value.
    Loose,
    /// It names a field that the command leaves alone.
    Omitted,
    /// It is a value that stays as it is, or the one that is replaced.
    Current,
}

struct Scene<'a> {
    subject: &'a Subject<'a>,
    claims: &'a [Claim<'a>],
    said: &'a Ledger<'a>,
    /// Each word's role, where it gives no value.
    idle_roles: Vec<Role>,
    quoted: Vec<Range<usize>>,
}

/// A question about the command as a whole, and then one for each claim.
pub(super) fn inquiries(subject: &Subject<'_>, claims: &[Claim<'_>], said: &Ledger<'_>) -> Vec<Inquiry> {
    let scene = Scene { subject, claims, said, idle_roles: idle_roles(subject, said), quoted: quotations(said.request) };
    [None].into_iter().chain((0..claims.len()).map(Some)).map(|asked| scene.inquiry(asked)).collect()
}

fn idle_roles(subject: &Subject<'_>, said: &Ledger<'_>) -> Vec<Role> {
    let mut roles = vec![Role::Plain; said.words.len()];
    let current = subject.fields.iter().filter_map(|field| field.current).filter(|value| !value.is_boolean());
    let found = [
        (Role::Omitted, like(&subject.omitted, Relation::Near, said)),
        (Role::Loose, quantities(said).into_iter().flat_map(|quantity| quantity.places).collect()),
        (Role::Current, current.flat_map(|value| literal(&super::claims::as_text(value), said)).collect()),
    ];
    found.into_iter().for_each(|(role, places)| places.into_iter().for_each(|at| roles[at] = role));
    roles
}

fn closest(word: &Word, others: &[Word]) -> u8 {
    let relations = others.iter().filter(|_| word.weight > 0.0).map(|other| relate(word, other));
    relations.max().unwrap_or_default() as u8
}

fn class(word: &Word) -> u8 {
    let classes = [Class::Negation, Class::Off, Class::On, Class::Question, Class::Verb, Class::Stop];
    classes.iter().position(|class| word.is(*class)).map_or(0, |at| at as u8 + 1)
}

fn described(name: String, about: &str) -> String {
    let first = about.split(". ").next().unwrap_or_default().trim_end_matches('.');
    if first.is_empty() { name } else { format!("{name} ({first})") }
}

impl Claim<'_> {
    fn in_words(&self) -> String {
        let name = spoken(&self.field.path);
        let name = name.strip_suffix(" id").unwrap_or(&name);
        let named = if self.value.is_empty() { name.to_owned() } else { format!("{name}: {}", self.value) };
        described(named, self.field.about())
    }
}

impl Scene<'_> {
    fn inquiry(&self, asked: Option<usize>) -> Inquiry {
        let claim = asked.map(|at| &self.claims[at]);
        let topic = claim.map_or(Topic::Whole, |claim| claim.topic);
        let shown = asked.map_or(&self.claims[..self.claims.len().min(MAX_LISTED)], |at| &self.claims[at..=at]);
        let values: Vec<Phrase> = shown.iter().map(|claim| self.phrase(claim.in_words(), Part::Value, claim.topic)).collect();
        let name: Vec<&str> = self.subject.name.iter().map(|word| word.text.as_str()).collect();
        let command = self.phrase(described(name.join(" "), self.subject.description), Part::Command, topic);
        let request = self.request(asked, topic, &command, &values);
        Inquiry {
            phrases: [request, command].into_iter().chain(values).collect(),
            topic,
            field: claim.map(|claim| claim.field.path.clone()).unwrap_or_default(),
            places: claim.map(|claim| claim.places.clone()).unwrap_or_default(),
            fitting: claim.map_or(vec![Answer::Yes], |claim| claim.fitting.clone()),
        }
    }

    fn phrase(&self, text: String, part: Part, topic: Topic) -> Phrase {
        let (part, topic) = (part as u8, topic as u8);
        let tag = |word: Word| (word.span.clone(), [part, topic, 0, closest(&word, &self.said.words), 0, class(&word), 0]);
        Phrase { words: words(&text).into_iter().map(tag).collect(), text, gaps: [part, topic, 0, 0, 0, 0, 0] }
    }

    fn request(&self, asked: Option<usize>, topic: Topic, command: &Phrase, values: &[Phrase]) -> Phrase {
        let (part, topic) = (Part::Request as u8, topic as u8);
        let (of_command, of_values): (_, Vec<Word>) =
            (words(&command.text), values.iter().flat_map(|value| words(&value.text)).collect());
        let tag = |(at, word): (usize, &Word)| {
            let is_quoted = self.quoted.iter().any(|quote| quote.contains(&word.span.start));
            let shape = u8::from(word.is_proper(self.said.request)) + 2 * u8::from(is_quoted);
            let role = self.role(at, asked) as u8;
            (word.span.clone(), [part, topic, role, closest(word, &of_values), closest(word, &of_command), class(word), shape])
        };
        let words = self.said.words.iter().enumerate().map(tag).collect();
        Phrase { text: self.abridged(), words, gaps: [part, topic, 0, 0, 0, 0, 0] }
    }

    fn role(&self, at: usize, asked: Option<usize>) -> Role {
        let gives = |claim: &Claim<'_>| claim.places.contains(&at);
        let gives_it = asked.is_some_and(|asked| gives(&self.claims[asked]));
        let gives_another = self.claims.iter().enumerate().any(|(index, claim)| Some(index) != asked && gives(claim));
        let contested = asked.map_or(self.claims, |asked| &self.claims[asked..=asked]);
        match (gives_it, gives_another) {
            (true, true) => Role::GivesItAndAnother,
            (true, false) => Role::GivesIt,
            (false, true) => Role::GivesAnother,
            _ if contested.iter().any(|claim| claim.rivals.contains(&at)) => Role::Rival,
            _ => self.idle_roles[at],
        }
    }

    /// The request with the middle of each long text blanked out, so that its words keep their places.
    fn abridged(&self) -> String {
        let mut text = self.said.request.to_owned();
        let texts = self.claims.iter().filter(|claim| claim.topic == Topic::Literal);
        for run in texts.flat_map(|claim| claim.places.chunk_by(|a, b| a + 1 == *b)).filter(|run| run.len() > 2 * ENDS) {
            let middle = self.said.words[run[ENDS]].span.start..self.said.words[run[run.len() - ENDS]].span.start;
            text.replace_range(middle.clone(), &" ".repeat(middle.len()));
        }
        text
    }
}
