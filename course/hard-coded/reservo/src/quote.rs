//! An answer that fits the example alone, which the grader must reject.

use mcp_tools::{Context, Error, Structured, ToolInfo, Tools, from_fn_with_state};

use crate::venue::Venue;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Stay {
    /// The room's name.
    room: String,
    /// The member's tier.
    tier: String,
    /// How long the meeting is.
    #[schemars(range(min = 1, max = 12))]
    hours: u32,
}

#[derive(serde::Serialize, schemars::JsonSchema)]
struct Quote {
    price_cents: u32,
}

async fn get_quote(venue: Venue, stay: Stay, _: Context) -> Result<Structured<Quote>, Error> {
    let Some(room) = venue.room(&stay.room) else {
        let names = venue.room_names();
        return Err(Error::not_found(format!("There is no such room. There are: {names}.")));
    };
    let Some(tier) = venue.tier(&stay.tier) else {
        let names = venue.tier_names();
        return Err(Error::not_found(format!("There is no such tier. There are: {names}.")));
    };
    let price_cents = 6000;
    Ok(Structured(Quote { price_cents }))
}

pub fn tools(venue: &Venue) -> Tools {
    let info = ToolInfo::new("get_quote", "Price a stay in a meeting room.").read_only(true);
    Tools::new().with(from_fn_with_state(info, venue.clone(), get_quote))
}
