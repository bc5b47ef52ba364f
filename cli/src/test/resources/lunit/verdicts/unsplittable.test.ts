import { BeforeAll, Tag, Test } from "@rbxts/lunit";

@Tag("parallel")
class Unsplittable {
	@BeforeAll public fill() {}
	@Test public reads() {}
}

export = Unsplittable;
