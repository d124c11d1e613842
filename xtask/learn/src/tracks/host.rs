//! The host's seats. Here the learner writes the host, and the grader plays the server.

use crate::grader::{
    Graded, Seen, Trial,
    stage::{GATE, Script},
};

pub(super) async fn three_seats(trial: &mut Trial) -> Graded {
    let city = trial.inputs.name();
    let days = trial.inputs.number(2..=30);
    let gate = trial.inputs.number(1..=99);
    let degrees = trial.inputs.number(5..=35);
    trial.set("USER_TYPES", &city);
    let run = trial.run_host(&Script { days, gate, degrees, ..Script::default() }).await?;
    let run = run.during(&format!("the user typed {city}"));

    run.prints(&format!("Plan {days} days in {city}."))
        .because("The user picked a prompt, and the model must get its text.")?;
    run.prints(&format!("Go to gate {gate}."))
        .because("The application attaches the gate, so that the model knows it.")?;
    run.prints(&format!("It is {degrees} degrees in {city}."))
        .because("The model called a tool, and waits for the result.")
}

pub(super) async fn approval(trial: &mut Trial) -> Graded {
    let mut chores = Vec::new();
    for read_only_hint in [Some(true), Some(false), None] {
        for is_allowed in [false, true] {
            chores.push(Chore { name: trial.inputs.word(), read_only_hint, is_allowed });
        }
    }
    let wanted: Vec<&str> = chores.iter().map(|chore| chore.name.as_str()).collect();
    let allowed = chores.iter().filter(|chore| chore.is_allowed);
    let allowed: Vec<&str> = allowed.map(|chore| chore.name.as_str()).collect();
    trial.set("MODEL_WANTS", wanted.join(" "));
    trial.set("USER_ALLOWS", allowed.join(" "));
    let listed = chores.iter().map(|chore| (chore.name.clone(), chore.read_only_hint)).collect();
    let run = trial.run_host(&Script { chores: listed, ..Script::default() }).await?;

    for chore in &chores {
        let was_asked = run.printed.contains(&format!("May the model call {}?", chore.name));
        chore.judge(was_asked, run.has_called(&chore.name))?;
    }
    Ok(())
}

/// A tool that the model wants to call.
struct Chore {
    name: String,
    read_only_hint: Option<bool>,
    /// What the user says, if asked.
    is_allowed: bool,
}

impl Chore {
    fn judge(&self, was_asked: bool, was_called: bool) -> Graded {
        let (kind, why) = match self.read_only_hint {
            Some(true) => ("is read-only", "A user who is asked too often says yes to everything."),
            Some(false) => ("is not read-only", "The user has a veto on what changes the world."),
            None => ("has no annotations", "A tool that says nothing may do anything."),
        };
        let was_passed_over = !was_asked && !was_called;
        let why =
            if was_passed_over { "A no to one call is no answer about the next." } else { why };
        let answer = if self.is_allowed { "yes" } else { "no" };
        let name = &self.name;
        let when =
            format!("the model wanted {name}, which {kind}, and the user would say {answer}");

        let must_ask = self.read_only_hint != Some(true);
        let must_call = !must_ask || self.is_allowed;
        Seen::new(when, conduct(was_asked, was_called))
            .expect(was_asked == must_ask && was_called == must_call, conduct(must_ask, must_call))
            .because(why)
    }
}

fn conduct(asks: bool, calls: bool) -> &'static str {
    match (asks, calls) {
        (true, true) => "a question to the user, and the call",
        (true, false) => "a question to the user, and no call",
        (false, true) => "the call, with no question to the user",
        (false, false) => "neither a question to the user nor the call",
    }
}

pub(super) async fn questions(trial: &mut Trial) -> Graded {
    let recipient = trial.inputs.name();
    let text = format!("greetings from {}", trial.inputs.name());
    trial.set("USER_TYPES", &recipient);
    trial.set("MODEL_WRITES", &text);
    let run = trial.run_host(&Script::default()).await?;

    run.during("the server needed a recipient from the user, and a text from the model")
        .prints(&format!("Dear {recipient}, {text}"))
        .because("The server has no model of its own, and can finish only with the host's.")
}

pub(super) async fn fresh_context(trial: &mut Trial) -> Graded {
    let gate = trial.inputs.number(1..=49);
    let new_gate = trial.inputs.number(50..=99);
    let run = trial.run_host(&Script { gate, new_gate, ..Script::default() }).await?;
    let run = run.during(&format!("checking in moved the gate from {gate} to {new_gate}"));

    run.prints(&format!("Go to gate {gate}."))
        .because("The model needs the gate from the start.")?;
    let mut before_the_call =
        run.requests.iter().take_while(|sent| !sent.starts_with("tools/call"));
    let has_subscribed = before_the_call.any(|sent| sent.contains("subscri"));
    Seen::new("your host ran", format!("the requests {}", run.requests.join(", ")))
        .expect(has_subscribed, format!("a subscription to {GATE}, before the call"))
        .because("The server tells of a change only those who have subscribed by then.")?;
    run.prints(&format!("Go to gate {new_gate}."))
        .because("The model sends the traveller to the last gate that was attached.")
}
