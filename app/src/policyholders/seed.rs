//! Made-up policyholders: every first name with every surname, so that many are alike.

use serde_json::json;

use super::PLANS;
use crate::store::Session;

const FIRST_NAMES: [&str; 20] = [
    "Alice", "Alicia", "Amir", "Bob", "Carla", "Carlos", "Dana", "Daniel", "Emma", "Farah", "Grace", "Hiro", "Ingrid",
    "Jon", "John", "Maria", "Mario", "Peter", "Priya", "Zoe",
];
const SURNAMES: [&str; 11] =
    ["Brown", "Browne", "Chen", "Diaz", "Larsen", "Larson", "Novak", "Okafor", "Patel", "Smith", "Smyth"];
const CITIES: [&str; 7] = ["Austin", "Boston", "Chicago", "Denver", "Omaha", "Portland", "Tucson"];

/// A workspace gets them when it first looks.
pub(super) async fn ensure(session: &Session) -> sqlx::Result<()> {
    let any = sqlx::query("SELECT id FROM policyholders WHERE workspace = ? LIMIT 1").bind(session.workspace);
    if any.fetch_optional(&session.pool).await?.is_some() {
        return Ok(());
    }
    let names = FIRST_NAMES.iter().flat_map(|first| SURNAMES.map(|surname| format!("{first} {surname}")));
    let row = |(at, name): (usize, String)| {
        let (email, phone) =
            (format!("{}@example.com", name.to_lowercase().replace(' ', ".")), format!("555-01{:02}", at % 100));
        json!([name, email, phone, CITIES[at % CITIES.len()], PLANS[at % PLANS.len()], 250 * (1 + at % 4)])
    };
    let insert = sqlx::query(
        "INSERT OR IGNORE INTO policyholders (workspace, name, email, phone, city, plan, deductible) \
         SELECT ?, value->>0, value->>1, value->>2, value->>3, value->>4, value->>5 FROM json_each(?)",
    );
    let rows = json!(names.enumerate().map(row).collect::<Vec<_>>());
    insert.bind(session.workspace).bind(rows.to_string()).execute(&session.pool).await.map(drop)
}
