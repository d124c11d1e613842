//! Following the database, whichever process writes to it. Each follower is a plain thread, so that the
//! program can end without waiting for it.

use std::{io, thread};

use jiff::{SignedDuration, Timestamp};
use mcp_resources::Resources;
use mcp_runtime::Identity;
use reservo_core::{Bookmark, Desk, Error, News, Touch};
use tokio::sync::oneshot;

use crate::{
    app::{App, Callers, desk_of},
    identity::{identity_of, may_see},
    resources::{Booking, Schedule},
};

/// A write is stamped when it begins, so one that ends after a subscription may be from a little before it.
const OVERLAP: SignedDuration = SignedDuration::from_millis(250);

/// For one client on stdio, who mostly subscribes to nothing: the database is left alone until they do.
pub(crate) async fn follow_for_subscribers(app: App, resources: Resources) {
    loop {
        resources.subscribed().await;
        let (app, resources, (running, ended)) =
            (app.clone(), resources.clone(), oneshot::channel::<()>());
        let mut bookmark = Bookmark::at(Timestamp::now() - OVERLAP);
        let started = spawn(move || {
            let (_running, mut follower) = (running, app.store().follow());
            while resources.has_subscribers() {
                if app.store().exists() {
                    // After a failure the bookmark stays, so nothing is missed.
                    let _ = pass_on(&app, &resources, &mut bookmark);
                }
                follower.wait();
            }
        });
        if let Err(error) = started {
            return tracing::error!("subscribers will hear of no bookings: {error}");
        }
        let _ = ended.await;
    }
}

/// For a server of many. `looked` is told the outcome of every look.
pub(crate) fn follow_always(
    app: App,
    resources: Resources,
    mut looked: impl FnMut(Result<News, Error>) + Send + 'static,
) -> io::Result<()> {
    let mut bookmark = Bookmark::at(Timestamp::now());
    spawn(move || {
        let mut follower = app.store().follow();
        loop {
            looked(pass_on(&app, &resources, &mut bookmark));
            follower.wait();
        }
    })
}

fn spawn(follow: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name("news".to_owned()).spawn(follow).map(drop)
}

/// Tells each subscriber of those changes since `bookmark` that they could see by reading.
fn pass_on(app: &App, resources: &Resources, bookmark: &mut Bookmark) -> Result<News, Error> {
    let venue = app.venue();
    let desk = Desk::operator(&venue, app.store(), Timestamp::now());
    let news = desk.news(bookmark)?;
    if !news.touches.is_empty() {
        let only_caller = match app.callers() {
            Callers::One(member) => match desk_of(member.as_deref(), &venue, app.store()) {
                Err(error) if error.is_database_failure() => return Err(error),
                desk => {
                    Some(desk.map_or_else(|_| Identity::default(), |it| identity_of(it.member())))
                }
            },
            Callers::SignedIn => None,
        };
        let is_theirs = |touch: &Touch, subscriber: &Identity| {
            may_see(only_caller.as_ref().unwrap_or(subscriber), &touch.member)
        };
        resources.updated_matching(Schedule::TEMPLATE, |args, subscriber| {
            let visible =
                news.touches.iter().filter(|touch| touch.is_public || is_theirs(touch, subscriber));
            Schedule::is_touched(args, visible, &venue)
        });
        resources.updated_matching(Booking::TEMPLATE, |args, subscriber| {
            Booking::is_touched(
                args,
                news.touches.iter().filter(|touch| is_theirs(touch, subscriber)),
            )
        });
    }
    bookmark.clone_from(&news.bookmark);
    Ok(news)
}
