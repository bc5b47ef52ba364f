import { AfterAll, AfterEach, BeforeAll, BeforeEach, Order, Test } from "@rbxts/lunit";

export class BadBeforeAll {
	@BeforeAll public connect() {
		throw "no database";
	}
	@Test public first() {}
	@Test public second() {}
}

export class BadBeforeEach {
	private calls = 0;
	@BeforeEach public async prepare() {
		if (++this.calls === 2) throw "second set-up";
	}
	@Test @Order(1) public first() {}
	@Test @Order(2) public second() {}
}

export class BadAfterEach {
	private calls = 0;
	@AfterEach public tidy() {
		if (++this.calls === 1) throw "first tear-down";
	}
	@Test @Order(1) public first() {}
	@Test @Order(2) public second() {}
}

export class BadAfterAll {
	@AfterAll public close() {
		throw "cannot close";
	}
	@Test public first() {}
}

export class BadConstructor {
	public constructor() {
		throw "cannot build";
	}
	@Test public first() {}
}

export class CallsItsOwnHook {
	private isStrict = false;
	@BeforeEach @Test public check() {
		if (this.isStrict) throw "caught by the test";
	}
	@Test public first() {
		this.isStrict = true;
		pcall(() => this.check());
		this.isStrict = false;
	}
}
