//! `reservo://schedule/{date}{?room}`: what is busy and what is free on a day.

use async_trait::async_trait;
use jiff::{Timestamp, ToSpan};
use mcp_resources::{CompleteParams, Context, Error, Resource, ResourceInfo};
use percent_encoding::percent_decode_str;
use reservo_core::{Clock, Interval, RoomDay, Touch, Venue};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::app::App;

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
        ResourceInfo::new("reservo://schedule/{date}{?room}", "schedule")
            .title("A day's schedule")
            .description("When each room is busy and free on a date, written YYYY-MM-DD.")
            .mime_type("application/json")
    }

    async fn read(&self, args: Args, cx: Context) -> Result<String, Error> {
        let day = self.0.turn(&cx).await?.at_desk(move |desk| {
            let clock = desk.venue().clock();
            let date = clock.read_date("date", &args.date)?;
            let room = args.room.as_deref().filter(|room| !room.is_empty());
            let rooms: Vec<Value> = desk.schedule(date, room)?.into_iter().map(|day| show(day, clock)).collect();
            Ok(json!({ "date": date.to_string(), "weekday": date.strftime("%A").to_string(), "rooms": rooms }))
        });
        Ok(day.await?.to_string())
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
    /// Whether `uri` is a schedule that one of `touches` has changed.
    pub(crate) fn is_touched<'a>(
        uri: &str,
        mut touches: impl Iterator<Item = &'a Touch>,
        venue: &Venue,
    ) -> bool {
        let Some(rest) = uri.strip_prefix("reservo://schedule/") else { return false };
        let (date, room) = rest.split_once("?room=").unwrap_or((rest, ""));
        let [date, room] = [date, room].map(|part| percent_decode_str(part).decode_utf8_lossy());
        let Ok(date) = venue.clock().read_date("date", &date) else { return false };
        let name = |room: &str| venue.get_room(room).map(|room| &room.name);
        let (day, room) =
            (venue.clock().day(date), Some(&*room).filter(|it| !it.is_empty()).and_then(name));
        touches.any(|it| it.time.overlaps(day) && (room.is_none() || room == name(&it.room)))
    }
}

fn show(day: RoomDay, clock: &Clock) -> Value {
    let span = |time: Interval| json!({ "start": clock.rfc3339(time.start), "end": clock.rfc3339(time.end) });
    let busy = day.busy.into_iter().map(|busy| {
        let mut shown = span(busy.time);
        if let Some(booking) = busy.booking {
            (shown["booking_id"], shown["title"]) = (booking.id.into(), booking.title.into());
        }
        shown
    });
    json!({ "room": day.room, "busy": Value::from_iter(busy), "free": Value::from_iter(day.free.into_iter().map(span)) })
}
