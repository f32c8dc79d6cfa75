//! The queue of events for the host's hook.

use super::Store;
use crate::{Notice, error::Result, time};

pub(crate) struct Delivery {
    session: String,
    number: i64,
    /// How many have failed.
    pub attempts: i64,
}

impl Store {
    /// Takes the next delivery that is due. If this replica dies, another takes it at `lease_end`.
    pub(crate) async fn claim_delivery(&self, lease_end: i64) -> Result<Option<(Delivery, Notice)>> {
        loop {
            let select = sqlx::query_as::<_, (String, i64, i64, i64)>(
                "SELECT session, number, attempts, due_at FROM usher_outbox WHERE due_at <= $1 ORDER BY due_at, number LIMIT 1",
            );
            let Some((session, number, attempts, due_at)) =
                select.bind(time::now()).fetch_optional(&self.reader).await?
            else {
                return Ok(None);
            };
            let claim =
                sqlx::query("UPDATE usher_outbox SET due_at = $3 WHERE session = $1 AND number = $2 AND due_at = $4");
            let claimed = claim.bind(&session).bind(number).bind(lease_end).bind(due_at).execute(&self.writer).await?;
            if claimed.rows_affected() == 1
                && let Some(tab) = self.session(&session).await?
                && let Some(event) = self.events(&session, number..=number).await?.pop()
            {
                return Ok(Some((
                    Delivery { session, number, attempts },
                    Notice { tenant: tab.tenant, user: tab.owner, event },
                )));
            }
        }
    }

    pub(crate) async fn finish_delivery(&self, delivery: &Delivery) -> Result<()> {
        let delete = sqlx::query("DELETE FROM usher_outbox WHERE session = $1 AND number = $2");
        delete.bind(&delivery.session).bind(delivery.number).execute(&self.writer).await?;
        Ok(())
    }

    pub(crate) async fn postpone_delivery(&self, delivery: &Delivery, until: i64) -> Result<()> {
        let update = sqlx::query(
            "UPDATE usher_outbox SET due_at = $3, attempts = attempts + 1 WHERE session = $1 AND number = $2",
        );
        update.bind(&delivery.session).bind(delivery.number).bind(until).execute(&self.writer).await?;
        Ok(())
    }
}
