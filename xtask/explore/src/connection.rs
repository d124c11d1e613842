//! The connection to the server, and waiting on it while its questions go to whoever answers them.

use std::{pin::pin, rc::Rc, sync::Arc};

use anyhow::{Result, bail};
use futures_util::future::select_all;
use mcp_host::{Asked, Model, Notice, Notices, Seats, Servers, Status};
use mcp_protocol::reporting::{LogMessage, Progress};
use tokio::{runtime::Handle, sync::mpsc::UnboundedReceiver};
use xtask::screen::DIM;

use crate::{
    arguments::text,
    completion::Completer,
    connected::Connected,
    inventory::Inventory,
    keyboard::Keyboard,
    model::RealModel,
    questions::{self, Question},
    show,
    target::{Connector, Target},
};

pub(crate) struct Connection {
    pub(crate) connected: Connected,
    pub(crate) inventory: Arc<Inventory>,
    pub(crate) keyboard: Keyboard,
    /// Without one, the person at the keyboard takes the model's seat too.
    pub(crate) model: Option<Rc<RealModel>>,
    runtime: Handle,
    connector: Rc<Connector>,
    questions: UnboundedReceiver<Question>,
    notices: Vec<Notices>,
}

/// What can happen while a request runs.
enum Event<T> {
    Done(T),
    Question(Question),
    Notice(Notice),
    Interrupted,
}

impl Connection {
    pub(crate) fn open(
        runtime: &Handle,
        target: Target,
        keyboard: Keyboard,
        model: Option<RealModel>,
    ) -> Result<Self> {
        let (connector, questions) = target.into_connector()?;
        // Signing in is a question too, so all but the server must be there before connecting.
        let none_yet = Servers::new(connector.host_builder());
        let mut connection = Self {
            connected: Connected::Several(none_yet.into()),
            inventory: Arc::default(),
            keyboard,
            model: model.map(Rc::new),
            runtime: runtime.clone(),
            connector: Rc::new(connector),
            questions,
            notices: Vec::new(),
        };
        connection.reconnect()?;
        Ok(connection)
    }

    pub(crate) fn reconnect(&mut self) -> Result<()> {
        let connector = Rc::clone(&self.connector);
        self.connected = self.wait(connector.connect())?;
        self.refresh_lists()
    }

    pub(crate) fn close(self) {
        // Whatever state the server is in, we are leaving.
        let _ = self.runtime.block_on(self.connected.close());
    }

    pub(crate) fn seats(&self) -> Seats {
        self.connected.seats()
    }

    pub(crate) fn refresh_lists(&mut self) -> Result<()> {
        let connected = self.connected.clone();
        let (inventory, _) = self.wait_and_note_changes(Inventory::fetch(&connected))?;
        let inventory = inventory?;
        if inventory.statuses != self.inventory.statuses {
            inventory.print_missing_servers();
        }
        self.inventory = Arc::new(inventory);
        let hosts = self.runtime.block_on(connected.hosts());
        self.notices = hosts.iter().map(|(_, host)| host.notices()).collect();
        Ok(())
    }

    /// Lists again if one of several servers was late, and has connected or failed since.
    pub(crate) fn notice_late_servers(&mut self) -> Result<()> {
        let late = |statuses: &[(String, Status)]| {
            statuses.iter().filter(|(_, status)| *status == Status::Connecting).count()
        };
        if late(&self.connected.statuses()) < late(&self.inventory.statuses) {
            self.refresh_lists()?;
        }
        Ok(())
    }

    /// Reads a command, with Tab completing from this server.
    pub(crate) fn next_command(&mut self) -> Result<Option<String>> {
        self.keyboard.command(Completer {
            runtime: self.runtime.clone(),
            seats: self.seats(),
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
    pub(crate) fn wait<T, E>(&mut self, request: impl Future<Output = Result<T, E>>) -> Result<T>
    where
        E: Into<anyhow::Error>,
    {
        let (outcome, lists_changed) = self.wait_and_note_changes(request)?;
        if lists_changed {
            // If this fails, the lists stay as they were until `list` says why.
            let _ = self.refresh_lists();
        }
        outcome.map_err(Into::into)
    }

    /// Also returns whether a list has changed meanwhile.
    fn wait_and_note_changes<T>(&mut self, request: impl Future<Output = T>) -> Result<(T, bool)> {
        let mut request = pin!(request);
        let mut lists_changed = false;
        loop {
            match self.next_event(&mut request) {
                Event::Done(outcome) => return Ok((outcome, lists_changed)),
                Event::Interrupted => bail!("cancelled"),
                Event::Question(Question::ForTheUser(asked)) => {
                    questions::ask_the_user(&mut self.keyboard, *asked)?;
                }
                Event::Question(Question::ForTheModel(asked)) => self.sample(*asked)?,
                Event::Notice(notice) => {
                    lists_changed |= notice.method().ends_with("/list_changed");
                    show_notice(&notice);
                }
            }
        }
    }

    fn sample(&mut self, asked: Asked<Model>) -> Result<()> {
        questions::say_which_server(asked.server());
        match &self.model {
            Some(model) => model.sample(&mut self.keyboard, asked),
            None => questions::ask_the_model(&mut self.keyboard, asked),
        }
    }

    fn next_event<T>(&mut self, request: impl Future<Output = T>) -> Event<T> {
        self.runtime.block_on(async {
            tokio::select! {
                biased;
                _ = tokio::signal::ctrl_c() => Event::Interrupted,
                Some(notice) = next_notice(&mut self.notices) => Event::Notice(notice),
                outcome = request => Event::Done(outcome),
                Some(question) = next_question(&mut self.questions) => Event::Question(question),
            }
        })
    }
}

/// The next of any server. None once all have ended.
async fn next_notice(servers: &mut Vec<Notices>) -> Option<Notice> {
    while !servers.is_empty() {
        let waiting = servers.iter_mut().map(|notices| Box::pin(notices.next()));
        let (notice, index, _) = select_all(waiting).await;
        if notice.is_some() {
            return notice;
        }
        servers.remove(index);
    }
    None
}

/// One whose request was cancelled meanwhile is passed over.
async fn next_question(questions: &mut UnboundedReceiver<Question>) -> Option<Question> {
    loop {
        let question = questions.recv().await?;
        if !question.is_withdrawn() {
            return Some(question);
        }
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
