//! The commands. Each of the three primitives is used from its own seat.

use anyhow::{Result, bail, ensure};
use mcp_host::Error;
use mcp_protocol::jsonrpc::code;
use serde_json::Value;
use xtask::screen::{BOLD, DIM, PLAIN};

use crate::{
    arguments::{self, text},
    connection::Connection,
    conversation::Conversation,
    keyboard::Keyboard,
    piece::Piece,
    send, show,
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
    connection: Connection,
    conversation: Conversation,
}

impl Session {
    pub(crate) fn new(connection: Connection) -> Self {
        Self { conversation: begin_conversation(&connection), connection }
    }

    pub(crate) fn connection(&self) -> &Connection {
        &self.connection
    }

    /// Runs commands to the end of the input. False if that is a script and one of them failed.
    pub(crate) fn run(&mut self) -> Result<bool> {
        let is_script = matches!(self.connection.keyboard, Keyboard::Script);
        if !is_script {
            self.greet();
        }
        let mut all_succeeded = true;
        while let Some(line) = self.connection.next_command()? {
            let line = line.trim();
            if line == "quit" || line == "exit" {
                break;
            }
            if let Err(error) = self.execute(line) {
                show_error(&error);
                all_succeeded = false;
            } else if self.connection.model.is_some() && line.starts_with(['/', '@']) {
                show::styled(DIM, "The model gets this with the next `say`, which may be empty.");
            }
        }
        Ok(all_succeeded || !is_script)
    }

    pub(crate) fn execute(&mut self, line: &str) -> Result<()> {
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        self.connection.notice_late_servers()?;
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
            "attach" | "read" => bail!("the application attaches a resource with `@`: @{rest}"),
            "pick" | "get" => bail!("the user picks a prompt with `/`: /{rest}"),
            "say" => self.say(rest)?,
            "context" => self.print_context(),
            "list" => {
                self.connection.refresh_lists()?;
                self.connection.inventory.print();
            }
            "describe" => self.describe(rest.trim_start_matches(['/', '@']))?,
            "wire" => self.connection.switch_wire(rest),
            "reconnect" => self.reconnect()?,
            "help" | "?" => self.print_help(),
            _ => match self.connection.inventory.pieces_called(command).first() {
                Some(piece) => bail!(piece.advice(command)),
                None => bail!("there is no command `{command}`; `help` lists them"),
            },
        }
        Ok(())
    }

    pub(crate) fn close(self) {
        self.connection.close();
    }

    fn greet(&self) {
        let seats = match self.connection.model {
            Some(_) => "You are the user and the application",
            None => "You take every seat",
        };
        let server = self.connection.connected.describe();
        show::styled(BOLD, &format!("{server}. {seats}; `list` shows what there is."));
        self.print_help();
    }

    fn print_help(&self) {
        show::styled(PLAIN, HELP);
        if let Some(model) = &self.connection.model {
            show::styled(BOLD, &format!("`say` sends the context to {}.", model.describe()));
        }
    }

    fn print_context(&mut self) {
        let tools = &self.connection.inventory.tools;
        match &self.connection.model {
            Some(model) => self.conversation.print(&model.names_of(tools)),
            None => {
                self.conversation.print(&Vec::from_iter(tools.iter().map(|tool| tool.name.clone())))
            }
        }
    }

    fn reconnect(&mut self) -> Result<()> {
        self.connection.reconnect()?;
        self.conversation = begin_conversation(&self.connection);
        if let Some(model) = &self.connection.model {
            model.forget_the_conversation();
        }
        Ok(())
    }

    /// With a real model, this is the one command that starts its turn.
    fn say(&mut self, text: &str) -> Result<()> {
        let Some(model) = self.connection.model.clone() else {
            self.conversation.add_typed(text);
            return Ok(());
        };
        if !text.is_empty() {
            self.conversation.add_typed(text);
        }
        model.take_turn(&mut self.connection, &mut self.conversation)
    }

    fn describe(&self, name: &str) -> Result<()> {
        ensure!(!name.is_empty(), "say what to describe; `list` shows what there is");
        let pieces = self.connection.inventory.pieces_called(name);
        ensure!(!pieces.is_empty(), "the server lists no `{name}`; `list` shows what there is");
        pieces.into_iter().for_each(Piece::describe);
        Ok(())
    }

    fn pick_prompt(&mut self, name: &str, typed: &str) -> Result<()> {
        self.connection.inventory.check_seat(name, |piece| matches!(piece, Piece::Prompt(_)))?;
        let parsed = arguments::parse(typed, &self.connection.inventory.prompt_parameters(name))?;
        // A prompt takes only text.
        let names = parsed.keys().map(String::as_str);
        let values: Vec<String> = parsed.values().map(text).collect();
        let arguments: Vec<(&str, &str)> = names.zip(values.iter().map(String::as_str)).collect();

        let user = self.connection.seats().user;
        let result = self.connection.wait(user.get_prompt(name, &arguments))?;

        self.conversation.add_prompt(name, &result.messages);
        self.conversation.print_last();
        Ok(())
    }

    fn attach_resource(&mut self, typed: &str) -> Result<()> {
        self.connection.inventory.check_seat(typed, |piece| matches!(piece, Piece::Resource(_)))?;
        let uri = self.connection.inventory.uri_of(typed)?;

        let application = self.connection.seats().application;
        let contents = self.connection.wait(application.read_resource(&uri))?;

        let parts: Vec<String> = contents.iter().map(show::contents).collect();
        self.conversation.add_resource(&uri, parts.join("\n"));
        self.conversation.print_last();
        Ok(())
    }

    fn call_tool(&mut self, name: &str, typed: &str) -> Result<()> {
        ensure!(!name.is_empty(), "say which tool to call; `list` shows them");
        self.connection.inventory.check_seat(name, |piece| matches!(piece, Piece::Tool(_)))?;
        let parameters = self.connection.inventory.tool_parameters(name);
        let arguments = Value::from(arguments::parse(typed, &parameters)?);

        let model = self.connection.seats().model;
        let result = self.connection.wait(model.call_tool(name, arguments.clone()))?;

        self.conversation.add_typed_call(name, arguments, &result);
        self.conversation.print_last();
        ensure!(!result.failed(), "the tool failed; the model reads why, and can try again");
        Ok(())
    }

    /// Who decides on a method is not on the wire, so its result stays out of the conversation.
    fn send(&mut self, method: &str, typed: &str) -> Result<()> {
        let is_named = !method.is_empty() && !method.contains(['=', '{']);
        ensure!(is_named, "say which method to send, as in `send tools/list`; Tab shows some");
        let params = send::parse_params(method, typed)?;

        let any_seat = self.connection.seats().application;
        let result = self.connection.wait(send::request(&any_seat, method, params))?;
        send::print_result(result);
        Ok(())
    }
}

fn begin_conversation(connection: &Connection) -> Conversation {
    Conversation::new(connection.inventory.instructions.clone())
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

fn split_first_word(line: &str) -> (&str, &str) {
    match line.split_once(char::is_whitespace) {
        Some((first, rest)) => (first, rest.trim()),
        None => (line, ""),
    }
}
