//! What programs and people rely on. A snapshot may gain lines; one that loses or changes any
//! breaks someone.

use serde_json::json;

use crate::site::Site;

#[tokio::test]
async fn the_lists_are_as_they_were() {
    let seats = Site::new().host().await.seats();
    insta::assert_snapshot!("tools", format!("{:#}", json!(seats.model.tools().await.unwrap())));
    insta::assert_snapshot!("prompts", format!("{:#}", json!(seats.user.prompts().await.unwrap())));
    let resources = json!([
        seats.application.resources().await.unwrap(),
        seats.application.templates().await.unwrap()
    ]);
    insta::assert_snapshot!("resources", format!("{resources:#}"));
}

#[test]
fn the_commands_and_flags_are_as_they_were() {
    insta::assert_snapshot!("help", help(&Site::new(), ""));
}

/// The help of `command`, and of every command under it.
fn help(site: &Site, command: &str) -> String {
    let text = site.run(&format!("{command}--help")).unwrap();
    let listed = text
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    let below: String = names.map(|name| help(site, &format!("{command}{name} "))).collect();
    format!("$ reservo {command}--help\n{text}\n{below}")
}
