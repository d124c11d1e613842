//! `list_bookings`: what is booked.

use async_trait::async_trait;
use mcp_tools::{Context, Error, Structured, Tool, ToolInfo};
use reservo_core::ListRequest;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::booking::Shown;
use crate::{app::App, fillers};

pub(crate) struct ListBookings(pub(crate) App);

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Args {
    /// YYYY-MM-DD or a time. Default: now.
    from: Option<String>,
    /// The last day, or a time.
    to: Option<String>,
    room: Option<String>,
    /// The last page's `next_cursor`.
    cursor: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Listed {
    bookings: Vec<Shown>,
    currency: &'static str,
    next_cursor: Option<String>,
}

#[async_trait]
impl Tool for ListBookings {
    type Args = Args;
    type Output = Structured<Listed>;

    fn info(&self) -> ToolInfo {
        ToolInfo::new(
            "list_bookings",
            "The caller's confirmed bookings, earliest first; everyone's for an operator.",
        )
        .title("List bookings")
        .read_only(true)
        .open_world(false)
    }

    async fn call(&self, args: Args, cx: Context) -> Result<Self::Output, Error> {
        let mut request = ListRequest::default();
        request.from = fillers::text(args.from);
        request.to = fillers::text(args.to);
        request.room = fillers::room(args.room, &self.0.venue());
        request.cursor = fillers::text(args.cursor);
        let page = self.0.turn(&cx).await?.at_desk(move |desk| desk.list(&request)).await?;
        let venue = self.0.venue();
        Ok(Structured(Listed {
            bookings: Shown::all(page.bookings, &venue),
            currency: venue.currency().code(),
            next_cursor: page.next_cursor,
        }))
    }
}
