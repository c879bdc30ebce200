/** Servers refuse a URL much longer than this, so a longer value, such as a large draft, lasts only for the visit. */
const LONGEST_VALUE = 4000;

/** The page's state, which lives in its URL. */
export class Address {
  private readonly query = new URLSearchParams(location.search);
  private pendingWrite = 0;

  get(key: string): string | null {
    return this.query.get(key);
  }

  /** The entries whose keys are `prefix.name`, by name. */
  group(prefix: string): [string, string][] {
    return [...this.query]
      .filter(([key]) => key.slice(0, key.lastIndexOf(".") + 1) === `${prefix}.`)
      .map(([key, value]) => [key.slice(prefix.length + 1), value]);
  }

  set(key: string, value: string | null): void {
    if (value === null) this.query.delete(key);
    else this.query.set(key, value);
    // Safari throws when a dragged slider rewrites the history too often.
    clearTimeout(this.pendingWrite);
    this.pendingWrite = setTimeout(() => history.replaceState(null, "", `?${this.written()}`), 150);
  }

  private written(): URLSearchParams {
    return new URLSearchParams(
      [...this.query].filter(([, value]) => encodeURIComponent(value).length <= LONGEST_VALUE),
    );
  }

  /** Forgets all but the engine, for another scene. */
  moveTo(scene: string): void {
    for (const key of [...this.query.keys()]) if (key !== "engine") this.query.delete(key);
    this.set("scene", scene);
  }
}
