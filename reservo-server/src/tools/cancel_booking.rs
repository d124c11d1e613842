//! The tool `cancel_booking`: gives a room back.
//!
//! A fee, or another member's booking, needs the user's consent. So it previews, asks, and only
//! then acts. Asking stops the call, which runs again from the top once the answer is there.

use async_trait::async_trait;
use mcp_tools::{Context, Error, Structured, Tool, ToolInfo};
use reservo_core::{CancelRequest, Desk, Money};
use reservo_ops::App;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    booking::BookingView,
    consent::{self, Consent},
};

pub(crate) struct CancelBooking {
    pub(crate) app: App,
}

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
    bookings: Vec<BookingView>,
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
        let only_preview = args.preview.unwrap_or(false);
        let accept_fee = args.accept_fee.unwrap_or(false);

        let database = self.app.database(&cx).await?;
        let to_preview = request.clone();
        let preview = database.at_desk(move |desk| preview(desk, &to_preview)).await?;
        if only_preview || preview.result.already_cancelled {
            return Ok(Structured(Cancelled { preview: only_preview, ..preview.result }));
        }

        if preview.fee.minor() != 0 {
            self.ask_about_fee(&preview, accept_fee, &cx)?;
        } else if preview.is_for_other_member {
            self.ask_about_other_member(&preview, &cx)?;
        }

        let agreed_fee = preview.fee;
        let cancelled =
            cx.act(database.at_desk(move |desk| cancel(desk, &request, agreed_fee))).await?;
        Ok(Structured(cancelled))
    }
}

impl CancelBooking {
    /// `accept_fee` is only the model's word, so it counts only where the user cannot be asked.
    fn ask_about_fee(
        &self,
        preview: &Preview,
        accept_fee: bool,
        cx: &Context,
    ) -> Result<(), Error> {
        let Preview { description, fee, refund, .. } = preview;
        let cost = match refund.minor() {
            0 => format!("The price stays due as a fee of {fee}, and nothing more is owed."),
            _ => format!("It costs a fee of {fee}; {refund} is refunded."),
        };
        // The fee is part of the question, so if it rises before the answer comes, the user is
        // asked again.
        let question = format!("Cancel {description}? {cost}");
        let refusal = format!("The user did not accept the fee of {fee}. Nothing was cancelled.");
        match consent::ask(&self.app, cx, "fee", question, &refusal)? {
            Consent::Given => Ok(()),
            Consent::CannotAsk if accept_fee => Ok(()),
            Consent::CannotAsk => Err(Error::failed(format!(
                "Nothing was cancelled. {cost} Ask the user, and if they agree to those {} cents \
                 call again with `accept_fee: true`.",
                fee.minor()
            ))),
        }
    }

    /// Where the user cannot be asked, the cancellation goes ahead.
    fn ask_about_other_member(&self, preview: &Preview, cx: &Context) -> Result<(), Error> {
        let Preview { description, refund, .. } = preview;
        let question = format!("Cancel {description}? There is no fee; {refund} is refunded.");
        let refusal = "The user did not agree. Nothing was cancelled.";
        consent::ask(&self.app, cx, "other_member", question, refusal)?;
        Ok(())
    }
}

/// What cancelling would do.
struct Preview {
    result: Cancelled,
    fee: Money,
    refund: Money,
    /// The bookings, as a question names them.
    description: String,
    is_for_other_member: bool,
}

fn preview(desk: &Desk<'_>, request: &CancelRequest) -> Result<Preview, reservo_core::Error> {
    let outcome = desk.preview_cancel(request)?;
    let mut description = String::new();
    let mut is_for_other_member = false;
    if let [first, later @ ..] = outcome.bookings.as_slice() {
        is_for_other_member = first.member != desk.member().email;
        description = consent::describe(first, desk);
        if !later.is_empty() {
            description += &format!(" and {} later in its series", later.len());
        }
    }
    Ok(Preview {
        fee: outcome.fee,
        refund: outcome.refund,
        description,
        is_for_other_member,
        result: to_result(outcome, desk),
    })
}

/// The desk refuses if the fee has risen above `agreed_fee`.
fn cancel(
    desk: &Desk<'_>,
    request: &CancelRequest,
    agreed_fee: Money,
) -> Result<Cancelled, reservo_core::Error> {
    let outcome = desk.cancel(request, agreed_fee)?;
    Ok(to_result(outcome, desk))
}

fn to_result(outcome: reservo_core::Cancelled, desk: &Desk<'_>) -> Cancelled {
    Cancelled {
        bookings: BookingView::all(outcome.bookings, desk),
        refund_cents: outcome.refund.minor(),
        fee_cents: outcome.fee.minor(),
        currency: outcome.fee.currency().code(),
        already_cancelled: outcome.already_cancelled,
        preview: false,
    }
}
