//! `get_venue`: all that the model needs to know before it books, today's date above all.

use async_trait::async_trait;
use mcp_tools::{Context, Error, NoArguments, Structured, Tool, ToolInfo};
use reservo_core::{Desk, escape_invisible};
use schemars::JsonSchema;
use serde::Serialize;

use crate::app::App;

pub(crate) struct GetVenue(pub(crate) App);

#[derive(Serialize, JsonSchema)]
pub(crate) struct Described {
    name: String,
    now: String,
    weekday: String,
    timezone: String,
    currency: &'static str,
    rooms: Vec<Room>,
    tiers: Vec<Tier>,
    opening_hours: Vec<String>,
    closures: Vec<String>,
    booking_rules: String,
    cancellation: Vec<Step>,
    member: String,
    tier: String,
    operator: bool,
}

#[derive(Serialize, JsonSchema)]
struct Room {
    name: String,
    capacity: i64,
    /// For an hour.
    rate_cents: i64,
    amenities: Vec<String>,
    description: String,
}

#[derive(Serialize, JsonSchema)]
struct Tier {
    name: String,
    discount_percent: i64,
}

#[derive(Serialize, JsonSchema)]
struct Step {
    notice_hours: f64,
    refund_percent: i64,
}

#[async_trait]
impl Tool for GetVenue {
    type Args = NoArguments;
    type Output = Structured<Described>;

    fn info(&self) -> ToolInfo {
        ToolInfo::new(
            "get_venue",
            "Today's date, the rooms, opening hours and terms, and who the caller is.",
        )
        .title("About the venue")
        .read_only(true)
        .open_world(false)
    }

    async fn call(&self, _: NoArguments, cx: Context) -> Result<Self::Output, Error> {
        self.0.turn(&cx).await?.at_desk(|desk| Ok(Structured(describe(desk)))).await
    }
}

fn describe(desk: &Desk<'_>) -> Described {
    let (venue, clock, now, member) =
        (desk.venue(), desk.venue().clock(), desk.now(), desk.member());
    let rooms = venue.rooms().iter().cloned().map(|room| Room {
        name: room.name,
        capacity: room.capacity,
        rate_cents: room.rate.minor(),
        amenities: room.amenities,
        description: room.description,
    });
    let tiers = venue
        .tiers()
        .iter()
        .map(|tier| Tier { name: tier.name.clone(), discount_percent: tier.discount_percent });
    let steps = venue.terms().steps().iter().map(|step| Step {
        notice_hours: step.notice_minutes as f64 / 60.0,
        refund_percent: step.refund_percent,
    });
    Described {
        name: venue.name().to_owned(),
        now: clock.rfc3339(now),
        weekday: clock.weekday(now),
        timezone: clock.zone_name(now),
        currency: venue.currency().code(),
        rooms: rooms.collect(),
        tiers: tiers.collect(),
        opening_hours: venue
            .opening_hours()
            .map(|(day, hours)| format!("{day}: {hours}"))
            .collect(),
        closures: venue.closures_from(clock.date(now)).map(ToString::to_string).collect(),
        booking_rules: venue.booking_rules(),
        cancellation: steps.collect(),
        member: escape_invisible(&member.email).into(),
        tier: member.tier.clone(),
        operator: member.operator,
    }
}
