//! Finding and running the servers that a deployment needs.

use std::{
    env, fs,
    net::TcpListener,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

/// `name` on the `PATH`, or where Debian puts it.
pub fn program(name: &str) -> Command {
    let mut folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap()).collect();
    if let Ok(versions) = fs::read_dir("/usr/lib/postgresql") {
        folders.extend(versions.map(|version| version.unwrap().path().join("bin")));
    }
    folders.push("/usr/sbin".into());
    let found = folders.iter().map(|folder| folder.join(name)).find(|file| file.exists());
    Command::new(found.unwrap_or_else(|| panic!("`{name}` is not installed; see docs/checks.md")))
}

/// Its stdout, or its stderr if it fails.
pub fn output(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// Writes `ca.crt`, and `tls.crt` with `tls.key` for `localhost`.
pub fn make_certificates(folder: &Path) {
    for arguments in [
        "-subj /CN=authority -keyout ca.key -out ca.crt",
        "-subj /CN=localhost -keyout tls.key -out tls.crt -CA ca.crt -CAkey ca.key \
         -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:localhost",
    ] {
        let arguments =
            format!("req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 {arguments}");
        output(program("openssl").current_dir(folder).args(arguments.split_whitespace())).unwrap();
    }
}

/// Waits for what another program does not announce.
pub async fn until(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let mut looks = tokio::time::interval(Duration::from_millis(20));
    let wait = async {
        while !holds().await {
            looks.tick().await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), wait)
        .await
        .unwrap_or_else(|_| panic!("never {what}"));
}
