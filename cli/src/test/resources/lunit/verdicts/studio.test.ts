import { Assert, Decorators, DisplayName } from "@rbxts/lunit";
import { version } from "./engine";

@Decorators.Tag("studio")
@DisplayName("Never loaded")
class StudioOnly {
	@Decorators.Test public needsTheEngine() {
		Assert.equal(version, 1);
	}
}

export = StudioOnly;
