// Luau orders a table's keys, and names a value in `tostring`, by its address, which differs between runs.
// `build.rs` has it use these instead.
#pragma once

#include <stdint.h>

union GCObject;

// The object's address until the VM starts numbering, and for ever if it was asked for before then.
// Otherwise a number that depends only on the order in which objects were first asked about.
const void* troupe_identity(GCObject* object);
