//! Which of a request's words each text of a screen holds.

use std::collections::HashMap;

const COMMON: &str = "a an the to of in on for and or my me i it is this that with at be do s t please";

/// A set of the request's words. Any past the width of this are not compared.
pub(super) type Hits = u128;

/// The words that matter, each once, in lower case.
pub(super) fn words_of(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in text.to_lowercase().split(|character: char| !character.is_alphanumeric()) {
        if !word.is_empty()
            && !COMMON.split(' ').any(|common| common == word)
            && !words.iter().any(|known| known == word)
        {
            words.push(word.to_owned());
        }
    }
    words
}

/// Two words that share one of these have the same stem, or differ by a slip of one letter.
fn spellings(word: &str) -> Vec<String> {
    let is_numbered = word.ends_with(|last: char| last.is_ascii_digit());
    let stem =
        if is_numbered { word.to_owned() } else { word.strip_suffix('s').unwrap_or(word).chars().take(5).collect() };
    let may_slip = (5..=24).contains(&word.chars().count()) && word.chars().all(char::is_alphabetic);
    let without = |(at, letter): (usize, char)| format!("~{}{}", &word[..at], &word[at + letter.len_utf8()..]);
    let slips = word.char_indices().map(without).chain([format!("~{word}")]).filter(|_| may_slip);
    slips.chain([stem]).collect()
}

pub(super) struct Overlap<'a> {
    pub asked: Vec<String>,
    texts: HashMap<&'a str, (Vec<String>, Hits)>,
    /// For each word of the screen, how many texts hold it, and which of the request's words it is.
    words: HashMap<String, (u32, Option<usize>)>,
}

impl<'a> Overlap<'a> {
    pub fn new(mut asked: Vec<String>, shown: impl Iterator<Item = &'a str>) -> Self {
        asked.truncate(Hits::BITS as usize);
        let spelled = |(at, word): (usize, &String)| spellings(word).into_iter().map(move |spelling| (spelling, at));
        let by_spelling: HashMap<String, usize> = asked.iter().enumerate().flat_map(spelled).collect();
        let said = |word: &str| {
            let alike = || spellings(word).into_iter().filter(|spelling| by_spelling.contains_key(spelling)).min();
            asked.iter().position(|known| known == word).or_else(|| Some(by_spelling[&alike()?]))
        };
        let (mut texts, mut words) = (HashMap::new(), HashMap::new());
        for text in shown {
            texts.entry(text).or_insert_with(|| {
                let (own, mut hits) = (words_of(text), 0);
                for word in &own {
                    let (count, at) = words.entry(word.clone()).or_insert_with(|| (0, said(word)));
                    *count += 1;
                    hits |= at.map_or(0, |at| 1 << at);
                }
                (own, hits)
            });
        }
        Self { asked, texts, words }
    }

    pub fn hits(&self, text: &str) -> Hits {
        self.texts.get(text).map_or(0, |(_, hits)| *hits)
    }

    pub fn words(&self, text: &str) -> &[String] {
        self.texts.get(text).map_or(&[], |(words, _)| words)
    }

    /// Whether the request says this word of the screen.
    pub fn is_said(&self, word: &str) -> bool {
        self.words.get(word).is_some_and(|(_, at)| at.is_some())
    }

    /// The set of just this word of the request.
    pub fn of_word(&self, word: &str) -> Hits {
        self.asked.iter().position(|known| known == word).map_or(0, |at| 1 << at)
    }

    /// A word that many of the screen's texts hold counts for less.
    pub fn share_of_text(&self, text: &str) -> f32 {
        let rarity = |word: &String| (self.words[word].0 as f32).powf(-0.3);
        let said: f32 = self.words(text).iter().filter(|word| self.is_said(word)).map(rarity).sum();
        if self.hits(text) == 0 { 0.0 } else { said / self.words(text).iter().map(rarity).sum::<f32>() }
    }

    pub fn share_of_goal(&self, hits: Hits) -> f32 {
        hits.count_ones() as f32 / self.asked.len().max(1) as f32
    }
}
