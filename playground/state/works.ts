import { isAddressBehind, stamp } from "./address.js";
import { areSame, type State } from "./state.js";
import { loadWorks, saveWork, type WorkRecord } from "./storage.js";
import { Work } from "./work.js";

const workIn = ({ present, past, future }: WorkRecord): Work => new Work(present, past, future);

/** Every scene's work, in step with the browser's store and with its other tabs. */
export class Works {
  /** Resolves when all that has been kept is stored. */
  saved = Promise.resolve();
  private readonly works = new Map<string, Work>();
  private records = new Map<string, WorkRecord>();
  /** What another tab has made of a scene, since this one last took it up. */
  private readonly elsewhere = new Map<string, WorkRecord>();
  private readonly tabs = new BroadcastChannel("babylonjs-natural-materials");

  constructor(private readonly isOnShow: (scene: string) => boolean) {
    this.tabs.onmessage = ({ data: [scene, record] }: MessageEvent<[string, WorkRecord]>) =>
      this.elsewhere.set(scene, record);
  }

  /** Files that no work refers to are deleted, but for those in `address`. */
  async load(address: string): Promise<void> {
    this.records = await loadWorks(address);
    for (const [scene, record] of this.records) this.works.set(scene, workIn(record));
  }

  /** Whether this tab changed a scene after it last wrote the address that it has now loaded. */
  isAheadOfAddress(scene: string): boolean {
    const record = this.records.get(scene);
    return !!record && isAddressBehind(record);
  }

  of(scene: string): Work {
    const record = !this.isOnShow(scene) && this.elsewhere.get(scene);
    if (record && this.elsewhere.delete(scene)) this.works.set(scene, workIn(record));
    return this.works.get(scene) ?? new Work();
  }

  /** Another tab's work on the same scene becomes the first step of this, so that neither is lost. */
  keep(scene: string, work: Work): void {
    const before = this.works.get(scene) ?? new Work();
    const isSame = areSame(before.present, work.present) && before.past.length === work.past.length;
    const other: State | undefined = isSame ? undefined : this.elsewhere.get(scene)?.present;
    const kept = other ? work.startingFrom(other) : work;
    this.works.set(scene, kept);
    if (isSame) return;
    this.elsewhere.delete(scene);
    const record = { past: kept.past, present: kept.present, future: kept.future, ...stamp() };
    this.tabs.postMessage([scene, record]);
    this.saved = saveWork(scene, record);
  }
}
