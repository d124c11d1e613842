//! `reservo://schedule/{date}{?room}`: what is busy and what is free on a day.

use async_trait::async_trait;
use jiff::{Timestamp, ToSpan};
use mcp_resources::{CompleteParams, Context, Error, Resource, ResourceInfo};
use reservo_core::{Desk, Interval, RoomDay, Touch, Venue, escape_invisible};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{app::App, fillers};

pub(crate) struct Schedule(pub(crate) App);

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Args {
    date: String,
    room: Option<String>,
}

#[async_trait]
impl Resource for Schedule {
    type Args = Args;
    type Output = String;

    fn info(&self) -> ResourceInfo {
        ResourceInfo::new(Self::TEMPLATE, "schedule")
            .title("A day's schedule")
            .description("When each room is busy and free on a date, written YYYY-MM-DD.")
            .mime_type("application/json")
    }

    async fn read(&self, args: Args, cx: Context) -> Result<String, Error> {
        self.0.turn(&cx).await?.at_desk(move |desk| read_day(desk, args)).await
    }

    async fn complete(&self, typing: CompleteParams, _: Context) -> Result<Vec<String>, Error> {
        let (venue, typed) = (self.0.venue(), typing.argument.value);
        if typing.argument.name == "room" {
            return Ok(venue.complete_room(&typed));
        }
        let dates = venue
            .clock()
            .date(Timestamp::now())
            .series(1.day())
            .take(366)
            .map(|date| date.to_string());
        Ok(dates.filter(|date| date.starts_with(&typed)).take(14).collect())
    }
}

impl Schedule {
    pub(crate) const TEMPLATE: &str = "reservo://schedule/{date}{?room}";

    /// Whether one of `touches` has changed the schedule with `args`.
    pub(crate) fn is_touched<'a>(
        args: Args,
        mut touches: impl Iterator<Item = &'a Touch>,
        venue: &Venue,
    ) -> bool {
        let Ok(date) = venue.clock().read_date("date", &args.date) else { return false };
        let day = venue.clock().day(date);
        let name = |room: &str| venue.get_room(room).map(|room| &room.name);
        let room = args.room.as_deref().and_then(name);
        touches
            .any(|touch| touch.time.overlaps(day) && (room.is_none() || room == name(&touch.room)))
    }
}

fn read_day(desk: &Desk<'_>, args: Args) -> Result<String, reservo_core::Error> {
    let date = desk.venue().clock().read_date("date", &args.date)?;
    let room = fillers::room(args.room, desk.venue()).filter(|room| !room.is_empty());
    let rooms = desk.schedule(date, room.as_deref())?.into_iter().map(|day| show(day, desk));
    let weekday = date.strftime("%A").to_string();
    Ok(json!({ "date": date.to_string(), "weekday": weekday, "rooms": Value::from_iter(rooms) })
        .to_string())
}

fn show(day: RoomDay, desk: &Desk<'_>) -> Value {
    let clock = desk.venue().clock();
    let span = |time: Interval| json!({ "start": clock.rfc3339(time.start), "end": clock.rfc3339(time.end) });
    let busy = day.busy.into_iter().map(|busy| {
        let mut shown = span(busy.time);
        if let Some(booking) = busy.booking {
            shown["booking_id"] = booking.id.as_str().into();
            shown["title"] = escape_invisible(&booking.title).into();
            if let Some(note) = desk.venue().closed_note(&booking, desk.now()) {
                shown["note"] = note.into();
            }
        }
        shown
    });
    json!({ "room": day.room, "busy": Value::from_iter(busy), "free": Value::from_iter(day.free.into_iter().map(span)) })
}
