//! `change_booking`: another time, room, length or title.

use async_trait::async_trait;
use mcp_tools::{Context, Error, Structured, Tool, ToolInfo};
use reservo_core::{ChangeRequest, Desk};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{booking::Shown, consent};
use crate::{app::App, fillers};

pub(crate) struct ChangeBooking(pub(crate) App);

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Args {
    booking_id: String,
    room: Option<String>,
    /// YYYY-MM-DDTHH:MM.
    start: Option<String>,
    hours: Option<f64>,
    title: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Changed {
    booking: Shown,
    /// The new price less the old.
    difference_cents: i64,
    currency: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

#[async_trait]
impl Tool for ChangeBooking {
    type Args = Args;
    type Output = Structured<Changed>;

    fn info(&self) -> ToolInfo {
        ToolInfo::new("change_booking", "Change one booking; what is left out stays. A new time keeps the price; a new room or length is repriced. A start soon ends free cancellation.")
            .title("Change a booking")
            .destructive(true)
            .idempotent(true)
            .open_world(false)
    }

    async fn call(&self, args: Args, cx: Context) -> Result<Self::Output, Error> {
        let mut request = ChangeRequest::new(args.booking_id);
        request.room = fillers::room(args.room, &self.0.venue());
        request.start = fillers::text(args.start);
        request.hours = args.hours.filter(|hours| *hours != 0.0);
        request.title = fillers::text(args.title);
        let asked = request.clone();
        let turn = self.0.turn(&cx).await?;
        if let Some(question) = turn.clone().at_desk(move |desk| question(desk, &asked)).await? {
            let refusal = "The user did not agree. Nothing was changed.";
            consent::ask(&self.0, &cx, "other_member", question, refusal)?;
        }
        let changed = cx.act(turn.at_desk(move |desk| desk.change(&request))).await?;
        Ok(Structured(Changed {
            booking: Shown::new(changed.booking, &self.0.venue()),
            difference_cents: changed.difference.minor(),
            currency: changed.difference.currency().code(),
            note: changed.note,
        }))
    }
}

/// What to ask an operator whose model would move another member's booking.
fn question(
    desk: &Desk<'_>,
    request: &ChangeRequest,
) -> Result<Option<String>, reservo_core::Error> {
    let caller = desk.member();
    if !caller.operator {
        return Ok(None);
    }
    let (old, reservo_core::Changed { booking: new, .. }) = desk.preview_change(request)?;
    if old.member == caller.email || new == old {
        return Ok(None);
    }
    let which = consent::describe(&old, &caller.email, desk.venue());
    let time = desk.venue().clock().show(new.time);
    Ok(Some(format!("Change {which} to {} on {time}? It then costs {}.", new.room, new.price)))
}
