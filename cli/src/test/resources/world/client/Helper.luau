--# selene: allow(undefined_variable)
return script.Parent.Name
