import { Assert, Decorators, Tag, Test } from "@rbxts/lunit";
import { PARALLEL, Slow } from "./tags";

let calls = 0;

@Tag(PARALLEL)
class Split {
	@Test
	@Decorators.Each([
		[1],
		[2],
	])
	public rows(_row: number) {
		Assert.equal(++calls, 1, "not alone");
	}

	@Test public alone() {
		Assert.equal(++calls, 1, "not alone");
	}

	@Test @Slow public sweep() {}

	@Test @Tag("Studio") public mounts() {
		Assert.fail("ran");
	}
}

export = Split;
