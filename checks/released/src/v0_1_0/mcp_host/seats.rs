//! Seats and their questions in the root of `mcp_host`, as released in 0.1.0.

use std::fmt::Debug;

use mcp_host::{Answers, Asked, Error, MayDecide, Seat, Seats};
use mcp_protocol::{
    Application, Decider, Downgrade, Empty, ListMethod, Method, Model, User,
    completion::CompleteParams,
    elicitation::{Elicit, ElicitResult},
    input::ListRootsResult,
    prompts::{GetPromptResult, PromptInfo},
    resources::{ResourceContents, ResourceInfo, TemplateInfo},
    sampling::{CreateMessage, CreateMessageResult},
    tools::{CallToolResult, ToolInfo},
};
use serde::Serialize;
use serde_json::Value;

fn answers() {
    implements!(User: Answers<Question = Elicit, Answer = ElicitResult>);
    implements!(Model: Answers<Question = CreateMessage, Answer = CreateMessageResult>);
    implements!(Application: Answers<Question = Empty, Answer = ListRootsResult>);

    fn implied<T: Answers>() {
        implements!(T: Decider);
        implements!(T::Question: Send);
        implements!(T::Answer: Serialize + Downgrade + Send);
    }
}

fn asked() {
    fn is_send<D: Answers>() {
        implements!(Asked<D>: Send);
    }

    fn is_sync<D: Answers>()
    where
        D::Question: Sync,
    {
        implements!(Asked<D>: Sync);
    }

    fn is_unpin<D: Answers>()
    where
        D::Question: Unpin,
    {
        implements!(Asked<D>: Unpin);
    }

    fn is_debug<D: Debug + Answers>()
    where
        D::Question: Debug,
        D::Answer: Debug,
    {
        implements!(Asked<D>: Debug);
    }

    fn question<D: Answers>(this: &Asked<D>) -> &D::Question {
        Asked::<D>::question(this)
    }

    fn answer<D: Answers>(this: Asked<D>, answer: D::Answer) {
        Asked::<D>::answer(this, answer)
    }
}

fn may_decide() {
    fn may_decide<D: Decider>(value: D) -> impl MayDecide<D> {
        value
    }

    fn dyn_compatible<Whose>(_: &dyn MayDecide<Whose>) {}

    struct Minimal(*const ());

    impl<Whose> MayDecide<Whose> for Minimal {}
}

fn seat() {
    fn is_send<D: Send>() {
        implements!(Seat<D>: Send);
    }

    fn is_sync<D: Sync>() {
        implements!(Seat<D>: Sync);
    }

    fn is_unpin<D: Unpin>() {
        implements!(Seat<D>: Unpin);
    }

    fn is_clone<D>() {
        implements!(Seat<D>: Clone);
    }

    fn is_debug<D: Decider>() {
        implements!(Seat<D>: Debug);
    }

    fn next_question<D: Answers>(this: &Seat<D>) -> impl Future<Output = Option<Asked<D>>> + Send {
        Seat::<D>::next_question(this)
    }

    fn send<D: Decider + MayDecide<M::Decider>, M: Method>(
        this: &Seat<D>,
        method: M,
        params: M::Params,
    ) -> impl Future<Output = Result<M::Result, Error>> {
        Seat::<D>::send::<M>(this, method, params)
    }

    fn send_is_send<D: Decider + MayDecide<M::Decider>, M: Method<Params: Sync>>(
        this: &Seat<D>,
        method: M,
        params: M::Params,
    ) -> impl Send {
        Seat::<D>::send::<M>(this, method, params)
    }

    fn list<D: Decider + MayDecide<M::Decider>, M: ListMethod>(
        this: &Seat<D>,
        method: M,
    ) -> impl Future<Output = Result<Vec<M::Item>, Error>> + Send {
        Seat::<D>::list::<M>(this, method)
    }

    fn tools<D: Decider + MayDecide<Model>>(
        this: &Seat<D>,
    ) -> impl Future<Output = Result<Vec<ToolInfo>, Error>> + Send {
        Seat::<D>::tools(this)
    }

    fn call_tool<D: Decider + MayDecide<Model>>(
        this: &Seat<D>,
        name: &str,
        arguments: Value,
    ) -> impl Future<Output = Result<CallToolResult, Error>> + Send {
        Seat::<D>::call_tool(this, name, arguments)
    }

    fn resources<D: Decider + MayDecide<Application>>(
        this: &Seat<D>,
    ) -> impl Future<Output = Result<Vec<ResourceInfo>, Error>> + Send {
        Seat::<D>::resources(this)
    }

    fn templates<D: Decider + MayDecide<Application>>(
        this: &Seat<D>,
    ) -> impl Future<Output = Result<Vec<TemplateInfo>, Error>> + Send {
        Seat::<D>::templates(this)
    }

    fn read_resource<D: Decider + MayDecide<Application>>(
        this: &Seat<D>,
        uri: &str,
    ) -> impl Future<Output = Result<Vec<ResourceContents>, Error>> + Send {
        Seat::<D>::read_resource(this, uri)
    }

    fn complete_variable<D: Decider + MayDecide<Application>>(
        this: &Seat<D>,
        template: &str,
        variable: &str,
        typed: &str,
    ) -> impl Future<Output = Result<Vec<String>, Error>> + Send {
        Seat::<D>::complete_variable(this, template, variable, typed)
    }

    fn prompts<D: Decider + MayDecide<User>>(
        this: &Seat<D>,
    ) -> impl Future<Output = Result<Vec<PromptInfo>, Error>> + Send {
        Seat::<D>::prompts(this)
    }

    fn get_prompt<D: Decider + MayDecide<User>>(
        this: &Seat<D>,
        name: &str,
        arguments: &[(&str, &str)],
    ) -> impl Future<Output = Result<GetPromptResult, Error>> + Send {
        Seat::<D>::get_prompt(this, name, arguments)
    }

    fn complete_argument<D: Decider + MayDecide<User>>(
        this: &Seat<D>,
        prompt: &str,
        argument: &str,
        typed: &str,
    ) -> impl Future<Output = Result<Vec<String>, Error>> + Send {
        Seat::<D>::complete_argument(this, prompt, argument, typed)
    }

    fn complete<D: Decider>(
        this: &Seat<D>,
        params: CompleteParams,
    ) -> impl Future<Output = Result<Vec<String>, Error>> + Send {
        Seat::<D>::complete(this, params)
    }
}

fn seats() {
    implements!(Seats: Debug + Clone + Send + Sync + Unpin);

    fn literal(model: Seat<Model>, application: Seat<Application>, user: Seat<User>) -> Seats {
        Seats { model, application, user }
    }
}
