//! A server with four primitives, and a host that uses the fourth through its seat.

use mcp_bulletins::{Bulletins, EXTENSION, ListBulletins};
use mcp_host::{Host, Revision, Seats};
use mcp_prompts::{PromptInfo, Prompts};
use mcp_protocol::Empty;
use mcp_resources::{ResourceInfo, Resources};
use mcp_runtime::{Context, Error, Identity, Implementation, Server, schema::NoArguments};
use mcp_tools::{ToolInfo, Tools};

async fn hello(_: NoArguments, _: Context) -> Result<String, Error> {
    Ok("Hello.".to_owned())
}

async fn tour(revision: Revision) -> Result<String, Box<dyn std::error::Error>> {
    let server = Server::builder(Implementation::new("lobby", "1.0.0"))
        .with(Tools::new().with(mcp_tools::from_fn(ToolInfo::new("ring", "Ring the bell."), hello)))
        .with(
            Resources::new()
                .with(mcp_resources::from_fn(ResourceInfo::new("lobby://sign", "sign"), hello)),
        )
        .with(
            Prompts::new()
                .with(mcp_prompts::from_fn(PromptInfo::new("greet", "Say hello."), hello)),
        )
        .with(Bulletins::default().with("The lift is out of order."))
        .build()?;

    let host = Host::builder(Implementation::new("kiosk", "1.0.0")).revision(revision);
    let host = host.connect(server.connect(Identity::default())).await?;
    host.capabilities().extension(EXTENSION).ok_or("the server has no bulletins")?;
    let Seats { model, application, user } = host.seats();
    Ok(format!(
        "tool: {}\nresource: {}\nprompt: {}\nbulletin: {}",
        model.tools().await?[0].name,
        application.resources().await?[0].name,
        user.prompts().await?[0].name,
        // With `model` or `user` in place of `application`, this line does not compile.
        application.send(ListBulletins, Empty {}).await?.bulletins[0],
    ))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("{}", tour(Revision::LATEST).await?);
    Ok(())
}

#[tokio::test]
async fn the_fourth_works_beside_the_three_on_every_revision() {
    for &revision in Revision::ALL {
        let expected =
            "tool: ring\nresource: sign\nprompt: greet\nbulletin: The lift is out of order.";
        assert_eq!(tour(revision).await.unwrap(), expected);
    }
}
