//! Makes cases with a map of the app out of cases without one.

use usher_core::{Action, Control, digest};

use crate::labels::Case;

/// A variant of `case` in which links have names from `elsewhere` behind them. In most of them the target is moved
/// behind a link too, which makes that link the answer.
pub fn with_a_map(case: &Case, elsewhere: &[Control]) -> Option<Case> {
    let mut case =
        Case { id: format!("{}+map", case.id), kind: "mapped".to_owned(), ..case.clone() }.filtered(&case.kind)?;
    let (request, targets) = (&mut case.request, &mut case.expect.targets);
    let seed = digest(0, &case.id) as usize >> 4;
    let is_door = |control: &Control| {
        control.role == "link" && control.current.is_none() && !control.disabled && !targets.contains(&control.id)
    };
    let doors: Vec<usize> = (0..request.controls.len()).filter(|at| is_door(&request.controls[*at])).take(5).collect();
    let is_new = |name: &&str| !name.is_empty() && request.controls.iter().all(|control| control.label() != *name);
    let mut names: Vec<String> = elsewhere.iter().map(Control::label).filter(is_new).map(str::to_owned).collect();
    names.dedup();
    for (at, name) in names.into_iter().enumerate() {
        request.controls[*doors.get(at % doors.len().max(1))?].behind.push(name);
    }
    let target = request.controls.iter().find(|control| targets.contains(&control.id)).cloned();
    let is_single =
        |target: &Control| request.controls.iter().filter(|control| control.label() == target.label()).count() == 1;
    if let Some(target) = target.filter(|target| !seed.is_multiple_of(3) && targets.len() == 1 && is_single(target)) {
        let door = &mut request.controls[*doors.get(seed % doors.len().max(1))?];
        door.behind.push(target.label().to_owned());
        (*targets, case.expect.value) = (vec![door.id.clone()], None);
        // The controls that stood beside it go with it.
        request
            .controls
            .retain(|control| control.id != target.id && (control.role != target.role || control.role == "link"));
    }
    Some(case)
}

impl Case {
    /// Only where a control from another screen could not be the better answer.
    fn filtered(self, kind: &str) -> Option<Self> {
        let is_suitable = matches!(kind, "direct" | "paraphrase" | "polarity" | "value" | "done" | "templated")
            && self.request.action == Action::Click;
        (is_suitable && digest(1, &self.id) & 0x300 == 0).then_some(self)
    }
}
