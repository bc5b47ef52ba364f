// `vm.isSafe`, which `dev.troupe.luau.LuauVm` documents. Luau's C interface can set this flag but not read it.

#include "lobject.h"
#include "lstate.h"
#include "lualib.h"

extern "C" int troupe_is_safe(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    lua_pushboolean(state, hvalue(state->base)->safeenv);
    return 1;
}
