//! A member as an [`Identity`], which is how the runtime knows a caller.

use mcp_runtime::Identity;
use reservo_core::Member;

/// The list of members gives this scope. A token never does.
const OPERATOR_SCOPE: &str = "operator";

pub(crate) fn identity_of(member: &Member) -> Identity {
    let identity = Identity::new(&member.email);
    if member.operator { identity.with_scopes([OPERATOR_SCOPE]) } else { identity }
}

pub(crate) fn is_operator(caller: &Identity) -> bool {
    caller.has_scope(OPERATOR_SCOPE)
}
