import { byId } from "./controls/dom.js";

/** Says something in the live status line. */
export function say(message: string, isProblem = false): void {
  const line = byId("status");
  line.textContent = message;
  line.classList.toggle("problem", isProblem);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Runs an action, and shows its error if it throws. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    say(messageOf(error), true);
  }
}

/** Shows how far a load has come, from 0 to 1; or with null, that none is under way. */
export function showProgress(share: number | null): void {
  Object.assign(byId("progress"), { hidden: share === null, value: share ?? 0 });
}
