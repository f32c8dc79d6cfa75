//! The host's own words for things.

use usher_core::DecisionRequest;

use crate::language::words;

/// Each term that users say, with what the page calls it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Jargon(pub Vec<(String, String)>);

impl Jargon {
    /// Rewords the page, and not the goal, so that a value stays the user's own words.
    pub fn reword(&self, request: &mut DecisionRequest) {
        let said = words(&request.goal);
        for (term, meaning) in &self.0 {
            let wanted = words(term);
            let is_said = |run: &[_]| {
                wanted.iter().zip(run).all(|(word, other): (_, &crate::language::Word)| word.stem == other.stem)
            };
            if wanted.is_empty() || meaning.is_empty() || !said.windows(wanted.len()).any(is_said) {
                continue;
            }
            let controls = request.controls.iter_mut().flat_map(|control| {
                [&mut control.name, &mut control.hint].into_iter().chain(&mut control.within).chain(&mut control.behind)
            });
            let steps = request
                .steps
                .iter_mut()
                .chain(&mut request.picks)
                .map(|step| &mut step.control)
                .chain(&mut request.visited);
            let passed = steps.flat_map(|control| control.within.iter_mut().chain([&mut control.name]));
            for text in controls.chain(passed).chain(&mut request.history).chain([&mut request.context.view]) {
                if let Some(at) = text.to_ascii_lowercase().find(&meaning.to_ascii_lowercase()) {
                    text.replace_range(at..at + meaning.len(), term);
                }
            }
        }
    }
}
