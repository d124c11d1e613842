//! Content blocks and icons in the root of `mcp_protocol`, as released in 0.1.0.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::{
    Annotations, Content, Downgrade, EmbeddedResource, Icon, JsonObject, Media, Role, Text, Theme,
    resources::{ResourceContents, ResourceInfo},
};
use serde::{Serialize, de::DeserializeOwned};

fn annotations() {
    implements!(Annotations: Debug + Clone + Default + PartialEq + Serialize + DeserializeOwned);
    implements!(Annotations: Downgrade);
    implements!(Annotations: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Annotations) {
        let _: Option<Vec<Role>> = value.audience;
        let _: Option<f64> = value.priority;
        let _: Option<String> = value.last_modified;
    }

    fn audience(this: Annotations, audience: impl Into<Vec<Role>>) -> Annotations {
        Annotations::audience(this, audience)
    }

    fn priority(this: Annotations, priority: impl Into<f64>) -> Annotations {
        Annotations::priority(this, priority)
    }

    fn last_modified(this: Annotations, last_modified: impl Into<String>) -> Annotations {
        Annotations::last_modified(this, last_modified)
    }
}

fn content() {
    implements!(Content: Debug + Clone + PartialEq + Serialize + DeserializeOwned + From<String>);
    implements!(Content: for<'a> From<&'a str> + Downgrade);
    implements!(Content: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Text) -> Content = Content::Text;
    let _: fn(Media) -> Content = Content::Image;
    let _: fn(Media) -> Content = Content::Audio;
    let _: fn(Box<ResourceInfo>) -> Content = Content::ResourceLink;
    let _: fn(Box<EmbeddedResource>) -> Content = Content::Resource;

    let _: fn(ResourceInfo) -> Content = Content::link;
    let _: fn(ResourceContents) -> Content = Content::resource;
    let _: fn(Content, Annotations) -> Content = Content::annotations;
    let _: fn(&Content) -> Option<&str> = Content::as_text;

    fn text(text: impl Into<String>) -> Content {
        Content::text(text)
    }

    fn image(bytes: impl AsRef<[u8]>, mime_type: impl Into<String>) -> Content {
        Content::image(bytes, mime_type)
    }

    fn audio(bytes: impl AsRef<[u8]>, mime_type: impl Into<String>) -> Content {
        Content::audio(bytes, mime_type)
    }
}

fn embedded_resource() {
    implements!(EmbeddedResource: Debug + Clone + PartialEq + Serialize + DeserializeOwned);
    implements!(EmbeddedResource: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: EmbeddedResource) {
        let _: ResourceContents = value.resource;
        let _: Option<Annotations> = value.annotations;
        let _: Option<JsonObject> = value.meta;
    }
}

fn media() {
    implements!(Media: Debug + Clone + PartialEq + Serialize + DeserializeOwned);
    implements!(Media: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Media) {
        let _: String = value.data;
        let _: String = value.mime_type;
        let _: Option<Annotations> = value.annotations;
        let _: Option<JsonObject> = value.meta;
    }

    fn new(bytes: impl AsRef<[u8]>, mime_type: impl Into<String>) -> Media {
        Media::new(bytes, mime_type)
    }
}

fn role() {
    implements!(Role: Debug + Clone + Copy + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(Role: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Role = Role::User;
    let _: Role = Role::Assistant;

    fn exhaustive(value: Role) {
        match value {
            Role::User => {}
            Role::Assistant => {}
        }
    }
}

fn text() {
    implements!(Text: Debug + Clone + PartialEq + Serialize + DeserializeOwned);
    implements!(Text: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Text) {
        let _: String = value.text;
        let _: Option<Annotations> = value.annotations;
        let _: Option<JsonObject> = value.meta;
    }
}

fn icon() {
    implements!(Icon: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(Icon: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Icon) {
        let _: String = value.src;
        let _: Option<String> = value.mime_type;
        let _: Option<Vec<String>> = value.sizes;
        let _: Option<Theme> = value.theme;
    }

    fn new(src: impl Into<String>) -> Icon {
        Icon::new(src)
    }

    fn mime_type(this: Icon, mime_type: impl Into<String>) -> Icon {
        Icon::mime_type(this, mime_type)
    }

    fn sizes(this: Icon, sizes: impl Into<Vec<String>>) -> Icon {
        Icon::sizes(this, sizes)
    }

    fn theme(this: Icon, theme: impl Into<Theme>) -> Icon {
        Icon::theme(this, theme)
    }
}

fn theme() {
    implements!(Theme: Debug + Clone + Copy + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(Theme: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Theme = Theme::Light;
    let _: Theme = Theme::Dark;
}
