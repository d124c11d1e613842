//! The root of `mcp_bulletins`, as released in 0.1.0.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_bulletins::{Bulletins, ListBulletins};
use mcp_protocol::{Application, Downgrade, Empty, Method};
use mcp_runtime::Primitive;
use serde::{Serialize, de::DeserializeOwned};

const _: &str = mcp_bulletins::EXTENSION;

fn list_bulletins() {
    implements!(ListBulletins: Debug + Clone + Copy);
    implements!(ListBulletins: Method<Decider = Application, Params = Empty, Result = Bulletins>);
    implements!(ListBulletins: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: ListBulletins = ListBulletins;
}

fn bulletins() {
    implements!(Bulletins: Debug + Clone + Default + Serialize + DeserializeOwned + Downgrade);
    implements!(Bulletins: Primitive);
    implements!(Bulletins: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Bulletins) {
        let _: Vec<String> = value.bulletins;
    }

    fn with(this: Bulletins, text: impl Into<String>) -> Bulletins {
        Bulletins::with(this, text)
    }
}
