//! What the requests to one endpoint share.

use std::sync::Arc;

use super::{quotas::Quotas, sessions::Sessions, upload::UploadBudget};
use crate::connection::Dispatcher;

pub(super) struct EndpointState {
    pub(super) dispatcher: Arc<Dispatcher>,
    pub(super) sessions: Arc<Sessions>,
    pub(super) quotas: Quotas,
    pub(super) uploads: UploadBudget,
}

impl EndpointState {
    pub(super) fn new(dispatcher: Arc<Dispatcher>) -> Self {
        let limits = dispatcher.limits();
        Self {
            sessions: Arc::new(Sessions::new(limits)),
            quotas: Quotas::new(limits),
            uploads: UploadBudget::new(limits),
            dispatcher,
        }
    }
}
