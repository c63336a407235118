const KEPT = 16;

/** The last few entities that came, went, or gained or lost a component. With these a query can mend its result. */
export class RecentChanges {
  count = 0;
  private readonly entities = new Uint32Array(KEPT);

  note(entity: number): void {
    this.entities[this.count++ % KEPT] = entity;
  }

  /** Those since there had been `count`, unless they are too many. */
  since(count: number): number[] | undefined {
    if (this.count - count > KEPT) return undefined;
    const entities: number[] = [];
    for (let i = count; i < this.count; i++) entities.push(this.entities[i % KEPT]);
    return entities;
  }
}
