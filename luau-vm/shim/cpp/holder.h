// A userdata with this tag holds one Luau value. `build.rs` has the collector mark it.
#pragma once

constexpr int TROUPE_HOLDER_TAG = 1;
