//! `cancel_booking`: give a room back. A fee, or another member's booking, needs the user's consent.

use async_trait::async_trait;
use mcp_tools::{Context, Error, Structured, Tool, ToolInfo};
use reservo_core::{CancelRequest, Desk};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    booking::Shown,
    consent::{self, Consent},
};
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
        let preview =
            move |desk: &Desk<'_>| Ok((desk.preview_cancel(&asked)?, desk.member().email.clone()));
        let (mut outcome, caller) = turn.clone().at_desk(preview).await?;
        if args.preview != Some(true) && !outcome.already_cancelled {
            self.get_consent(&outcome, &caller, args.accept_fee == Some(true), &cx)?;
            let fee = outcome.fee;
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
        caller: &str,
        accept_fee: bool,
        cx: &Context,
    ) -> Result<(), Error> {
        let [first, later @ ..] = preview.bookings.as_slice() else { return Ok(()) };
        let mut which = consent::describe(first, caller, &self.0.venue());
        if !later.is_empty() {
            which += &format!(" and {} later in its series", later.len());
        }
        let reservo_core::Cancelled { fee, refund, .. } = preview;
        if fee.minor() == 0 {
            if first.member != caller {
                let question = format!("Cancel {which}? There is no fee; {refund} is refunded.");
                let refusal = "The user did not agree. Nothing was cancelled.";
                consent::ask(&self.0, cx, "other_member", question, refusal)?;
            }
            return Ok(());
        }

        let cost = match refund.minor() {
            0 => format!("The price stays due as a fee of {fee}, and nothing more is owed."),
            _ => format!("It costs a fee of {fee}; {refund} is refunded."),
        };
        // The fee is part of the question, so if it rises before the answer comes, the user is asked again.
        let question = format!("Cancel {which}? {cost}");
        let refusal = format!("The user did not accept the fee of {fee}. Nothing was cancelled.");
        if consent::ask(&self.0, cx, "fee", question, &refusal)? == Consent::Given || accept_fee {
            return Ok(());
        }
        Err(Error::failed(format!(
            "Nothing was cancelled. {cost} Ask the user, and if they agree to those {} cents call again with `accept_fee: true`.",
            fee.minor()
        )))
    }
}
