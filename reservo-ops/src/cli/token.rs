//! `reservo token`: making, listing and revoking the tokens that members connect with.

use anyhow::Result;
use reservo_core::{Clock, Desk, Token, TokenDetails, escape_invisible};
use serde_json::{Value, json};

use super::screen::{Table, print_json, print_line};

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
            details.label = label;
            details.days = days;
            let (token, secret) = desk.create_token(&email, &details)?;
            let member = escape_invisible(&token.member);
            eprintln!("Made {} for {member}. It is shown only this once:", token.id);
            print_line(secret)
        }
        Command::List { json } => {
            let tokens = desk.tokens()?;
            let clock = desk.venue().clock();
            if json {
                print_json(&tokens.iter().map(|token| to_json(token, clock)).collect())
            } else {
                print_table(&tokens, clock)
            }
        }
        Command::Revoke { which } => {
            for token in desk.revoke_tokens(&which)? {
                print_line(format!("Revoked {} of {}.", token.id, token.member))?;
            }
            Ok(())
        }
    }
}

fn to_json(token: &Token, clock: &Clock) -> Value {
    json!({
        "id": token.id,
        "member": token.member,
        "label": token.label,
        "created": clock.rfc3339(token.created),
        "expires": token.expires.map(|at| clock.rfc3339(at)),
    })
}

fn print_table(tokens: &[Token], clock: &Clock) -> Result<()> {
    if tokens.is_empty() {
        return print_line("No tokens. Make one with `reservo token create EMAIL`.");
    }
    let mut table = Table::with_headings(["Id", "Member", "Made", "Expires", "Label"]);
    for token in tokens {
        let made = clock.format(token.created, "%F %H:%M");
        let expires = match token.expires {
            Some(at) => clock.format(at, "%F %H:%M"),
            None => "never".to_owned(),
        };
        table.add_row([&token.id, &token.member, &made, &expires, &token.label]);
    }
    table.print()
}
