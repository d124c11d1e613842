//! Downgrading content blocks. A kind of block that a revision lacks becomes text.

use super::{Downgrade, needs};
use crate::{Annotations, Content, Feature, Revision, Text, resources::ResourceInfo};

impl Downgrade for Annotations {
    fn downgrade(&mut self, revision: Revision) {
        needs(Feature::ItemMetadata, revision, &mut self.last_modified);
    }
}

impl Downgrade for Content {
    fn downgrade(&mut self, revision: Revision) {
        match self {
            Self::Audio(audio) if !revision.has(Feature::Audio) => {
                let mut text = audio_as_text(&audio.mime_type);
                text.annotations = audio.annotations.take();
                *self = Self::Text(text);
            }
            Self::ResourceLink(link) if !revision.has(Feature::ResourceLinks) => {
                let mut text = link_as_text(link);
                text.annotations = link.annotations.take();
                *self = Self::Text(text);
            }
            Self::ResourceLink(link) => link.downgrade(revision),
            Self::Resource(embedded) => embedded.resource.downgrade(revision),
            _ => {}
        }
        let (annotations, meta) = self.annotations_and_meta();
        annotations.downgrade(revision);
        needs(Feature::ItemMetadata, revision, meta);
    }
}

pub(super) fn audio_as_text(mime_type: &str) -> Text {
    Text::new(format!("[Audio ({mime_type}) left out: this protocol revision cannot carry it.]"))
}

fn link_as_text(link: &ResourceInfo) -> Text {
    let ResourceInfo { name, uri, .. } = link;
    Text::new(match &link.description {
        Some(description) => format!("Resource {name}: {uri} ({description})"),
        None => format!("Resource {name}: {uri}"),
    })
}
