//! Signs in to `reservo` with `mcp-host`, and books each room that is named on stdin.
//! `checks/interop/typescript/host-sign-in.ts` is its user and its browser.
//!
//! Usage: `sign-in URL REVISION START TOKEN_FILE`

use std::{env, io::stdin};

use anyhow::{Result, bail, ensure};
use mcp_host::{
    Host, Implementation, Revision, User,
    oauth::{FileStore, OAuth},
};
use mcp_protocol::elicitation::{Action, ElicitResult};
use serde_json::json;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let [_, url, revision, start, token_file] = &Vec::from_iter(env::args())[..] else {
        bail!("usage: sign-in URL REVISION START TOKEN_FILE");
    };
    let host = Host::builder(Implementation::new("interop", "0"))
        .revision(revision.parse::<Revision>()?)
        .oauth(OAuth::user().store(FileStore::new(token_file)))
        .answers_with(User, |asked| {
            println!("open {}", asked.question().url.as_deref().unwrap_or_default());
            asked.answer(ElicitResult::new(Action::Accept));
        })
        .http(url)
        .await?;

    while let Some(room) = tokio::task::spawn_blocking(|| stdin().lines().next()).await? {
        let booking = json!({ "room": room?, "start": start, "hours": 1 });
        let result = host.seats().model.call_tool("book_room", booking).await?;
        ensure!(!result.failed(), "{}", result.text());
        println!("booked {}", result.structured_content.unwrap_or_default());
    }
    Ok(host.close().await?)
}
