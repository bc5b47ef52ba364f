--!strict
export type Bytecode = {}

return (nil :: any) :: {
	compile: (source: string) -> Bytecode,
	load: (bytecode: Bytecode, name: string, globals: { [any]: any }?) -> (...any) -> ...any,
}
