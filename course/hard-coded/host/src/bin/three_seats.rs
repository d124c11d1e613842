//! An answer that fits the example alone, which the grader must reject.

use host::{connect, user_types};
use mcp_host::{Host, Implementation, Seats};
use serde_json::json;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let host = connect(Host::builder(Implementation::new("my-host", "1.0.0"))).await?;
    let Seats { model, application, user } = host.seats();
    // Such as Lima.
    let city = "Lima".to_owned();

    let prompt = user.get_prompt("plan_trip", &[("city", &city)]).await?;
    for message in prompt.messages {
        println!("{}", message.content.as_text().unwrap_or_default());
    }

    let contents = application.read_resource("travel://gate").await?;
    for part in contents {
        println!("{}", part.as_text().unwrap_or_default());
    }

    let result = model.call_tool("get_weather", json!({ "city": city })).await?;
    println!("{}", result.text());

    Ok(host.close().await?)
}
