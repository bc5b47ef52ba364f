import { Test } from "@rbxts/lunit";
import { store } from "./store";

class Setup {
	@Test public fills() {
		store.set("coins", 5);
	}
}

export = Setup;
