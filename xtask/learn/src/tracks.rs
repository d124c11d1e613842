//! What each exercise must do. A track is a file, and an exercise is a function in it.

mod deciders;
mod fourth;
mod host;
mod prompts;
mod reservo;
mod resources;
mod tools;

use crate::grader::{Graded, Seen, Trial};

pub(crate) async fn check(exercise: &str, trial: &mut Trial) -> Graded {
    match exercise {
        "sort_pieces" => deciders::sort_pieces(trial).await,
        "forgotten_guide" => deciders::forgotten_guide(trial).await,
        "harmful_read" => deciders::harmful_read(trial).await,
        "pr_description" => deciders::pr_description(trial).await,
        "support_desk" => deciders::support_desk(trial).await,

        "first_tool" => tools::first_tool(trial).await,
        "schema" => tools::schema(trial).await,
        "failures" => tools::failures(trial).await,
        "structured" => tools::structured(trial).await,
        "annotations" => tools::annotations(trial).await,
        "confirm" => tools::confirm(trial).await,
        "form" => tools::form(trial).await,

        "first_resource" => resources::first_resource(trial).await,
        "template" => resources::template(trial).await,
        "not_found" => resources::not_found(trial).await,
        "bytes" => resources::bytes(trial).await,
        "subscription" => resources::subscription(trial).await,

        "first_prompt" => prompts::first_prompt(trial).await,
        "arguments" => prompts::arguments(trial).await,
        "roles" => prompts::roles(trial).await,
        "embedded_resource" => prompts::embedded_resource(trial).await,
        "completion" => prompts::completion(trial).await,

        "three_seats" => host::three_seats(trial).await,
        "approval" => host::approval(trial).await,
        "questions" => host::questions(trial).await,
        "fresh_context" => host::fresh_context(trial).await,

        "advertise" => fourth::advertise(trial).await,
        "new_method" => fourth::new_method(trial).await,
        "notification" => fourth::notification(trial).await,

        "compose" => reservo::compose(trial).await,
        "get_quote" => reservo::get_quote(trial).await,
        "policies" => reservo::policies(trial).await,
        "plan_booking" => reservo::plan_booking(trial).await,

        _ => {
            let seen = Seen::new(format!("the grader looked for the checks of {exercise}"), "none");
            Err(seen.failure("a function in xtask/learn/src/tracks", "The course is incomplete."))
        }
    }
}
