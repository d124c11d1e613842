//! `reservo member`: adding, changing, removing and listing members.

use anyhow::Result;
use reservo_core::{Desk, Member, MemberDetails};
use serde_json::{Value, json};

use super::{
    import,
    screen::{Table, count, print_json, print_line},
};

const IMPORT_HELP: &str = "\
The columns are email, name, tier and operator, in any order. Only email is required.
Other programs' exports are read too, and the output says which column was taken for what.";

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Add a member, or bring back one who was removed
    Add(MemberArgs),
    /// Change a member's name, tier or role
    Set(MemberArgs),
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
    #[command(after_help = IMPORT_HELP)]
    Import(import::Options),
}

#[derive(clap::Args)]
pub(super) struct MemberArgs {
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
        Command::Add(args) => {
            let member = desk.add_member(&args.email, &args.details())?;
            print_line(format!("Added {}.", describe(&member)))
        }
        Command::Set(args) => {
            let member = desk.set_member(&args.email, &args.details())?;
            print_line(format!("Saved {}.", describe(&member)))
        }
        Command::Unpin { email } => {
            desk.unpin_member(&email)?;
            print_line(format!(
                "The next new account that signs in with the verified address {email} is theirs."
            ))
        }
        Command::Remove { email } => {
            let coming_bookings = desk.remove_member(&email)?;
            let kept = count(coming_bookings, "coming booking");
            print_line(format!("Removed {email}, keeping their history and {kept}."))
        }
        Command::List { json: true } => print_json(&desk.members()?.iter().map(to_json).collect()),
        Command::List { json: false } => print_table(&desk.members()?),
        Command::Import(options) => import::run(desk, options),
    }
}

impl MemberArgs {
    fn details(&self) -> MemberDetails {
        let mut details = MemberDetails::default();
        details.name = self.name.clone();
        details.tier = self.tier.clone();
        details.operator = self.operator;
        details
    }
}

fn role(member: &Member) -> &'static str {
    if member.operator { "operator" } else { "member" }
}

fn describe(member: &Member) -> String {
    format!("{}: {} on the tier {}", member.email, role(member), member.tier)
}

fn to_json(member: &Member) -> Value {
    json!({
        "email": member.email,
        "name": member.name,
        "tier": member.tier,
        "operator": member.operator,
    })
}

fn print_table(members: &[Member]) -> Result<()> {
    if members.is_empty() {
        return print_line("No members yet. Add one with `reservo member add EMAIL`.");
    }
    let mut table = Table::with_headings(["Email", "Name", "Tier", "Role"]);
    for member in members {
        table.add_row([&member.email, &member.name, &member.tier, &role(member)]);
    }
    table.print()
}
