//! `book_room`: take a room.

use async_trait::async_trait;
use mcp_tools::{Context, Error, Structured, Tool, ToolInfo};
use reservo_core::BookingRequest;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::booking::Shown;
use crate::app::App;

pub(crate) struct BookRoom(pub(crate) App);

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Args {
    room: String,
    /// YYYY-MM-DDTHH:MM, venue time unless it has an offset.
    start: String,
    /// Such as 1.5.
    hours: f64,
    title: Option<String>,
    /// Fail if it would cost more.
    max_price_cents: Option<i64>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Booked {
    bookings: Vec<Shown>,
    total_cents: i64,
    currency: &'static str,
    /// It was booked before; nothing more is charged.
    already_booked: bool,
    skipped: Vec<Skipped>,
}

#[derive(Serialize, JsonSchema)]
struct Skipped {
    start: String,
    reason: String,
}

#[async_trait]
impl Tool for BookRoom {
    type Args = Args;
    type Output = Structured<Booked>;

    fn info(&self) -> ToolInfo {
        ToolInfo::new(
            "book_room",
            "Book a room at the caller's own tier, once the user has agreed. Safe to retry.",
        )
        .title("Book a room")
        .destructive(false)
        .idempotent(true)
        .open_world(false)
    }

    fn choices(&self, argument: &str) -> Option<Vec<String>> {
        super::choices(self.0.venue(), argument)
    }

    async fn call(&self, args: Args, cx: Context) -> Result<Self::Output, Error> {
        let mut request = BookingRequest::new(args.room, args.start, args.hours);
        (request.title, request.max_price) = (args.title, args.max_price_cents);
        let booked = cx.act(self.0.turn().await.at_desk(move |desk| desk.book(&request))).await?;
        Ok(Structured(Booked {
            bookings: Shown::all(booked.bookings, self.0.venue().clock()),
            total_cents: booked.total.minor(),
            currency: booked.total.currency().code(),
            already_booked: booked.already_booked,
            skipped: Vec::new(),
        }))
    }
}
