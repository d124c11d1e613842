//! Questions to the client, in both eras.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    time::Duration,
};

use mcp_protocol::{Revision, jsonrpc::ErrorObject};
use mcp_runtime::{
    Error, ErrorKind, Identity, Server, ServerBuilder,
    ask::{Answer, CreateMessage, Form, OpenUrl, Roots, SamplingMessage},
    middleware::RequestLog,
    testing::Client,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::fixture::running;

const WITH_FORMS: [Revision; 3] =
    [Revision::V2025_06_18, Revision::V2025_11_25, Revision::V2026_07_28];

async fn able(server: &Server, revision: Revision) -> Client {
    let mut client = Client::open(server, Identity::default());
    client
        .introduce(
            revision,
            json!({ "elicitation": { "form": {}, "url": {} }, "sampling": {}, "roots": {} }),
        )
        .await;
    client
}

/// Runs `test/run` to its end in either era, and returns the questions that came on the way.
async fn converse(
    client: &mut Client,
    mut answer: impl FnMut(&Value) -> Value,
) -> (Vec<Value>, Result<Value, ErrorObject>) {
    let mut questions = Vec::new();
    client.start("test/run", json!({})).await;
    loop {
        let mut message = client.next().await;
        if message.get("method").is_some() {
            client
                .send(json!({ "jsonrpc": "2.0", "id": message["id"], "result": answer(&message) }))
                .await;
            questions.push(message);
        } else if let Some(round) = message["result"]["inputRequests"].as_object() {
            let answers: serde_json::Map<_, _> =
                round.iter().map(|(key, it)| (key.clone(), answer(it))).collect();
            questions.extend(round.values().cloned());
            client
                .start(
                    "test/run",
                    json!({
                        "inputResponses": answers,
                        "requestState": message["result"]["requestState"],
                    }),
                )
                .await;
        } else {
            let error = serde_json::from_value(message["error"].take());
            return (questions, error.map_or_else(|_| Ok(message["result"].take()), Err));
        }
    }
}

fn accept(content: Value) -> Value {
    json!({ "action": "accept", "content": content })
}

/// Asks to confirm the price in `price`, and counts its sales.
fn shop(price: &Arc<AtomicUsize>, sales: &Arc<AtomicUsize>) -> ServerBuilder {
    let (price, sales) = (Arc::clone(price), Arc::clone(sales));
    running(move |_, cx| {
        let (price, sales) = (price.load(SeqCst), Arc::clone(&sales));
        async move {
            let Answer::Accepted(_) = cx.ask("buy", Form::confirm(format!("Pay {price}?")))? else {
                return Ok(json!({ "sold": false }));
            };
            cx.act(async move { Ok(json!({ "sold": sales.fetch_add(1, SeqCst) + 1 })) }).await
        }
    })
}

#[tokio::test]
async fn a_confirmation_has_a_boolean_field_and_only_a_ticked_one_accepts() {
    for revision in WITH_FORMS {
        let mut client =
            able(&shop(&Arc::default(), &Arc::default()).build().unwrap(), revision).await;
        for no in [
            accept(json!({ "confirm": false })),
            json!({ "action": "decline" }),
            json!({ "action": "cancel" }),
        ] {
            assert_eq!(converse(&mut client, |_| no.clone()).await.1.unwrap()["sold"], false);
        }
        let (questions, result) =
            converse(&mut client, |_| accept(json!({ "confirm": true }))).await;
        assert_eq!(
            questions[0]["params"]["requestedSchema"]["properties"]["confirm"]["type"],
            "boolean"
        );
        assert_eq!(result.unwrap()["sold"], 1);
    }
}

#[tokio::test]
async fn a_changed_question_is_asked_again_up_to_the_limit() {
    for revision in WITH_FORMS {
        let (price, sales) = (Arc::default(), Arc::default());
        let server =
            shop(&price, &sales).limits(|limits| limits.question_rounds = 3).build().unwrap();
        let mut client = able(&server, revision).await;
        let (questions, result) = converse(&mut client, |_| {
            price.store(5, SeqCst);
            accept(json!({ "confirm": true }))
        })
        .await;
        assert_eq!(
            questions.iter().map(|it| &it["params"]["message"]).collect::<Vec<_>>(),
            ["Pay 0?", "Pay 5?"]
        );
        assert_eq!(result.unwrap()["sold"], 1);

        let (questions, result) = converse(&mut client, |_| {
            price.fetch_add(1, SeqCst);
            accept(json!({ "confirm": true }))
        })
        .await;
        assert!(result.unwrap_err().message.contains("limit of 3 rounds"));
        assert_eq!((questions.len(), sales.load(SeqCst)), (3, 1));
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[allow(dead_code, reason = "read through `Debug`")]
struct Guest {
    #[schemars(email)]
    email: String,
    #[schemars(range(max = 4))]
    seats: u8,
    meal: Option<Meal>,
}

#[derive(Debug, Deserialize, JsonSchema)]
enum Meal {
    #[schemars(title = "Fish of the day")]
    Fish,
    #[schemars(title = "Lentil soup")]
    Soup,
}

#[tokio::test]
async fn an_answer_that_does_not_fit_its_form_never_reaches_the_handler() {
    let server = running(|_, cx| async move {
        Ok(json!({ "got": format!("{:?}", cx.ask("guest", Form::<Guest>::new("Who?"))?) }))
    });
    let server = server.build().unwrap();
    for revision in WITH_FORMS {
        let mut client = able(&server, revision).await;
        let good = json!({ "email": "a@example.com", "seats": 2, "meal": "Soup", "extra": 1 });
        let got = converse(&mut client, |_| accept(good.clone())).await.1.unwrap();
        assert_eq!(
            got["got"],
            r#"Accepted(Guest { email: "a@example.com", seats: 2, meal: Some(Soup) })"#
        );
        for (name, bad) in [
            ("email", json!("nobody")),
            ("seats", json!(5)),
            ("seats", Value::Null),
            ("meal", json!("Cake")),
        ] {
            let mut content = good.clone();
            content[name] = bad;
            let error = converse(&mut client, |_| accept(content.clone())).await.1.unwrap_err();
            assert!(
                error.code == -32602 && error.message.contains(&format!("`{name}`")),
                "{error}"
            );
        }
        assert_eq!(
            converse(&mut client, |_| json!({ "action": "maybe" })).await.1.unwrap_err().code,
            -32602
        );
    }
}

#[tokio::test]
async fn every_kind_of_question_can_go_in_one_round() {
    let server = running(|_, cx| async move {
        let page = cx.ask("page", OpenUrl::new("Sign in", "https://example.com/login"));
        let reply = cx.ask("reply", CreateMessage::new([SamplingMessage::user("Hello")], 10));
        let roots = cx.ask("roots", Roots);
        Ok(json!({ "got": [page? == Answer::Accepted(()), reply?.text(), roots?[0].uri] }))
    });
    let server = server.limits(|limits| limits.question_rounds = 1).build().unwrap();
    for revision in [Revision::V2025_11_25, Revision::V2026_07_28] {
        let (questions, result) = converse(&mut able(&server, revision).await, |question| {
            match question["method"].as_str() {
                Some("elicitation/create") => json!({ "action": "accept" }),
                Some("roots/list") => json!({ "roots": [{ "uri": "file:///a" }] }),
                _ => json!({
                    "role": "assistant",
                    "model": "m",
                    "content": { "type": "text", "text": "Hi" },
                }),
            }
        })
        .await;
        assert_eq!(result.unwrap()["got"], json!([true, "Hi", "file:///a"]));
        assert_eq!(
            questions[0]["params"].get("elicitationId").is_some(),
            revision == Revision::V2025_11_25
        );
    }
}

#[tokio::test]
async fn a_client_that_cannot_be_asked_gives_an_error_to_act_on() {
    let server = running(|params, cx| async move {
        match cx.ask("sure", Form::confirm("Sure?")) {
            Err(error) if error.kind() == ErrorKind::CannotAsk && params["cope"] == true => {
                Ok(json!({ "coped": true }))
            }
            other => other.map(|_| json!({})),
        }
    });
    let server = server.build().unwrap();
    let mut url_only = Client::open(&server, Identity::default());
    url_only.introduce(Revision::LATEST, json!({ "elicitation": { "url": {} } })).await;
    for mut client in [
        Client::connect(&server, Revision::LATEST).await,
        able(&server, Revision::V2025_03_26).await,
        url_only,
    ] {
        assert_eq!(client.result("test/run", json!({ "cope": true })).await["coped"], true);
        let error = client.error("test/run", json!({})).await;
        assert!(
            error.code == -32021
                && error.data.unwrap()["requiredCapabilities"]["elicitation"].is_object()
        );
    }
}

#[tokio::test]
async fn an_action_does_not_begin_while_a_question_is_open() {
    let acted = Arc::new(AtomicUsize::new(0));
    let count = Arc::clone(&acted);
    let server = running(move |_, cx| {
        let (_forgotten, count) = (cx.ask("sure", Form::confirm("Sure?")), Arc::clone(&count));
        cx.act(async move { Ok(json!({ "n": count.fetch_add(1, SeqCst) })) })
    });
    let mut client = able(&server.build().unwrap(), Revision::LATEST).await;
    assert_eq!(client.result("test/run", json!({})).await["resultType"], "input_required");
    assert_eq!(acted.load(SeqCst), 0);
}

#[tokio::test]
async fn a_state_is_good_only_unaltered_in_time_and_for_its_own_caller_and_request() {
    let sales = Arc::default();
    let replica = |patience| {
        let server = shop(&Arc::default(), &sales)
            .limits(|it| it.answer_timeout = patience)
            .build()
            .unwrap();
        server.set_state_key(&[7; 32]).map(|()| server).unwrap()
    };
    let retry = |state: &Value, item: &str| {
        json!({
            "item": item,
            "requestState": state,
            "inputResponses": { "buy": accept(json!({ "confirm": true })) },
        })
    };
    let server = replica(Duration::MAX);
    let mut client = able(&server, Revision::LATEST).await;
    let asked = client.result("test/run", json!({ "item": "a" })).await;
    assert_eq!(asked.get("ttlMs"), None);
    let state = &asked["requestState"];

    let mut stranger = Client::open(&server, Identity::new("bo"));
    stranger.introduce(Revision::LATEST, json!({ "elicitation": {} })).await;
    let mut unrelated =
        able(&shop(&Arc::default(), &sales).build().unwrap(), Revision::LATEST).await;
    let mut hasty = able(&replica(Duration::ZERO), Revision::LATEST).await;
    let expired = hasty.result("test/run", json!({ "item": "a" })).await["requestState"].take();
    for (error, why) in [
        (
            client
                .error("test/run", retry(&json!(format!("A{}", state.as_str().unwrap())), "a"))
                .await,
            "altered",
        ),
        (client.error("test/run", retry(state, "b")).await, "another caller, request"),
        (stranger.error("test/run", retry(state, "a")).await, "another caller"),
        (unrelated.error("test/run", retry(state, "a")).await, "or server"),
        (client.error("test/run", retry(&expired, "a")).await, "expired"),
    ] {
        assert!(error.code == -32602 && error.message.contains(why), "{error}");
    }
    // With no state, nothing shows that the user saw the question.
    assert_eq!(
        client.result("test/run", retry(&Value::Null, "a")).await["resultType"],
        "input_required"
    );
    assert_eq!(sales.load(SeqCst), 0);

    let mut other_replica = able(&replica(Duration::MAX), Revision::LATEST).await;
    assert_eq!(other_replica.result("test/run", retry(state, "a")).await["sold"], 1);
    assert!(server.set_state_key(b"short").is_err());
}

#[tokio::test(start_paused = true)]
async fn a_question_that_gets_no_answer_is_withdrawn_and_nothing_is_done() {
    let sales = Arc::default();
    let server = shop(&Arc::default(), &sales)
        .limits(|limits| limits.requests_in_flight = 1)
        .build()
        .unwrap();
    let mut client = able(&server, Revision::V2025_06_18).await;
    assert!(client.error("test/run", json!({})).await.message.contains("No answer came"));
    let (question, withdrawn) = (client.next().await, client.next().await);
    assert_eq!(withdrawn["params"]["requestId"], question["id"]);

    // While the question is open, the one slot is free for others.
    let id = client.start("test/run", json!({})).await;
    let question = client.next().await;
    client.result("test/echo", json!({})).await;
    client
        .send(json!({
            "jsonrpc": "2.0",
            "id": question["id"],
            "error": { "code": -1, "message": "no dialog" },
        }))
        .await;
    assert!(client.response(id).await.unwrap_err().message.contains("no dialog"));

    client.start("test/run", json!({})).await;
    assert!(
        client.finish().await.pop().unwrap()["error"]["message"]
            .as_str()
            .unwrap()
            .contains("closing")
    );
    assert_eq!(sales.load(SeqCst), 0);
}

#[tokio::test]
async fn a_refusal_stands_though_the_retry_declares_no_capabilities() {
    let mut client =
        able(&shop(&Arc::default(), &Arc::default()).build().unwrap(), Revision::LATEST).await;
    let state = client.result("test/run", json!({})).await["requestState"].take();
    client.introduce(Revision::LATEST, json!({})).await;
    let retry =
        json!({ "requestState": state, "inputResponses": { "buy": { "action": "decline" } } });
    assert_eq!(client.result("test/run", retry).await["sold"], false);
}

#[tokio::test]
async fn a_form_written_by_hand_is_asked_and_its_answer_checked() {
    let server = running(async |_, cx| {
        let schema = json!({
            "type": "object",
            "properties": { "seats": { "type": "integer", "maximum": 9 } },
        });
        let form = Form::<Value>::with_schema("How many?", serde_json::from_value(schema)?);
        Ok(json!({ "is_four": cx.ask("seats", form)? == Answer::Accepted(json!({ "seats": 4 })) }))
    });
    let server = server.build().unwrap();
    for revision in WITH_FORMS {
        let mut client = able(&server, revision).await;
        let (questions, result) = converse(&mut client, |_| accept(json!({ "seats": "4" }))).await;
        assert_eq!(questions[0]["params"]["requestedSchema"]["properties"]["seats"]["maximum"], 9);
        assert_eq!(result.unwrap()["is_four"], true);
        let (_, result) = converse(&mut client, |_| accept(json!({ "seats": 10 }))).await;
        assert!(result.unwrap_err().message.contains("at most 9"));
    }
}

#[tokio::test]
async fn a_confirmation_that_is_accepted_with_nothing_in_it_is_a_no() {
    for revision in WITH_FORMS {
        let mut client =
            able(&shop(&Arc::default(), &Arc::default()).build().unwrap(), revision).await;
        for empty in
            [json!({ "action": "accept" }), accept(json!({})), accept(json!({ "confirm": "" }))]
        {
            assert_eq!(converse(&mut client, |_| empty.clone()).await.1.unwrap()["sold"], false);
        }
    }
}

#[tokio::test]
async fn an_open_question_is_asked_whatever_the_handler_returns() {
    let ignoring = || {
        running(|_, cx| async move {
            Ok(json!({ "roots": cx.ask("k", Roots).unwrap_or_default().len() }))
        })
    };
    let rewording = running(|_, cx| async move {
        let roots = cx.ask("k", Roots).map_err(|_| Error::failed("No roots."))?;
        Ok(json!({ "roots": roots.len() }))
    });
    for server in [ignoring(), ignoring().layer(RequestLog::default()), rewording] {
        let server = server.build().unwrap();
        for revision in WITH_FORMS {
            let mut client = able(&server, revision).await;
            let (_, result) =
                converse(&mut client, |_| json!({ "roots": [{ "uri": "file:///a" }] })).await;
            assert_eq!(result.unwrap()["roots"], 1);
        }
    }
}

#[tokio::test]
async fn a_question_that_differs_on_each_run_is_given_up_early() {
    for in_the_key in [false, true] {
        let runs = AtomicUsize::new(0);
        let server = running(move |_, cx| {
            let run = runs.fetch_add(1, SeqCst).to_string();
            let (key, text) =
                if in_the_key { (run, "Sure?".to_owned()) } else { ("k".to_owned(), run) };
            async move { cx.ask(&key, Form::confirm(text)).map(|_| json!({})) }
        });
        let server = server.build().unwrap();
        for revision in WITH_FORMS {
            let mut client = able(&server, revision).await;
            let (questions, result) =
                converse(&mut client, |_| accept(json!({ "confirm": true }))).await;
            assert_eq!((questions.len(), result.unwrap_err().code), (3, -32603));
        }
    }
}

#[tokio::test]
async fn many_rounds_are_fine_while_each_answer_is_used() {
    let server = running(|_, cx| async move {
        for step in 0..10 {
            let _ = cx.ask(&step.to_string(), Form::confirm("Go on?"))?;
        }
        Ok(json!({}))
    });
    let server = server.build().unwrap();
    for revision in WITH_FORMS {
        let mut client = able(&server, revision).await;
        let (questions, result) =
            converse(&mut client, |_| accept(json!({ "confirm": true }))).await;
        assert_eq!((questions.len(), result.is_ok()), (10, true));
    }
}

#[tokio::test]
async fn a_url_question_has_an_id_that_no_other_session_has() {
    let server = running(|_, cx| async move {
        cx.ask("pay", OpenUrl::new("Pay.", "https://example.com")).map(|_| json!({}))
    });
    let server = server.build().unwrap();
    let id = async || {
        let mut client = able(&server, Revision::V2025_11_25).await;
        let (questions, _) = converse(&mut client, |_| json!({ "action": "accept" })).await;
        questions[0]["params"]["elicitationId"].as_str().unwrap().to_owned()
    };
    assert_ne!(id().await, id().await);
}

#[tokio::test]
async fn confirm_fails_on_anything_but_a_yes() {
    let server = running(|_, cx| async move { cx.confirm("k", "Sure?").map(|()| json!({})) });
    let mut client = able(&server.build().unwrap(), Revision::LATEST).await;
    for no in [
        json!({ "action": "decline" }),
        json!({ "action": "cancel" }),
        accept(json!({ "confirm": false })),
    ] {
        let refusal = converse(&mut client, |_| no.clone()).await.1.unwrap_err();
        assert!(refusal.message.contains("did not agree"));
    }
    converse(&mut client, |_| accept(json!({ "confirm": true }))).await.1.unwrap();
}
