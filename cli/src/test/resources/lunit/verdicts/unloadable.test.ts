import { Assert, Test } from "@rbxts/lunit";
import { version } from "./engine";

class Unloadable {
	@Test public needsTheEngine() {
		Assert.equal(version, 1);
	}
}

export = Unloadable;
