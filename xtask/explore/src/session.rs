//! The commands. Each of the three that reach the server goes through its own seat.

use std::{
    pin::pin,
    sync::{Arc, atomic::Ordering},
};

use anyhow::{Result, bail, ensure};
use mcp_host::{Application, Asked, Error, Host, Model, Notice, Notices, User};
use mcp_protocol::{
    Role,
    reporting::{LogMessage, Progress},
};
use tokio::runtime::Handle;
use xtask::screen::{BOLD, DIM, PLAIN};

use crate::{
    arguments::{self, text},
    completion::Completer,
    context::Conversation,
    inventory::Inventory,
    keyboard::Keyboard,
    questions, show,
    target::Prepared,
};

const HELP: &str = "\
/NAME name=value …      pick a prompt, as the user
@URI                    attach a resource, as the application
call NAME name=value …  call a tool, as the model; values may go unnamed, in order, or as one JSON object
say TEXT                type a message of your own, as the user
context                 what the model would have seen so far, and who put it there
list                    what the server offers
wire                    show or hide the traffic
reconnect               connect afresh
quit                    Tab completes, and Ctrl-C cancels a request";

pub(crate) struct Session {
    runtime: Handle,
    target: Prepared,
    keyboard: Keyboard,
    host: Host,
    notices: Notices,
    inventory: Arc<Inventory>,
    conversation: Conversation,
}

/// What can happen while a request runs.
enum Event<T> {
    Done(Result<T, Error>),
    ForTheUser(Asked<User>),
    ForTheModel(Box<Asked<Model>>),
    Notice(Notice),
    Interrupted,
}

impl Session {
    pub(crate) fn open(runtime: &Handle, target: Prepared, keyboard: Keyboard) -> Result<Self> {
        let host = runtime.block_on(target.connect())?;
        let (notices, inventory, conversation) =
            (host.notices(), Arc::default(), Conversation::default());
        let mut session = Self {
            runtime: runtime.clone(),
            target,
            keyboard,
            host,
            notices,
            inventory,
            conversation,
        };
        session.begin()?;
        Ok(session)
    }

    /// Runs commands to the end of the input. False if that is a script and one of them failed.
    pub(crate) fn run(&mut self) -> Result<bool> {
        let (is_script, mut went_well) = (matches!(self.keyboard, Keyboard::Script), true);
        if !is_script {
            let name = self.host.server().map_or("The server", |server| &server.name);
            show::styled(
                BOLD,
                &format!(
                    "{name}, on MCP {}. You take every seat; `list` shows what there is.",
                    self.host.revision()
                ),
            );
            show::styled(PLAIN, HELP);
        }
        loop {
            let completer = Completer {
                runtime: self.runtime.clone(),
                seats: self.host.seats(),
                inventory: Arc::clone(&self.inventory),
            };
            match self.keyboard.command(completer)?.as_deref().map(str::trim) {
                None | Some("quit" | "exit") => return Ok(went_well || !is_script),
                Some(line) => {
                    if let Err(error) = self.execute(line) {
                        let is_gone = matches!(error.downcast_ref(), Some(Error::Closed));
                        show::styled(
                            BOLD,
                            &format!(
                                "error: {error:#}{}",
                                if is_gone { "; try `reconnect`" } else { "" }
                            ),
                        );
                        went_well = false;
                    }
                }
            }
        }
    }

    pub(crate) fn execute(&mut self, line: &str) -> Result<()> {
        let (first, rest) = split(line);
        match (first, first.split_at_checked(1)) {
            ("", _) | (_, Some(("#", _))) => {}
            (_, Some(("/", name))) => self.pick_prompt(name, rest)?,
            (_, Some(("@", _))) => self.attach_resource(&line[1..])?,
            ("call", _) => self.call_tool(split(rest))?,
            ("say", _) => self.conversation.add::<User>("typed:".to_owned(), rest.to_owned()),
            ("context", _) => self.conversation.print(),
            ("list", _) => self.refresh().map(|()| self.inventory.print())?,
            ("wire", _) => {
                let on = if rest.is_empty() {
                    !self.target.wire.load(Ordering::Relaxed)
                } else {
                    rest != "off"
                };
                self.target.wire.store(on, Ordering::Relaxed);
                show::styled(
                    DIM,
                    if on { "The traffic is shown." } else { "The traffic is hidden." },
                );
            }
            ("reconnect", _) => {
                self.host = self.runtime.block_on(self.target.connect())?;
                self.notices = self.host.notices();
                self.begin()?;
            }
            ("help" | "?", _) => show::styled(PLAIN, HELP),
            _ => bail!("there is no command `{first}`; `help` lists them"),
        }
        Ok(())
    }

    pub(crate) fn close(self) {
        // Whatever state the server is in, we are leaving.
        let _ = self.runtime.block_on(self.host.close());
    }

    /// Before anyone says anything, the application has shown the model the instructions and the tools.
    fn begin(&mut self) -> Result<()> {
        self.refresh()?;
        self.conversation = Conversation::default();
        if let Some(instructions) = self.host.instructions() {
            self.conversation.add::<Application>(
                "passed on the server's instructions:".to_owned(),
                instructions.to_owned(),
            );
        }
        let tools: Vec<&str> = self.inventory.tools.iter().map(|tool| tool.name.as_str()).collect();
        if !tools.is_empty() {
            self.conversation.add::<Application>(
                "offered the tools, with their descriptions and schemas:".to_owned(),
                tools.join(", "),
            );
        }
        Ok(())
    }

    fn refresh(&mut self) -> Result<()> {
        self.inventory = Arc::new(self.runtime.block_on(Inventory::fetch(&self.host))?);
        Ok(())
    }

    fn pick_prompt(&mut self, name: &str, typed: &str) -> Result<()> {
        let arguments = arguments::parse(typed, &self.inventory.prompt_parameters(name))?;
        let texts: Vec<(&str, String)> =
            arguments.iter().map(|(name, value)| (&**name, text(value))).collect();
        let texts: Vec<(&str, &str)> =
            texts.iter().map(|(name, value)| (*name, &**value)).collect();
        let result = self.wait(self.host.seats().user.get_prompt(name, &texts))?;
        let role = |role| if role == Role::User { "user" } else { "assistant" };
        let messages: Vec<String> = result
            .messages
            .iter()
            .map(|it| format!("{}: {}", role(it.role), show::content(&it.content)))
            .collect();
        self.conversation
            .add::<User>(format!("picked /{name}, and the server wrote:"), messages.join("\n"));
        self.conversation.print_last();
        Ok(())
    }

    fn attach_resource(&mut self, uri: &str) -> Result<()> {
        let contents = self.wait(self.host.seats().application.read_resource(uri))?;
        self.conversation.add::<Application>(
            format!("attached {uri}:"),
            contents.iter().map(show::contents).collect::<Vec<_>>().join("\n"),
        );
        self.conversation.print_last();
        Ok(())
    }

    fn call_tool(&mut self, (name, typed): (&str, &str)) -> Result<()> {
        ensure!(!name.is_empty(), "say which tool to call; `list` shows them");
        let arguments = serde_json::Value::from(arguments::parse(
            typed,
            &self.inventory.tool_parameters(name),
        )?);
        let result = self.wait(self.host.seats().model.call_tool(name, arguments.clone()))?;
        let mut blocks: Vec<String> = result.content.iter().map(show::content).collect();
        blocks.extend(
            result.structured_content.as_ref().filter(|_| result.content.is_empty()).map(text),
        );
        self.conversation
            .add::<Model>(format!("called {name} {arguments}, and got:"), blocks.join("\n"));
        self.conversation.print_last();
        ensure!(!result.failed(), "the tool failed; the model reads why, and can try again");
        Ok(())
    }

    /// Waits for `request`, answering questions and showing notifications on the way.
    fn wait<T>(&mut self, request: impl Future<Output = Result<T, Error>>) -> Result<T> {
        let (mut request, seats, mut lists_changed) = (pin!(request), self.host.seats(), false);
        let runtime = self.runtime.clone();
        let outcome = loop {
            let event = runtime.block_on(async {
                tokio::select! {
                    biased;
                    _ = tokio::signal::ctrl_c() => Event::Interrupted,
                    Some(notice) = self.notices.next() => Event::Notice(notice),
                    outcome = &mut request => Event::Done(outcome),
                    Some(asked) = seats.user.next_question() => Event::ForTheUser(asked),
                    Some(asked) = seats.model.next_question() => Event::ForTheModel(Box::new(asked)),
                }
            });
            match event {
                Event::Done(outcome) => break outcome,
                Event::Interrupted => bail!("cancelled"),
                Event::ForTheUser(asked) => questions::ask_the_user(&mut self.keyboard, asked)?,
                Event::ForTheModel(asked) => questions::ask_the_model(&mut self.keyboard, *asked)?,
                Event::Notice(notice) => {
                    lists_changed |= notice.method().ends_with("/list_changed");
                    describe(&notice).inspect(|text| show::styled(DIM, text));
                }
            }
        };
        if lists_changed {
            // If this fails, the lists stay as they were until `list` says why.
            let _ = self.refresh();
        }
        Ok(outcome?)
    }
}

fn describe(notice: &Notice) -> Option<String> {
    let progress = notice.decode::<Progress>().map(|it| {
        let total = it.total.map(|total| format!(" of {total}")).unwrap_or_default();
        format!("progress: {}{total} {}", it.progress, it.message.unwrap_or_default())
    });
    progress.or_else(|| {
        notice.decode::<LogMessage>().map(|it| format!("log, {:?}: {}", it.level, text(&it.data)))
    })
}

fn split(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(first, rest)| (first, rest.trim()))
}
