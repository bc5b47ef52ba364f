// `vm.userdata` and `vm.heldBy`, which `dev.troupe.luau.LuauVm` documents.

#include "holder.h"

#include "lgc.h"
#include "lobject.h"
#include "lstate.h"
#include "lualib.h"

// Unlike a `newproxy`, it can share its metatable, and `typeof` believes that table's `__type`.
extern "C" int troupe_userdata(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    lua_settop(state, 2);
    lua_newuserdatatagged(state, sizeof(TValue), TROUPE_HOLDER_TAG);
    // The collector has not seen it yet, and it never changes, so these writes need no barrier.
    Udata* holder = uvalue(state->top - 1);
    holder->metatable = hvalue(state->base);
    *reinterpret_cast<TValue*>(holder->data) = state->base[1];
    return 1;
}

extern "C" int troupe_held_by(lua_State* state) {
    if (state->top != state->base + 2) {
        luaL_error(state, "heldBy takes a value and a metatable");
    }
    const TValue* given = state->base;
    TValue* metatable = state->base + 1;
    if (ttisuserdata(given) && uvalue(given)->tag == TROUPE_HOLDER_TAG && ttistable(metatable) &&
        uvalue(given)->metatable == hvalue(metatable)) {
        // This is a write to the stack, which the collector may have been through.
        luaC_threadbarrier(state);
        *metatable = *reinterpret_cast<const TValue*>(uvalue(given)->data);
    } else {
        setnilvalue(metatable);
    }
    return 1;
}
