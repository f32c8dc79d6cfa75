//! Policyholders, and the server functions that store them. Nothing in this folder knows of Usher.

mod form;
mod list;
#[cfg(feature = "ssr")]
mod seed;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::{form::PolicyholderForm, list::PolicyholdersPage};
#[cfg(feature = "ssr")]
use crate::{email::is_an_address, store::Session};

const PLANS: [&str; 3] = ["Basic", "Standard", "Premium"];
const PER_PAGE: u32 = 10;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ssr", derive(sqlx::FromRow))]
pub struct Policyholder {
    id: i64,
    name: String,
    email: String,
    phone: String,
    city: String,
    plan: String,
    deductible: i64,
    paperless: bool,
    version: i64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Listing {
    rows: Vec<Policyholder>,
    total: u32,
}

#[server(endpoint = "list_policyholders")]
async fn list_policyholders(#[server(default)] search: String, page: u32) -> Result<Listing, ServerFnError> {
    let session = Session::current()?;
    seed::ensure(&session).await?;
    let select = sqlx::query_as(
        "SELECT * FROM policyholders WHERE workspace = ? AND instr(lower(name || ' ' || email || ' ' || city), lower(?)) ORDER BY name, id",
    );
    let found: Vec<Policyholder> = select.bind(session.workspace).bind(search.trim()).fetch_all(&session.pool).await?;
    let (total, skipped) = (found.len() as u32, page.saturating_sub(1).saturating_mul(PER_PAGE));
    Ok(Listing { rows: found.into_iter().skip(skipped as usize).take(PER_PAGE as usize).collect(), total })
}

#[server(endpoint = "load_policyholder")]
async fn load_policyholder(id: i64) -> Result<Option<Policyholder>, ServerFnError> {
    let session = Session::current()?;
    let select = sqlx::query_as("SELECT * FROM policyholders WHERE workspace = ? AND id = ?");
    Ok(select.bind(session.workspace).bind(id).fetch_optional(&session.pool).await?)
}

#[server(endpoint = "delete_policyholder")]
async fn delete_policyholder(id: i64) -> Result<(), ServerFnError> {
    let session = Session::current()?;
    let delete = sqlx::query("DELETE FROM policyholders WHERE workspace = ? AND id = ?");
    delete.bind(session.workspace).bind(id).execute(&session.pool).await?;
    Ok(())
}

/// The form as it was filled in. The id 0 is a new policyholder's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    id: i64,
    version: i64,
    name: String,
    email: String,
    phone: String,
    city: String,
    plan: String,
    deductible: String,
    paperless: bool,
}

#[cfg(feature = "ssr")]
impl Entry {
    fn fault(&self) -> Option<&'static str> {
        let texts = [&self.name, &self.email, &self.phone, &self.city];
        Some(match () {
            () if texts.iter().any(|text| text.chars().count() > 200) => "A field has more than 200 characters.",
            () if self.name.trim().is_empty() => "The name is required.",
            () if !is_an_address(self.email.trim()) => "The email is not a valid address.",
            () if !PLANS.contains(&&*self.plan) => "There is no such plan.",
            () if !self.deductible.parse().is_ok_and(|dollars: i64| (100..=10_000).contains(&dollars)) => {
                "The deductible must be a whole number from 100 to 10,000."
            }
            () => return None,
        })
    }
}

#[server(endpoint = "save_policyholder")]
async fn save_policyholder(entry: Entry) -> Result<(), ServerFnError> {
    let session = Session::current()?;
    seed::ensure(&session).await?;
    if let Some(fault) = entry.fault() {
        return Err(ServerFnError::new(fault));
    }
    let Entry { id, version, name, email, phone, city, plan, deductible, paperless } = entry;
    let write = sqlx::query(if id == 0 {
        "INSERT INTO policyholders (name, email, phone, city, plan, deductible, paperless, workspace) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)"
    } else {
        "UPDATE policyholders SET name = ?1, email = ?2, phone = ?3, city = ?4, plan = ?5, deductible = ?6, paperless = ?7, \
         version = version + 1 WHERE workspace = ?8 AND id = ?9 AND version = ?10"
    });
    let write = [name, email, phone, city, plan, deductible]
        .iter()
        .fold(write, |write, text| write.bind(text.trim().to_owned()));
    match write.bind(paperless).bind(session.workspace).bind(id).bind(version).execute(&session.pool).await {
        Err(sqlx::Error::Database(error)) if error.is_unique_violation() => {
            Err(ServerFnError::new("Another policyholder has that email."))
        }
        Err(error) => Err(error.into()),
        Ok(written) if written.rows_affected() == 0 => Err(ServerFnError::new(
            "This policyholder has been changed elsewhere. Reload to see that; what you typed is kept.",
        )),
        Ok(_) => {
            leptos_axum::redirect(&format!("/policyholders?saved={id}"));
            Ok(())
        }
    }
}
