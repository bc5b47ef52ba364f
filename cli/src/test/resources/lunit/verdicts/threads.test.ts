import { Assert, Test } from "@rbxts/lunit";

class Threads {
	@Test
	public assertsAtOnce() {
		task.spawn(() => Assert.equal(1, 2, "at once"));
	}

	@Test
	public assertsAnHourLater() {
		task.delay(3600, () => Assert.equal(1, 2, "an hour later"));
	}

	@Test
	public raisesOnPurpose() {
		task.spawn(() => error("on purpose"));
	}
}

export = Threads;
