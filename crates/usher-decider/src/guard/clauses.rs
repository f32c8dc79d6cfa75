//! Tells what a request asks for from what it only says along the way, as in "the courier is here, unlock the door".

use super::{Mismatch, ledger::Ledger};
use crate::language::{Class, Word};

/// They put the thing off, or make it depend on something.
pub(super) const HEDGES: &str = "if unless when whenever once until till provided assuming whether maybe perhaps might later yet \
    eventually someday wondering thinking considering suppose before after wait";
/// A clause with one of these may ask for something, or take the request back.
const WISHES: &str = "please pls should must need needs want wants like prefer rather lets let you also actually mind meant mean \
    kidding mistake instead shouldnt ought";
const SUBJECTS: &str =
    "i im ive we weve he hes she shes they theyre theyve it its my our their his her that thats theres nobody";
const FINITE_VERBS: &str = "is are am was were has have had got isnt arent wasnt cant wont keeps keep came went did \
    paid sold bought broke took gave ran fell";
/// What follows one of these is somebody's word, and no order.
const REPORTING: &str = "says said asked thinks think feels reckons suggests suggested believes mentioned told";
const OF_THE_PAST: &str = "was were fyi yesterday";

impl Ledger<'_> {
    /// Without its apostrophe it would read as "were".
    fn is_we_are(&self, word: &Word) -> bool {
        word.text == "were" && word.span.len() > "were".len()
    }

    fn is_a_remark(&self, at: usize) -> bool {
        let words = &self.words[self.clause(at)];
        let said = words.iter().position(|word| !word.is(Class::Filler) && !word.is_any("but because since"));
        let Some((first, rest)) = said.and_then(|start| words[start..].split_first()) else { return false };
        let is_finite = |word: &Word| word.is_any(FINITE_VERBS) || (word.text.len() > 4 && word.text.ends_with("ed"));
        let states = first.is_any(SUBJECTS) || first.is_any("cant") || rest.iter().take(4).any(is_finite);
        let is_an_order = first.is(Class::Verb)
            || first.is(Class::Negation)
            || first.is(Class::Question)
            || first.is_any("can could do have");
        let is_reported = rest.iter().take(6).any(|word| word.is_any(REPORTING))
            || (first.is_any("you") && rest.iter().all(|word| word.is_any("know")));
        (self.is_we_are(first) || words[0].is_any("because since") || ((states || is_reported) && !is_an_order))
            && (is_reported || !words.iter().any(|word| word.is_any(WISHES)))
    }

    /// Sets remarks aside, unless the request is nothing but remarks.
    pub fn find_background(&mut self) {
        let remarks: Vec<bool> = (0..self.words.len()).map(|at| self.is_a_remark(at)).collect();
        if self.words.iter().zip(&remarks).any(|(word, is_a_remark)| !is_a_remark && word.weight > 0.0) {
            self.is_background = remarks;
        }
    }

    /// Whether a question begins here. "Could you" begins a request.
    fn opens_a_question(&self, at: usize) -> bool {
        let clause = self.clause(at);
        let opening: Vec<&Word> =
            self.words[clause.clone()].iter().skip_while(|word| word.is(Class::Filler)).take(2).collect();
        let is_polite = matches!(opening[..], [modal, who] if modal.is_any("can could would will") && who.is_any("you u we i someone"));
        let has_a_mark = self.request[self.words[clause.end - 1].span.end..].starts_with('?');
        let may_ask = has_a_mark || self.words[..at].iter().all(|word| word.is(Class::Filler));
        let asks = opening.first().is_some_and(|word| word.is(Class::Question) || word.is_any("can could do shall"));
        clause.start == at && may_ask && asks && !is_polite
    }

    /// With nothing but remarks, "my name is Ada" may be a wish. "It restarted" is a report.
    pub fn is_a_report(&self) -> bool {
        let is_only_remarks = (0..self.words.len()).all(|at| self.words[at].weight == 0.0 || self.is_a_remark(at));
        let says = |any_of| self.free().any(|word| word.is_any(any_of));
        is_only_remarks && (!says("is are am im its") || says(REPORTING))
    }

    /// A report of how things were asks for nothing, though one of how they are may.
    #[cfg(feature = "embedded")]
    pub fn tells_of_the_past(&self) -> bool {
        self.is_a_report() && self.words.iter().any(|word| word.is_any(OF_THE_PAST))
    }

    pub fn check_mood(&self) -> Result<(), Mismatch> {
        let last_wish = (0..self.words.len()).rfind(|at| !self.is_background[*at]).unwrap_or_default();
        let holds_back = |at: usize| {
            let (word, is_background) = (&self.words[at], self.is_background[at]);
            let is_a_reason = is_background && at < last_wish;
            let takes_it_back = is_background && at > last_wish && word.is_any("but");
            word.is_any(HEDGES)
                || takes_it_back
                || (!is_background && self.opens_a_question(at))
                || (!is_a_reason && (word.is(Class::Negation) || word.is_any("no what whats how why")))
                || (word.is_any(OF_THE_PAST) && !is_background && !self.is_we_are(word))
        };
        let is_held_back = self.is_a_report()
            || self.request.to_lowercase().contains("hold off")
            || self.free_places().any(holds_back);
        if is_held_back { Err(Mismatch::NotAsked) } else { Ok(()) }
    }
}
