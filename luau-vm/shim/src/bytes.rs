//! Exports that turn bytes into bytes, for `dev.troupe.luau.RobloxFormats`. Each returns an `Answer`.

use std::io::Read;

use crate::model_file;

/// Java reads the first three fields.
#[repr(C)]
pub struct Answer {
    start: *const u8,
    length: usize,
    /// Whether the bytes are the text of an error.
    is_error: usize,
    owner: Vec<u8>,
}

fn answer(outcome: Result<Vec<u8>, String>) -> *mut Answer {
    let is_error = usize::from(outcome.is_err());
    let owner = outcome.unwrap_or_else(String::into_bytes);
    Box::into_raw(Box::new(Answer { start: owner.as_ptr(), length: owner.len(), is_error, owner }))
}

/// # Safety
/// `answer` must come from one of these exports and be released once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn troupe_release_answer(answer: *mut Answer, _: usize, _: usize) -> usize {
    drop(unsafe { Box::from_raw(answer) });
    0
}

/// # Safety
/// `file` must point at `length` readable bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn troupe_read_model(file: *const u8, length: usize, _: usize) -> *mut Answer {
    answer(model_file::read(unsafe { std::slice::from_raw_parts(file, length) }.to_vec()))
}

/// # Safety
/// `data` must point at `length` readable bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn troupe_compress(data: *const u8, length: usize, level: usize) -> *mut Answer {
    let data = unsafe { std::slice::from_raw_parts(data, length) };
    answer(zstd::bulk::compress(data, level as i32).map_err(|error| error.to_string()))
}

/// # Safety
/// `data` must point at `length` readable bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn troupe_decompress(data: *const u8, length: usize, limit: usize) -> *mut Answer {
    let data = unsafe { std::slice::from_raw_parts(data, length) };
    let mut plain = Vec::new();
    let read = zstd::Decoder::new(data).and_then(|decoder| decoder.take(limit as u64 + 1).read_to_end(&mut plain));
    answer(match read {
        Ok(size) if size > limit => Err(format!("it holds more than {limit} bytes")),
        Ok(_) => Ok(plain),
        Err(error) => Err(error.to_string()),
    })
}
