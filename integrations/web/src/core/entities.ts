/** The page's entities, by the numbers that the runtime knows them by. */
export class EntityTable<Entity> {
  /** A number is not used again until the table is cleared, so a stale one finds nothing. */
  readonly byNumber: (Entity | undefined)[] = [];
  readonly #numbers = new Map<Entity, number>();

  numberOf(entity: Entity): number {
    let number = this.#numbers.get(entity);
    if (number === undefined) {
      number = this.byNumber.length;
      this.byNumber.push(entity);
      this.#numbers.set(entity, number);
    }
    return number;
  }

  get(number: number | undefined): Entity | undefined {
    return number === undefined ? undefined : this.byNumber[number];
  }

  /** Gives the number that it had. */
  remove(entity: Entity): number | undefined {
    const number = this.#numbers.get(entity);
    if (number !== undefined) {
      this.byNumber[number] = undefined;
      this.#numbers.delete(entity);
    }
    return number;
  }

  clear(): void {
    this.byNumber.length = 0;
    this.#numbers.clear();
  }
}
