import { Assert, Test } from "@rbxts/lunit";
import { store } from "./store";

class Consumer {
	@Test public spends() {
		Assert.equal(store.get("coins"), 5, "the store is empty");
	}
}

export = Consumer;
