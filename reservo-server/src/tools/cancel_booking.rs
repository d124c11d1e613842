//! `cancel_booking`: give a room back. A fee needs the user's consent.

use async_trait::async_trait;
use mcp_runtime::{
    ErrorKind,
    ask::{Answer, Form},
};
use mcp_tools::{Context, Error, Structured, Tool, ToolInfo};
use reservo_core::CancelRequest;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::booking::Shown;
use crate::app::App;

pub(crate) struct CancelBooking(pub(crate) App);

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Args {
    booking_id: String,
    /// `following`: this and the later ones of its series.
    scope: Option<Scope>,
    /// Only say what it would cost.
    preview: Option<bool>,
    /// The user has agreed to the fee.
    accept_fee: Option<bool>,
}

#[derive(Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Scope {
    One,
    Following,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Cancelled {
    bookings: Vec<Shown>,
    refund_cents: i64,
    fee_cents: i64,
    currency: &'static str,
    /// It was cancelled before; these figures are not due again.
    already_cancelled: bool,
    /// Nothing was cancelled.
    preview: bool,
}

#[async_trait]
impl Tool for CancelBooking {
    type Args = Args;
    type Output = Structured<Cancelled>;

    fn info(&self) -> ToolInfo {
        ToolInfo::new(
            "cancel_booking",
            "Cancel a booking. A late one costs a fee, which needs the user's consent.",
        )
        .title("Cancel a booking")
        .destructive(true)
        .idempotent(true)
        .open_world(false)
    }

    async fn call(&self, args: Args, cx: Context) -> Result<Self::Output, Error> {
        let mut request = CancelRequest::new(args.booking_id);
        request.following = args.scope == Some(Scope::Following);
        let asked = request.clone();
        let turn = self.0.turn(&cx).await?;
        let mut outcome = turn.clone().at_desk(move |desk| desk.preview_cancel(&asked)).await?;
        if args.preview != Some(true) && !outcome.already_cancelled {
            let fee = outcome.fee;
            if fee.minor() > 0 {
                self.get_consent(&outcome, args.accept_fee == Some(true), &cx)?;
            }
            outcome = cx.act(turn.at_desk(move |desk| desk.cancel(&request, fee))).await?;
        }
        Ok(Structured(Cancelled {
            bookings: Shown::all(outcome.bookings, &self.0.venue()),
            refund_cents: outcome.refund.minor(),
            fee_cents: outcome.fee.minor(),
            currency: outcome.fee.currency().code(),
            already_cancelled: outcome.already_cancelled,
            preview: args.preview == Some(true),
        }))
    }
}

impl CancelBooking {
    /// `accept_fee` is only the model's word for it, so it counts only where the user cannot be asked.
    fn get_consent(
        &self,
        preview: &reservo_core::Cancelled,
        accept_fee: bool,
        cx: &Context,
    ) -> Result<(), Error> {
        let (fee, refund, venue) = (preview.fee, preview.refund, self.0.venue());
        let first = preview
            .bookings
            .first()
            .map(|it| format!("{} on {}", it.room, venue.clock().show(it.time)));
        let later = (preview.bookings.len() > 1)
            .then(|| format!(" and {} later in its series", preview.bookings.len() - 1));
        let which: String = first.into_iter().chain(later).collect();
        // The fee is part of the question, so if it rises before the answer comes, the user is asked again.
        let question = format!("Cancel {which}? It costs a fee of {fee}; {refund} is refunded.");
        match cx.ask("fee", Form::confirm(question)) {
            Ok(Answer::Accepted(_)) => Ok(()),
            Ok(_) => Err(Error::failed(format!(
                "The user did not accept the fee of {fee}. Nothing was cancelled."
            ))),
            Err(error) if error.kind() != ErrorKind::CannotAsk => Err(error),
            Err(_) if accept_fee => Ok(()),
            Err(_) => Err(Error::failed(format!(
                "Cancelling now costs a fee of {fee} ({} cents); {refund} is refunded. Nothing was cancelled. \
                 Ask the user, and if they agree call again with `accept_fee: true`.",
                fee.minor()
            ))),
        }
    }
}
