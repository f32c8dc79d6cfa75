//! Reads `data/screens` and `data/requests` into cases. `data/README.md` gives the format.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use usher_core::{Action, Control, ControlName, DecisionRequest, Mode, Outcome, Served, ViewContext, digest};

#[derive(Clone, Deserialize)]
struct Screen {
    screen: String,
    context: ViewContext,
    controls: Vec<Control>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Expected {
    pub outcome: Outcome,
    pub targets: Vec<String>,
    /// The value that the target must be given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// The same for each target, where a form's fields may be filled in any order.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub values: BTreeMap<String, String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Case {
    pub id: String,
    pub app: String,
    pub kind: String,
    pub request: DecisionRequest,
    pub expect: Expected,
}

/// The apps that nothing is trained, tuned or calibrated on.
pub const TEST_APPS: [&str; 3] = ["node-red", "syncthing", "wagtail"];
/// The apps that only the pair's calibration sees. `reader/cases.py` has the same lists.
pub const CALIBRATION_APPS: [&str; 3] = ["helpdesk", "otterwiki", "postfixadmin"];

pub fn read_all(data: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Case>> {
    let mut paths = fs::read_dir(data.join("requests"))?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| is_wanted(&path.file_stem().unwrap_or_default().to_string_lossy()));
    paths.sort();
    let mut cases = Vec::new();
    for path in paths {
        let app = path.file_stem().and_then(|stem| stem.to_str()).context("an app's name is not text")?;
        let screens = fs::read_to_string(data.join(format!("screens/{app}.jsonl")))?;
        let screens = screens.lines().map(serde_json::from_str).collect::<Result<Vec<Screen>, _>>()?;
        let mut screen = None;
        for (index, line) in fs::read_to_string(&path)?
            .lines()
            .enumerate()
            .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'))
        {
            let id = format!("{app}:{}", index + 1);
            match line.strip_prefix('@') {
                Some(name) => screen = screens.iter().find(|screen| screen.screen == name.trim()),
                None => cases.push(
                    screen.context("no such screen").and_then(|screen| case(&id, app, screen, line)).context(id)?,
                ),
            }
        }
    }
    Ok(cases)
}

fn case(id: &str, app: &str, screen: &Screen, line: &str) -> Result<Case> {
    let fields: Vec<&str> = line.split(" | ").map(str::trim).collect();
    let [kind, goal, answer, situation @ ..] = fields.as_slice() else {
        bail!("a line needs a kind, a request and an answer")
    };
    let mut request = DecisionRequest {
        mode: Mode::Task,
        action: if *kind == "fill" { Action::Fill } else { Action::Click },
        context: screen.context.clone(),
        can_fill: *kind == "value",
        ..DecisionRequest::new(*goal, screen.controls.clone())
    };
    for entry in
        situation.iter().flat_map(|entries| entries.split(';')).map(str::trim).filter(|entry| !entry.is_empty())
    {
        apply(&mut request, entry)?;
    }
    let (targets, value) =
        answer.split_once('=').map_or((*answer, None), |(target, value)| (target, Some(value.to_owned())));
    let (outcome, targets) = match targets.trim_end_matches(['|', ' ']) {
        "done" => (Outcome::Completed, Vec::new()),
        "none" => (Outcome::Abstained, Vec::new()),
        targets => (Outcome::Selected, targets.split(' ').map(str::to_owned).collect()),
    };
    let expect = Expected { outcome, targets, value, values: BTreeMap::new() };
    // A plain client sends only names. Rows are added where names would not do, and to half of the rest.
    let is_namesake = |step: &Served| {
        request
            .controls
            .iter()
            .any(|control| expect.targets.contains(&control.id) && control.label() == step.control.name)
    };
    if !request.steps.iter().any(is_namesake) && digest(0, id) & 64 == 0 {
        request.steps.clear();
    }
    Ok(Case { id: id.to_owned(), app: app.to_owned(), kind: (*kind).to_owned(), request, expect })
}

fn apply(request: &mut DecisionRequest, entry: &str) -> Result<()> {
    let id = entry.trim_start_matches(['+', '-']);
    let control = request.controls.iter_mut().find(|control| control.id == id);
    let name = match (control, entry.split_once(": ")) {
        (Some(control), _) if id != entry => {
            let is_tab = control.role == "tab";
            let states = [
                (&mut control.checked, false),
                (&mut control.pressed, false),
                (&mut control.selected, is_tab),
                (&mut control.expanded, false),
            ];
            match states.into_iter().find(|(state, applies)| state.is_some() || *applies) {
                Some((state, _)) => *state = Some(entry.starts_with('+')),
                None => control.current = entry.starts_with('+').then_some(true),
            }
            return Ok(());
        }
        (Some(control), _) => ControlName::from(&*control),
        (None, Some((role, name))) => ControlName { role: role.to_owned(), name: name.to_owned(), within: Vec::new() },
        (None, None) => bail!("`{entry}` is not a control"),
    };
    let verb = if matches!(name.role.as_str(), "textbox" | "searchbox" | "spinbutton") { "Filled" } else { "Invoked" };
    request.history.push(format!("{verb} {}: {}", name.role, name.name));
    // A control that was named by hand has no row, so it goes by the one on the screen if there is just one.
    let mut namesakes =
        request.controls.iter().filter(|control| control.role == name.role && control.label() == name.name);
    let control = namesakes.next().filter(|_| namesakes.next().is_none()).map_or(name.clone(), ControlName::from);
    request.steps.push(Served::new(String::new(), control));
    Ok(())
}
