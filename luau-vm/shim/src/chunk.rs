//! Compiled source, shared by every VM that loads it.

use std::ffi::{CStr, c_int, c_void};
use std::sync::Arc;

use mlua::chunk::Compiler;
use mlua::{Error, ffi};

use crate::bytecode;

/// Globals whose fields change while a module runs, so that the compiler must not cache them.
const MUTABLE_GLOBALS: [&str; 7] = ["game", "Game", "plugin", "script", "shared", "workspace", "Workspace"];

/// What Java reads from a handle; `dev.troupe.luau.Chunk` mirrors the layout.
#[repr(C)]
pub struct Facts {
    /// The bytecode or, if `failed`, the compiler's message.
    data: *const u8,
    length: usize,
    failed: bool,
    pub touches_globals: bool,
    has_loops: bool,
}

#[repr(C)]
pub struct Chunk {
    pub facts: Facts,
    data: Box<[u8]>,
}

// SAFETY: `facts.data` points into `data`, which never changes.
unsafe impl Send for Chunk {}
unsafe impl Sync for Chunk {}

impl Chunk {
    pub fn compile(source: &[u8], covered: bool) -> Chunk {
        // Level 2 would inline functions, and real tests read tracebacks.
        let compiled = Compiler::new()
            .set_optimization_level(1)
            .set_debug_level(1)
            .set_coverage_level(u8::from(covered))
            .set_mutable_globals(MUTABLE_GLOBALS)
            .add_disabled_builtin("getmetatable")
            .compile(source);
        let failed = compiled.is_err();
        let data: Box<[u8]> = match compiled {
            Ok(bytecode) => bytecode.into(),
            Err(Error::SyntaxError { message, .. }) => message.into_bytes().into(),
            Err(other) => other.to_string().into_bytes().into(),
        };
        let traits = if failed { bytecode::UNKNOWN } else { bytecode::scan(&data) };
        let facts = Facts {
            data: data.as_ptr(),
            length: data.len(),
            failed,
            touches_globals: traits.touches_globals,
            has_loops: traits.has_loops,
        };
        Chunk { facts, data }
    }

    /// Pushes the chunk's function, bound to the thread's globals, or else a message. Unless `whole`,
    /// each inner function is built on its first use.
    pub unsafe fn load(this: *const Chunk, state: *mut ffi::lua_State, name: &CStr, whole: bool) -> c_int {
        unsafe extern "C" fn release(owner: *mut c_void) {
            unsafe { Arc::decrement_strong_count(owner.cast::<Chunk>()) };
        }
        unsafe {
            let Facts { data, length, failed, .. } = (*this).facts;
            if failed {
                ffi::lua_pushlstring(state, data.cast(), length);
                return ffi::LUA_ERRSYNTAX;
            }
            if whole {
                return ffi::luau_load(state, name.as_ptr(), data.cast(), length, 0);
            }
            Arc::increment_strong_count(this);
            ffi::luau_loadlazy(state, name.as_ptr(), data.cast(), length, 0, this.cast_mut().cast(), Some(release))
        }
    }
}
