//! Statement coverage, summed by line.

use std::ffi::{c_char, c_int, c_void};

use mlua::ffi::{self, lua_State};

unsafe extern "C-unwind" fn add(
    sums: *mut c_void,
    _: *const c_char,
    _: c_int,
    _: c_int,
    hits: *const c_int,
    size: usize,
) {
    let (sums, hits) = unsafe { (&mut *sums.cast::<Vec<i32>>(), std::slice::from_raw_parts(hits, size)) };
    sums.resize(size, -1);
    for (sum, &hit) in sums.iter_mut().zip(hits) {
        *sum = if hit < 0 { *sum } else { (*sum).max(0).saturating_add(hit) };
    }
}

/// `vm.coverage(fn)`: a buffer of 32-bit pairs, line then hits, for each instrumented line of the
/// loaded chunk `fn`. Functions that were never built are left out.
pub unsafe extern "C-unwind" fn of_function(state: *mut lua_State) -> c_int {
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TFUNCTION);
        let mut sums = Vec::<i32>::new();
        ffi::lua_getcoverage(state, 1, (&raw mut sums).cast(), add);
        let lines = || sums.iter().enumerate().filter(|(_, hits)| **hits >= 0);
        let pairs = ffi::lua_newbuffer(state, lines().count() * 8).cast::<[i32; 2]>();
        for (position, (line, &hits)) in lines().enumerate() {
            pairs.add(position).write_unaligned([line as i32, hits]);
        }
        1
    }
}
