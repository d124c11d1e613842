//! Turning any failure into an [`Error`], with a word on what was being done.

use std::fmt::Display;

use super::{Error, ErrorKind};

/// For a `Result` with any error, `anyhow`'s and boxed ones included, and for an `Option`. An error of `anyhow` or `eyre`
/// shows all its causes.
///
/// ```
/// use mcp_runtime::{Error, OrFail};
///
/// fn port(text: Option<&str>) -> Result<u16, Error> {
///     let text = text.or_not_found("No port is set.")?;
///     text.parse().or_fail(format!("`{text}` is no port"))
/// }
///
/// assert_eq!(port(None).unwrap_err().message(), "No port is set.");
/// assert_eq!(port(Some("x")).unwrap_err().message(), "`x` is no port: invalid digit found in string");
/// ```
pub trait OrFail<T>: sealed::Explain<T> {
    /// Fails with `context` and then the cause. The caller reads both.
    fn or_fail(self, context: impl Display) -> Result<T, Error> {
        self.explain(context).map_err(Error::failed)
    }

    /// The same, as an [`ErrorKind::NotFound`].
    fn or_not_found(self, context: impl Display) -> Result<T, Error> {
        self.explain(context).map_err(|message| Error::new(ErrorKind::NotFound, message))
    }

    /// Fails as an [internal error](Error::internal): `context` and the cause go to the log, and not to the caller.
    fn or_internal(self, context: impl Display) -> Result<T, Error> {
        self.explain(context).map_err(Error::internal)
    }
}

impl<T, F: sealed::Explain<T>> OrFail<T> for F {}

mod sealed {
    use super::Display;

    pub trait Explain<T>: Sized {
        fn explain(self, context: impl Display) -> Result<T, String>;
    }

    impl<T, E: Display> Explain<T> for Result<T, E> {
        fn explain(self, context: impl Display) -> Result<T, String> {
            self.map_err(|cause| format!("{context}: {cause:#}"))
        }
    }

    impl<T> Explain<T> for Option<T> {
        fn explain(self, context: impl Display) -> Result<T, String> {
            self.ok_or_else(|| context.to_string())
        }
    }
}
