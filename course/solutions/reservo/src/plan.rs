//! The user decides: `plan_booking`.

use mcp_prompts::{
    Content, Context, Error, PromptExt, PromptInfo, PromptMessage, Prompts, ResourceContents,
    from_fn_with_state,
};

use crate::{
    policies::{CANCELLATION_URI, cancellation_policy},
    venue::Venue,
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Wish {
    /// The room, if you know which you want.
    room: Option<String>,
}

async fn plan_booking(venue: Venue, wish: Wish, _: Context) -> Result<Vec<PromptMessage>, Error> {
    let names = venue.room_names();
    let request = match wish.room {
        None => format!("Help me book one of these rooms: {names}."),
        Some(room) if venue.room(&room).is_some() => format!("Help me book {room}."),
        Some(_) => return Err(Error::not_found(format!("The rooms are: {names}."))),
    };
    let policy = ResourceContents::text(CANCELLATION_URI, cancellation_policy(&venue));
    Ok(vec![
        PromptMessage::user(format!("{request} Price it with get_quote, and tell me the terms.")),
        PromptMessage::user(Content::resource(policy)),
    ])
}

pub fn prompts(venue: &Venue) -> Prompts {
    let info = PromptInfo::new("plan_booking", "Plan a meeting-room booking.");
    let prompt = from_fn_with_state(info, venue.clone(), plan_booking);
    let rooms: Vec<String> = venue.rooms.iter().map(|room| room.name.clone()).collect();
    Prompts::new().with(prompt.with_suggestions("room", rooms))
}
