//! Elicitation: asking the user before a tool does what the model alone should not decide.

use mcp_runtime::{
    ErrorKind,
    ask::{Answer, Form},
};
use mcp_tools::{Context, Error};
use reservo_core::{Booking, Desk, escape_invisible};
use reservo_ops::App;

const IF_NOT_SHOWN: &str = "If the user saw no question, their host may not have shown it. \
    Reservo can be started with `--no-forms`, which treats the host as unable to ask.";

pub(super) enum Consent {
    Given,
    /// The host has no forms.
    CannotAsk,
}

/// Puts `question` to the user, under the name `key`. A no is an error that begins with `refusal`.
pub(super) fn ask(
    app: &App,
    cx: &Context,
    key: &str,
    question: String,
    refusal: &str,
) -> Result<Consent, Error> {
    if !app.allows_forms() {
        return Ok(Consent::CannotAsk);
    }
    match cx.ask(key, Form::confirm(question)) {
        Ok(Answer::Accepted(_)) => Ok(Consent::Given),
        Ok(Answer::Declined | Answer::Cancelled) => {
            Err(Error::failed(format!("{refusal} {IF_NOT_SHOWN}")))
        }
        Err(error) if error.kind() == ErrorKind::CannotAsk => Ok(Consent::CannotAsk),
        // The host answered with an error.
        Err(error) if error.kind() == ErrorKind::Failed => {
            Err(Error::failed(format!("{refusal} {IF_NOT_SHOWN} ({error})")))
        }
        // There is no answer yet. This error stops the call until there is.
        Err(error) => Err(error),
    }
}

/// `booking` as a question names it: with its member, if that is not the caller.
pub(super) fn describe(booking: &Booking, desk: &Desk<'_>) -> String {
    let time = desk.venue().clock().show(booking.time);
    let place = format!("{} on {time}", booking.room);
    if booking.member == desk.member().email {
        return place;
    }
    format!("{}'s booking of {place}", escape_invisible(&booking.member))
}
