//! The connection to the server, and waiting on it while its questions go to whoever answers them.

use std::{pin::pin, rc::Rc, sync::Arc};

use anyhow::{Result, bail};
use mcp_host::{Asked, Error, Host, Model, Notice, Notices, Seats, User};
use mcp_protocol::reporting::{LogMessage, Progress};
use tokio::runtime::Handle;
use xtask::screen::DIM;

use crate::{
    arguments::text,
    completion::Completer,
    inventory::Inventory,
    keyboard::Keyboard,
    model::{client::LanguageModel, sampling},
    questions, show,
    target::Connector,
};

pub(crate) struct Connection {
    pub(crate) host: Host,
    pub(crate) inventory: Arc<Inventory>,
    pub(crate) keyboard: Keyboard,
    /// Without one, the person at the keyboard takes the model's seat too.
    pub(crate) model: Option<Rc<LanguageModel>>,
    runtime: Handle,
    connector: Connector,
    notices: Notices,
}

/// What can happen while a request runs.
enum Event<T> {
    Done(Result<T, Error>),
    ForTheUser(Asked<User>),
    ForTheModel(Box<Asked<Model>>),
    Notice(Notice),
    Interrupted,
}

impl Connection {
    pub(crate) fn open(
        runtime: &Handle,
        connector: Connector,
        keyboard: Keyboard,
        model: Option<LanguageModel>,
    ) -> Result<Self> {
        let host = runtime.block_on(connector.connect())?;
        let notices = host.notices();
        let inventory = runtime.block_on(Inventory::fetch(&host))?;
        Ok(Self {
            host,
            inventory: Arc::new(inventory),
            keyboard,
            model: model.map(Rc::new),
            runtime: runtime.clone(),
            connector,
            notices,
        })
    }

    pub(crate) fn reconnect(&mut self) -> Result<()> {
        self.host = self.runtime.block_on(self.connector.connect())?;
        self.notices = self.host.notices();
        self.refresh_lists()
    }

    pub(crate) fn close(self) {
        // Whatever state the server is in, we are leaving.
        let _ = self.runtime.block_on(self.host.close());
    }

    /// The server's name, and the revision that it speaks.
    pub(crate) fn describe(&self) -> String {
        let name = self.host.server().map_or("The server", |server| &server.name);
        format!("{name}, on MCP {}", self.host.revision())
    }

    pub(crate) fn refresh_lists(&mut self) -> Result<()> {
        let inventory = self.runtime.block_on(Inventory::fetch(&self.host))?;
        self.inventory = Arc::new(inventory);
        Ok(())
    }

    /// Reads a command, with Tab completing from this server.
    pub(crate) fn next_command(&mut self) -> Result<Option<String>> {
        self.keyboard.command(Completer {
            runtime: self.runtime.clone(),
            seats: self.host.seats(),
            inventory: Arc::clone(&self.inventory),
        })
    }

    pub(crate) fn switch_wire(&self, setting: &str) {
        let is_shown = match setting {
            "" => !self.connector.shows_wire(),
            "off" => false,
            _ => true,
        };
        self.connector.show_wire(is_shown);
        let state = if is_shown { "shown" } else { "hidden" };
        show::styled(DIM, &format!("The traffic is {state}."));
    }

    /// Waits for `request`, answering questions and showing notifications on the way.
    pub(crate) fn wait<T>(&mut self, request: impl Future<Output = Result<T, Error>>) -> Result<T> {
        let mut request = pin!(request);
        let mut lists_changed = false;
        let outcome = loop {
            match self.next_event(&mut request) {
                Event::Done(outcome) => break outcome,
                Event::Interrupted => bail!("cancelled"),
                Event::ForTheUser(asked) => questions::ask_the_user(&mut self.keyboard, asked)?,
                Event::ForTheModel(asked) => self.sample(*asked)?,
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

    fn sample(&mut self, asked: Asked<Model>) -> Result<()> {
        match &self.model {
            Some(model) => sampling::answer(model, &mut self.keyboard, asked),
            None => questions::ask_the_model(&mut self.keyboard, asked),
        }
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
