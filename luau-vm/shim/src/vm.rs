//! One VM, from creation to close, and the state that its callbacks share.

use std::cell::Cell;
use std::ffi::c_int;
use std::ptr;
use std::sync::atomic::AtomicI32;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua};

use crate::chunk::Chunk;
use crate::library;
use crate::watchdog::{Registration, Watch};

/// Takes a count of encoded values and returns the encoded reply. It never unwinds.
pub type Upcall = unsafe extern "C" fn(values: *const u8, length: usize, count: usize) -> *const u8;

/// Filled in by `dev.troupe.luau.LuauVm`.
#[repr(C)]
pub struct Options {
    pub upcall: Upcall,
    memory_limit: usize,
    pub optimise: c_int,
    /// Java sets this from any thread to end the run.
    pub cancelled: AtomicI32,
}

pub struct Vm<'a> {
    pub options: &'a Options,
    pub watch: Watch,
    pub request: Vec<u8>,
    /// The registry's reference to the table of shared globals.
    pub globals: c_int,
}

thread_local! {
    static CURRENT: Cell<*mut Vm<'static>> = const { Cell::new(ptr::null_mut()) };
}

/// The VM that this thread is running. The reference must not be held across a call into Luau.
pub unsafe fn current<'a>() -> &'a mut Vm<'static> {
    unsafe { &mut *CURRENT.get() }
}

/// Restores the outer VM, since an upcall may itself run one.
struct Entered(*mut Vm<'static>);

impl Drop for Entered {
    fn drop(&mut self) {
        CURRENT.set(self.0);
    }
}

pub unsafe fn run(chunk: *const Chunk, options: &Options) -> mlua::Result<()> {
    let lua = Lua::new();
    lua.enable_jit(false);
    lua.set_memory_limit(options.memory_limit)?;
    let mut vm = Vm { options, watch: Watch::new(), request: Vec::new(), globals: 0 };
    let _entered = Entered(CURRENT.replace((&raw mut vm).cast()));
    let mut main = ptr::null_mut::<lua_State>();
    let start: Function = unsafe {
        lua.exec_raw((), |state| {
            main = ffi::lua_mainthread(state);
            library::push_start(state, chunk);
        })
    }?;
    let _watched = unsafe { Registration::new(main) };
    start.call(())
}
