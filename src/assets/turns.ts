/** Runs at most so many jobs at once, and the rest in the order in which they came. */
export class Turns {
  private readonly waiting: (() => void)[] = [];

  constructor(private free: number) {}

  async take<T>(job: () => Promise<T>): Promise<T> {
    if (this.free) this.free--;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      return await job();
    } finally {
      if (this.waiting.length) this.waiting.shift()!();
      else this.free++;
    }
  }
}
