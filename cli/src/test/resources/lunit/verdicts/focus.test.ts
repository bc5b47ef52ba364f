import { Assert, Decorators, Tag, Test } from "@rbxts/lunit";

@Tag("Parallel")
class Focus {
	@Test @Decorators.Only public chosen() {}
	@Test public displaced() {
		Assert.fail("ran");
	}
}

export = Focus;
