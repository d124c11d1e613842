//! `reservo token`.

use anyhow::Result;
use jiff::Timestamp;
use reservo_core::{Desk, Token, TokenDetails, escape_invisible};
use serde_json::{Value, json};

use super::screen::{say, say_json, table};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Make a token for a member, and print it this once
    Create {
        /// The member's e-mail address
        email: String,
        /// What it is for, such as "laptop"
        #[arg(long)]
        label: Option<String>,
        /// Let it expire after this many days [default: never]
        #[arg(long)]
        days: Option<u32>,
    },
    /// List the tokens that work
    List {
        /// As JSON, for a program
        #[arg(long)]
        json: bool,
    },
    /// Stop a token from working, and end its open streams
    Revoke {
        /// Its id, the token itself, or a member's e-mail address for all of theirs
        which: String,
    },
}

pub(super) fn run(desk: &Desk<'_>, command: Command) -> Result<()> {
    match command {
        Command::Create { email, label, days } => {
            let mut details = TokenDetails::default();
            (details.label, details.days) = (label, days);
            let (token, text) = desk.create_token(&email, &details)?;
            let member = escape_invisible(&token.member);
            eprintln!("Made {} for {member}. It is shown only this once:", token.id);
            Ok(say(text)?)
        }
        Command::List { json } => list(desk, json),
        Command::Revoke { which } => {
            let revoked = desk.revoke_tokens(&which)?;
            Ok(revoked
                .iter()
                .try_for_each(|it| say(format_args!("Revoked {} of {}.", it.id, it.member)))?)
        }
    }
}

fn list(desk: &Desk<'_>, json: bool) -> Result<()> {
    let (tokens, clock) = (desk.tokens()?, desk.venue().clock());
    if json {
        let show = |it: Token| {
            let (created, expires) =
                (clock.rfc3339(it.created), it.expires.map(|at| clock.rfc3339(at)));
            json!({ "id": it.id, "member": it.member, "label": it.label, "created": created, "expires": expires })
        };
        return Ok(say_json(&Value::from_iter(tokens.into_iter().map(show)))?);
    }
    if tokens.is_empty() {
        return Ok(say("No tokens. Make one with `reservo token create EMAIL`.")?);
    }
    let time = |at: Timestamp| clock.format(at, "%F %H:%M");
    let rows = tokens.into_iter().map(|it| {
        [it.id, it.member, time(it.created), it.expires.map_or("never".to_owned(), time), it.label]
    });
    let head = ["Id", "Member", "Made", "Expires", "Label"].map(str::to_owned);
    Ok(table([head].into_iter().chain(rows), 5)?)
}
