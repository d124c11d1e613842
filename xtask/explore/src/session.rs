//! The commands. Each of the three primitives is used from its own seat.

use std::{pin::pin, sync::Arc};

use anyhow::{Result, bail, ensure};
use mcp_host::{Application, Asked, Error, Host, Model, Notice, Notices, Seats, User};
use mcp_protocol::{
    Role,
    jsonrpc::code,
    reporting::{LogMessage, Progress},
};
use serde_json::Value;
use tokio::runtime::Handle;
use xtask::screen::{BOLD, DIM, PLAIN};

use crate::{
    arguments::{self, text},
    completion::Completer,
    conversation::Conversation,
    inventory::Inventory,
    keyboard::Keyboard,
    piece::Piece,
    questions, send, show,
    target::Connector,
};

const HELP: &str = "\
/NAME name=value …      pick a prompt, as the user
@URI or @NAME           attach a resource, as the application
call NAME name=value …  call a tool, as the model; \
                        values may go unnamed, in order, or as one JSON object
send METHOD key=value … send any method, such as an extension's; \
                        a.b=1 nests, and what reads as JSON is JSON
say TEXT                type a message of your own, as the user
context                 what the model would have seen so far, and who put it there
list                    what the server offers, its extensions included
describe NAME           what a tool, a resource or a prompt is for, and what it takes
wire                    show or hide the traffic
reconnect               connect afresh
quit                    Tab completes, and Ctrl-C cancels a request";

pub(crate) struct Session {
    runtime: Handle,
    connector: Connector,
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
    pub(crate) fn open(runtime: &Handle, connector: Connector, keyboard: Keyboard) -> Result<Self> {
        let host = runtime.block_on(connector.connect())?;
        let notices = host.notices();
        let mut session = Self {
            runtime: runtime.clone(),
            connector,
            keyboard,
            host,
            notices,
            inventory: Arc::default(),
            conversation: Conversation::default(),
        };
        session.begin_conversation()?;
        Ok(session)
    }

    /// Runs commands to the end of the input. False if that is a script and one of them failed.
    pub(crate) fn run(&mut self) -> Result<bool> {
        let is_script = matches!(self.keyboard, Keyboard::Script);
        if !is_script {
            self.greet();
        }
        let mut all_succeeded = true;
        while let Some(line) = self.keyboard.command(self.completer())? {
            let line = line.trim();
            if line == "quit" || line == "exit" {
                break;
            }
            if let Err(error) = self.execute(line) {
                show_error(&error);
                all_succeeded = false;
            }
        }
        Ok(all_succeeded || !is_script)
    }

    pub(crate) fn execute(&mut self, line: &str) -> Result<()> {
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        if let Some(uri) = line.strip_prefix('@') {
            return self.attach_resource(uri);
        }
        let (command, rest) = split_first_word(line);
        if let Some(prompt) = command.strip_prefix('/') {
            return self.pick_prompt(prompt, rest);
        }
        match command {
            "call" => {
                let (tool, typed) = split_first_word(rest);
                self.call_tool(tool, typed)?;
            }
            "send" => {
                let (method, typed) = split_first_word(rest);
                self.send(method, typed)?;
            }
            "say" => self.conversation.add::<User>("typed:".to_owned(), rest.to_owned()),
            "context" => self.conversation.print(),
            "list" => {
                self.refresh_lists()?;
                self.inventory.print();
            }
            "describe" => self.describe(rest.trim_start_matches(['/', '@']))?,
            "wire" => self.switch_wire(rest),
            "reconnect" => self.reconnect()?,
            "help" | "?" => show::styled(PLAIN, HELP),
            _ => match self.inventory.pieces_called(command).first() {
                Some(piece) => bail!(piece.advice(command)),
                None => bail!("there is no command `{command}`; `help` lists them"),
            },
        }
        Ok(())
    }

    pub(crate) fn close(self) {
        // Whatever state the server is in, we are leaving.
        let _ = self.runtime.block_on(self.host.close());
    }

    fn greet(&self) {
        let name = self.host.server().map_or("The server", |server| &server.name);
        let revision = self.host.revision();
        let advice = "You take every seat; `list` shows what there is.";
        show::styled(BOLD, &format!("{name}, on MCP {revision}. {advice}"));
        show::styled(PLAIN, HELP);
    }

    fn completer(&self) -> Completer {
        Completer {
            runtime: self.runtime.clone(),
            seats: self.host.seats(),
            inventory: Arc::clone(&self.inventory),
        }
    }

    fn switch_wire(&self, setting: &str) {
        let is_shown = match setting {
            "" => !self.connector.shows_wire(),
            "off" => false,
            _ => true,
        };
        self.connector.show_wire(is_shown);
        let state = if is_shown { "shown" } else { "hidden" };
        show::styled(DIM, &format!("The traffic is {state}."));
    }

    fn reconnect(&mut self) -> Result<()> {
        self.host = self.runtime.block_on(self.connector.connect())?;
        self.notices = self.host.notices();
        self.begin_conversation()
    }

    /// Before anyone speaks, the application has shown the model the instructions and the tools.
    fn begin_conversation(&mut self) -> Result<()> {
        self.refresh_lists()?;
        self.conversation = Conversation::default();
        if let Some(instructions) = self.host.instructions() {
            let heading = "passed on the server's instructions:".to_owned();
            self.conversation.add::<Application>(heading, instructions.to_owned());
        }
        let tools: Vec<&str> = self.inventory.tools.iter().map(|tool| tool.name.as_str()).collect();
        if !tools.is_empty() {
            let heading = "offered the tools, with their descriptions and schemas:".to_owned();
            self.conversation.add::<Application>(heading, tools.join(", "));
        }
        Ok(())
    }

    fn refresh_lists(&mut self) -> Result<()> {
        let inventory = self.runtime.block_on(Inventory::fetch(&self.host))?;
        self.inventory = Arc::new(inventory);
        Ok(())
    }

    fn describe(&self, name: &str) -> Result<()> {
        ensure!(!name.is_empty(), "say what to describe; `list` shows what there is");
        let pieces = self.inventory.pieces_called(name);
        ensure!(!pieces.is_empty(), "the server lists no `{name}`; `list` shows what there is");
        pieces.into_iter().for_each(Piece::describe);
        Ok(())
    }

    fn pick_prompt(&mut self, name: &str, typed: &str) -> Result<()> {
        self.inventory.check_seat(name, |piece| matches!(piece, Piece::Prompt(_)))?;
        let parsed = arguments::parse(typed, &self.inventory.prompt_parameters(name))?;
        // A prompt takes only text.
        let names = parsed.keys().map(String::as_str);
        let values: Vec<String> = parsed.values().map(text).collect();
        let arguments: Vec<(&str, &str)> = names.zip(values.iter().map(String::as_str)).collect();

        let user = self.host.seats().user;
        let result = self.wait(user.get_prompt(name, &arguments))?;

        let mut messages = Vec::new();
        for message in &result.messages {
            let role = if message.role == Role::User { "user" } else { "assistant" };
            messages.push(format!("{role}: {}", show::content(&message.content)));
        }
        let heading = format!("picked /{name}, and the server wrote:");
        self.conversation.add::<User>(heading, messages.join("\n"));
        self.conversation.print_last();
        Ok(())
    }

    fn attach_resource(&mut self, typed: &str) -> Result<()> {
        self.inventory.check_seat(typed, |piece| matches!(piece, Piece::Resource(_)))?;
        let uri = self.inventory.uri_of(typed)?;

        let application = self.host.seats().application;
        let contents = self.wait(application.read_resource(&uri))?;

        let parts: Vec<String> = contents.iter().map(show::contents).collect();
        self.conversation.add::<Application>(format!("attached {uri}:"), parts.join("\n"));
        self.conversation.print_last();
        Ok(())
    }

    fn call_tool(&mut self, name: &str, typed: &str) -> Result<()> {
        ensure!(!name.is_empty(), "say which tool to call; `list` shows them");
        self.inventory.check_seat(name, |piece| matches!(piece, Piece::Tool(_)))?;
        let parameters = self.inventory.tool_parameters(name);
        let arguments = Value::from(arguments::parse(typed, &parameters)?);

        let model = self.host.seats().model;
        let result = self.wait(model.call_tool(name, arguments.clone()))?;

        let mut blocks: Vec<String> = result.content.iter().map(show::content).collect();
        if blocks.is_empty()
            && let Some(data) = &result.structured_content
        {
            blocks.push(text(data));
        }
        let heading = format!("called {name} {arguments}, and got:");
        self.conversation.add::<Model>(heading, blocks.join("\n"));
        self.conversation.print_last();
        ensure!(!result.failed(), "the tool failed; the model reads why, and can try again");
        Ok(())
    }

    /// Who decides on a method is not on the wire, so its result stays out of the conversation.
    fn send(&mut self, method: &str, typed: &str) -> Result<()> {
        let is_named = !method.is_empty() && !method.contains(['=', '{']);
        ensure!(is_named, "say which method to send, as in `send tools/list`; Tab shows some");
        let params = send::parse_params(method, typed)?;

        let any_seat = self.host.seats().application;
        let result = self.wait(send::request(&any_seat, method, params))?;
        send::print_result(result);
        Ok(())
    }

    /// Waits for `request`, answering questions and showing notifications on the way.
    fn wait<T>(&mut self, request: impl Future<Output = Result<T, Error>>) -> Result<T> {
        let mut request = pin!(request);
        let mut lists_changed = false;
        let outcome = loop {
            match self.next_event(&mut request) {
                Event::Done(outcome) => break outcome,
                Event::Interrupted => bail!("cancelled"),
                Event::ForTheUser(asked) => questions::ask_the_user(&mut self.keyboard, asked)?,
                Event::ForTheModel(asked) => questions::ask_the_model(&mut self.keyboard, *asked)?,
                Event::Notice(notice) => {
                    lists_changed |= notice.method().ends_with("/list_changed");
                    show_notice(&notice);
                }
            }
        };
        if lists_changed {
            // If this fails, the lists stay as they were until `list` says why.
            let _ = self.refresh_lists();
        }
        Ok(outcome?)
    }

    fn next_event<T>(&mut self, request: impl Future<Output = Result<T, Error>>) -> Event<T> {
        let Seats { model, user, .. } = self.host.seats();
        self.runtime.block_on(async {
            tokio::select! {
                biased;
                _ = tokio::signal::ctrl_c() => Event::Interrupted,
                Some(notice) = self.notices.next() => Event::Notice(notice),
                outcome = request => Event::Done(outcome),
                Some(asked) = user.next_question() => Event::ForTheUser(asked),
                Some(asked) = model.next_question() => Event::ForTheModel(Box::new(asked)),
            }
        })
    }
}

fn show_error(error: &anyhow::Error) {
    let advice = match error.downcast_ref() {
        Some(Error::Closed) => "; try `reconnect`",
        Some(Error::Server(error)) if error.code == code::METHOD_NOT_FOUND => {
            "; `list` shows what the server offers"
        }
        _ => "",
    };
    show::styled(BOLD, &format!("error: {error:#}{advice}"));
}

/// Shows progress and log messages, and no other notification.
fn show_notice(notice: &Notice) {
    if let Some(report) = notice.decode::<Progress>() {
        let total = report.total.map(|total| format!(" of {total}")).unwrap_or_default();
        let message = report.message.unwrap_or_default();
        show::styled(DIM, &format!("progress: {}{total} {message}", report.progress));
    } else if let Some(log) = notice.decode::<LogMessage>() {
        show::styled(DIM, &format!("log, {:?}: {}", log.level, text(&log.data)));
    }
}

fn split_first_word(line: &str) -> (&str, &str) {
    match line.split_once(char::is_whitespace) {
        Some((first, rest)) => (first, rest.trim()),
        None => (line, ""),
    }
}
