//! Several servers behind one set of seats: finding the one that a request names, and listing all.

pub(crate) mod member;
pub(crate) mod names;

use std::{sync::Arc, time::Duration};

use futures_util::future::join_all;
use mcp_protocol::ListMethod;
use parking_lot::Mutex;
use serde_json::Value;

use self::member::Member;
use crate::{connection::Request, error::Error, questions::Queues};

/// How long a list waits for a server, unless its seat has a timeout of its own.
const LIST_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(crate) struct Group {
    pub(crate) questions: Arc<Queues>,
    members: Mutex<Vec<Arc<Member>>>,
}

impl Group {
    /// It takes the place of a member of the same name, and keeps that one's prefix.
    pub(crate) fn add(&self, name: &str, make: impl FnOnce(String) -> Member) -> Arc<Member> {
        let mut members = self.members.lock();
        if let Some(old) = members.iter_mut().find(|member| member.name == name) {
            *old = Arc::new(make(old.prefix.clone()));
            return Arc::clone(old);
        }
        let is_taken = |prefix: &str| members.iter().any(|member| member.prefix == prefix);
        let member = Arc::new(make(names::prefix_for(name, is_taken)));
        members.push(Arc::clone(&member));
        member
    }

    pub(crate) fn members(&self) -> Vec<Arc<Member>> {
        self.members.lock().clone()
    }

    /// The member that `request` names. That name is taken out of the request.
    pub(crate) fn member_for(&self, request: &mut Request) -> Result<Arc<Member>, Error> {
        let members = self.members();
        let Some(subject) = names::subject_of(request) else {
            return Err(Error::Unsupported(format!(
                "`{}` names none of the servers; send it from a seat of `Servers::host`",
                request.method
            )));
        };
        let qualified = subject.as_str().unwrap_or_default().to_owned();
        for member in &members {
            if let Some(own_name) = names::without_prefix(&member.prefix, &qualified) {
                *subject = own_name.into();
                return Ok(Arc::clone(member));
            }
        }
        let prefixes: Vec<&str> = members.iter().map(|member| member.prefix.as_str()).collect();
        Err(Error::Unsupported(format!(
            "`{qualified}` names no server. Write SERVER__NAME or SERVER+URI, with one of: {}",
            prefixes.join(", ")
        )))
    }

    /// Each member's prefix, with its items. All are asked at once.
    pub(crate) async fn list<M: ListMethod>(
        &self,
        timeout: Option<Duration>,
    ) -> Vec<(String, Vec<Value>)> {
        let timeout = timeout.unwrap_or(LIST_TIMEOUT);
        let list_of = async |member: Arc<Member>| {
            let items = member.list::<M>(timeout).await;
            (member.prefix.clone(), items)
        };
        join_all(self.members().into_iter().map(list_of)).await
    }
}
