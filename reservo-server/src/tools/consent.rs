//! Asking the user before a tool does what the model alone should not decide.

use mcp_runtime::{
    ErrorKind,
    ask::{Answer, Form},
};
use mcp_tools::{Context, Error};
use reservo_core::{Booking, Venue, escape_invisible};

use crate::app::{App, Forms};

const IF_NOT_SHOWN: &str = "If the user saw no question, their host may not have shown it. Reservo can be started \
    with `--no-forms`, which treats the host as unable to ask.";

#[derive(PartialEq, Eq)]
pub(super) enum Consent {
    Given,
    /// The user could not be asked.
    Unknown,
}

/// Puts `question` to the user. A no is an error that begins with `refusal`.
pub(super) fn ask(
    app: &App,
    cx: &Context,
    key: &str,
    question: String,
    refusal: &str,
) -> Result<Consent, Error> {
    if app.forms() == Forms::Never {
        return Ok(Consent::Unknown);
    }
    match cx.ask(key, Form::confirm(question)) {
        Ok(Answer::Accepted(_)) => Ok(Consent::Given),
        Ok(Answer::Declined | Answer::Cancelled) => {
            Err(Error::failed(format!("{refusal} {IF_NOT_SHOWN}")))
        }
        Err(error) if error.kind() == ErrorKind::CannotAsk => Ok(Consent::Unknown),
        // The host answered with an error.
        Err(error) if error.kind() == ErrorKind::Failed => {
            Err(Error::failed(format!("{refusal} {IF_NOT_SHOWN} ({error})")))
        }
        Err(error) => Err(error),
    }
}

/// `booking` as a question to `caller` names it: with its member, if that is someone else.
pub(super) fn describe(booking: &Booking, caller: &str, venue: &Venue) -> String {
    let place = format!("{} on {}", booking.room, venue.clock().show(booking.time));
    if booking.member == caller {
        return place;
    }
    format!("{}'s booking of {place}", escape_invisible(&booking.member))
}
