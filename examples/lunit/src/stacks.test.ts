import { Assert, Decorators, Tag, Test } from "@rbxts/lunit";
import { STACK_SIZE, stacksFor } from "./inventory";

@Tag("Parallel")
class TestStacks {
	@Test
	@Decorators.Each([
		[0, 0],
		[20, 1],
		[21, 2],
	])
	public roundsUp(count: number, stacks: number) {
		Assert.equal(stacksFor(count), stacks);
	}

	@Test
	@Tag("Slow")
	public neverWastesAStack() {
		for (const count of $range(1, 1_000_000)) {
			Assert.true(stacksFor(count) * STACK_SIZE - count < STACK_SIZE);
		}
	}
}

export = TestStacks;
