//! The tool `change_booking`: gives a booking another time, room, length or title.
//!
//! An operator is asked before their model moves another member's booking.

use async_trait::async_trait;
use mcp_tools::{Context, Error, Structured, Tool, ToolInfo};
use reservo_core::{ChangeRequest, Desk, Venue};
use reservo_ops::App;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{booking::BookingView, consent};
use crate::fillers;

pub(crate) struct ChangeBooking {
    pub(crate) app: App,
}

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
    booking: BookingView,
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
        ToolInfo::new(
            "change_booking",
            "Change one booking; what is left out stays. A new time keeps the price; \
             a new room or length is repriced. A start soon ends free cancellation.",
        )
        .title("Change a booking")
        .destructive(true)
        .idempotent(true)
        .open_world(false)
    }

    async fn call(&self, args: Args, cx: Context) -> Result<Self::Output, Error> {
        let request = to_request(args, &self.app.venue());
        let database = self.app.database(&cx).await?;
        if database.may_be_operator() {
            let to_preview = request.clone();
            let question =
                database.at_desk(move |desk| question_for_operator(desk, &to_preview)).await?;
            if let Some(question) = question {
                let refusal = "The user did not agree. Nothing was changed.";
                consent::ask(&self.app, &cx, "other_member", question, refusal)?;
            }
        }
        let changed = cx.act(database.at_desk(move |desk| change(desk, &request))).await?;
        Ok(Structured(changed))
    }
}

fn to_request(args: Args, venue: &Venue) -> ChangeRequest {
    let mut request = ChangeRequest::new(args.booking_id);
    request.room = fillers::clean_room(args.room, venue);
    request.start = fillers::clean(args.start);
    // Zero is a filler.
    request.hours = args.hours.filter(|hours| *hours != 0.0);
    request.title = fillers::clean(args.title);
    request
}

/// What to ask, if the caller is an operator and `request` would change another member's booking.
fn question_for_operator(
    desk: &Desk<'_>,
    request: &ChangeRequest,
) -> Result<Option<String>, reservo_core::Error> {
    let caller = desk.member();
    if !caller.operator {
        return Ok(None);
    }
    let (old, changed) = desk.preview_change(request)?;
    let new = changed.booking;
    if old.member == caller.email || new == old {
        return Ok(None);
    }
    let description = consent::describe(&old, desk);
    let time = desk.venue().clock().show(new.time);
    let question =
        format!("Change {description} to {} on {time}? It then costs {}.", new.room, new.price);
    Ok(Some(question))
}

fn change(desk: &Desk<'_>, request: &ChangeRequest) -> Result<Changed, reservo_core::Error> {
    let changed = desk.change(request)?;
    Ok(Changed {
        booking: BookingView::new(changed.booking, desk),
        difference_cents: changed.difference.minor(),
        currency: changed.difference.currency().code(),
        note: changed.note,
    })
}
