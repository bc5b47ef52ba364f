//! Text on its way to Java. A flood of it goes in batches, since an upcall costs more than a line.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

use crate::{codec, vm};

/// This many pieces in a row go at once, in case the VM is about to hang where no interrupt reaches.
const PROMPT_PIECES: u32 = 32;
const BATCH_BYTES: usize = 16 << 10;

#[derive(Default)]
pub struct Output {
    unsent: Vec<u8>,
    pub pieces_in_a_row: u32,
}

pub unsafe extern "C-unwind" fn write(state: *mut lua_State) -> c_int {
    unsafe {
        let mut length = 0;
        let text = ffi::luaL_checklstring(state, 1, &mut length);
        let output = &mut vm::current().output;
        output.unsent.extend(std::slice::from_raw_parts(text.cast::<u8>(), length));
        output.pieces_in_a_row = output.pieces_in_a_row.saturating_add(1);
        if output.pieces_in_a_row <= PROMPT_PIECES || output.unsent.len() >= BATCH_BYTES {
            flush();
        }
        0
    }
}

/// It leaves the Luau stack alone, so an interrupt may call it.
pub unsafe fn flush() {
    unsafe {
        let vm = vm::current();
        if !vm.output.unsent.is_empty() {
            vm.request.clear();
            codec::write_text(&mut vm.request, b"output");
            codec::write_text(&mut vm.request, &vm.output.unsent);
            vm.output.unsent.clear();
            (vm.options.upcall)(vm.request.as_ptr(), vm.request.len(), 2);
        }
    }
}
