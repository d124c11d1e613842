//! A small Reservo, with a new venue each time.

use serde::Serialize;
use serde_json::json;

use super::{
    prompts::{Need, embeds, has_argument},
    resources::is_markdown,
    tools::{describes_arguments, has_range},
};
use crate::grader::{Graded, Inputs, Reply, Seen, Server, Trial};

const CANCELLATION_URI: &str = "reservo://policies/cancellation-policy";
const TIERS_URI: &str = "reservo://policies/membership-tiers";

/// As the exercise's `venue.rs` reads it.
#[derive(Serialize)]
struct Venue {
    rooms: [Room; 2],
    tiers: [Tier; 2],
    refunds: [Refund; 2],
}

#[derive(Serialize)]
struct Room {
    name: String,
    hourly_cents: u32,
}

#[derive(Serialize)]
struct Tier {
    name: String,
    discount_percent: u32,
}

#[derive(Serialize)]
struct Refund {
    notice_hours: u32,
    percent: u32,
}

impl Venue {
    /// Rates are whole dollars and discounts whole quarters, so that no price depends on rounding.
    fn made_up(inputs: &mut Inputs) -> Self {
        let rooms = [31..=59, 61..=99].map(|dollars| Room {
            name: inputs.name(),
            hourly_cents: 100 * inputs.number(dollars),
        });
        let [first, second, _] = inputs.shuffled([25, 50, 75]);
        let tiers =
            [first, second].map(|discount_percent| Tier { name: inputs.word(), discount_percent });
        let refunds = [
            Refund { notice_hours: inputs.number(50..=72), percent: inputs.number(80..=99) },
            Refund { notice_hours: inputs.number(10..=23), percent: inputs.number(30..=45) },
        ];
        Self { rooms, tiers, refunds }
    }

    fn room_names(&self) -> [&str; 2] {
        self.rooms.each_ref().map(|room| room.name.as_str())
    }
}

async fn open(trial: &mut Trial) -> Graded<(Venue, Server)> {
    let venue = Venue::made_up(&mut trial.inputs);
    trial.set("VENUE", json!(venue).to_string());
    Ok((venue, trial.connect().await?))
}

/// For the steps after the first.
async fn open_composed(trial: &mut Trial) -> Graded<(Venue, Server)> {
    let (venue, server) = open(trial).await?;
    let capabilities = server.host.capabilities();
    let is_composed =
        ["tools", "resources", "prompts"].iter().all(|name| capabilities.has(&[name]));
    Seen::new("the host read your server's capabilities", json!(capabilities))
        .expect(is_composed, "all three primitives")
        .because("This step builds on the first, `compose`.")?;
    Ok((venue, server))
}

pub(super) async fn compose(trial: &mut Trial) -> Graded {
    let (_, server) = open(trial).await?;
    let capabilities = server.host.capabilities();
    let seen = Seen::new("the host read your server's capabilities", json!(capabilities));
    let deciders = [("tools", "model"), ("resources", "application"), ("prompts", "user")];
    for (primitive, decider) in deciders {
        seen.expect(capabilities.has(&[primitive]), format!("the capability `{primitive}`"))
            .because(format!("Without it, the host offers the {decider} nothing."))?;
    }
    Ok(())
}

pub(super) async fn get_quote(trial: &mut Trial) -> Graded {
    let (venue, server) = open_composed(trial).await?;
    let offer = server.offer().await?;
    let tool = offer.tool("get_quote")?;
    let quote = |room: &str, tier: &str, hours: u32| {
        server.call("get_quote", json!({ "room": room, "tier": tier, "hours": hours }))
    };

    let lengths = [1, trial.inputs.number(2..=11), 12];
    for (room, tier) in venue.rooms.iter().zip(&venue.tiers) {
        let terms = format!("the venue had {} and {}", json!(room), json!(tier));
        for hours in lengths {
            let price = room.hourly_cents * hours * (100 - tier.discount_percent) / 100;
            let reply = quote(&room.name, &tier.name, hours).await?.after(&terms);
            reply
                .has_structured(&json!({ "price_cents": price }))?
                .because("The model tells the member this price, and cannot check it.")?;
        }
    }

    let [room, _] = venue.room_names();
    let tiers = venue.tiers.each_ref().map(|tier| tier.name.as_str());
    let why = "The model can try again only if it reads what would have worked.";
    let reply = quote(&trial.inputs.name(), tiers[0], 1).await?;
    reply.fails_for_the_model().naming(&venue.room_names()).because(why)?;
    let reply = quote(room, &trial.inputs.word(), 1).await?;
    reply.fails_for_the_model().naming(&tiers).because(why)?;
    for hours in [0, 13] {
        let reply = quote(room, tiers[0], hours).await?;
        reply
            .fails_for_the_model()
            .because("The model would promise a stay that nobody can book.")?;
    }

    describes_arguments(tool, &["room", "tier", "hours"])?;
    has_range(tool, "hours", 1..=12)?;
    let annotations = tool.annotations.clone().unwrap_or_default();
    Seen::new("the host read the annotations of get_quote", json!(annotations))
        .expect(annotations.read_only_hint == Some(true), "readOnlyHint: true")
        .because("Without it, the host asks the user before every price.")
}

pub(super) async fn policies(trial: &mut Trial) -> Graded {
    let (venue, server) = open_composed(trial).await?;
    let offer = server.offer().await?;
    is_markdown(offer.resource_at(TIERS_URI)?)?;
    is_markdown(offer.resource_at(CANCELLATION_URI)?)?;

    let tiers = venue.tiers.map(|tier| [tier.name, tier.discount_percent.to_string()]);
    has_a_line_for_each(&server.read(TIERS_URI).await?, tiers)?;
    let refunds = venue.refunds.map(|refund| [refund.notice_hours, refund.percent]);
    let refunds = refunds.map(|figures| figures.map(|figure| figure.to_string()));
    has_a_line_for_each(&server.read(CANCELLATION_URI).await?, refunds)
}

/// Each entry has two words or figures, which stand on a line without those of the other.
fn has_a_line_for_each<T>(page: &Reply<T>, [one, other]: [[String; 2]; 2]) -> Graded {
    page.result()?;
    let has = |line: &str, entry: &[String; 2]| entry.iter().all(|word| line.contains(word));
    for (entry, not_this) in [(&one, &other), (&other, &one)] {
        let holds = page.text().lines().any(|line| has(line, entry) && !has(line, not_this));
        let expected = format!("a line of its own with {}, as this venue has", entry.join(" and "));
        page.expect(holds, expected).because("The model promises members what this page says.")?;
    }
    Ok(())
}

pub(super) async fn plan_booking(trial: &mut Trial) -> Graded {
    const NAME: &str = "plan_booking";
    let (venue, server) = open_composed(trial).await?;
    has_argument(server.offer().await?.prompt(NAME)?, "room", Need::Optional)?;
    let rooms = venue.room_names();
    let policy = server.read(CANCELLATION_URI).await?;
    policy.succeeds().because("This step builds on the one before, `policies`.")?;

    let open_plan = server.pick(NAME, &[]).await?;
    open_plan.succeeds().naming(&rooms).because("The user has yet to choose among the rooms.")?;
    let [room, other_room] = trial.inputs.shuffled(rooms);
    let plan_for_room = server.pick(NAME, &[("room", room)]).await?;
    plan_for_room.has(room).because("The user has chosen this room.")?;
    plan_for_room
        .expect(!plan_for_room.text().contains(other_room), format!("no word of {other_room}"))
        .because("The user has chosen, and the model would ask them to choose again.")?;
    for plan in [open_plan, plan_for_room] {
        plan.has("get_quote")
            .because("Unless it is told of the tool, the model guesses a price.")?;
        embeds(&plan, CANCELLATION_URI, policy.text())?;
    }

    let unknown = server.pick(NAME, &[("room", &trial.inputs.name())]).await?;
    unknown
        .is_protocol_error()
        .naming(&rooms)
        .because("The user reads this error, and needs to know what to type.")?;

    let (all_but_one_letter, _) = room.split_at(room.len() - 1);
    let suggested = server.complete(NAME, ("room", all_but_one_letter), &[]).await?;
    suggested.is(room).because("The user should not have to know the rooms by heart.")
}
