--# selene: allow(undefined_variable, unscoped_variables, unused_variable)
leaked = true
_G.loads = (_G.loads or 0) + 1
return { script = script }
