import { Order, Test } from "@rbxts/lunit";

class Hangs {
	@Test @Order(1) public before() {}
	@Test @Order(2) public forEver() {
		print("hanging");
		task.wait(600);
	}
	@Test @Order(3) public after() {}
}

export = Hangs;
