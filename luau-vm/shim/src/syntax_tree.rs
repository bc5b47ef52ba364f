//! Exports `cpp/syntax_tree.cpp`, since the library shows only the symbols that Rust defines.

use std::ffi::c_void;

unsafe extern "C" {
    fn troupe_cpp_parse(source: *const u8, length: usize) -> *mut c_void;
    fn troupe_cpp_free(tree: *mut c_void);
}

/// At the deepest nesting that it allows, the parser needs more than the 1 MB of an ordinary thread.
pub fn with_room_to_parse<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(3 << 20, 8 << 20, work)
}

/// Returns a tree, which `troupe_release_tree` frees, or null if memory ran out.
///
/// # Safety
/// `source` must point at `length` readable bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn troupe_parse(source: *const u8, length: usize, _: usize) -> *mut c_void {
    with_room_to_parse(|| unsafe { troupe_cpp_parse(source, length) })
}

/// # Safety
/// `tree` must come from `troupe_parse` and be released once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn troupe_release_tree(tree: *mut c_void, _: usize, _: usize) -> usize {
    unsafe { troupe_cpp_free(tree) };
    0
}
