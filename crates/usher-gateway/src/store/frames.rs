//! Frames. One that a session has seen before keeps its id, and is not stored again.

use std::time::Duration;

use sqlx::AnyConnection;
use usher_core::{Frame, Node};

use super::{
    Store,
    quotas::{resize, size_of},
};
use crate::{
    Caller, FrameRef,
    error::{GatewayError, Result},
    ids::{self, Kind},
    time,
};

/// How long a frame that no event refers to can still be named, at least.
const UNUSED_LIFE: Duration = Duration::from_secs(3_600);
/// How many such frames a session keeps, at most.
const MAX_UNUSED: i64 = 256;
const MAX_NODES: usize = 10_000;
const MAX_GROUPS: usize = 32;
/// Of what is copied from a node into events.
const MAX_NODE_BYTES: usize = 8 << 10;

#[derive(Clone, Debug)]
pub(crate) struct Stored {
    pub number: i64,
    pub frame: Frame,
    pub reference: FrameRef,
    pub bytes: usize,
    /// It was taken while the tab was closed to outside agents.
    pub is_private: bool,
}

impl Stored {
    fn read(number: i64, body: &str, is_private: bool) -> Result<Self> {
        let frame: Frame = serde_json::from_str(body)?;
        let reference = FrameRef { id: frame.id.clone(), digest: ids::digest(body) };
        Ok(Self { number, reference, frame, bytes: body.len(), is_private })
    }
}

pub(crate) fn check_frame(frame: &Frame) -> Result<()> {
    let fits = |node: &Node| {
        let texts = [&node.id, &node.role, &node.name, &node.hint]
            .into_iter()
            .chain(&node.within)
            .chain(&node.action_id)
            .chain(&node.key);
        node.within.len() <= MAX_GROUPS && texts.map(String::len).sum::<usize>() + node.path.len() <= MAX_NODE_BYTES
    };
    if frame.nodes.len().max(frame.actions.len()) > MAX_NODES || !frame.nodes.iter().all(fits) {
        return Err(GatewayError::Invalid(format!(
            "a frame has at most {MAX_NODES} nodes, each with {MAX_NODE_BYTES} bytes of names in {MAX_GROUPS} groups"
        )));
    }
    Ok(())
}

impl Store {
    pub(crate) async fn frame(&self, session: &str, number: i64) -> Result<Option<Stored>> {
        let row = self.frame_row(session, number).await?;
        row.map(|(body, is_private)| Stored::read(number, &body, is_private == 1)).transpose()
    }

    pub(crate) async fn frame_named(&self, session: &str, id: &str) -> Result<Option<Stored>> {
        match Kind::Frame.parse(id) {
            Some((named, number)) if named == session => self.frame(session, number).await,
            _ => Ok(None),
        }
    }

    /// The same, if the caller may see it.
    pub(crate) async fn frame_for(&self, caller: &Caller, session: &str, id: &str) -> Result<Option<Stored>> {
        Ok(self.frame_named(session, id).await?.filter(|stored| !stored.is_private || caller.sees_private_tabs()))
    }

    pub(super) async fn frame_row(&self, session: &str, number: i64) -> Result<Option<(String, i64)>> {
        let select = sqlx::query_as("SELECT body, is_private FROM usher_frames WHERE session = $1 AND number = $2");
        Ok(select.bind(session).bind(number).fetch_optional(&self.reader).await?)
    }

    /// Stores a tab's frame under the gateway's own id and time.
    pub(crate) async fn put_frame(&self, session: &str, frame: Frame, is_private: bool) -> Result<Stored> {
        check_frame(&frame)?;
        let mut frame = Frame { id: String::new(), created_at: String::new(), ..frame };
        frame.drop_queries();
        let content = ids::digest(&serde_json::to_string(&(is_private, &frame))?);
        let known = || {
            let select = "SELECT number, drop_at, body FROM usher_frames WHERE session = $1 AND content = $2";
            sqlx::query_as::<_, (i64, Option<i64>, String)>(select).bind(session).bind(&content)
        };
        if let Some((number, drop_at, body)) = known().fetch_optional(&self.reader).await?
            && drop_at.is_none_or(|drop_at| drop_at > time::after(UNUSED_LIFE))
        {
            return Stored::read(number, &body, is_private);
        }

        let mut transaction = self.writer.begin().await?;
        let lock = sqlx::query_scalar("UPDATE usher_sessions SET frames = frames + 1 WHERE id = $1 RETURNING frames");
        let next: i64 = lock.bind(session).fetch_one(&mut *transaction).await?;
        (frame.id, frame.created_at) = (Kind::Frame.id(session, next), time::iso(time::now()));
        let (number, body) = match known().fetch_optional(&mut *transaction).await? {
            Some((number, _, body)) => (number, body),
            None => (next, serde_json::to_string(&frame)?),
        };
        let keep = sqlx::query(
            "INSERT INTO usher_frames (session, number, content, drop_at, body, is_private) VALUES ($1, $2, $3, $4, $5, $6) \
             ON CONFLICT (session, number) DO UPDATE SET drop_at = $4 WHERE usher_frames.drop_at IS NOT NULL",
        );
        keep.bind(session)
            .bind(number)
            .bind(&content)
            .bind(time::after(2 * UNUSED_LIFE))
            .bind(&body)
            .bind(i64::from(is_private))
            .execute(&mut *transaction)
            .await?;
        resize(&mut transaction, session, if number == next { size_of(&body) } else { 0 }).await?;
        drop_unused(&mut transaction, session).await?;
        transaction.commit().await?;
        Stored::read(number, &body, is_private)
    }

    pub(crate) async fn drop_unused_frames(&self) -> Result<()> {
        let select = sqlx::query_scalar::<_, String>("SELECT DISTINCT session FROM usher_frames WHERE drop_at < $1");
        for session in select.bind(time::now()).fetch_all(&self.reader).await? {
            let mut transaction = self.writer.begin().await?;
            // The session's lock comes first, as everywhere.
            resize(&mut transaction, &session, 0).await?;
            drop_unused(&mut transaction, &session).await?;
            transaction.commit().await?;
        }
        Ok(())
    }
}

/// Drops the session's frames that no event refers to, if they are too old or too many.
async fn drop_unused(connection: &mut AnyConnection, session: &str) -> Result<()> {
    let delete = sqlx::query_scalar::<_, i64>(
        "DELETE FROM usher_frames WHERE session = $1 AND drop_at IS NOT NULL AND (drop_at < $2 OR number NOT IN \
         (SELECT number FROM usher_frames WHERE session = $1 AND drop_at IS NOT NULL ORDER BY drop_at DESC, number DESC LIMIT $3)) \
         RETURNING CAST(length(body) AS BIGINT)",
    );
    let sizes = delete.bind(session).bind(time::now()).bind(MAX_UNUSED).fetch_all(&mut *connection).await?;
    if sizes.is_empty() { Ok(()) } else { resize(connection, session, -sizes.iter().sum::<i64>()).await }
}
