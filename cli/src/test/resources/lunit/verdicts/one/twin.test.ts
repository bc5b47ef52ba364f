import { Test } from "@rbxts/lunit";

class Twin {
	@Test public same() {}
}

export = Twin;
