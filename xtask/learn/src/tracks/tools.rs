//! Tools, as the model meets them.

use std::ops::RangeInclusive;

use mcp_protocol::{
    elicitation::{Action, Elicit, ElicitResult},
    tools::ToolInfo,
};
use serde_json::{Value, json};

use crate::grader::{Graded, Seen, Trial};

pub(super) async fn first_tool(trial: &mut Trial) -> Graded {
    let server = trial.connect().await?;
    let offer = server.offer().await?;
    offer.tool("reverse")?;
    let tool = offer.tool("count_letter")?;
    let description = tool.description.as_deref().unwrap_or_default();
    let seen = Seen::new("the model read about count_letter", format!("{description:?}"));
    let is_its_own = tool.description != offer.tool("reverse")?.description;
    seen.expect(!description.trim().is_empty() && is_its_own, "a description of its own")
        .because("The model chooses between tools by their descriptions.")?;

    let long_word = [trial.inputs.word(), trial.inputs.word(), trial.inputs.word()].concat();
    let cases = [("strawberry", "r"), (&long_word, &long_word[1..2]), (&long_word, "u")];
    for (word, letter) in cases {
        let count = word.matches(letter).count().to_string();
        let reply = server.call("count_letter", json!({ "word": word, "letter": letter })).await?;
        reply.is(&count).because("The model passes the number on, and cannot check it.")?;
    }
    Ok(())
}

pub(super) async fn schema(trial: &mut Trial) -> Graded {
    let server = trial.connect().await?;
    check_schema_of_order(server.offer().await?.tool("order_coffee")?)?;

    for size in ["small", "medium", "large"] {
        let shots = trial.inputs.number(1..=4);
        let reply = server.call("order_coffee", json!({ "size": size, "shots": shots })).await?;
        reply.has(size).because("The schema allows this order, so the model will place it.")?;
    }
    let note = trial.inputs.word();
    let order = json!({ "size": "small", "shots": 1, "note": note });
    server.call("order_coffee", order).await?.has(&note).because("The customer asked for this.")?;

    let too_many = trial.inputs.number(5..=99);
    let reply = server.call("order_coffee", json!({ "size": "small", "shots": too_many })).await?;
    reply
        .fails_for_the_model()
        .naming(&["shots"])
        .because("The model must learn which argument to mend.")
}

fn check_schema_of_order(tool: &ToolInfo) -> Graded {
    let (size, seen) = argument_of(tool, "size");
    seen.expect(
        choices(&size) == ["large", "medium", "small"],
        "the choices small, medium and large",
    )
    .because("The model cannot guess which sizes there are.")?;
    has_range(tool, "shots", 1..=4)?;

    let required = &json!(tool.input_schema)["required"];
    let names = sorted_texts(required.as_array().into_iter().flatten());
    Seen::new("the model read which arguments are required", required)
        .expect(names == ["shots", "size"], "size and shots alone")
        .because("The model makes up whatever is required and was not said.")?;

    describes_arguments(tool, &["size", "shots", "note"])
}

pub(super) fn has_range(tool: &ToolInfo, name: &str, range: RangeInclusive<u32>) -> Graded {
    let (schema, seen) = argument_of(tool, name);
    let (minimum, maximum) = range.into_inner();
    let holds = schema["minimum"] == minimum && schema["maximum"] == maximum;
    seen.expect(holds, format!("a minimum of {minimum}, and a maximum of {maximum}"))
        .because("The model keeps within a range only if it is told of one.")
}

pub(super) fn describes_arguments(tool: &ToolInfo, names: &[&str]) -> Graded {
    for name in names {
        let (schema, seen) = argument_of(tool, name);
        seen.expect(schema["description"].is_string(), "a description, from a `///` comment")
            .because("The model has nothing else to tell it what an argument means.")?;
    }
    Ok(())
}

fn argument_of(tool: &ToolInfo, name: &str) -> (Value, Seen) {
    let schema = json!(tool.input_schema)["properties"][name].clone();
    let seen = Seen::new(format!("the model read the schema of `{name}`"), &schema);
    (schema, seen)
}

/// An enum's values. With doc comments on its variants, they stand in a `oneOf`.
fn choices(schema: &Value) -> Vec<&str> {
    let mut values = Vec::new();
    for variant in schema["oneOf"].as_array().into_iter().flatten().chain([schema]) {
        values.extend(variant["enum"].as_array().into_iter().flatten());
        values.extend(variant.get("const"));
    }
    sorted_texts(values)
}

fn sorted_texts<'a>(values: impl IntoIterator<Item = &'a Value>) -> Vec<&'a str> {
    let mut texts: Vec<&str> = values.into_iter().filter_map(Value::as_str).collect();
    texts.sort_unstable();
    texts
}

pub(super) async fn failures(trial: &mut Trial) -> Graded {
    let server = trial.connect().await?;
    let reserve = |title: &str| server.call("reserve_book", json!({ "title": title }));

    let unknown = reserve(&trial.inputs.name()).await?;
    unknown
        .fails_for_the_model()
        .naming(&["Beowulf", "Dracula", "Emma", "Ivanhoe"])
        .because("The model can try again only if it reads what would have worked.")?;

    for title in trial.inputs.shuffled(["Dracula", "Ivanhoe"]) {
        let reply = reserve(title).await?;
        let why = "Without `isError`, the host and the model take the book for reserved.";
        reply.fails_for_the_model().because(why)?;
        reply
            .fails_for_the_model()
            .naming(&[title])
            .because("The model tells which one is out.")?;
    }
    for title in trial.inputs.shuffled(["Beowulf", "Emma"]) {
        reserve(title).await?.has(title).because("This one is on the shelf.")?;
    }
    Ok(())
}

pub(super) async fn structured(trial: &mut Trial) -> Graded {
    let server = trial.connect().await?;
    let other_bill = (trial.inputs.number(5_000..=90_000), trial.inputs.number(4..=9));
    for (total, people) in [(1000, 3), other_bill] {
        let bill = json!({ "total_cents": total, "people": people });
        let reply = server.call("split_bill", bill).await?;
        let shares = json!({ "each_cents": total / people, "left_over_cents": total % people });
        reply
            .has_structured(&shares)?
            .because("The host fills its table from exactly these members and numbers.")?;
    }

    let schema = json!(server.offer().await?.tool("split_bill")?.output_schema);
    Seen::new("the host read the outputSchema of split_bill", &schema)
        .expect(schema["properties"]["each_cents"].is_object(), "one that has `each_cents`")
        .because("From it, the host knows before the first call what it will get.")
}

pub(super) async fn annotations(trial: &mut Trial) -> Graded {
    let offer = trial.connect().await?.offer().await?;

    let clear = Hints::of(offer.tool("clear_notes")?);
    clear
        .seen
        .expect(!clear.is_read_only, "that it is not read-only")
        .because("The host believes this, and lets the model delete every note unasked.")?;
    clear
        .seen
        .expect(clear.is_destructive, "that it is destructive")
        .because("The user should be warned before notes are lost.")?;

    let read = Hints::of(offer.tool("read_notes")?);
    read.seen
        .expect(read.is_read_only, "readOnlyHint: true")
        .because("The user is asked before each harmless read, and learns to say yes to all.")?;
    read.seen
        .expect(!read.claims_to_destroy, "no destructiveHint: true")
        .because("It cannot be both. A host that sees this warns the user of a harmless read.")?;

    let add = Hints::of(offer.tool("add_note")?);
    add.seen
        .expect(!add.is_read_only, "that it is not read-only")
        .because("It changes the notes, so the user should have a say.")?;
    add.seen
        .expect(!add.is_destructive, "destructiveHint: false")
        .because("It only adds. Unless it says so, the host warns the user as of a deletion.")
}

/// What a host concludes from a tool's annotations, with the spec's defaults.
struct Hints {
    seen: Seen,
    is_read_only: bool,
    is_destructive: bool,
    claims_to_destroy: bool,
}

impl Hints {
    fn of(tool: &ToolInfo) -> Self {
        let annotations = tool.annotations.clone().unwrap_or_default();
        let when = format!("the host read the annotations of {}", tool.name);
        Self {
            seen: Seen::new(when, json!(annotations)),
            is_read_only: annotations.read_only_hint.unwrap_or(false),
            is_destructive: annotations.destructive_hint.unwrap_or(true),
            claims_to_destroy: annotations.destructive_hint == Some(true),
        }
    }
}

pub(super) async fn confirm(trial: &mut Trial) -> Graded {
    let server = trial.connect().await?;
    let note = trial.inputs.word();
    let count = trial.inputs.number(2..=9);
    for _ in 0..count {
        server.call("add_note", json!({ "text": note })).await?.result()?;
    }

    let refused =
        server.call_and_answer("clear_notes", json!({}), &ElicitResult::decline()).await?;
    let question =
        refused.question("The notes are the user's, and the model deleted them alone.")?;
    Seen::new(format!("there were {count} notes, and the user was asked"), &question.message)
        .expect(question.message.contains(&count.to_string()), format!("a question with {count}"))
        .because("The user cannot agree to a loss without knowing how large it is.")?;
    let notes = server.call("read_notes", json!({})).await?.after("the user said no");
    notes.has(&note).because("The notes are gone. What stands before a question runs anyway.")?;
    refused.reply.fails_for_the_model().because("The model must learn of the user's no.")?;

    let yes = ElicitResult::accept([("confirm", true)]);
    let agreed = server.call_and_answer("clear_notes", json!({}), &yes).await?;
    agreed.reply.succeeds().because("The user said yes.")?;
    let notes = server.call("read_notes", json!({})).await?.after("the user said yes");
    notes.is("").because("The user agreed to delete them.")
}

pub(super) async fn form(trial: &mut Trial) -> Graded {
    let server = trial.connect().await?;
    let schema = json!(server.offer().await?.tool("ship_parcel")?.input_schema);
    Seen::new("the model read the arguments of ship_parcel", &schema["properties"])
        .expect(schema["properties"].get("street").is_none(), "`item`, and no `street`")
        .because("The model fills in every argument that it is offered, known or not.")?;

    let item = trial.inputs.word();
    let street = format!("{} {} Road", trial.inputs.number(1..=99), trial.inputs.name());
    let parcel = json!({ "item": item });
    let address = ElicitResult::accept([("street", street.as_str())]);
    let sent = server.call_and_answer("ship_parcel", parcel.clone(), &address).await?;
    let question = sent.question("Only the user knows where the parcel should go.")?;
    let fields = fields_of(question);
    Seen::new("the user saw your form", format!("the fields {fields:?}"))
        .expect(fields == ["street"], "the one field `street`")
        .because("The user is asked for what the model cannot know, and for nothing else.")?;
    let form = json!(question.requested_schema);
    Seen::new("the user saw your form", &form)
        .expect(form["required"] == json!(["street"]), "that `street` is required")
        .because("The user could leave it empty, and the parcel would go nowhere.")?;
    sent.reply.has(&street).because("The user typed this address.")?;
    sent.reply.has(&item).because("The model named this item.")?;

    for action in [Action::Decline, Action::Cancel] {
        let answer = ElicitResult::new(action);
        let refused = server.call_and_answer("ship_parcel", parcel.clone(), &answer).await?;
        refused
            .reply
            .fails_for_the_model()
            .because("Nothing was sent, and the model must know.")?;
    }
    Ok(())
}

fn fields_of(question: &Elicit) -> Vec<&str> {
    let fields = question.requested_schema.iter().flat_map(|schema| &schema.properties);
    fields.map(|(name, _)| name.as_str()).collect()
}
