//! A PostgreSQL cluster of a test's own, with TLS, and a database that an ordinary user owns.

use std::{
    fs,
    os::unix::{
        fs::{MetadataExt, chown},
        process::CommandExt,
    },
    path::PathBuf,
    process::Command,
};

use tempfile::TempDir;

use crate::{
    programs::{free_port, make_certificates, output, program},
    site::Site,
};

pub const PASSWORD: &str = "hunter2";
/// PostgreSQL does not run as root.
const NOBODY: u32 = 65534;

pub struct Cluster {
    folder: TempDir,
    port: u16,
}

impl Cluster {
    pub fn new() -> Self {
        let cluster = Self { folder: tempfile::tempdir().unwrap(), port: free_port() };
        make_certificates(cluster.folder.path());
        if cluster.folder.path().metadata().unwrap().uid() == 0 {
            for name in ["", "tls.key", "tls.crt"] {
                chown(cluster.path(name), Some(NOBODY), None).unwrap();
            }
        }
        let initdb = "data --username admin --auth-local trust --auth-host scram-sha-256 \
            --encoding UTF8 --locale C --no-sync";
        output(cluster.command("initdb").args(initdb.split(' '))).unwrap();
        let folder = cluster.folder.path().display();
        let port = cluster.port;
        let settings = format!(
            "listen_addresses = '127.0.0.1'\nport = {port}\nunix_socket_directories = '{folder}'\n\
             ssl = on\nssl_cert_file = '../tls.crt'\nssl_key_file = '../tls.key'\n\
             # Reservo must not lose a booking even so.\nsynchronous_commit = off\n"
        );
        fs::write(cluster.path("data/postgresql.conf"), settings).unwrap();
        cluster.start();
        cluster.psql("postgres", &format!("CREATE USER reservo PASSWORD '{PASSWORD}'")).unwrap();
        cluster.psql("postgres", "CREATE DATABASE reservo OWNER reservo").unwrap();
        cluster
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn url(&self) -> String {
        format!("postgres://reservo:{PASSWORD}@localhost:{}/reservo", self.port)
    }

    /// A place to run `reservo` on this database, over TLS that is checked.
    pub fn site(&self) -> Site {
        let mut site = Site::new();
        site.database = format!(
            "{}?sslmode=verify-full&sslrootcert={}",
            self.url(),
            self.path("ca.crt").display()
        )
        .into();
        site
    }

    pub fn start(&self) {
        output(self.command("pg_ctl").args(["start", "--pgdata=data", "--log=log"])).unwrap();
    }

    /// `fast` is an orderly stop, and `immediate` a crash.
    pub fn stop(&self, mode: &str) -> Result<String, String> {
        output(self.command("pg_ctl").args(["stop", "--pgdata=data", "--mode", mode]))
    }

    pub fn sql(&self, statements: &str) -> Result<String, String> {
        self.psql("reservo", statements)
    }

    fn psql(&self, database: &str, statements: &str) -> Result<String, String> {
        let mut psql = self.command("psql");
        psql.args(["-XAt", "--username=admin", "--port", &self.port.to_string(), "--host"])
            .arg(self.folder.path());
        output(psql.args([database, "--command", statements]))
    }

    fn command(&self, name: &str) -> Command {
        let mut command = program(name);
        command.current_dir(self.folder.path()).uid(self.folder.path().metadata().unwrap().uid());
        command
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        // It may be stopped already.
        let _ = self.stop("immediate");
    }
}
