--!strict
return (nil :: any) :: { null: unknown, deserialize: (text: string) -> unknown }
