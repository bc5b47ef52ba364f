--!strict
return (nil :: any) :: { read: () -> string }
