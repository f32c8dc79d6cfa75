//! The commands that manage keys and check the trace. They work beside a running server.

use anyhow::{Result, ensure};
use app::store::TENANT;
use clap::Subcommand;
use leptos_usher::gateway::{Key, Reach, Scope, Store};

#[derive(Subcommand)]
pub enum Command {
    /// Manage the keys of outside agents
    #[command(subcommand)]
    Keys(Keys),
    /// Check the trace
    #[command(subcommand)]
    Trace(Trace),
}

#[derive(Subcommand)]
pub enum Keys {
    /// Make a key, and print it as the last line
    Add {
        /// Who the trace will say is acting
        #[arg(long)]
        subject: String,
        /// Any of read, request, approve and admin, separated by commas
        #[arg(long, required = true, value_delimiter = ',')]
        scopes: Vec<Scope>,
        /// The one user whose tabs it reaches, as the Claims page names them [default: the subject]
        #[arg(long)]
        user: Option<String>,
        /// Let it reach every user of the tenant
        #[arg(long, conflicts_with = "user")]
        all_users: bool,
        /// The tenant that it belongs to
        #[arg(long, default_value = TENANT)]
        tenant: String,
    },
    /// List the keys
    List,
    /// Revoke a key at once
    Revoke {
        /// The key's id, or the key itself
        id: String,
    },
}

#[derive(Subcommand)]
pub enum Trace {
    /// Find events and frames that were edited or are missing. Exits with 1 if there are any
    Verify {
        /// Also print each session's length and last hash, to keep somewhere else
        #[arg(long)]
        heads: bool,
    },
}

fn describe(reach: &Reach) -> String {
    reach.user().map_or_else(|| "all users".to_owned(), |user| format!("only the user {user}"))
}

impl Command {
    pub async fn run(self, store: &Store) -> Result<()> {
        match self {
            Self::Keys(Keys::Add { subject, scopes, user, all_users, tenant }) => {
                let reach =
                    if all_users { Reach::AllUsers } else { Reach::User(user.unwrap_or_else(|| subject.clone())) };
                let (Key { id, reach, .. }, secret) = store.add_key(&tenant, &subject, reach, &scopes).await?;
                println!(
                    "Made the key {id} for {subject}, which reaches {}. It is shown only this once:\n{secret}",
                    describe(&reach)
                );
            }
            Self::Keys(Keys::List) => {
                for Key { id, subject, tenant, reach, scopes, is_revoked, .. } in store.keys().await? {
                    let scopes: Vec<_> = scopes.into_iter().map(Scope::as_str).collect();
                    println!(
                        "{id}\t{tenant}\t{subject}\t{}\t{}\t{}",
                        scopes.join(","),
                        if is_revoked { "revoked" } else { "live" },
                        describe(&reach)
                    );
                }
            }
            Self::Keys(Keys::Revoke { id }) => {
                store.revoke_key(&id).await?;
                println!("The key is revoked.");
            }
            Self::Trace(Trace::Verify { heads }) => {
                let found = store.verify().await?;
                for (session, events, head) in found.heads.iter().filter(|_| heads) {
                    println!("{session}\t{events}\t{head}");
                }
                ensure!(found.faults.is_empty(), "the trace does not verify:\n{}", found.faults.join("\n"));
                let events: i64 = found.heads.iter().map(|(_, events, _)| events).sum();
                println!("The trace verifies. Sessions: {}. Events: {events}.", found.heads.len());
            }
        }
        Ok(())
    }
}
