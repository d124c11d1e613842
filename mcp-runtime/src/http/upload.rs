//! Reading a request's body, within bounds of size, time and memory.

use std::{pin::pin, time::Duration};

use bytes::{Buf, BufMut};
use http::{HeaderMap, StatusCode, header};
use http_body_util::BodyExt;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::refusal::Refusal;
use crate::{
    Limits,
    connection::{Quota, QuotaPermit},
};

/// The unit of the budget. A body's first one is free, so that large uploads cannot crowd out usual requests.
const BLOCK_BYTES: usize = 64 << 10;
/// The budget has room for this many bodies of the greatest size.
const MAX_FULL_SIZE_UPLOADS: usize = 8;

/// Memory for the bodies that are being read.
pub(super) struct UploadBudget {
    blocks: Semaphore,
    max_bytes: usize,
    timeout: Duration,
}

/// A body, and its share of the budget.
#[derive(Default)]
pub(super) struct Upload<'a> {
    pub(super) bytes: Vec<u8>,
    blocks: Vec<SemaphorePermit<'a>>,
    large_upload_permit: QuotaPermit,
}

impl UploadBudget {
    pub(super) fn new(limits: &Limits) -> Self {
        let blocks = limits.frame_bytes / BLOCK_BYTES * MAX_FULL_SIZE_UPLOADS;
        Self {
            blocks: Semaphore::new(blocks.min(Semaphore::MAX_PERMITS)),
            max_bytes: limits.frame_bytes,
            timeout: limits.client_timeout,
        }
    }

    /// A refusal closes the connection, since the rest of the body is left unread.
    pub(super) async fn read(
        &self,
        headers: &HeaderMap,
        body: impl http_body::Body,
        quota: &Quota,
    ) -> Result<Upload<'_>, Refusal> {
        let upload = tokio::time::timeout(self.timeout, self.read_all(headers, body, quota)).await;
        let upload = upload.unwrap_or_else(|_| Err(self.too_slow()));
        upload.map_err(|refusal| refusal.header(header::CONNECTION, "close"))
    }

    async fn read_all(
        &self,
        headers: &HeaderMap,
        body: impl http_body::Body,
        quota: &Quota,
    ) -> Result<Upload<'_>, Refusal> {
        let declared_size = content_length(headers).unwrap_or(0).max(body.size_hint().lower());
        if declared_size > self.max_bytes as u64 {
            return Err(self.too_large());
        }
        let _permit = quota.acquire_upload().map_err(Refusal::busy)?;

        let mut body = pin!(body);
        let mut upload = Upload::default();
        while let Some(frame) = body.frame().await {
            let Ok(frame) = frame else {
                return Err(Refusal::new(StatusCode::BAD_REQUEST, "The body broke off."));
            };
            let Ok(data) = frame.into_data() else { continue };
            self.reserve(&mut upload, data.remaining(), quota)?;
            upload.bytes.put(data);
        }
        Ok(upload)
    }

    /// Takes from the budget what `upload` needs for `more_bytes`.
    fn reserve<'a>(
        &'a self,
        upload: &mut Upload<'a>,
        more_bytes: usize,
        quota: &Quota,
    ) -> Result<(), Refusal> {
        let size = upload.bytes.len() + more_bytes;
        if size > self.max_bytes {
            return Err(self.too_large());
        }
        if size >= BLOCK_BYTES && upload.blocks.is_empty() {
            upload.large_upload_permit = quota.acquire_large_upload().map_err(Refusal::busy)?;
        }
        while upload.blocks.len() < size / BLOCK_BYTES {
            let Ok(block) = self.blocks.try_acquire() else {
                let why = "The server is at its limit of large uploads. Try again shortly.";
                return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, why));
            };
            upload.blocks.push(block);
        }
        Ok(())
    }

    fn too_large(&self) -> Refusal {
        let why = format!("The body is larger than the limit of {} bytes.", self.max_bytes);
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, why)
    }

    fn too_slow(&self) -> Refusal {
        let why = format!("The body did not arrive within the limit of {:?}.", self.timeout);
        Refusal::new(StatusCode::REQUEST_TIMEOUT, why)
    }
}

fn content_length(headers: &HeaderMap) -> Option<u64> {
    headers.get(header::CONTENT_LENGTH)?.to_str().ok()?.parse().ok()
}
