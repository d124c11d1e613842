//! Servers at a URL or in a file: the flags that name them, and signing in.

use std::path::PathBuf;

#[cfg(feature = "network")]
use anyhow::Result;
#[cfg(feature = "network")]
use mcp_host::{
    HostBuilder, Servers,
    oauth::{Client, FileStore, OAuth},
};

#[cfg(feature = "network")]
use crate::connected::Connected;

#[derive(clap::Args)]
pub(crate) struct Remote {
    /// The server's URL. If it asks, you sign in [default: Reservo, on a temporary database]
    url: Option<String>,
    /// Every server in this `mcpServers` file, as one. It runs the programs that the file names
    #[arg(long, value_name = "FILE", conflicts_with = "url")]
    config: Option<PathBuf>,
    /// A bearer token for the URL, in place of signing in
    #[arg(long, env = "MCP_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// Where sign-ins are remembered [default: reservo/explore-tokens.json in your data folder]
    #[arg(long, env = "MCP_TOKEN_FILE", value_name = "FILE")]
    token_file: Option<PathBuf>,
    /// Sign in as this registered client. Its secret, if it has one, is in MCP_CLIENT_SECRET
    #[arg(long, value_name = "ID", requires = "url")]
    client_id: Option<String>,
    /// The redirect URI that the client is registered with [default: a free port on loopback]
    #[arg(long, value_name = "URI", requires = "url")]
    redirect_uri: Option<String>,
    /// Let a server send you to this host to sign in, though its address is private
    #[arg(long, value_name = "HOST")]
    allow_private_host: Vec<String>,
}

impl Remote {
    pub(crate) fn is_named(&self) -> bool {
        self.url.is_some() || self.config.is_some()
    }
}

#[cfg(feature = "network")]
impl Remote {
    pub(crate) async fn connect(&self, builder: HostBuilder) -> Result<Connected> {
        let mut builder = builder.oauth(self.oauth()?);
        if let Some(file) = &self.config {
            let servers = Servers::new(builder);
            servers.add_from_file(file)?;
            return Ok(Connected::Several(servers.into()));
        }
        if let Some(token) = &self.token {
            builder = builder.token(token);
        }
        let host = builder.http(self.url.as_deref().unwrap_or_default()).await?;
        Ok(Connected::One(host.into()))
    }

    fn oauth(&self) -> Result<OAuth> {
        let mut oauth = OAuth::user().store(FileStore::new(self.token_file()?));
        if let Some(id) = &self.client_id {
            let mut client = Client::new(id);
            if let Ok(secret) = std::env::var("MCP_CLIENT_SECRET") {
                client = client.secret(secret);
            }
            oauth = oauth.client(client);
        }
        if let Some(uri) = &self.redirect_uri {
            oauth = oauth.redirect_uri(uri);
        }
        for host in &self.allow_private_host {
            oauth = oauth.allow_private_host(host);
        }
        Ok(oauth)
    }

    fn token_file(&self) -> Result<PathBuf> {
        use etcetera::BaseStrategy;

        if let Some(file) = &self.token_file {
            return Ok(file.clone());
        }
        let folders = etcetera::base_strategy::choose_native_strategy()?;
        Ok(folders.data_dir().join("reservo/explore-tokens.json"))
    }
}
