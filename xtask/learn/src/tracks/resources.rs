//! Resources, as the application meets them.

use std::{fs::File, io::Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use mcp_protocol::{
    Feature,
    jsonrpc::code,
    resources::{Body, ResourceInfo, ResourceUpdated},
};
use serde_json::json;

use crate::grader::{Graded, Seen, Trial, next_change};

pub(super) async fn first_resource(trial: &mut Trial) -> Graded {
    const URI: &str = "handbook://holidays";
    let server = trial.connect().await?;
    let offer = server.offer().await?;
    offer.resource_at("handbook://hours")?;
    let listed = offer.resource_at(URI)?;

    Seen::new(format!("the application showed {URI} in a picker"), format!("{:?}", listed.name))
        .expect(listed.name == "holidays", r#"the name "holidays""#)
        .because("People go by the name, and programs by the URI.")?;
    is_markdown(listed)?;

    let page = server.read(URI).await?;
    page.is("# Holidays\n\nEveryone has 25 days a year.")
        .because("The application puts this text before the model, as it is.")
}

pub(super) fn is_markdown(listed: &ResourceInfo) -> Graded {
    let mime_type = listed.mime_type.as_deref().unwrap_or("none");
    Seen::new(format!("the application looked up the MIME type of {}", listed.uri), mime_type)
        .expect(mime_type == "text/markdown", "text/markdown")
        .because("By this, the application knows how to show it.")
}

pub(super) async fn template(trial: &mut Trial) -> Graded {
    let server = trial.connect().await?;
    server.offer().await?.template("times://table/{factor}{?up_to}")?;

    let factor = trial.inputs.number(11..=99);
    let up_to = trial.inputs.number(4..=9);
    let cases = [
        ("7?up_to=3".to_owned(), table(7, 3)),
        (format!("{factor}?up_to={up_to}"), table(factor, up_to)),
        (factor.to_string(), table(factor, 10)),
    ];
    for (ending, products) in cases {
        let reply = server.read(&format!("times://table/{ending}")).await?;
        reply
            .is(&products)
            .because("The URI is the application's only way to say what it wants.")?;
    }
    Ok(())
}

fn table(factor: u32, up_to: u32) -> String {
    let products: Vec<String> = (1..=up_to).map(|step| (step * factor).to_string()).collect();
    products.join(" ")
}

pub(super) async fn not_found(trial: &mut Trial) -> Graded {
    let server = trial.connect().await?;
    let stranger = server.read(&format!("phones://directory/{}", trial.inputs.word())).await?;
    stranger.is_protocol_error().because("The application puts any result before the model.")?;

    let has_own_code = trial.revision.has(Feature::ResourceNotFoundCode);
    let expected = if has_own_code { code::RESOURCE_NOT_FOUND } else { code::INVALID_PARAMS };
    stranger
        .expect(
            stranger.error_code() == Some(expected),
            format!("{expected}, from `Error::not_found`"),
        )
        .because("By this code, the application tells a missing resource from other trouble.")?;

    let entries = [("kitchen", "201"), ("reception", "100"), ("sales", "340")];
    for (name, number) in trial.inputs.shuffled(entries) {
        let entry = server.read(&format!("phones://directory/{name}")).await?;
        entry.has(number).because("This name is in the directory.")?;
    }
    Ok(())
}

pub(super) async fn bytes(trial: &mut Trial) -> Graded {
    const MIME_TYPE: &str = "image/x-portable-graymap";
    let server = trial.connect().await?;
    for shade in [trial.inputs.number(128..=255), trial.inputs.number(0..=127)] {
        let reply = server.read(&format!("paint://grey/{shade}")).await?;
        let parts = reply.result()?;
        let mut picture = b"P5 1 1 255 ".to_vec();
        picture.extend(u8::try_from(shade));
        let blob = BASE64_STANDARD.encode(picture);

        let holds = parts.iter().any(|part| part.body == Body::Blob(blob.clone()));
        reply
            .part(json!(parts))
            .expect(holds, format!("the blob {blob:?}"))
            .because("Text cannot hold every byte, so the application gets another picture.")?;
        let is_typed = parts.iter().all(|part| part.mime_type.as_deref() == Some(MIME_TYPE));
        reply
            .part(json!(parts))
            .expect(is_typed, format!("the mimeType {MIME_TYPE}"))
            .because("Only this tells the application what the bytes are.")?;
    }
    Ok(())
}

pub(super) async fn subscription(trial: &mut Trial) -> Graded {
    let path = trial.scratch_file("sensors.log");
    let mut log = File::create(&path)?;
    trial.set("SENSOR_LOG", &path);
    let server = trial.connect().await?;

    let uri_of = |room: &str| format!("house://temperature/{room}");
    let (first, second) = (trial.inputs.word(), trial.inputs.word());
    let mut watch = server.subscribe(ResourceUpdated, &[&uri_of(&first), &uri_of(&second)]).await?;

    // A notification too many shows in the step after it, which is about the other room.
    for room in [&first, &second, &first, &second] {
        let degrees = trial.inputs.number(10..=30);
        log.write_all(format!("{room} {degrees}\n").as_bytes())?;
        let uri = uri_of(room);
        let when = format!("the host had subscribed to {uri}, and its sensor read {degrees}");

        let changed = next_change(&mut watch, &when).await?.uri;
        Seen::new(&when, format!("news of {changed}"))
            .expect(changed == uri, format!("news of {uri}, once, and of no other room"))
            .because("The application reads again for each notification, needed or not.")?;
        let reading = server.read(&uri).await?.after(&when);
        reading.is(&format!("{degrees} degrees")).because("The application was told of this.")?;
    }
    Ok(())
}
