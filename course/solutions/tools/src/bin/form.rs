//! What only the user knows.

use mcp_tools::{
    Context, Error, Implementation, Server, ToolInfo, Tools,
    ask::{Answer, Form},
    from_fn,
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Parcel {
    /// What to send.
    item: String,
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Address {
    /// Where to send it.
    street: String,
}

async fn ship_parcel(parcel: Parcel, cx: Context) -> Result<String, Error> {
    let form = Form::<Address>::new(format!("Where should {} go?", parcel.item));
    match cx.ask("address", form)? {
        Answer::Accepted(address) => Ok(format!("Sent {} to {}.", parcel.item, address.street)),
        Answer::Declined | Answer::Cancelled => {
            Err(Error::failed("The user gave no address, so nothing was sent."))
        }
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ToolInfo::new("ship_parcel", "Send an item to the user.");
    let tools = Tools::new().with(from_fn(info, ship_parcel));
    let server = Server::builder(Implementation::new("post", "1.0.0")).with(tools).build()?;
    Ok(server.serve_stdio().await?)
}
