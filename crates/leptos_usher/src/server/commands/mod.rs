//! The server functions that are marked as commands.

mod codec;
#[cfg(any(feature = "sqlite", feature = "postgres"))]
pub(super) mod dispatch;
#[cfg(any(feature = "sqlite", feature = "postgres"))]
pub(super) mod identity;
pub mod registration;

use std::sync::LazyLock;

use leptos::server_fn::inventory;
use serde_json::Value;
use usher_core::{ActionKind, Effect, consequence::is_grave_name};
use usher_decider::CommandGuard;
use usher_link::Contract;

use self::registration::{Options, Registered};
use crate::endpoint::Proposed;

pub(crate) struct ServerCommand {
    pub contract: Contract,
    guard: CommandGuard,
    registered: &'static Registered,
}

pub(crate) static COMMANDS: LazyLock<Vec<ServerCommand>> = LazyLock::new(|| {
    let mut commands: Vec<ServerCommand> = inventory::iter::<Registered>().map(ServerCommand::of).collect();
    commands.sort_by_key(|command| command.registered.name);
    commands
});

impl ServerCommand {
    fn of(registered: &'static Registered) -> Self {
        let Options { risk, confirm, safe } = registered.options;
        let mut schema = (registered.schema)();
        schema["title"] = registered.name.into();
        let mut contract = Contract::new(registered.name);
        contract.description = schema["description"].as_str().unwrap_or_default().to_owned();
        contract.kind = ActionKind::Mutate;
        contract.risk = risk;
        contract.requires_confirmation = confirm;
        contract.is_safe = safe;
        contract.input_schema = Some(schema.clone());
        contract.reads_input = Some(registered.reads_input);
        Self { contract, guard: CommandGuard::from_schema(registered.name, schema), registered }
    }

    /// The one command that the request spells out, if there is one. It may say "it" for the `open` record.
    pub fn propose(request: &str, open: Option<&str>) -> Option<Proposed> {
        let about_the_open_one = || {
            let mut words: Vec<&str> = request.split(' ').collect();
            let at = words.iter().take(4).position(|word| matches!(*word, "it" | "this"))?;
            words[at] = open?;
            let proposed = Self::spelled_out(&words.join(" "))?;
            // The key may be another kind of record's, so the user sees it first.
            Some(Proposed { effect: proposed.effect.max(Effect::Consequential), ..proposed })
        };
        Self::spelled_out(request).or_else(about_the_open_one)
    }

    fn spelled_out(request: &str) -> Option<Proposed> {
        let mut fitting = COMMANDS.iter().filter_map(|command| Some((command, command.guard.propose(request)?)));
        let (Self { contract, registered, .. }, input) = fitting.next().filter(|_| fitting.next().is_none())?;
        let title = contract.title();
        let effect = match contract.effect() {
            Effect::Write if is_grave_name(&title) => Effect::Consequential,
            effect => effect,
        };
        let shown = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let arguments = input.as_object()?.iter().map(|(name, value)| (name.clone(), shown(value))).collect();
        let call = (registered.write_call)(&input).ok()?;
        Some(Proposed { id: contract.id.clone(), title, effect, input: input.to_string(), arguments, call })
    }
}
