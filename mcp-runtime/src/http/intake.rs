//! Reading a request's body, within bounds of size, time and memory.

use std::pin::pin;

use bytes::{Buf, BufMut};
use http::{HeaderMap, StatusCode, header};
use http_body_util::BodyExt;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::{endpoint::Shared, refusal::Refusal};
use crate::{
    Limits,
    dispatch::{Allowance, Share},
};

/// The unit of the budget. A body's first one is free, so that large uploads cannot crowd out usual requests.
const BLOCK: usize = 64 << 10;

/// Room for the bodies that are being read: as much as eight of the largest.
pub(super) fn budget(limits: &Limits) -> Semaphore {
    Semaphore::new((limits.frame_bytes / BLOCK * 8).min(Semaphore::MAX_PERMITS))
}

/// A body, and its share of the budget.
pub(super) struct Upload<'a> {
    pub(super) bytes: Vec<u8>,
    blocks: Vec<SemaphorePermit<'a>>,
    large: Share,
}

pub(super) async fn read<'a>(
    shared: &'a Shared,
    allowance: &Allowance,
    headers: &HeaderMap,
    body: impl http_body::Body,
) -> Result<Upload<'a>, Refusal> {
    let Limits { frame_bytes, client_timeout, .. } = shared.server.0.limits;
    let refuse =
        |status, why: String| Refusal::new(status, why).header(header::CONNECTION, "close");
    let too_large = || {
        refuse(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("The body is larger than the limit of {frame_bytes} bytes."),
        )
    };
    let declared =
        headers.get(header::CONTENT_LENGTH).and_then(|it| it.to_str().ok()?.parse::<u64>().ok());
    if declared.unwrap_or_default().max(body.size_hint().lower()) > frame_bytes as u64 {
        return Err(too_large());
    }

    let busy = |error| Refusal::busy(error).header(header::CONNECTION, "close");
    let _share = allowance.admit_upload().map_err(busy)?;
    let read = async {
        let (mut body, mut upload) =
            (pin!(body), Upload { bytes: Vec::new(), blocks: Vec::new(), large: None });
        while let Some(frame) = body.frame().await {
            let frame = frame
                .map_err(|_| refuse(StatusCode::BAD_REQUEST, "The body broke off.".to_owned()))?;
            let Ok(data) = frame.into_data() else { continue };
            let size = upload.bytes.len() + data.remaining();
            if size > frame_bytes {
                return Err(too_large());
            }
            if size >= BLOCK && upload.blocks.is_empty() {
                upload.large = allowance.admit_large_upload().map_err(busy)?;
            }
            while upload.blocks.len() < size / BLOCK {
                let why =
                    || "The server is at its limit of large uploads. Try again shortly.".to_owned();
                upload.blocks.push(
                    shared
                        .uploads
                        .try_acquire()
                        .map_err(|_| refuse(StatusCode::TOO_MANY_REQUESTS, why()))?,
                );
            }
            upload.bytes.put(data);
        }
        Ok(upload)
    };
    tokio::time::timeout(client_timeout, read).await.unwrap_or_else(|_| {
        Err(refuse(
            StatusCode::REQUEST_TIMEOUT,
            format!("The body did not arrive within the limit of {client_timeout:?}."),
        ))
    })
}
