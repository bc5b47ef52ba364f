//! Luau's debug hooks, for a VM that has a debugger; `dev.troupe.luau.LuauVm` documents the functions.

use std::ffi::{CStr, c_int};
use std::sync::atomic::Ordering;

use mlua::ffi::{self, lua_Debug, lua_State};

use crate::{vm, watchdog};

pub const FUNCTIONS: [(&CStr, ffi::lua_CFunction); 6] = [
    (c"hook", hook),
    (c"step", step),
    (c"breakpoint", breakpoint),
    (c"locals", locals),
    (c"upvalues", upvalues),
    (c"aside", aside),
];

#[derive(Default)]
pub struct Hooks {
    /// The registry's reference to the Luau function that hears of each stop.
    listener: c_int,
    /// The start of the names of the chunks in which a step never ends.
    hidden: Vec<u8>,
    /// The thread, depth and line of the last step.
    last: (usize, c_int, c_int),
    is_aside: bool,
}

/// Has the listener called at the next line, if Java has asked for its attention.
pub unsafe fn heed(state: *mut lua_State) {
    unsafe {
        let vm = vm::current();
        if vm.hooks.listener != 0 && vm.options.attention.load(Ordering::Relaxed) != 0 {
            set_stepping(state, true);
        }
    }
}

unsafe fn set_stepping(state: *mut lua_State, is_on: bool) {
    unsafe {
        if !is_on {
            vm::current().hooks.last = (0, 0, 0);
        }
        (*ffi::lua_callbacks(state)).debugstep = if is_on { Some(on_step) } else { None };
    }
}

unsafe extern "C-unwind" fn on_step(state: *mut lua_State, at: *mut lua_Debug) {
    unsafe {
        let hooks = &mut vm::current().hooks;
        let here = (state as usize, ffi::lua_stackdepth(state), (*at).currentline);
        if hooks.is_aside || std::mem::replace(&mut hooks.last, here) == here {
            return;
        }
        let mut frame: lua_Debug = std::mem::zeroed();
        ffi::lua_getinfo(state, 0, c"s".as_ptr(), &mut frame);
        if !CStr::from_ptr(frame.source).to_bytes().starts_with(&hooks.hidden) {
            tell(state, false);
        }
    }
}

unsafe extern "C-unwind" fn on_break(state: *mut lua_State, _: *mut lua_Debug) {
    unsafe {
        if !vm::current().hooks.is_aside {
            tell(state, true);
        }
    }
}

unsafe fn tell(state: *mut lua_State, is_breakpoint: bool) {
    unsafe {
        let vm = vm::current();
        ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, vm.hooks.listener);
        ffi::lua_pushboolean(state, c_int::from(is_breakpoint));
        ffi::lua_pushboolean(state, vm.options.attention.swap(0, Ordering::Relaxed));
        if call_aside(state, 2, 0, None) != ffi::LUA_OK {
            ffi::lua_error(state);
        }
    }
}

/// A protected call that sets off no hook, and that the VM's deadline waits for.
unsafe fn call_aside(state: *mut lua_State, arguments: c_int, results: c_int, limit_ms: Option<f64>) -> c_int {
    unsafe {
        let was_aside = std::mem::replace(&mut vm::current().hooks.is_aside, true);
        let held = watchdog::hold(limit_ms);
        let status = ffi::lua_pcall(state, arguments, results, 0);
        watchdog::release(held);
        vm::current().hooks.is_aside = was_aside;
        status
    }
}

unsafe extern "C-unwind" fn hook(state: *mut lua_State) -> c_int {
    unsafe {
        let hooks = &mut vm::current().hooks;
        hooks.hidden = CStr::from_ptr(ffi::luaL_checkstring(state, 2)).to_bytes().to_vec();
        hooks.listener = ffi::lua_ref(state, 1);
        (*ffi::lua_callbacks(state)).debugbreak = Some(on_break);
        // A thread cannot begin to step while it runs, but those that it makes inherit this.
        ffi::lua_singlestep(state, 1);
        0
    }
}

unsafe extern "C-unwind" fn step(state: *mut lua_State) -> c_int {
    unsafe { set_stepping(state, ffi::lua_toboolean(state, 1) != 0) };
    0
}

unsafe extern "C-unwind" fn breakpoint(state: *mut lua_State) -> c_int {
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TFUNCTION);
        let line = ffi::lua_breakpoint(state, 1, ffi::luaL_checkinteger_(state, 2), ffi::lua_toboolean(state, 3));
        ffi::lua_pushnumber(state, f64::from(line));
        1
    }
}

/// Pushes a list of `{ name, value }`. `fetch` pushes the value with some number, and gives its name or null.
unsafe fn list(state: *mut lua_State, fetch: impl Fn(c_int) -> *const std::ffi::c_char) -> c_int {
    unsafe {
        ffi::lua_createtable(state, 0, 0);
        for number in 1.. {
            let name = fetch(number);
            if name.is_null() {
                break;
            }
            ffi::lua_createtable(state, 0, 2);
            ffi::lua_insert(state, -2);
            ffi::lua_setfield(state, -2, c"value".as_ptr());
            ffi::lua_pushstring(state, name);
            ffi::lua_setfield(state, -2, c"name".as_ptr());
            ffi::lua_rawseti_(state, -2, number);
        }
        1
    }
}

unsafe extern "C-unwind" fn locals(state: *mut lua_State) -> c_int {
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTHREAD);
        let (thread, level) = (ffi::lua_tothread(state, 1), ffi::luaL_checkinteger_(state, 2));
        ffi::lua_rawcheckstack(thread, 1);
        list(state, |number| {
            let name = ffi::lua_getlocal(thread, level, number);
            if !name.is_null() && thread != state {
                ffi::lua_xmove(thread, state, 1);
            }
            name
        })
    }
}

unsafe extern "C-unwind" fn upvalues(state: *mut lua_State) -> c_int {
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TFUNCTION);
        list(state, |number| ffi::lua_getupvalue(state, 1, number))
    }
}

unsafe extern "C-unwind" fn aside(state: *mut lua_State) -> c_int {
    unsafe {
        let limit_ms = (ffi::lua_isnumber(state, 1) != 0).then(|| ffi::lua_tonumber(state, 1));
        let status = call_aside(state, ffi::lua_gettop(state) - 2, ffi::LUA_MULTRET, limit_ms);
        ffi::lua_pushboolean(state, c_int::from(status == ffi::LUA_OK));
        ffi::lua_replace(state, 1);
        ffi::lua_gettop(state)
    }
}
