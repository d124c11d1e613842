//! `find_rooms`: what is free.

use async_trait::async_trait;
use mcp_tools::{Context, Error, Structured, Tool, ToolInfo};
use reservo_core::Search;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{app::App, fillers};

pub(crate) struct FindRooms(pub(crate) App);

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Args {
    hours: f64,
    /// YYYY-MM-DD. Default: soonest.
    date: Option<String>,
    /// HH:MM, the earliest start.
    from: Option<String>,
    /// HH:MM, the latest end.
    to: Option<String>,
    people: Option<i64>,
    /// Such as ["screen"].
    amenities: Option<Vec<String>>,
    room: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Found {
    options: Vec<Offer>,
    /// The nearest, if nothing fits.
    alternatives: Vec<Offer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    more_rooms: Option<usize>,
    currency: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Offer {
    room: String,
    start: String,
    end: String,
    weekday: String,
    price_cents: i64,
}

#[async_trait]
impl Tool for FindRooms {
    type Args = Args;
    type Output = Structured<Found>;

    fn info(&self) -> ToolInfo {
        ToolInfo::new(
            "find_rooms",
            "Free rooms, cheapest first, at the caller's prices. Shows each one's earliest times; `from` finds later ones.",
        )
        .title("Find a room")
        .read_only(true)
        .open_world(false)
    }

    async fn call(&self, args: Args, cx: Context) -> Result<Self::Output, Error> {
        let mut search = Search::new(args.hours);
        search.date = fillers::text(args.date);
        search.from = fillers::text(args.from);
        search.to = fillers::text(args.to);
        search.room = fillers::room(args.room, &self.0.venue());
        search.people = args.people;
        search.amenities = args.amenities.unwrap_or_default();
        search.amenities.retain(|amenity| !fillers::is_filler(amenity));
        let found = self.0.turn(&cx).await?.at_desk(move |desk| desk.find(&search)).await?;
        let venue = self.0.venue();
        let show = |offer: reservo_core::Offer| Offer {
            room: offer.room,
            start: venue.clock().rfc3339(offer.time.start),
            end: venue.clock().rfc3339(offer.time.end),
            weekday: venue.clock().weekday(offer.time.start),
            price_cents: offer.price.minor(),
        };
        Ok(Structured(Found {
            options: found.options.into_iter().map(show).collect(),
            alternatives: found.alternatives.into_iter().map(show).collect(),
            more_rooms: Some(found.more_rooms).filter(|count| *count > 0),
            currency: venue.currency().code(),
            note: found.note,
        }))
    }
}
