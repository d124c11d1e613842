//! `cargo xtask demo --model NAME`: the demo's booking, with a real model in the model's seat.
//!
//! The user's and the application's parts are commands of `explore`, so the loop is the same.

use anyhow::Result;
use jiff::{ToSpan, ZonedDateTime};
use mcp_host::User;
use xtask::screen::{BOLD, PLAIN, line};

use crate::{keyboard::Keyboard, session::Session, show};

const ROOM: &str = "Focus";
const POLICY: &str = "reservo://policies/cancellation-policy";

pub(crate) fn run(session: &mut Session) -> Result<()> {
    introduce(session);
    let ending = play(session);
    line("");
    show::styled(BOLD, summary(session));
    ending
}

fn introduce(session: &Session) {
    let connection = session.connection();
    show::styled(BOLD, &format!("{}, with a temporary database.", connection.connected.describe()));
    if let Some(model) = &connection.model {
        show::styled(PLAIN, &format!("The model is real: {}.", model.describe()));
    }
    let consent = match connection.keyboard {
        Keyboard::Terminal(_) => "but a call that may change something waits for your yes",
        _ => "and with no terminal to ask at, the script says yes to each call",
    };
    line(format!("The user and the application are scripted, {consent}.\n"));
}

fn play(session: &mut Session) -> Result<()> {
    session.execute(&format!("/plan_booking room={ROOM}"))?;
    session.execute(&format!("@{POLICY}"))?;
    say(session, &format!("What is the price of the {ROOM} room for 3 hours at the basic tier?"))?;

    // Three days on, ten o'clock is open, whatever the hour is now.
    let day = ZonedDateTime::now().date().checked_add(3.days())?;
    say(session, &format!("I agree. Book the {ROOM} room for 3 hours, starting {day}T10:00."))
}

fn say(session: &mut Session, text: &str) -> Result<()> {
    show::decided::<User>("types:");
    show::indented(text);
    session.execute(&format!("say {text}"))
}

/// This goes by the server's results, and not by what the model claims.
fn summary(session: &Session) -> &'static str {
    let model = session.connection().model.as_ref();
    let has_quoted = model.is_some_and(|model| model.has_used("get_quote"));
    let has_booked = model.is_some_and(|model| model.has_used("book_room"));
    match (has_quoted, has_booked) {
        (true, true) => "The model got a quote and booked a room.",
        (true, false) => "The model got a quote, but no room was booked.",
        (false, true) => "The model booked a room, but never got a quote.",
        (false, false) => "The model never got a quote, and no room was booked.",
    }
}
