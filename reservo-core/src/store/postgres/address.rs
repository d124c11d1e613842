//! A `postgres://` URL, read so that its password is never shown: no error here repeats any of it.

use std::{error::Error as _, fmt, path::Path, time::Duration};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tokio_postgres::{Config, config::Host};

use super::tls::Tls;
use crate::Error;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

pub(in crate::store) struct Address {
    pub(super) config: Config,
    pub(super) tls: Tls,
    /// The URL without its password. It means the same from any folder and in any environment.
    shown: String,
}

impl Address {
    pub(in crate::store) fn parse(url: &str) -> Result<Self, Error> {
        let is_ours = |scheme: &str| {
            ["postgres", "postgresql"].iter().any(|it| scheme.eq_ignore_ascii_case(it))
        };
        let (_, rest) = url
            .trim()
            .split_once("://")
            .filter(|(scheme, _)| is_ours(scheme))
            .ok_or_else(|| unreadable("it must begin with postgres://"))?;
        let (authority, rest) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
        // An `@` after a `/` or `?` may be the end of a password that has one of those in it.
        if rest.contains('@') {
            return Err(unreadable("in a user or password, write / as %2F, ? as %3F and @ as %40"));
        }
        let (login, hosts) = authority.rsplit_once('@').unwrap_or(("", authority));
        let (user, mut password) =
            login.split_once(':').map_or((login, None), |(user, it)| (user, Some(it)));
        let (path, query) = rest.split_once('?').unwrap_or((rest, ""));

        // After these slips a password would pass for part of a name, and be shown with it.
        if path.contains('=') || hosts.contains('=') || decode(user).contains([':', ';']) {
            return Err(unreadable("options follow a ?, and a password follows a :"));
        }

        // The client library knows neither libpq's checking modes nor its root certificate.
        let (mut mode, mut roots, mut shown, mut passed_on) = (None, None, Vec::new(), Vec::new());
        for option in query.split('&').filter(|it| !it.is_empty()) {
            let (name, value) =
                option.split_once('=').ok_or_else(|| unreadable("an option lacks its ="))?;
            match &*decode(name).to_ascii_lowercase() {
                "password" => {
                    password = Some(value);
                    continue;
                }
                "sslmode" => mode = Some(decode(value)),
                "sslrootcert" => {
                    roots = Some(decode(value));
                    continue;
                }
                _ => passed_on.push(option.to_owned()),
            }
            shown.push(option.to_owned());
        }
        let is_in_url = |name: &str| shown.iter().any(|option| option.starts_with(name));
        if let Some(binding) =
            variable("PGCHANNELBINDING").filter(|_| !is_in_url("channel_binding="))
        {
            passed_on.push(format!("channel_binding={}", encode(&binding)));
        }
        let user =
            if user.is_empty() { String::new() } else { format!("{}@", user.replace('@', "%40")) };
        let with = |options: Vec<String>| {
            let mark = if options.is_empty() { "" } else { "?" };
            format!("postgres://{user}{hosts}{path}{mark}{}", options.join("&"))
        };

        let mut config: Config =
            with(passed_on).parse().map_err(|error: tokio_postgres::Error| {
                unreadable(&error.source().map_or_else(|| error.to_string(), ToString::to_string))
            })?;
        if config.get_hosts().is_empty() && config.get_hostaddrs().is_empty() {
            return Err(unreadable(
                "it names no host; for a Unix socket, add ?host=/run/postgresql",
            ));
        }
        let password = password.map(|it| percent_decode_str(it).collect::<Vec<u8>>());
        if let Some(password) =
            password.or_else(|| std::env::var("PGPASSWORD").ok().map(Into::into))
        {
            config.password(password);
        }
        if config.get_application_name().is_none() {
            config.application_name("reservo");
        }
        if config.get_connect_timeout().is_none() {
            config.connect_timeout(CONNECT_TIMEOUT);
        }

        // psql uses no TLS on a Unix socket, whatever the environment says.
        let is_local = config.get_hosts().iter().any(|host| !matches!(host, Host::Tcp(_)));
        if !is_local {
            if mode.is_none() {
                mode = variable("PGSSLMODE");
                shown.extend(mode.iter().map(|mode| format!("sslmode={}", encode(mode))));
            }
            roots = roots.or_else(|| roots_from_environment(mode.as_deref()));
        }
        let roots = roots.as_deref().map(absolute_path);
        shown.extend(roots.iter().map(|roots| format!("sslrootcert={}", encode(roots))));
        let tls = Tls::new(mode.as_deref(), roots).map_err(unreadable)?;
        config.ssl_mode(tls.mode);
        Ok(Self { config, tls, shown: with(shown) })
    }

    pub(in crate::store) fn has_password(&self) -> bool {
        self.config.get_password().is_some()
    }

    /// How long connecting may take: the library's own timeout is for one host, and covers no handshake.
    pub(super) fn patience(&self) -> Duration {
        let hosts = u32::try_from(self.config.get_hosts().len()).unwrap_or(1).max(1);
        self.config.get_connect_timeout().unwrap_or(&CONNECT_TIMEOUT).saturating_mul(hosts)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shown)
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// The certificates that psql would trust in `mode`. It passes over a file that is not there, unless it must verify.
fn roots_from_environment(mode: Option<&str>) -> Option<String> {
    let exists = |roots: &String| roots == "system" || Path::new(&absolute_path(roots)).exists();
    let must_verify = mode.is_some_and(|mode| mode.to_ascii_lowercase().starts_with("verify-"));
    let named = variable("PGSSLROOTCERT").filter(|roots| must_verify || exists(roots));
    // A URL's own `verify-full` goes on meaning the certificates that the system trusts.
    let is_psql_s_mode = must_verify && mode == variable("PGSSLMODE").as_deref();
    named.or_else(|| {
        Some("~/.postgresql/root.crt".to_owned()).filter(|usual| is_psql_s_mode && exists(usual))
    })
}

/// The file `roots` as an absolute path. No shell has expanded a `~` inside a URL.
fn absolute_path(roots: &str) -> String {
    let in_home = roots.strip_prefix("~/").zip(std::env::home_dir());
    let path = match in_home {
        _ if roots == "system" => return roots.to_owned(),
        Some((rest, home)) if !Path::new(roots).exists() => home.join(rest),
        _ => std::path::absolute(roots).unwrap_or_else(|_| roots.into()),
    };
    path.to_string_lossy().into_owned()
}

fn encode(text: &str) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    utf8_percent_encode(text, ESCAPED).to_string()
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn unreadable(why: &str) -> Error {
    Error::invalid(format!(
        "The database's URL cannot be read: {why}. Write postgres://USER:PASSWORD@HOST:PORT/NAME."
    ))
}
