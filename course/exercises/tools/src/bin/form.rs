//! What only the user knows.
//!
//! The model writes a tool's arguments, and makes up those that it does not know. That is how parcels
//! come to be sent to 123 Main Street. A form goes past the model, to the user:
//!
//!     match cx.ask("key", Form::<Fields>::new("A message above the form."))? {
//!         Answer::Accepted(fields) => …,
//!         Answer::Declined | Answer::Cancelled => …,
//!     }
//!
//! Leave the model only the `item`. Ask the user for the `street` in a form, and fail if none is given.

use mcp_tools::{
    Context, Error, Implementation, Server, ToolInfo, Tools,
    ask::{Answer, Form},
    from_fn,
};

// TODO: A form's fields are a struct like this one.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Parcel {
    /// What to send.
    item: String,
    /// Where to send it.
    street: String,
}

async fn ship_parcel(parcel: Parcel, cx: Context) -> Result<String, Error> {
    Ok(format!("Sent {} to {}.", parcel.item, parcel.street))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ToolInfo::new("ship_parcel", "Send an item to the user.");
    let tools = Tools::new().with(from_fn(info, ship_parcel));
    let server = Server::builder(Implementation::new("post", "1.0.0")).with(tools).build()?;
    Ok(server.serve_stdio().await?)
}
