--# selene: allow(undefined_variable)
task.wait(1)
return {}
