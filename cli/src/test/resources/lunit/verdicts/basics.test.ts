import { Assert, BeforeEach, Decorators, Disabled, DisplayName, Negated, Runtime, Test, Timeout } from "@rbxts/lunit";

const { Each, Repeat, Retry } = Decorators;
const WORD = "comput";

class Basics {
	private tries = 0;
	private iterations = 0;
	private ready = false;

	@BeforeEach
	public setUp() {
		this.ready = true;
	}

	@Test
	@DisplayName(`${WORD}ed name`)
	public passes() {
		print("hello from passes");
		Assert.true(this.ready && Runtime.isLune() && !Runtime.isRoblox());
	}

	@Test
	public failsOnItsSecondAssertion() {
		Assert.equal(1, 1);
		Assert.equal(1, 2, "one is not two");
	}

	@Test
	public async failsAfterWaiting() {
		await Promise.delay(0.01);
		Assert.fail("late");
	}

	@Test
	@Repeat(3)
	public failsOnlyInTheMiddle() {
		Assert.true(++this.iterations !== 2, "second iteration");
	}

	@Test
	@Retry(2)
	public passesOnTheLastRetry() {
		Assert.equal(++this.tries, 3);
	}

	@Test
	@Each([["1"], [1]])
	public hasRowsWithOneLabel(value: unknown) {
		Assert.true(typeIs(value, "number"), "not a number");
	}

	@Test
	@Timeout(60_000)
	public failsUnderATimeout() {
		Assert.fail("the real reason");
	}

	@Test
	@Timeout(5)
	public async timesOut() {
		await Promise.delay(600);
	}

	@Test
	@Negated
	public negatedAndThrows() {
		throw "as it should";
	}

	@Test
	@Negated
	public negatedButPasses() {}

	@Test
	@Disabled("not yet")
	public isDisabled() {
		Assert.fail();
	}

	@Test
	public waitsInRealTime() {
		const began = os.clock();
		task.wait(0.02);
		Assert.true(os.clock() - began >= 0.015 && game.GetService("Players") !== undefined);
	}
}

export = Basics;
