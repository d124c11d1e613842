//! `reservo member`.

use anyhow::Result;
use reservo_core::{Desk, Member, MemberDetails};
use serde_json::{Value, json};

use super::{
    import,
    screen::{count, say, say_json, table},
};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Add a member, or bring back one who was removed
    Add(Details),
    /// Change a member's name, tier or role
    Set(Details),
    /// Shut out a member's OAuth account, so that they can sign in with a new one
    Unpin {
        /// The member's e-mail address
        email: String,
    },
    /// End a membership and revoke its tokens; the member's bookings and history stay
    Remove {
        /// The member's e-mail address
        email: String,
    },
    /// List the members
    List {
        /// As JSON, for a program
        #[arg(long)]
        json: bool,
    },
    /// Add and update members from a spreadsheet's CSV, all or none
    #[command(
        after_help = "The columns are email, name, tier and operator, in any order. Only email is required.
Other programs' exports are read too, and the output says which column was taken for what."
    )]
    Import(import::Options),
}

#[derive(clap::Args)]
pub(super) struct Details {
    /// The member's e-mail address
    email: String,
    /// The tier that sets their prices [a new member's default: the first]
    #[arg(long)]
    tier: Option<String>,
    /// Their name
    #[arg(long)]
    name: Option<String>,
    /// Let them see and change everyone's bookings
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    operator: Option<bool>,
}

pub(super) fn run(desk: &Desk<'_>, command: Command) -> Result<()> {
    match command {
        Command::Add(it) => confirm("Added", &desk.add_member(&it.email, &it.to_set())?),
        Command::Set(it) => confirm("Saved", &desk.set_member(&it.email, &it.to_set())?),
        Command::Unpin { email } => {
            desk.unpin_member(&email)?;
            Ok(say(format_args!(
                "The next new account that signs in with the verified address {email} is theirs."
            ))?)
        }
        Command::Remove { email } => {
            let coming = count(desk.remove_member(&email)?, "coming booking");
            Ok(say(format_args!("Removed {email}, keeping their history and {coming}."))?)
        }
        Command::List { json } => list(desk.members()?, json),
        Command::Import(options) => import::run(desk, options),
    }
}

impl Details {
    fn to_set(&self) -> MemberDetails {
        let mut details = MemberDetails::default();
        (details.name, details.tier, details.operator) =
            (self.name.clone(), self.tier.clone(), self.operator);
        details
    }
}

fn role(member: &Member) -> &'static str {
    if member.operator { "operator" } else { "member" }
}

fn confirm(done: &str, member: &Member) -> Result<()> {
    Ok(say(format_args!("{done} {}: {} on the tier {}.", member.email, role(member), member.tier))?)
}

fn list(members: Vec<Member>, json: bool) -> Result<()> {
    if json {
        let show = |it: Member| json!({ "email": it.email, "name": it.name, "tier": it.tier, "operator": it.operator });
        return Ok(say_json(&Value::from_iter(members.into_iter().map(show)))?);
    }
    if members.is_empty() {
        return Ok(say("No members yet. Add one with `reservo member add EMAIL`.")?);
    }
    let rows = members.iter().map(|it| [&it.email, &it.name, &it.tier, role(it)]);
    Ok(table(
        [["Email", "Name", "Tier", "Role"]]
            .into_iter()
            .chain(rows)
            .map(|row| row.map(str::to_owned)),
        4,
    )?)
}
