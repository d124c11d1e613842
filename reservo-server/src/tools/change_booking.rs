//! `change_booking`: another time, room, length or title.

use async_trait::async_trait;
use mcp_tools::{Context, Error, Structured, Tool, ToolInfo};
use reservo_core::ChangeRequest;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::booking::Shown;
use crate::app::App;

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
        (request.room, request.start, request.hours, request.title) =
            (args.room, args.start, args.hours, args.title);
        let turn = self.0.turn(&cx).await?;
        let changed = cx.act(turn.at_desk(move |desk| desk.change(&request))).await?;
        Ok(Structured(Changed {
            booking: Shown::new(changed.booking, &self.0.venue()),
            difference_cents: changed.difference.minor(),
            currency: changed.difference.currency().code(),
            note: changed.note,
        }))
    }
}
