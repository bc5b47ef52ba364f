import { Disabled, Test } from "@rbxts/lunit";

abstract class Base {
	@Test public inherited() {}
}

export default class Heir extends Base {
	@Test public own() {}
}

@Disabled("whole class")
export class Off {
	@Test public never() {}
}

class Hidden {
	@Test public forgotten() {}
}
