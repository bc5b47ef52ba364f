--!strict
-- Loads one chunk without running it, and returns its instrumented lines.

local vm: any = ...
return vm.coverage(vm.load(nil, "file"))
