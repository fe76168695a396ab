import { messageOf, repeat, stream } from "./api.js";

const RETRY_MILLIS = 1000;

/**
 * Follows a query's rows until the signal. It comes back after any failure and begins with the recent rows again,
 * which views take without harm. A hidden tab lets go, since a browser has only six connections to a member.
 * @param {string} query
 * @param {AbortSignal} signal
 * @param {object} on
 * @param {() => void} on.open
 * @param {(row: Row) => void} on.row
 * @param {(message: string) => void} on.gap
 * @param {(message: string) => void} on.lost
 */
export function feed(query, signal, on) {
  void repeat(RETRY_MILLIS, signal, async () => {
    const attempt = new AbortController();
    document.addEventListener("visibilitychange", () => attempt.abort(), { signal: attempt.signal });
    const either = AbortSignal.any([signal, attempt.signal]);
    try {
      for await (const { name, data } of stream(
        `api/v1/queries/${encodeURIComponent(query)}/rows?from_start=recent`,
        either,
      )) {
        if (name === "message") on.row(data);
        else if (name === "open") on.open();
        else if (name === "gap") on.gap(data.message);
        else break;
      }
      if (!either.aborted) on.lost("the rows have ended");
    } catch (error) {
      if (!either.aborted) on.lost(messageOf(error));
    } finally {
      attempt.abort();
    }
  });
}
