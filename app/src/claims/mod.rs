//! Claims, and the server functions that move them from one status to the next.

pub mod actions;
mod agents;
mod desk;
mod geometry_panel;
mod page;

use leptos::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::page::ClaimsPage;
#[cfg(feature = "ssr")]
use crate::store::Session;

const READY: &str = "Ready";
const WAITING: &str = "On hold";
const PAID: &str = "Paid";
const REJECTED: &str = "Rejected";
const DOCUMENTS: [&str; 3] = ["Photos", "Repair estimate", "Police report"];
const MAX_NOTE_CHARS: usize = 2_000;

#[cfg(feature = "ssr")]
const FIRST_CLAIMS: [(&str, &str, &str, i64, &str, &str); 4] = [
    (
        "CLM-1042",
        "Northside Fabrication",
        "Hail broke six skylights over the workshop. The roofer’s estimate matches the photos.",
        842_000,
        READY,
        "",
    ),
    (
        "CLM-1043",
        "Harbour Lane Bakery",
        "A burst pipe flooded the store room and spoiled a week’s flour.",
        316_550,
        READY,
        "",
    ),
    (
        "CLM-1044",
        "Kestrel Couriers",
        "A van was reversed into while parked. The other driver left the scene.",
        1_284_000,
        WAITING,
        "Police report",
    ),
    (
        "CLM-1045",
        "Old Mill Dental",
        "A power surge destroyed an X-ray sensor that was out of warranty.",
        497_500,
        READY,
        "",
    ),
];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ssr", derive(sqlx::FromRow))]
pub struct Claim {
    number: String,
    holder: String,
    summary: String,
    amount_cents: i64,
    status: String,
    team: String,
    note: String,
    awaited_document: String,
}

impl Claim {
    fn amount(&self) -> String {
        match (self.amount_cents / 100_000, self.amount_cents / 100 % 1_000, self.amount_cents % 100) {
            (0, dollars, cents) => format!("${dollars}.{cents:02}"),
            (thousands, dollars, cents) => format!("${thousands},{dollars:03}.{cents:02}"),
        }
    }
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Payout {
    claim: String,
    amount_cents: i64,
    reference: String,
}

/// A workspace gets its claims when it first looks at them.
#[server(endpoint = "list_claims")]
async fn list_claims() -> Result<Vec<Claim>, ServerFnError> {
    let session = Session::current()?;
    let select = || {
        sqlx::query_as("SELECT * FROM claims WHERE workspace = ? ORDER BY number")
            .bind(session.workspace)
            .fetch_all(&session.pool)
    };
    let claims: Vec<Claim> = select().await?;
    if claims.len() == FIRST_CLAIMS.len() {
        return Ok(claims);
    }
    for (number, holder, summary, amount_cents, status, document) in FIRST_CLAIMS {
        let insert = sqlx::query("INSERT OR IGNORE INTO claims VALUES (?, ?, ?, ?, ?, ?, 'Intake', '', ?)")
            .bind(session.workspace);
        insert
            .bind(number)
            .bind(holder)
            .bind(summary)
            .bind(amount_cents)
            .bind(status)
            .bind(document)
            .execute(&session.pool)
            .await?;
    }
    Ok(select().await?)
}

#[server(endpoint = "pay_claim")]
async fn pay_claim(number: String) -> Result<Payout, ServerFnError> {
    let session = Session::current()?;
    let mut transaction = session.pool.begin().await?;
    let pay = sqlx::query_scalar(
        "UPDATE claims SET status = ? WHERE workspace = ? AND number = ? AND status = ? RETURNING amount_cents",
    );
    let amount_cents =
        pay.bind(PAID).bind(session.workspace).bind(&number).bind(READY).fetch_optional(&mut *transaction).await?;
    let amount_cents: i64 = amount_cents.ok_or_else(|| ServerFnError::new("the claim is not ready to be paid"))?;
    let record = sqlx::query("INSERT INTO payouts (workspace, claim, amount_cents) VALUES (?, ?, ?)");
    let payout = record.bind(session.workspace).bind(&number).bind(amount_cents).execute(&mut *transaction).await?;
    transaction.commit().await?;
    Ok(Payout { claim: number, amount_cents, reference: format!("PAY-{:05}", payout.last_insert_rowid()) })
}

/// Any change of status but payment, if the claim is still as the page showed it. `document` is what a claim that waits is waiting for.
#[server(endpoint = "move_claim")]
async fn move_claim(number: String, from: String, status: String, document: String) -> Result<(), ServerFnError> {
    let session = Session::current()?;
    let is_known = matches!(&*status, READY | REJECTED) || (status == WAITING && DOCUMENTS.contains(&&*document));
    let update = sqlx::query(
        "UPDATE claims SET status = ?1, awaited_document = ?2 WHERE workspace = ?3 AND number = ?4 AND ?5 AND status = ?7 AND status != ?6",
    );
    let moved = update
        .bind(status)
        .bind(document)
        .bind(session.workspace)
        .bind(number)
        .bind(is_known)
        .bind(PAID)
        .bind(from)
        .execute(&session.pool)
        .await?;
    (moved.rows_affected() == 1)
        .then_some(())
        .ok_or_else(|| ServerFnError::new("the claim cannot be given that status now"))
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "ssr"), allow(dead_code, reason = "no control calls the command, only agents"))]
pub enum Team {
    Intake,
    Property,
    Motor,
    Fraud,
}

/// Assigns, moves or hands a claim to a team.
#[leptos_usher::command(safe)]
#[server(endpoint = "assign_claim")]
async fn assign_claim(claim: String, team: Team) -> Result<(), ServerFnError> {
    let session = Session::current()?;
    list_claims().await?;
    let update =
        sqlx::query("UPDATE claims SET team = ?1 WHERE workspace = ?2 AND number IN (upper(?3), 'CLM-' || ?3)");
    let assigned = update.bind(format!("{team:?}")).bind(session.workspace).bind(claim).execute(&session.pool).await?;
    (assigned.rows_affected() == 1).then_some(()).ok_or_else(|| ServerFnError::new("there is no such claim"))
}

/// `seen` is the note that the user began from. A newer one is not overwritten.
#[server(endpoint = "save_note")]
async fn save_note(number: String, note: String, #[server(default)] seen: String) -> Result<(), ServerFnError> {
    let session = Session::current()?;
    if note.chars().count() > MAX_NOTE_CHARS {
        return Err(ServerFnError::new(format!("a note has at most {MAX_NOTE_CHARS} characters")));
    }
    let update = sqlx::query_scalar(
        "UPDATE claims SET note = iif(note = ?1, ?2, note) WHERE workspace = ?3 AND number = ?4 RETURNING note",
    );
    let stored: String =
        update.bind(seen).bind(&note).bind(session.workspace).bind(number).fetch_one(&session.pool).await?;
    (stored == note)
        .then_some(())
        .ok_or_else(|| ServerFnError::new(format!("the note has been changed elsewhere, to “{stored}”")))
}
