//! The tool `get_venue`: all that the model needs to know before it books, today's date above all.

use async_trait::async_trait;
use mcp_tools::{Context, Error, NoArguments, Structured, Tool, ToolInfo};
use reservo_core::{Desk, escape_invisible};
use reservo_ops::App;
use schemars::JsonSchema;
use serde::Serialize;

pub(crate) struct GetVenue {
    pub(crate) app: App,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Overview {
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
    cancellation: Vec<RefundStep>,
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
struct RefundStep {
    notice_hours: f64,
    refund_percent: i64,
}

#[async_trait]
impl Tool for GetVenue {
    type Args = NoArguments;
    type Output = Structured<Overview>;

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
        let database = self.app.database(&cx).await?;
        let overview = database.at_desk(|desk| Ok(overview(desk))).await?;
        Ok(Structured(overview))
    }
}

fn overview(desk: &Desk<'_>) -> Overview {
    let venue = desk.venue();
    let clock = venue.clock();
    let now = desk.now();
    let member = desk.member();
    let opening_hours = venue.opening_hours().map(|(day, hours)| format!("{day}: {hours}"));
    Overview {
        name: venue.name().to_owned(),
        now: clock.rfc3339(now),
        weekday: clock.weekday(now),
        timezone: clock.zone_name(now),
        currency: venue.currency().code(),
        rooms: venue.rooms().iter().map(to_room).collect(),
        tiers: venue.tiers().iter().map(to_tier).collect(),
        opening_hours: opening_hours.collect(),
        closures: venue.closures_from(clock.date(now)).map(ToString::to_string).collect(),
        booking_rules: venue.booking_rules(),
        cancellation: venue.terms().steps().iter().map(to_refund_step).collect(),
        member: escape_invisible(&member.email).into(),
        tier: member.tier.clone(),
        operator: member.operator,
    }
}

fn to_room(room: &reservo_core::Room) -> Room {
    Room {
        name: room.name.clone(),
        capacity: room.capacity,
        rate_cents: room.rate.minor(),
        amenities: room.amenities.clone(),
        description: room.description.clone(),
    }
}

fn to_tier(tier: &reservo_core::Tier) -> Tier {
    Tier { name: tier.name.clone(), discount_percent: tier.discount_percent }
}

fn to_refund_step(step: &reservo_core::Step) -> RefundStep {
    RefundStep {
        notice_hours: step.notice_minutes as f64 / 60.0,
        refund_percent: step.refund_percent,
    }
}
