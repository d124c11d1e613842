//! The checks on a model's call before it goes anywhere: invented, malformed, repeated, too many.

use anyhow::{Result, ensure};
use genai::chat::ToolCall;
use serde_json::Value;

use super::tools::{Tool, Toolset};

const MAX_CALLS_PER_ROUND: usize = 8;
/// How often in a turn the model is told that it repeats itself. The next time ends the turn.
const MAX_REPEATS: usize = 2;

/// Watches one turn.
#[derive(Default)]
pub(super) struct Guard {
    calls_in_round: usize,
    /// The tools and arguments of the calls that would get the same answer again.
    earlier_calls: Vec<(String, Value)>,
    repeats: usize,
}

pub(super) enum Verdict<'a> {
    Allowed(&'a Tool),
    /// The model is told this reason, and may do better.
    Refused(String),
}

impl Guard {
    pub(super) fn begin_round(&mut self) {
        self.calls_in_round = 0;
    }

    /// Fails if the model is in a loop.
    pub(super) fn check<'a>(&mut self, call: &ToolCall, tools: &'a Toolset) -> Result<Verdict<'a>> {
        self.calls_in_round += 1;
        if self.calls_in_round > MAX_CALLS_PER_ROUND {
            return refuse(format!("one reply may make at most {MAX_CALLS_PER_ROUND} calls"));
        }

        let name = &call.fn_name;
        let this_call = (name.clone(), call.fn_arguments.clone());
        if self.earlier_calls.contains(&this_call) {
            self.repeats += 1;
            ensure!(
                self.repeats <= MAX_REPEATS,
                "the model was stopped, as it keeps making the same call of {name}; \
                 `say` something else, or try another model"
            );
            return refuse("this repeats an earlier call; use the answer to that".to_owned());
        }
        self.earlier_calls.push(this_call.clone());

        let Some(tool) = tools.find(name) else {
            let offered = tools.aliases().join(", ");
            return refuse(format!("there is no tool `{name}`; the tools are: {offered}"));
        };
        if !call.fn_arguments.is_object() {
            return refuse("the arguments must be one JSON object".to_owned());
        }
        if !tool.is_read_only() {
            // After a change, it makes sense to look again.
            self.earlier_calls = vec![this_call];
        }
        Ok(Verdict::Allowed(tool))
    }
}

fn refuse<'a>(reason: String) -> Result<Verdict<'a>> {
    Ok(Verdict::Refused(reason))
}
