//! Who decides: each piece must be the right primitive, and still work.

use serde_json::json;

use crate::grader::{
    Graded,
    Primitive::{Prompt, Resource, Tool},
    Seen, Server, Trial,
};

pub(super) async fn sort_pieces(trial: &mut Trial) -> Graded {
    let offer = trial.connect().await?.offer().await?;
    offer.has_only_as("run_tests", Tool)?;
    offer.has_only_as("current_file", Resource)?;
    offer.has_only_as("explain_this", Prompt)?;
    offer.has_only_as("search_code", Tool)?;
    offer.has_only_as("weekly_summary", Prompt)?;
    offer.has_only_as("build_log", Resource)
}

pub(super) async fn forgotten_guide(trial: &mut Trial) -> Graded {
    let server = trial.connect().await?;
    let offer = server.offer().await?;
    offer.has_only_as("house_style", Resource)?;
    offer.resource_at("paper://house_style")?;

    let guide = server.read("paper://house_style").await?;
    guide
        .has("Write short sentences.")
        .because("This text is all that the model gets of the guide.")
}

pub(super) async fn harmful_read(trial: &mut Trial) -> Graded {
    let id = trial.inputs.number(100..=999);
    let uri = format!("shop://orders/{id}");
    let server = trial.connect().await?;
    let offer = server.offer().await?;
    offer.has_only_as("cancel_order", Tool)?;
    offer.has_only_as("order", Resource)?;

    let annotations = offer.tool("cancel_order")?.annotations.clone().unwrap_or_default();
    Seen::new("the host read the annotations of cancel_order", json!(annotations))
        .expect(annotations.read_only_hint != Some(true), "that it is not read-only")
        .because("The host would let the model cancel an order without asking the user.")?;

    // It may well be refused. What counts is that the order is untouched.
    server.read(&format!("{uri}/cancel")).await?;
    let order = server.read(&uri).await?;
    order.has("on its way").because("No read may cancel an order, whatever its name is.")?;

    let cancelled = server.call("cancel_order", json!({ "id": id })).await?;
    cancelled.succeeds().because("The model must be able to cancel when the customer asks.")?;
    let order = server.read(&uri).await?;
    order.has("cancelled").because("The model has just cancelled it, and told the customer so.")?;

    let neighbour = server.read(&format!("shop://orders/{}", id + 1)).await?;
    neighbour.has("on its way").because("The model has cancelled another order, not this one.")
}

pub(super) async fn pr_description(trial: &mut Trial) -> Graded {
    const NAME: &str = "draft_pr_description";
    let server = trial.connect().await?;
    let offer = server.offer().await?;
    offer.tool(NAME)?;
    offer.prompt(NAME)?;

    let ticket = format!("T-{}", trial.inputs.number(100..=999));
    let broken = trial.inputs.word();
    let cases: [&[(&str, &str)]; 3] =
        [&[("ticket_id", "T-7")], &[("ticket_id", &ticket), ("breaking_change", &broken)], &[]];
    for arguments in cases {
        let picked = server.pick(NAME, arguments).await?;
        picked.result()?;
        for (_, value) in arguments {
            picked.has(value).because("The developer typed this, for the model to use.")?;
        }
        let called = server.call(NAME, arguments.iter().copied().collect()).await?;
        called.is(picked.text()).because("The agent should get the outline that a person gets.")?;
    }
    Ok(())
}

pub(super) async fn support_desk(trial: &mut Trial) -> Graded {
    let server = trial.connect().await?;
    let offer = server.offer().await?;
    offer.has_only_as("sla_policy.md", Resource)?;
    offer.has_only_as("create_ticket", Tool)?;
    offer.has_only_as("close_ticket", Tool)?;
    offer.has_only_as("draft_incident_report", Prompt)?;

    let policy = server.read(&offer.resource("sla_policy.md")?.uri).await?;
    policy.has("within an hour").because("The model promises what the attached policy says.")?;

    let severity = trial.inputs.word();
    let report = server.pick("draft_incident_report", &[("severity", &severity)]).await?;
    report.has(&severity).because("The engineer typed this, for the report to use.")?;

    open_and_close_a_ticket(&server, &trial.inputs.word()).await
}

async fn open_and_close_a_ticket(server: &Server, subject: &str) -> Graded {
    let ticket = json!({ "subject": subject, "body": "It is broken." });
    let opened = server.call("create_ticket", ticket).await?;
    opened.has("ticket 1").because("The model needs the number, to close the ticket later.")?;

    let closed = server.call("close_ticket", json!({ "ticket_id": 1 })).await?;
    closed.has(subject).because("The model has just opened it. Both tools must share one desk.")
}
