//! An errand that a tab is running, as the replica that holds its socket follows it.

use tokio::sync::oneshot;
use usher_link::messages::{Admission, ErrandEnding, Petition};

use super::Reply;
use crate::{Gateway, gate::Errand, wire::AskResult};

pub(super) struct UnderWay {
    pub token: u64,
    errand: Errand,
    so_far: AskResult,
    asker: oneshot::Sender<Reply>,
}

impl UnderWay {
    pub fn new(token: u64, errand: Errand, asker: oneshot::Sender<Reply>) -> Self {
        Self { token, errand, so_far: AskResult::default(), asker }
    }

    /// Nothing more is done in an agent's name once it has been given its answer.
    pub fn is_awaited(&self) -> bool {
        !self.asker.is_closed() && self.so_far.approval_id.is_none()
    }

    pub async fn step(&mut self, gateway: &Gateway, session: &str, petition: Petition) -> Result<Admission, String> {
        let admitted = gateway.admit_step(session, &self.errand, petition, self.so_far.actions.is_none()).await;
        match &admitted {
            Ok(Admission::Run(_)) => *self.so_far.actions.get_or_insert_default() += 1,
            Ok(Admission::Wait { approval_id, .. }) => self.so_far.approval_id = Some(approval_id.clone()),
            _ => {}
        }
        admitted.map_err(|error| error.public_message())
    }

    pub fn end(self, ending: ErrandEnding) {
        // The asker may have given up.
        let _ = self.asker.send(Reply::Asked(Box::new(self.so_far.ended(ending))));
    }
}
