// Whether the page is waiting for the server, in which case what it shows may be about to change.

let pending = 0;

/** Announces "failed" when work fails, and then "idle" when none is left. */
export const activity = new EventTarget();

export const isBusy = () => pending > 0;

export const reportFailure = () => activity.dispatchEvent(new Event("failed"));

export async function busy(work) {
  pending += 1;
  document.body.ariaBusy = "true";
  try {
    return await work();
  } catch (error) {
    reportFailure();
    throw error;
  } finally {
    pending -= 1;
    if (!isBusy()) activity.dispatchEvent(new Event("idle")); // which may start more work
    document.body.ariaBusy = String(isBusy());
  }
}
