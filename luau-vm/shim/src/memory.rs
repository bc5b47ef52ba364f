//! A VM's allocator, which enforces its limit.

use std::alloc::{Layout, alloc, dealloc, realloc};
use std::ffi::c_void;
use std::ptr;

const ALIGNMENT: usize = 16;

/// A `lua_Alloc` whose context points at the number of bytes that the VM may still take.
pub unsafe extern "C" fn allocate(left: *mut c_void, block: *mut c_void, old_size: usize, size: usize) -> *mut c_void {
    unsafe {
        let left = &mut *left.cast::<usize>();
        let Some(after) = (*left + old_size).checked_sub(size) else {
            return ptr::null_mut();
        };
        let old = Layout::from_size_align_unchecked(old_size, ALIGNMENT);
        let moved = match (block.is_null(), size) {
            (true, 0) => ptr::null_mut(),
            (true, _) => alloc(Layout::from_size_align_unchecked(size, ALIGNMENT)),
            (false, 0) => {
                dealloc(block.cast(), old);
                ptr::null_mut()
            }
            (false, _) => realloc(block.cast(), old, size),
        };
        if size == 0 || !moved.is_null() {
            *left = after;
        }
        moved.cast()
    }
}
