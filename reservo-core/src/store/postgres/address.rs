//! Where a PostgreSQL database is and how to connect to it: its URL, completed from the environment
//! as psql does. The password is never shown.

use std::{env, error::Error as _, fmt, path::Path, time::Duration};

use percent_encoding::percent_decode_str;
use tokio_postgres::{Config, config::Host};

use super::{
    tls::Tls,
    url::{Url, decode, encode, unreadable},
};
use crate::Error;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// Where psql looks for the certificates to trust.
const DEFAULT_ROOTS: &str = "~/.postgresql/root.crt";

pub(in crate::store) struct Address {
    pub(super) config: Config,
    pub(super) tls: Tls,
    /// The URL without its password. It means the same from any folder and in any environment.
    shown: String,
}

impl Address {
    pub(in crate::store) fn parse(url: &str) -> Result<Self, Error> {
        let url = Url::split(url)?;
        let mut options = Options::of(&url)?;
        options.complete_channel_binding();
        let mut config = client_config(&url, &options)?;

        // psql uses no TLS on a Unix socket, whatever the environment says.
        let is_socket = config.get_hosts().iter().any(|host| !matches!(host, Host::Tcp(_)));
        if !is_socket {
            options.complete_tls();
        }
        let roots = options.ssl_roots.as_deref().map(absolute_path);
        if let Some(roots) = &roots {
            options.shown.push(format!("sslrootcert={}", encode(roots)));
        }
        let tls = Tls::new(options.ssl_mode.as_deref(), roots).map_err(unreadable)?;
        config.ssl_mode(tls.mode);
        Ok(Self { config, tls, shown: url.with_options(&options.shown) })
    }

    pub(in crate::store) fn has_password(&self) -> bool {
        self.config.get_password().is_some()
    }

    /// How long connecting may take: the library's own timeout is for one host, and covers no
    /// handshake.
    pub(super) fn connect_timeout(&self) -> Duration {
        let hosts = u32::try_from(self.config.get_hosts().len()).unwrap_or(1).max(1);
        let for_one_host = self.config.get_connect_timeout().unwrap_or(&CONNECT_TIMEOUT);
        for_one_host.saturating_mul(hosts)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shown)
    }
}

/// The options of a URL. The client library knows neither libpq's modes of checking nor its root
/// certificate, so those are kept from it.
#[derive(Default)]
struct Options<'a> {
    password: Option<&'a str>,
    ssl_mode: Option<String>,
    ssl_roots: Option<String>,
    /// Those that the client library gets, each as `name=value`.
    for_client: Vec<String>,
    /// Those that the address is shown with, likewise.
    shown: Vec<String>,
}

impl<'a> Options<'a> {
    fn of(url: &Url<'a>) -> Result<Self, Error> {
        let mut options = Self { password: url.password, ..Self::default() };
        for option in url.query.split('&').filter(|option| !option.is_empty()) {
            let Some((name, value)) = option.split_once('=') else {
                return Err(unreadable("an option lacks its ="));
            };
            match decode(name).to_ascii_lowercase().as_str() {
                "password" => options.password = Some(value),
                "sslrootcert" => options.ssl_roots = Some(decode(value)),
                "sslmode" => {
                    options.ssl_mode = Some(decode(value));
                    options.shown.push(option.to_owned());
                }
                _ => {
                    options.for_client.push(option.to_owned());
                    options.shown.push(option.to_owned());
                }
            }
        }
        Ok(options)
    }

    fn complete_channel_binding(&mut self) {
        let is_given = self.shown.iter().any(|option| option.starts_with("channel_binding="));
        if !is_given && let Some(binding) = variable("PGCHANNELBINDING") {
            self.for_client.push(format!("channel_binding={}", encode(&binding)));
        }
    }

    fn complete_tls(&mut self) {
        if self.ssl_mode.is_none()
            && let Some(mode) = variable("PGSSLMODE")
        {
            self.shown.push(format!("sslmode={}", encode(&mode)));
            self.ssl_mode = Some(mode);
        }
        if self.ssl_roots.is_none() {
            self.ssl_roots = roots_from_environment(self.ssl_mode.as_deref());
        }
    }
}

fn client_config(url: &Url<'_>, options: &Options<'_>) -> Result<Config, Error> {
    let parsed = url.with_options(&options.for_client).parse::<Config>();
    let mut config = parsed.map_err(|error| match error.source() {
        Some(cause) => unreadable(&cause.to_string()),
        None => unreadable(&error.to_string()),
    })?;
    if config.get_hosts().is_empty() && config.get_hostaddrs().is_empty() {
        return Err(unreadable("it names no host; for a Unix socket, add ?host=/run/postgresql"));
    }
    if let Some(password) = options.password {
        config.password(percent_decode_str(password).collect::<Vec<u8>>());
    } else if let Ok(password) = env::var("PGPASSWORD") {
        config.password(password);
    }
    if config.get_application_name().is_none() {
        config.application_name("reservo");
    }
    if config.get_connect_timeout().is_none() {
        config.connect_timeout(CONNECT_TIMEOUT);
    }
    Ok(config)
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

/// The certificates that psql would trust in `mode`. It passes over a file that is not there,
/// unless it must verify.
fn roots_from_environment(mode: Option<&str>) -> Option<String> {
    let exists = |roots: &str| roots == "system" || Path::new(&absolute_path(roots)).exists();
    let must_verify = mode.is_some_and(|mode| mode.to_ascii_lowercase().starts_with("verify-"));
    if let Some(roots) = variable("PGSSLROOTCERT")
        && (must_verify || exists(&roots))
    {
        return Some(roots);
    }
    // A URL's own `verify-full` goes on meaning the certificates that the system trusts.
    let is_mode_from_environment = mode == variable("PGSSLMODE").as_deref();
    if must_verify && is_mode_from_environment && exists(DEFAULT_ROOTS) {
        return Some(DEFAULT_ROOTS.to_owned());
    }
    None
}

/// The file `roots` as an absolute path. No shell has expanded a `~` inside a URL.
fn absolute_path(roots: &str) -> String {
    if roots == "system" {
        return roots.to_owned();
    }
    if let Some(in_home) = roots.strip_prefix("~/")
        && let Some(home) = env::home_dir()
        && !Path::new(roots).exists()
    {
        return home.join(in_home).to_string_lossy().into_owned();
    }
    let path = std::path::absolute(roots).unwrap_or_else(|_| roots.into());
    path.to_string_lossy().into_owned()
}
