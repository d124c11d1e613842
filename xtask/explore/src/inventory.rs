//! What the server offers, each list fetched from its own seat.

use anyhow::bail;
use futures_util::future::join4;
use mcp_host::{Application, Error, Host, Model, Seats, Status, User};
use mcp_protocol::{
    prompts::PromptInfo,
    resources::{ResourceInfo, TemplateInfo},
    tools::ToolInfo,
};
use serde_json::Value;
use xtask::screen::{BOLD, Painted};

use crate::{
    arguments::Parameter,
    connected::Connected,
    methods::{self, Extension},
    piece::Piece,
    show,
};

#[derive(Default)]
pub(crate) struct Inventory {
    pub(crate) tools: Vec<ToolInfo>,
    pub(crate) resources: Vec<ResourceInfo>,
    pub(crate) templates: Vec<TemplateInfo>,
    pub(crate) prompts: Vec<PromptInfo>,
    extensions: Vec<Extension>,
    /// Those that the server is known to have, its extensions' included.
    pub(crate) methods: Vec<String>,
    pub(crate) instructions: Option<String>,
    /// How each of several servers was doing, once it had been asked for these lists.
    pub(crate) statuses: Vec<(String, Status)>,
}

impl Inventory {
    pub(crate) async fn fetch(connected: &Connected) -> Result<Self, Error> {
        match connected {
            Connected::One(host) => Self::of_one(host).await,
            Connected::Several(_) => Self::of_several(connected).await,
        }
    }

    async fn of_several(connected: &Connected) -> Result<Self, Error> {
        let Seats { model, application, user } = connected.seats();
        let (tools, resources, templates, prompts) =
            join4(model.tools(), application.resources(), application.templates(), user.prompts())
                .await;

        let mut instructions = Vec::new();
        for (name, host) in connected.hosts().await {
            let name = name.unwrap_or_default();
            instructions.extend(host.instructions().map(|text| format!("Of {name}: {text}")));
        }
        Ok(Self {
            tools: tools?,
            resources: resources?,
            templates: templates?,
            prompts: prompts?,
            instructions: (!instructions.is_empty()).then(|| instructions.join("\n")),
            statuses: connected.statuses(),
            ..Self::default()
        })
    }

    async fn of_one(host: &Host) -> Result<Self, Error> {
        let Seats { model, application, user } = host.seats();
        let mut found = Self {
            extensions: methods::extensions(host.capabilities()),
            methods: methods::offered(host.capabilities()),
            instructions: host.instructions().map(str::to_owned),
            ..Self::default()
        };
        if host.capabilities().has(&["tools"]) {
            found.tools = model.tools().await?;
        }
        if host.capabilities().has(&["resources"]) {
            found.resources = application.resources().await?;
            // Many servers that have no templates do not know the method.
            found.templates = application.templates().await.unwrap_or_default();
        }
        if host.capabilities().has(&["prompts"]) {
            found.prompts = user.prompts().await?;
        }
        Ok(found)
    }

    pub(crate) fn tool_parameters(&self, name: &str) -> Vec<Parameter> {
        let tool = self.tools.iter().find(|tool| tool.name == name);
        tool.map(Parameter::of_tool).unwrap_or_default()
    }

    pub(crate) fn prompt_parameters(&self, name: &str) -> Vec<Parameter> {
        let prompt = self.prompts.iter().find(|prompt| prompt.name == name);
        prompt.map(Parameter::of_prompt).unwrap_or_default()
    }

    pub(crate) fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        let tools = self.tools.iter().map(Piece::Tool);
        let resources = self.resources.iter().map(Piece::Resource);
        let templates = self.templates.iter().map(Piece::Template);
        let prompts = self.prompts.iter().map(Piece::Prompt);
        tools.chain(resources).chain(templates).chain(prompts)
    }

    /// The pieces that have `typed` as their name or their URI. Two primitives may share a name.
    pub(crate) fn pieces_called(&self, typed: &str) -> Vec<Piece<'_>> {
        self.pieces().filter(|piece| piece.is_called(typed)).collect()
    }

    /// Fails if `typed` is listed, and never as a piece that `fits` the command.
    ///
    /// What is not listed at all is left for the server to judge.
    pub(crate) fn check_seat(&self, typed: &str, fits: fn(&Piece) -> bool) -> anyhow::Result<()> {
        let pieces = self.pieces_called(typed);
        match pieces.first() {
            Some(piece) if !pieces.iter().any(fits) => bail!(piece.advice(typed)),
            _ => Ok(()),
        }
    }

    /// The URI that `typed` stands for, if it is a resource's listed name. Otherwise it is one itself.
    pub(crate) fn uri_of(&self, typed: &str) -> anyhow::Result<String> {
        if self.resources.iter().any(|resource| resource.uri == typed) {
            return Ok(typed.to_owned());
        }
        let named = self.resources.iter().filter(|resource| resource.name == typed);
        let uris: Vec<&str> = named.map(|resource| resource.uri.as_str()).collect();
        match uris[..] {
            [] if !typed.contains(':') => {
                bail!("`{typed}` is no URI, nor a resource's name; `list` shows what there is")
            }
            [] => Ok(typed.to_owned()),
            [uri] => Ok(uri.to_owned()),
            _ => bail!("several resources have the name `{typed}`: @{}", uris.join(", @")),
        }
    }

    pub(crate) fn print(&self) {
        print_heading::<Model>("calls tools:", self.tools.len());
        self.tools.iter().map(Piece::Tool).for_each(Piece::print_entry);

        let count = self.resources.len() + self.templates.len();
        print_heading::<Application>("attaches resources:", count);
        self.resources.iter().map(Piece::Resource).for_each(Piece::print_entry);
        self.templates.iter().map(Piece::Template).for_each(Piece::print_entry);

        print_heading::<User>("picks prompts:", self.prompts.len());
        self.prompts.iter().map(Piece::Prompt).for_each(Piece::print_entry);

        for extension in &self.extensions {
            print_extension(extension);
        }
    }

    /// Says which of several servers are missing from the lists, and why.
    pub(crate) fn print_missing_servers(&self) {
        for (name, status) in &self.statuses {
            match status {
                Status::Connecting => show::styled(BOLD, &format!("{name} is still connecting.")),
                Status::Failed(why) => show::styled(BOLD, &format!("{name} has failed: {why}")),
                _ => {}
            }
        }
    }
}

fn print_extension(extension: &Extension) {
    let mut heading = format!("EXTENSION {}", extension.id);
    if !extension.settings.is_empty() {
        heading += &format!(" {}", Value::from(extension.settings.clone()));
    }
    show::styled(BOLD, &heading);
    for method in &extension.methods {
        show::indented(&format!("send {method}"));
    }
}

fn print_heading<D: Painted>(heading: &str, count: usize) {
    let note = if count == 0 { " none" } else { "" };
    show::decided::<D>(&format!("{heading}{note}"));
}
