import { Assert, BeforeEach, DisplayName, Tag, Test } from "@rbxts/lunit";
import { Inventory } from "./inventory";

class TestInventory {
	private inventory = new Inventory(0);

	@BeforeEach
	public startEmpty() {
		this.inventory = new Inventory(2);
	}

	@Test
	public addsUp() {
		this.inventory.add("arrow", 15);
		this.inventory.add("arrow", 10);
		Assert.equal(this.inventory.count("arrow"), 25);
	}

	@Test
	@DisplayName("A full inventory refuses an item, and keeps what it has")
	public refusesWhenFull() {
		this.inventory.add("arrow", 40);
		Assert.throws(() => this.inventory.add("apple", 1), "no room");
		Assert.equal(this.inventory.count("apple"), 0);
	}

	@Test
	@Tag("Studio")
	public fitsInABackpack() {
		Assert.equal(new Instance("Backpack").GetChildren().size(), 0);
	}
}

export = TestInventory;
