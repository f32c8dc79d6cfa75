//! Acts on a message that is about the turns before it.

use std::rc::Rc;

use super::{Deed, Halt, Offer, Plan, Planned, Reason, Remark, Run};
use crate::{Frame, Node, Talk, spot::Spot};

const UNKNOWN: Halt = Halt::Stopped(Reason::Abstained);

impl Run<'_> {
    pub(super) async fn converse(&mut self, talk: Talk, frame: Rc<Frame>) -> Result<Rc<Frame>, Halt> {
        let (offers, topic) = (&self.agent.offers, self.topic.take());
        let planned = match talk {
            Talk::Courtesy(courtesy) => return Err(self.stop(Reason::Answered, Remark::Courtesy(courtesy))),
            Talk::Undo => return self.begin_undo(None).map(|()| frame),
            Talk::Pick(index) => return self.accept(offers.get(index).cloned()).await,
            Talk::PickRow(handle) => {
                let in_its_place = offers.first().zip(frame.by_handle(&handle));
                let moved =
                    |(offer, row): (&Offer, &Node)| Offer { target: row.clone(), is_harmless: false, ..offer.clone() };
                return self.accept(in_its_place.map(moved)).await;
            }
            Talk::Repeat(name) => {
                let topic = topic.as_ref().ok_or(UNKNOWN)?;
                let again = topic.plan(topic.deed.clone().ok_or(UNKNOWN)?);
                Planned { spot: Spot { instead: Some(name), ..again.spot }, ..again }
            }
            Talk::Turn(on) => topic.as_ref().ok_or(UNKNOWN)?.plan(Deed::Turn(on)),
            Talk::Enter(fill) => {
                topic.as_ref().ok_or(UNKNOWN)?.plan(Deed::Enter(fill.text().unwrap_or_default().to_owned()))
            }
        };
        self.progress.keeping = topic.and_then(|topic| topic.keeping);
        self.progress.way.clone_from(&planned.spot.way);
        self.progress.plan = Some(Plan::of([planned]));
        Ok(frame)
    }

    async fn accept(&mut self, offer: Option<Offer>) -> Result<Rc<Frame>, Halt> {
        let step = self.take_up(offer.ok_or(UNKNOWN)?);
        self.take_pick(step).await
    }
}
