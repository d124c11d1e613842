//! Where a seat's requests go: to its one server, or to the one of several that a request names.

use std::sync::Arc;

use mcp_protocol::{ListMethod, Method};
use serde_json::Value;

use crate::{
    connection::{Connection, Request},
    error::Error,
    extension::{Extensions, Link},
    group::{Group, names},
    options::RequestOptions,
    questions::Queues,
    request::{self, Rules},
    tool_filter::ToolFilters,
};

#[derive(Clone)]
pub(crate) enum Route {
    One(Arc<Connection>),
    Several(Arc<Group>),
}

#[derive(Clone)]
pub(crate) struct Target {
    route: Route,
    extensions: Extensions,
    tool_filters: ToolFilters,
}

/// The server that one request goes to.
struct Recipient {
    connection: Arc<Connection>,
    /// What its names begin with, if it is one of several.
    prefix: Option<String>,
}

impl Target {
    pub(crate) fn new(route: Route, extensions: &Extensions) -> Self {
        Self { route, extensions: Arc::clone(extensions), tool_filters: ToolFilters::default() }
    }

    pub(crate) fn with_tool_filters(self) -> Self {
        let filters = self.extensions.iter().filter_map(|extension| extension.tool_filter());
        Self { tool_filters: ToolFilters::new(filters), ..self }
    }

    /// Sends a request, and gets from whatever comes back to the method's own result.
    pub(crate) async fn send<M: Method>(&self, mut request: Request) -> Result<M::Result, Error> {
        let recipient = self.recipient(&mut request).await?;
        let connection = &recipient.connection;
        #[cfg(feature = "validation")]
        let tool_to_check = request.called_tool().filter(|_| connection.options.checks_schemas);
        #[cfg(feature = "validation")]
        let for_the_list = request.options.timeout_alone();

        let result = self.exchange(connection, request, Rules::of::<M>()).await?;
        let result = self.resolve(connection, M::NAME, result).await?;
        let result = request::ensure_complete(M::NAME, result)?;
        #[cfg(feature = "validation")]
        if let Some(tool) = tool_to_check {
            request::check_output(connection, &tool, &result, &for_the_list).await?;
        }
        Ok(serde_json::from_value(recipient.qualify(result))?)
    }

    /// Sends a request, and returns the result as it came.
    pub(crate) async fn send_raw(
        &self,
        mut request: Request,
        rules: Rules,
    ) -> Result<Value, Error> {
        let recipient = self.recipient(&mut request).await?;
        let result = self.exchange(&recipient.connection, request, rules).await?;
        Ok(recipient.qualify(result))
    }

    pub(crate) async fn list<M: ListMethod>(
        &self,
        options: &RequestOptions,
    ) -> Result<Vec<M::Item>, Error> {
        let mut items = Vec::new();
        match &self.route {
            Route::One(connection) => {
                items = request::all_pages::<M>(connection, options).await?;
                self.tool_filters.apply(M::NAME, &mut items);
            }
            Route::Several(group) => {
                for (prefix, mut listed) in group.list::<M>(options.timeout).await {
                    self.tool_filters.apply(M::NAME, &mut listed);
                    listed.iter_mut().for_each(|item| names::qualify_item(&prefix, item));
                    items.append(&mut listed);
                }
            }
        }
        Ok(serde_json::from_value(Value::Array(items))?)
    }

    pub(crate) fn link(&self) -> Link {
        match &self.route {
            Route::One(connection) => Link::new(Some(connection)),
            Route::Several(_) => Link::new(None),
        }
    }

    pub(crate) fn questions(&self) -> &Queues {
        match &self.route {
            Route::One(connection) => &connection.questions,
            Route::Several(group) => &group.questions,
        }
    }

    /// Among several servers, this takes the server's name out of the request.
    async fn recipient(&self, request: &mut Request) -> Result<Recipient, Error> {
        match &self.route {
            Route::One(connection) => {
                Ok(Recipient { connection: Arc::clone(connection), prefix: None })
            }
            Route::Several(group) => {
                let member = group.member_for(request)?;
                let connection = member.connection_within(request.options.timeout).await?;
                Ok(Recipient { connection, prefix: Some(member.prefix.clone()) })
            }
        }
    }

    async fn exchange(
        &self,
        connection: &Arc<Connection>,
        request: Request,
        rules: Rules,
    ) -> Result<Value, Error> {
        self.tool_filters.check_call(connection, &request).await?;
        let method = request.method.clone();
        let mut result = request::send_until_answered(connection, request, rules).await?;
        self.tool_filters.apply_to_page(&method, &mut result);
        Ok(result)
    }

    /// An extension takes a result of its own type.
    async fn resolve(
        &self,
        connection: &Arc<Connection>,
        method: &str,
        result: Value,
    ) -> Result<Value, Error> {
        let result_type = request::result_type(&result);
        let Some(extension) = self.extensions.iter().find(|each| each.takes(method, result_type))
        else {
            return Ok(result);
        };
        match extension.resolve(result, Link::new(Some(connection))).await {
            // These two say that a request has not run, and the seat's own has.
            Err(error @ (Error::Unreachable(_) | Error::SignIn(_))) => {
                Err(Error::Interrupted(error.to_string()))
            }
            resolved => resolved,
        }
    }
}

impl Recipient {
    fn qualify(&self, mut result: Value) -> Value {
        if let Some(prefix) = &self.prefix {
            names::qualify_result(prefix, &mut result);
        }
        result
    }
}
