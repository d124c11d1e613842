//! `reservo://bookings/{booking_id}`: a booking for a calendar.

use async_trait::async_trait;
use mcp_resources::{Context, Error, Resource, ResourceInfo};
use reservo_core::Touch;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::app::App;

pub(crate) struct Booking(pub(crate) App);

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Args {
    booking_id: String,
}

#[async_trait]
impl Resource for Booking {
    type Args = Args;
    type Output = String;

    fn info(&self) -> ResourceInfo {
        ResourceInfo::new(Self::TEMPLATE, "booking")
            .title("A booking")
            .description("One of your bookings, to put in a calendar.")
            .mime_type("text/calendar")
    }

    async fn read(&self, args: Args, cx: Context) -> Result<String, Error> {
        self.0.turn(&cx).await?.at_desk(move |desk| desk.calendar(&args.booking_id)).await
    }
}

impl Booking {
    pub(crate) const TEMPLATE: &str = "reservo://bookings/{booking_id}";

    /// Whether the booking with `args` is that of one of `touches`.
    pub(crate) fn is_touched<'a>(args: Args, mut touches: impl Iterator<Item = &'a Touch>) -> bool {
        touches.any(|touch| touch.booking_id.eq_ignore_ascii_case(args.booking_id.trim()))
    }
}
