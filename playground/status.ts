import { byId } from "./controls/dom.js";

/** Says something in the live status line. */
export function say(message: string, isProblem = false): void {
  const line = byId("status");
  line.textContent = message;
  line.classList.toggle("problem", isProblem);
}

/** Runs an action, and shows its error if it throws. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    say(error instanceof Error ? error.message : String(error), true);
  }
}
