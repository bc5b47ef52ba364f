import { Assert, Test } from "@rbxts/lunit";

class Twin {
	@Test public same() {
		Assert.fail("the other twin");
	}
}

export = Twin;
