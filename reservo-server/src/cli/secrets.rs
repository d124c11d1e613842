//! Keeping a secret that was typed in the wrong place out of the complaint about it.

use clap::error::{ContextKind, ContextValue};
use reservo_core::Token;

const HIDDEN: &str = "(hidden, as it may hold a secret)";

/// A mistake on the command line, without its secret.
pub(super) fn hide_in_usage(mut mistake: clap::Error) -> clap::Error {
    for kind in [ContextKind::InvalidArg, ContextKind::InvalidSubcommand, ContextKind::InvalidValue]
    {
        if matches!(mistake.get(kind), Some(ContextValue::String(text)) if is_secret(text)) {
            mistake.insert(kind, ContextValue::String(HIDDEN.to_owned()));
            mistake.remove(ContextKind::Suggested);
        }
    }
    mistake
}

/// A command's failure, without any secret among its arguments.
pub(super) fn hide_in(message: String) -> String {
    let arguments = std::env::args_os().filter_map(|it| it.into_string().ok());
    arguments
        .filter(|it| is_secret(it))
        .fold(message, |message, secret| message.replace(&secret, HIDDEN))
}

fn is_secret(text: &str) -> bool {
    let login = text.split_once("://").and_then(|(_, rest)| rest.rsplit_once('@'));
    login.is_some_and(|(login, _)| login.contains(':'))
        || text.contains("password=")
        || Token::looks_like(text)
}
