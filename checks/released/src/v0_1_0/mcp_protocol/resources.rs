//! `mcp_protocol::resources`, as released in 0.1.0.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::{
    Annotations, Application, Downgrade, Empty, Icon, JsonObject, ListMethod, Method, Notification,
    PageParams,
    resources::{
        Body, ListResources, ListResourcesResult, ListTemplates, ListTemplatesResult, ReadResource,
        ReadResourceResult, ResourceContents, ResourceInfo, ResourceListChanged, ResourceUpdated,
        TemplateInfo, UriParams,
    },
    subscriptions::Change,
};
use serde::{Serialize, de::DeserializeOwned};

fn list_resources() {
    implements!(ListResources: Debug + Clone + Copy);
    implements!(ListResources: Method<
        Decider = Application,
        Params = PageParams,
        Result = ListResourcesResult,
    >);
    implements!(ListResources: ListMethod<Item = ResourceInfo>);
    implements!(ListResources: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: ListResources = ListResources;
}

fn list_templates() {
    implements!(ListTemplates: Debug + Clone + Copy);
    implements!(ListTemplates: Method<
        Decider = Application,
        Params = PageParams,
        Result = ListTemplatesResult,
    >);
    implements!(ListTemplates: ListMethod<Item = TemplateInfo>);
    implements!(ListTemplates: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: ListTemplates = ListTemplates;
}

fn read_resource() {
    implements!(ReadResource: Debug + Clone + Copy);
    implements!(ReadResource: Method<
        Decider = Application,
        Params = UriParams,
        Result = ReadResourceResult,
    >);
    implements!(ReadResource: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: ReadResource = ReadResource;
}

fn resource_list_changed() {
    implements!(ResourceListChanged: Debug + Clone + Copy + Notification<Params = Empty> + Change);
    implements!(ResourceListChanged: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: ResourceListChanged = ResourceListChanged;
}

fn resource_updated() {
    implements!(ResourceUpdated: Debug + Clone + Copy + Notification<Params = UriParams> + Change);
    implements!(ResourceUpdated: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: ResourceUpdated = ResourceUpdated;
}

fn resource_info() {
    implements!(ResourceInfo: Debug + Clone + Default + PartialEq + Serialize + DeserializeOwned);
    implements!(ResourceInfo: Downgrade);
    implements!(ResourceInfo: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    implements!(TemplateInfo: From<ResourceInfo>);

    fn fields(value: ResourceInfo) {
        let _: String = value.uri;
        let _: String = value.name;
        let _: Option<String> = value.title;
        let _: Option<String> = value.description;
        let _: Option<String> = value.mime_type;
        let _: Option<u64> = value.size;
        let _: Option<Annotations> = value.annotations;
        let _: Option<Vec<Icon>> = value.icons;
        let _: Option<JsonObject> = value.meta;
    }

    fn new(uri: impl Into<String>, name: impl Into<String>) -> ResourceInfo {
        ResourceInfo::new(uri, name)
    }

    fn title(this: ResourceInfo, title: impl Into<String>) -> ResourceInfo {
        ResourceInfo::title(this, title)
    }

    fn description(this: ResourceInfo, description: impl Into<String>) -> ResourceInfo {
        ResourceInfo::description(this, description)
    }

    fn mime_type(this: ResourceInfo, mime_type: impl Into<String>) -> ResourceInfo {
        ResourceInfo::mime_type(this, mime_type)
    }

    fn size(this: ResourceInfo, size: impl Into<u64>) -> ResourceInfo {
        ResourceInfo::size(this, size)
    }

    fn annotations(this: ResourceInfo, annotations: impl Into<Annotations>) -> ResourceInfo {
        ResourceInfo::annotations(this, annotations)
    }

    fn icons(this: ResourceInfo, icons: impl Into<Vec<Icon>>) -> ResourceInfo {
        ResourceInfo::icons(this, icons)
    }

    fn meta(this: ResourceInfo, meta: impl Into<JsonObject>) -> ResourceInfo {
        ResourceInfo::meta(this, meta)
    }
}

fn template_info() {
    implements!(TemplateInfo: Debug + Clone + Default + PartialEq + Serialize + DeserializeOwned);
    implements!(TemplateInfo: Downgrade);
    implements!(TemplateInfo: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: TemplateInfo) {
        let _: String = value.uri_template;
        let _: String = value.name;
        let _: Option<String> = value.title;
        let _: Option<String> = value.description;
        let _: Option<String> = value.mime_type;
        let _: Option<Annotations> = value.annotations;
        let _: Option<Vec<Icon>> = value.icons;
        let _: Option<JsonObject> = value.meta;
    }
}

fn resource_contents() {
    implements!(ResourceContents: Debug + Clone + PartialEq + Serialize + DeserializeOwned);
    implements!(ResourceContents: Downgrade);
    implements!(ResourceContents: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(&ResourceContents) -> Option<&str> = ResourceContents::as_text;

    fn fields(value: ResourceContents) {
        let _: String = value.uri;
        let _: Option<String> = value.mime_type;
        let _: Body = value.body;
        let _: Option<JsonObject> = value.meta;
    }

    fn text(uri: impl Into<String>, text: impl Into<String>) -> ResourceContents {
        ResourceContents::text(uri, text)
    }

    fn blob(uri: impl Into<String>, bytes: impl AsRef<[u8]>) -> ResourceContents {
        ResourceContents::blob(uri, bytes)
    }

    fn mime_type(this: ResourceContents, mime_type: impl Into<String>) -> ResourceContents {
        ResourceContents::mime_type(this, mime_type)
    }

    fn meta(this: ResourceContents, meta: impl Into<JsonObject>) -> ResourceContents {
        ResourceContents::meta(this, meta)
    }
}

fn body() {
    implements!(Body: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(Body: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(String) -> Body = Body::Text;
    let _: fn(String) -> Body = Body::Blob;

    fn exhaustive(value: Body) {
        match value {
            Body::Text(..) => {}
            Body::Blob(..) => {}
        }
    }
}

fn list_resources_result() {
    implements!(ListResourcesResult: Debug + Clone + Default + PartialEq + Serialize);
    implements!(ListResourcesResult: DeserializeOwned + Downgrade);
    implements!(ListResourcesResult: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: ListResourcesResult) {
        let _: Vec<ResourceInfo> = value.resources;
        let _: Option<String> = value.next_cursor;
    }
}

fn list_templates_result() {
    implements!(ListTemplatesResult: Debug + Clone + Default + PartialEq + Serialize);
    implements!(ListTemplatesResult: DeserializeOwned + Downgrade);
    implements!(ListTemplatesResult: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: ListTemplatesResult) {
        let _: Vec<TemplateInfo> = value.resource_templates;
        let _: Option<String> = value.next_cursor;
    }
}

fn uri_params() {
    implements!(UriParams: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(UriParams: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: UriParams) {
        let _: String = value.uri;
    }

    fn new(uri: impl Into<String>) -> UriParams {
        UriParams::new(uri)
    }
}

fn read_resource_result() {
    implements!(ReadResourceResult: Debug + Clone + PartialEq + Serialize + DeserializeOwned);
    implements!(ReadResourceResult: Downgrade);
    implements!(ReadResourceResult: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Vec<ResourceContents>) -> ReadResourceResult = ReadResourceResult::new;

    fn fields(value: ReadResourceResult) {
        let _: Vec<ResourceContents> = value.contents;
    }
}
