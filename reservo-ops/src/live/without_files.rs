//! What stands in for `venue.rs` in a build without the feature `files`.

use std::io;

use crate::{app::App, composition::Composition, features, venue_file::VenueFile};

pub(crate) fn follow_files(_: VenueFile, _: &App, _: &mut Composition) -> io::Result<()> {
    tracing::warn!("the venue file is read once, at the start: {}", features::FILES.advice());
    Ok(())
}
