// Repeats a task that the game cannot continue without, until the service is back.

import { ApiError } from "./api.js";
import { isAborted, showError } from "./coach/message.js";
import { isTemporary, retryPause } from "./service.js";
import { session } from "./session.js";

/**
 * Runs the task, and throws if it fails. After a temporary failure it is also repeated in the
 * background, until it succeeds or the position changes.
 * @param {() => Promise<unknown>} task
 */
export async function keepTrying(task) {
  const { signal } = session;
  try {
    await task();
  } catch (error) {
    if (isTemporary(error)) setTimeout(() => signal.aborted || repeat(task), retryPause(error));
    throw error;
  }
}

/**
 * The first failure is already on screen, so another is shown only if it is not temporary.
 * @param {() => Promise<unknown>} task
 */
async function repeat(task) {
  try {
    await keepTrying(task);
  } catch (error) {
    if (isTemporary(error) || isAborted(error)) return;
    if (!(error instanceof ApiError)) throw error;
    showError(error, { retry: () => keepTrying(task) });
  }
}
