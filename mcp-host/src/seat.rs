//! The three seats: a connection as the model, the application or the user may use it.
//!
//! Every method's type names its decider, and a [`Seat`] takes only those of its own. So a host
//! that calls a tool from the user's seat does not compile.

use std::{fmt, marker::PhantomData, sync::Arc, time::Duration};

use mcp_protocol::{
    Application, Decider, JsonObject, ListMethod, Method, Model, User,
    completion::{Complete, CompleteParams, Reference},
    prompts::{GetPrompt, GetPromptParams, GetPromptResult, ListPrompts, PromptInfo},
    reporting::Progress,
    resources::{
        ListResources, ListTemplates, ReadResource, ResourceContents, ResourceInfo, TemplateInfo,
        UriParams,
    },
    tools::{CallTool, CallToolParams, CallToolResult, ListTools, ToolInfo},
};
use serde_json::Value;

use crate::{
    connection::Request,
    error::Error,
    extension::Link,
    options::RequestOptions,
    questions::{Answers, Asked},
    request::{self, Rules},
    target::Target,
};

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

impl Seats {
    pub(crate) fn of(target: Target) -> Self {
        Self {
            model: Seat::new(target.clone().with_tool_filters()),
            application: Seat::new(target.clone()),
            user: Seat::new(target),
        }
    }
}

/// A connection as the decider `D` may use it.
pub struct Seat<D> {
    target: Target,
    options: RequestOptions,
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

/// This exists only to give `MayDecide` a second impl. With a single one, the compiler would infer
/// a method's decider from the seat, and then report a mismatch of types in place of the message
/// above.
enum Nobody {}

#[diagnostic::do_not_recommend]
impl<D: Decider> MayDecide<Nobody> for D {}

impl<D: Decider> Seat<D> {
    fn new(target: Target) -> Self {
        Self { target, options: RequestOptions::default(), decider: PhantomData }
    }

    /// Sends any method that this seat decides on, that of a new primitive included.
    ///
    /// Dropping the future cancels the request.
    pub async fn send<M: Method>(&self, _method: M, params: M::Params) -> Result<M::Result, Error>
    where
        D: MayDecide<M::Decider>,
    {
        self.target.send::<M>(self.with_options(request::encode::<M>(&params)?)).await
    }

    /// Like [`send`](Self::send), and returns the result as it came: of any `resultType`, and not
    /// [resolved](crate::Extension::resolve).
    pub async fn send_raw<M: Method>(&self, _method: M, params: M::Params) -> Result<Value, Error>
    where
        D: MayDecide<M::Decider>,
    {
        let request = self.with_options(request::encode::<M>(&params)?);
        self.target.send_raw(request, Rules::of::<M>()).await
    }

    /// Sends a method that you have no type for, and returns the result as it came. Nothing checks the seat.
    ///
    /// `subject` is the parameter that says what the request is about, if it has one. HTTP mirrors it in `Mcp-Name`.
    pub async fn send_by_name(
        &self,
        method: &str,
        subject: Option<&str>,
        params: JsonObject,
    ) -> Result<Value, Error> {
        let mut request = Request::new(method, params.into());
        request.subject = subject.map(str::to_owned);
        self.target.send_raw(self.with_options(request), Rules::UNKNOWN_METHOD).await
    }

    /// This seat's connection, for an extension to follow up on a result.
    pub fn link(&self) -> Link {
        self.target.link()
    }

    fn with_options(&self, request: Request) -> Request {
        Request { options: self.options.clone(), ..request }
    }

    /// Every item of a list that this seat decides on, from all its pages.
    pub fn list<M: ListMethod>(
        &self,
        _method: M,
    ) -> impl Future<Output = Result<Vec<M::Item>, Error>>
    where
        D: MayDecide<M::Decider>,
    {
        self.target.list::<M>(&self.options)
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
        let reference = Reference::new(Reference::RESOURCE).uri(template);
        self.complete(CompleteParams::new(reference, variable, typed))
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
        let mut params = GetPromptParams::new(name);
        for &(argument, value) in arguments {
            params = params.argument(argument, value);
        }
        self.send(GetPrompt, params)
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
        let reference = Reference::new(Reference::PROMPT).name(prompt);
        self.complete(CompleteParams::new(reference, argument, typed))
    }

    /// Suggestions for any reference, that of a new primitive included.
    ///
    /// A reference's type is known only at run time, so this is where a wrong seat is an error.
    pub async fn complete(&self, params: CompleteParams) -> Result<Vec<String>, Error> {
        let decider = match params.reference.kind.as_str() {
            Reference::PROMPT => User::NAME,
            Reference::RESOURCE => Application::NAME,
            _ => D::NAME,
        };
        if decider != D::NAME {
            let message = format!("wrong seat: the {decider} decides this, not the {}", D::NAME);
            return Err(Error::Unsupported(message));
        }
        let request = self.with_options(request::encode::<Complete<D>>(&params)?);
        Ok(self.target.send::<Complete<D>>(request).await?.completion.values)
    }
}

/// Each of these makes a copy of the seat, whose requests go by settings of their own.
impl<D: Decider> Seat<D> {
    /// A request may take this long, in place of the [host's timeout](crate::HostBuilder::timeout).
    #[must_use]
    pub fn with_timeout(&self, timeout: Duration) -> Self {
        let mut seat = self.clone();
        seat.options.timeout = Some(timeout);
        seat
    }

    /// Each report of progress starts a request's timeout anew, until `max_timeout` has passed.
    #[must_use]
    pub fn with_max_timeout(&self, max_timeout: Duration) -> Self {
        let mut seat = self.clone();
        seat.options.max_timeout = Some(max_timeout);
        seat
    }

    /// `on_progress` gets the reports of this copy's requests, and of no others.
    ///
    /// It must not block: nothing more is read from the server while it runs.
    #[must_use]
    pub fn with_progress(&self, on_progress: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        let mut seat = self.clone();
        seat.options.on_progress = Some(Arc::new(on_progress));
        seat
    }
}

impl<D: Answers> Seat<D> {
    /// The next question for this seat, or none once the connection has ended.
    pub async fn next_question(&self) -> Option<Asked<D>> {
        D::queue(self.target.questions()).next().await
    }
}

impl<D> Clone for Seat<D> {
    fn clone(&self) -> Self {
        Self { target: self.target.clone(), options: self.options.clone(), decider: PhantomData }
    }
}

impl<D: Decider> fmt::Debug for Seat<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Seat({})", D::NAME)
    }
}
