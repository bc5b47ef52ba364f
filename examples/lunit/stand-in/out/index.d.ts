type Decorator = (target: object, method?: string) => void;

export const Test: Decorator;
export const Negated: Decorator;
export const BeforeAll: Decorator;
export const BeforeEach: Decorator;
export const AfterEach: Decorator;
export const AfterAll: Decorator;
export const DisplayName: (name: string) => Decorator;
export const Tag: (...tags: string[]) => Decorator;
export const Disabled: (message?: string) => Decorator;
export const Timeout: (ms: number) => Decorator;
export const Order: (order: number) => Decorator;

export const Decorators: {
	Test: Decorator;
	Tag: typeof Tag;
	Only: Decorator;
	Skip: (condition: boolean, message?: string) => Decorator;
	Each: (rows: ReadonlyArray<ReadonlyArray<unknown>>) => Decorator;
	Retry: (retries: number) => Decorator;
	Repeat: (times: number) => Decorator;
};

export const Assert: {
	equal<T>(actual: T, expected: T, message?: string): void;
	true(value: boolean, message?: string): void;
	throws(body: () => unknown, text?: string): void;
	fail(message?: string): void;
};

export const Runtime: { isRoblox: () => boolean; isLune: () => boolean };
