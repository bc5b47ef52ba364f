function connect(): number {
	throw "there is no engine here";
}

export const version = connect();
