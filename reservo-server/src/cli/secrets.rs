//! Keeping a secret that was typed in the wrong place out of the complaint about it.

use clap::error::{ContextKind, ContextValue};
use reservo_core::Token;

pub(super) fn hide(mut mistake: clap::Error) -> clap::Error {
    let is_secret = |text: &str| {
        text.contains("://") && (text.contains('@') || text.contains("password"))
            || Token::is_one(text)
    };
    for kind in [ContextKind::InvalidArg, ContextKind::InvalidSubcommand, ContextKind::InvalidValue]
    {
        if matches!(mistake.get(kind), Some(ContextValue::String(text)) if is_secret(text)) {
            mistake
                .insert(kind, ContextValue::String("(hidden, as it may hold a secret)".to_owned()));
            mistake.remove(ContextKind::Suggested);
        }
    }
    mistake
}
