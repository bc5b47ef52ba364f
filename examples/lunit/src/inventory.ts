export const STACK_SIZE = 20;

export function stacksFor(count: number): number {
	return math.ceil(count / STACK_SIZE);
}

export class Inventory {
	private readonly counts = new Map<string, number>();

	public constructor(private readonly slots: number) {}

	public count(item: string): number {
		return this.counts.get(item) ?? 0;
	}

	public add(item: string, count: number): void {
		let used = stacksFor(this.count(item) + count);
		for (const [other, held] of this.counts) {
			used += other === item ? 0 : stacksFor(held);
		}
		if (used > this.slots) throw `no room for ${count} ${item}`;
		this.counts.set(item, this.count(item) + count);
	}
}
