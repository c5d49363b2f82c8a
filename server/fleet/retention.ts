/** A day longer than a report may be late. */
export const RAW_DAYS = 8;

/** Thirteen months, since audits look back a year. */
export const HISTORY_DAYS = 397;

/** History older than this is never worked out again, as the facts behind it may be gone. */
export const REWORKED_MS = (HISTORY_DAYS - 1) * 86_400_000;
