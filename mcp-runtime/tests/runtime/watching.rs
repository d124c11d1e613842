//! Watching files.

use std::{
    fs,
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

use mcp_runtime::files::Watcher;

/// Only a test that fails waits so long.
const TIMEOUT: Duration = Duration::from_secs(30);

fn wait_for(seen: &Receiver<String>, text: &str) {
    while seen.recv_timeout(TIMEOUT).unwrap() != text {}
}

#[test]
fn an_edit_that_no_event_tells_of_is_seen_all_the_same() {
    for watched in ["near/a.txt", "near"] {
        let top = tempfile::tempdir().unwrap();
        let (near, far) = (top.path().join("near/a.txt"), top.path().join("far/a.txt"));
        fs::create_dir(top.path().join("near")).unwrap();
        fs::create_dir(top.path().join("far")).unwrap();
        fs::write(&near, "first").unwrap();
        fs::hard_link(&near, &far).unwrap();

        let (sender, seen) = channel();
        let look = move || drop(sender.send(fs::read_to_string(&near).unwrap_or_default()));
        let _watcher = Watcher::new(&top.path().join(watched), look).unwrap();
        wait_for(&seen, "first");
        fs::write(far, "second").unwrap();
        wait_for(&seen, "second");
    }
}
