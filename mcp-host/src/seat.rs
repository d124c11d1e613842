//! Who decides, as a type.

use std::{collections::HashSet, fmt, marker::PhantomData, sync::Arc};

use mcp_protocol::{
    Application, Decider, ListMethod, Method, Model, PageParams, User,
    completion::{Complete, CompleteParams, Reference},
    prompts::{GetPrompt, GetPromptParams, GetPromptResult, ListPrompts, PromptInfo},
    resources::{
        ListResources, ListTemplates, ReadResource, ResourceContents, ResourceInfo, TemplateInfo,
        UriParams,
    },
    tools::{CallTool, CallToolParams, CallToolResult, ListTools, ToolInfo},
};
use serde_json::Value;

use crate::{Error, connection::Connection, era};

const MOST_PAGES: usize = 10_000;

/// The three seats of a connection.
#[derive(Debug, Clone)]
pub struct Seats {
    /// Calls tools.
    pub model: Seat<Model>,
    /// Reads resources.
    pub application: Seat<Application>,
    /// Gets prompts, and answers the server's questions.
    pub user: Seat<User>,
}

/// A connection as the decider `D` may use it.
pub struct Seat<D> {
    pub(crate) connection: Arc<Connection>,
    decider: PhantomData<D>,
}

/// Holds between a decider and itself, and for no other pair.
#[diagnostic::on_unimplemented(
    message = "wrong seat: the `{Whose}` decides this, not the `{Self}`",
    label = "this is the `{Self}`'s seat",
    note = "the model calls tools, the application reads resources, and the user gets prompts",
    note = "send it from the `Seat<{Whose}>` of `host.seats()`"
)]
pub trait MayDecide<Whose> {}

#[diagnostic::do_not_recommend]
impl<D: Decider> MayDecide<D> for D {}

/// With a single impl, the compiler would infer a method's decider from the seat, and then report a mismatch
/// of types in place of the message above.
enum Nobody {}

#[diagnostic::do_not_recommend]
impl<D: Decider> MayDecide<Nobody> for D {}

impl<D: Decider> Seat<D> {
    pub(crate) fn new(connection: &Arc<Connection>) -> Self {
        Self { connection: Arc::clone(connection), decider: PhantomData }
    }

    /// Sends any method that this seat decides on, that of a new primitive included.
    ///
    /// Dropping the future cancels the request.
    pub async fn send<M: Method>(&self, _method: M, params: M::Params) -> Result<M::Result, Error>
    where
        D: MayDecide<M::Decider>,
    {
        era::request::<M>(&self.connection, &params).await
    }

    /// Every item of a list that this seat decides on, from all its pages.
    pub fn list<M: ListMethod>(
        &self,
        _method: M,
    ) -> impl Future<Output = Result<Vec<M::Item>, Error>>
    where
        D: MayDecide<M::Decider>,
    {
        all_pages::<M>(&self.connection)
    }

    /// The tools.
    pub fn tools(&self) -> impl Future<Output = Result<Vec<ToolInfo>, Error>>
    where
        D: MayDecide<Model>,
    {
        self.list(ListTools)
    }

    /// Calls a tool. If the tool fails, that is in the result.
    pub fn call_tool(
        &self,
        name: &str,
        arguments: Value,
    ) -> impl Future<Output = Result<CallToolResult, Error>>
    where
        D: MayDecide<Model>,
    {
        self.send(CallTool, CallToolParams::new(name).arguments(arguments))
    }

    /// The resources that have a fixed URI.
    pub fn resources(&self) -> impl Future<Output = Result<Vec<ResourceInfo>, Error>>
    where
        D: MayDecide<Application>,
    {
        self.list(ListResources)
    }

    /// The resource templates.
    pub fn templates(&self) -> impl Future<Output = Result<Vec<TemplateInfo>, Error>>
    where
        D: MayDecide<Application>,
    {
        self.list(ListTemplates)
    }

    /// Reads a resource.
    pub fn read_resource(
        &self,
        uri: &str,
    ) -> impl Future<Output = Result<Vec<ResourceContents>, Error>>
    where
        D: MayDecide<Application>,
    {
        let result = self.send(ReadResource, UriParams::new(uri));
        async { Ok(result.await?.contents) }
    }

    /// How `typed` could go on, as a `variable` of a resource `template`.
    pub fn complete_variable(
        &self,
        template: &str,
        variable: &str,
        typed: &str,
    ) -> impl Future<Output = Result<Vec<String>, Error>>
    where
        D: MayDecide<Application>,
    {
        self.complete(CompleteParams::new(
            Reference::new(Reference::RESOURCE).uri(template),
            variable,
            typed,
        ))
    }

    /// The prompts.
    pub fn prompts(&self) -> impl Future<Output = Result<Vec<PromptInfo>, Error>>
    where
        D: MayDecide<User>,
    {
        self.list(ListPrompts)
    }

    /// Gets a prompt's messages.
    pub fn get_prompt(
        &self,
        name: &str,
        arguments: &[(&str, &str)],
    ) -> impl Future<Output = Result<GetPromptResult, Error>>
    where
        D: MayDecide<User>,
    {
        let add =
            |params: GetPromptParams, (name, value): &(&str, &str)| params.argument(*name, *value);
        self.send(GetPrompt, arguments.iter().fold(GetPromptParams::new(name), add))
    }

    /// How `typed` could go on, as an `argument` of a `prompt`.
    pub fn complete_argument(
        &self,
        prompt: &str,
        argument: &str,
        typed: &str,
    ) -> impl Future<Output = Result<Vec<String>, Error>>
    where
        D: MayDecide<User>,
    {
        self.complete(CompleteParams::new(
            Reference::new(Reference::PROMPT).name(prompt),
            argument,
            typed,
        ))
    }

    /// Suggestions for any reference, that of a new primitive included.
    ///
    /// A reference's type is known only at run time, so this is where a wrong seat is an error.
    pub async fn complete(&self, params: CompleteParams) -> Result<Vec<String>, Error> {
        let whose = match params.reference.kind.as_str() {
            Reference::PROMPT => User::NAME,
            Reference::RESOURCE => Application::NAME,
            _ => D::NAME,
        };
        if whose != D::NAME {
            return Err(Error::Unsupported(format!(
                "wrong seat: the {whose} decides this, not the {}",
                D::NAME
            )));
        }
        Ok(era::request::<Complete<D>>(&self.connection, &params).await?.completion.values)
    }
}

pub(crate) async fn all_pages<M: ListMethod>(
    connection: &Arc<Connection>,
) -> Result<Vec<M::Item>, Error> {
    let (mut items, mut params, mut seen) = (Vec::new(), PageParams::default(), HashSet::new());
    loop {
        let mut page = era::request_json::<M>(connection, &params).await?;
        let found = page.get_mut(M::FIELD).map(Value::take).unwrap_or_default();
        items.extend(serde_json::from_value::<Option<Vec<M::Item>>>(found)?.into_iter().flatten());
        let Some(cursor) = page["nextCursor"].as_str() else { return Ok(items) };
        if !seen.insert(cursor.to_owned()) || seen.len() > MOST_PAGES {
            return Err(Error::Protocol(format!("the pages of `{}` do not end", M::NAME)));
        }
        params = params.cursor(cursor);
    }
}

impl<D> Clone for Seat<D> {
    fn clone(&self) -> Self {
        Self { connection: Arc::clone(&self.connection), decider: PhantomData }
    }
}

impl<D: Decider> fmt::Debug for Seat<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Seat({})", D::NAME)
    }
}
