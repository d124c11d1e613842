//! Following the database, whichever process writes to it. Each follower is a thread that ends with the program.

use std::{io, thread, time::Duration};

use jiff::Timestamp;
use mcp_resources::Resources;
use mcp_runtime::Identity;
use reservo_core::{Bookmark, Desk, Error, News, Touch};

use crate::{
    app::{App, Callers},
    resources::{Booking, Schedule},
    web::{identity_of, may_see},
};

/// How soon a first subscriber is noticed.
const POLL: Duration = Duration::from_millis(250);

/// For one client on stdio, who mostly subscribes to nothing: the database is left alone until they do.
pub(crate) fn follow_for_subscribers(app: App, resources: Resources) -> io::Result<()> {
    spawn(move || {
        loop {
            let mut bookmark = Bookmark::at(Timestamp::now());
            thread::sleep(POLL);
            let mut changes = app.store().changes();
            while resources.has_subscribers() && app.store().exists() {
                // After a failure the bookmark stays, so nothing is missed.
                let _ = pass_on(&app, &resources, &mut bookmark);
                changes.wait();
            }
        }
    })
}

/// For a server of many. `looked` is told the outcome of every look.
pub(crate) fn follow_always(
    app: App,
    resources: Resources,
    mut looked: impl FnMut(Result<News, Error>) + Send + 'static,
) -> io::Result<()> {
    let mut bookmark = Bookmark::at(Timestamp::now());
    spawn(move || {
        let mut changes = app.store().changes();
        loop {
            looked(pass_on(&app, &resources, &mut bookmark));
            changes.wait();
        }
    })
}

fn spawn(follow: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name("news".to_owned()).spawn(follow).map(drop)
}

/// Tells each subscriber of those changes since `bookmark` that they could see by reading.
fn pass_on(app: &App, resources: &Resources, bookmark: &mut Bookmark) -> Result<News, Error> {
    let venue = app.venue();
    let desk = Desk::new(&venue, app.store(), Timestamp::now());
    let news = desk.news(bookmark)?;
    if !news.touches.is_empty() {
        let only_caller = match app.callers() {
            Callers::One(member) => match desk.as_member(member.as_deref()) {
                Err(error) if error.is_of_database() => return Err(error),
                desk => {
                    Some(desk.map_or_else(|_| Identity::default(), |it| identity_of(it.member())))
                }
            },
            Callers::SignedIn => None,
        };
        resources.updated_where(|uri, subscriber| {
            let is_theirs =
                |it: &&Touch| may_see(only_caller.as_ref().unwrap_or(subscriber), &it.member);
            let visible = news.touches.iter().filter(|it| it.is_public || is_theirs(it));
            Schedule::is_touched(uri, visible, &venue)
                || Booking::is_touched(uri, news.touches.iter().filter(is_theirs))
        });
    }
    bookmark.clone_from(&news.bookmark);
    Ok(news)
}
