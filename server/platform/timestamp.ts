/** Epoch milliseconds as a timestamptz parameter. */
export function timestamp(at: number): string {
  if (Number.isFinite(at)) return new Date(at).toISOString();
  return at > 0 ? 'infinity' : '-infinity';
}
