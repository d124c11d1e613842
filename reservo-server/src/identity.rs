//! A member, as the protocol knows them.

use mcp_runtime::Identity;
use reservo_core::Member;

/// It comes from the list of members, never from a token.
const OPERATOR: &str = "operator";

pub(crate) fn identity_of(member: &Member) -> Identity {
    Identity::new(&member.email).with_scopes(member.operator.then_some(OPERATOR))
}

/// Whether `caller` may know of the bookings of `member`.
pub(crate) fn may_see(caller: &Identity, member: &str) -> bool {
    caller.subject() == Some(member) || caller.has_scope(OPERATOR)
}
