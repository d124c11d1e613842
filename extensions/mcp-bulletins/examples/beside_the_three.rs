//! A server with four primitives, and a host that uses the fourth through its seat.

use mcp_bulletins::{Bulletins, EXTENSION, ListBulletins};
use mcp_host::{Host, Revision, Seats};
use mcp_prompts::{PromptInfo, Prompts};
use mcp_protocol::Empty;
use mcp_resources::{ResourceInfo, Resources};
use mcp_runtime::{
    BuildError, Context, Error, Identity, Implementation, Server, schema::NoArguments,
};
use mcp_tools::{ToolInfo, Tools};

async fn hello(_: NoArguments, _: Context) -> Result<String, Error> {
    Ok("Hello.".to_owned())
}

fn lobby() -> Result<Server, BuildError> {
    let ring = mcp_tools::from_fn(ToolInfo::new("ring", "Ring the bell."), hello);
    let sign = mcp_resources::from_fn(ResourceInfo::new("lobby://sign", "sign"), hello);
    let greet = mcp_prompts::from_fn(PromptInfo::new("greet", "Say hello."), hello);
    Server::builder(Implementation::new("lobby", "1.0.0"))
        .with(Tools::new().with(ring))
        .with(Resources::new().with(sign))
        .with(Prompts::new().with(greet))
        .with(Bulletins::default().with("The lift is out of order."))
        .build()
}

/// Connects a host to the server, and lists what each of the four primitives has.
async fn tour(revision: Revision) -> Result<String, Box<dyn std::error::Error>> {
    let server = lobby()?;
    let connection = server.connect(Identity::default());
    let builder = Host::builder(Implementation::new("kiosk", "1.0.0")).revision(revision);
    let host = builder.connect(connection).await?;
    if host.capabilities().extension(EXTENSION).is_none() {
        return Err("the server has no bulletins".into());
    }

    let Seats { model, application, user } = host.seats();
    let tools = model.tools().await?;
    let resources = application.resources().await?;
    let prompts = user.prompts().await?;
    // With `model` or `user` in place of `application`, this line does not compile.
    let bulletins = application.send(ListBulletins, Empty {}).await?.bulletins;
    Ok(format!(
        "tool: {}\nresource: {}\nprompt: {}\nbulletin: {}",
        tools[0].name, resources[0].name, prompts[0].name, bulletins[0],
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
