//! Cuts a request's controls down to what a model can weigh.

use std::{collections::HashSet, sync::Arc};

use usher_core::{Candidate, Control, DecisionRequest};

use crate::{
    DeciderError,
    language::{is_route, words},
};

/// Keeps at most `cap` eligible controls, in their order: `favourites` first, then those that share words with the goal.
pub(crate) async fn shortlist(
    request: Arc<DecisionRequest>,
    favourites: &[Candidate],
    cap: usize,
) -> Result<Arc<DecisionRequest>, DeciderError> {
    if request.controls.len() <= cap && request.controls.iter().all(|control| request.is_eligible(control)) {
        return Ok(request);
    }
    // The rest of the room is for controls that show a part of the goal to be done already.
    let favourites: Vec<String> = favourites.iter().take(cap - cap / 4).map(|choice| choice.target.clone()).collect();
    let cut = tokio::task::spawn_blocking(move || Arc::new(cut(&request, &favourites, cap)));
    cut.await.map_err(|error| DeciderError::Provider(error.to_string()))
}

fn cut(request: &DecisionRequest, favourites: &[String], cap: usize) -> DecisionRequest {
    let asked: HashSet<String> =
        words(&request.goal).into_iter().filter(|word| word.weight > 0.0).map(|word| word.stem).collect();
    let shared = |text: &str| words(text).iter().filter(|word| asked.contains(&word.stem)).count();
    let score = |control: &Control| {
        let best_of = |texts: &[String]| texts.iter().map(|text| shared(text)).max().unwrap_or_default();
        let overlap = 2 * shared(control.label())
            + best_of(&control.within)
            + best_of(&control.behind)
            + best_of(&control.options);
        (favourites.contains(&control.id), overlap, is_route(control))
    };
    let mut ranked: Vec<usize> =
        (0..request.controls.len()).filter(|index| request.is_eligible(&request.controls[*index])).collect();
    ranked.sort_by_cached_key(|index| std::cmp::Reverse(score(&request.controls[*index])));
    ranked.truncate(cap);
    ranked.sort_unstable();
    DecisionRequest {
        controls: ranked.into_iter().map(|index| request.controls[index].clone()).collect(),
        ..request.clone()
    }
}
