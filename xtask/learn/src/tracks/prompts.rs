//! Prompts, as the user meets them.

use mcp_protocol::{
    Content, Role,
    prompts::{PromptInfo, PromptMessage},
};
use serde_json::json;

use crate::grader::{Graded, Reply, Seen, Trial};

pub(super) async fn first_prompt(trial: &mut Trial) -> Graded {
    let server = trial.connect().await?;
    let offer = server.offer().await?;
    let retro = offer.prompt("retro")?;
    let stand_up = offer.prompt("stand_up")?;
    let description = stand_up.description.as_deref().unwrap_or_default();
    let is_its_own = stand_up.description != retro.description;
    Seen::new("the user saw /stand_up in the menu", format!("{description:?}"))
        .expect(!description.trim().is_empty() && is_its_own, "a description of its own")
        .because("The user picks a prompt by what the menu says of it.")?;

    let reply = server.pick("stand_up", &[]).await?;
    reply
        .succeeds()
        .naming(&["yesterday", "today", "blockers"])
        .because("The model sees a prompt's text, and neither its name nor its description.")
}

pub(super) async fn arguments(trial: &mut Trial) -> Graded {
    let server = trial.connect().await?;
    let offer = server.offer().await?;
    let prompt = offer.prompt("translate")?;
    has_argument(prompt, "phrase", Need::Required)?;
    has_argument(prompt, "language", Need::Optional)?;
    let mut listed = prompt.arguments.iter().flatten();
    form_of(prompt)
        .expect(listed.all(|argument| argument.description.is_some()), "a description of each")
        .because("It is the label from which the user learns what to type.")?;

    let (phrase, language) = (trial.inputs.word(), trial.inputs.name());
    let why = "What the user typed reaches the model through this text alone.";
    for phrase in ["good morning", &phrase] {
        let reply = server.pick("translate", &[("phrase", phrase)]).await?;
        reply.is(&format!("Translate into French: {phrase}")).because(why)?;
    }
    let reply = server.pick("translate", &[("phrase", &phrase), ("language", &language)]).await?;
    reply.is(&format!("Translate into {language}: {phrase}")).because(why)
}

#[derive(PartialEq)]
pub(super) enum Need {
    Required,
    Optional,
}

pub(super) fn has_argument(prompt: &PromptInfo, name: &str, need: Need) -> Graded {
    let found = prompt.arguments.iter().flatten().find(|argument| argument.name == name);
    form_of(prompt)
        .expect(found.is_some(), format!("the argument `{name}`"))
        .because("The user can fill in only the blanks that the prompt lists.")?;

    let is_required = found.is_some_and(|argument| argument.required == Some(true));
    let word = if need == Need::Required { "required" } else { "optional" };
    form_of(prompt)
        .expect(is_required == (need == Need::Required), format!("that `{name}` is {word}"))
        .because("The host makes the user fill in what is required, and nothing else.")
}

fn form_of(prompt: &PromptInfo) -> Seen {
    let arguments = prompt.arguments.as_deref().unwrap_or_default();
    Seen::new(format!("the host drew the form of /{}", prompt.name), json!(arguments))
}

pub(super) async fn roles(trial: &mut Trial) -> Graded {
    let server = trial.connect().await?;
    let task = format!("add {} to the menu", trial.inputs.word());
    let reply = server.pick("name_branch", &[("task", &task)]).await?;
    let messages = reply.result()?;

    let roles: Vec<Role> = messages.iter().map(|message| message.role).collect();
    let expected = [Role::User, Role::Assistant, Role::User];
    reply
        .part(format!("the roles {}", json!(roles)))
        .expect(roles == expected, format!("the roles {}", json!(expected)))
        .because("The model imitates best what it seems to have said itself.")?;

    let parts = [
        ("the login page crashes", "The first message is the example's question."),
        ("fix/login-crash", "The second is the answer that the model should imitate."),
        (&task, "The model answers the last message, so the user's own task goes there."),
    ];
    for (message, (own, why)) in messages.iter().zip(parts) {
        let text = message.content.as_text().unwrap_or_default();
        let holds = parts.iter().all(|(part, _)| text.contains(part) == (*part == own));
        let expected = format!("a message with {own:?}, and nothing of the other two");
        reply.part(format!("{text:?}")).expect(holds, expected).because(why)?;
    }
    Ok(())
}

pub(super) async fn embedded_resource(trial: &mut Trial) -> Graded {
    let server = trial.connect().await?;
    let team = trial.inputs.word();
    let reply = server.pick("review", &[("team", &team)]).await?;

    let checklist = format!("In team {team}, each change has a test and a line in the changelog.");
    embeds(&reply, &format!("checklists://{team}"), &checklist)?;
    reply.has("Review my change").because("Without the request, the model has nothing to do.")
}

pub(super) fn embeds(reply: &Reply<Vec<PromptMessage>>, uri: &str, text: &str) -> Graded {
    let embedded = reply.result()?.iter().find_map(|message| match &message.content {
        Content::Resource(embedded) => Some(&embedded.resource),
        _ => None,
    });
    reply
        .expect(embedded.is_some(), format!("a message that embeds {uri}"))
        .because("The model cannot read a resource. It has only what is put before it.")?;

    let seen = reply.part(json!(embedded));
    seen.expect(embedded.is_some_and(|resource| resource.uri == uri), format!("the URI {uri}"))
        .because("By the URI, the host knows which resource this is.")?;
    let has_text = embedded.is_some_and(|resource| resource.as_text() == Some(text));
    seen.expect(has_text, format!("the text {text:?}"))
        .because("The model goes by this copy, so it must be the resource's own text.")
}

pub(super) async fn completion(trial: &mut Trial) -> Graded {
    let server = trial.connect().await?;
    for (typed, cities) in [("L", "Lima, Lisbon, Ljubljana"), ("Co", "Coimbra")] {
        let reply = server.complete("plan_trip", ("city", typed), &[]).await?;
        reply.is(cities).because("The user is offered what fits the letters so far.")?;
    }

    let countries = [
        ("Peru", "Cusco, Lima", "Cusco"),
        ("Portugal", "Coimbra, Lisbon", "Coimbra"),
        ("Slovenia", "Celje, Ljubljana", "Celje"),
    ];
    for (country, all, with_c) in trial.inputs.shuffled(countries) {
        for (typed, cities) in [("", all), ("C", with_c)] {
            let reply =
                server.complete("plan_trip", ("city", typed), &[("country", country)]).await?;
            reply.is(cities).because("The user has chosen a country, and wants its cities.")?;
        }
    }

    let reply = server.complete("plan_trip", ("country", "P"), &[]).await?;
    reply.is("Peru, Portugal").because("The user still needs help with the country.")
}
