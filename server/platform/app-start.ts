// Next.js runs instrumentation.ts in the background, and carries on if that fails. This lets the
// launcher wait for the outcome, across the bundles that keep the two apart.
const shared = globalThis as { highwaterAppStart?: (outcome: Promise<void>) => void };

/** Ask before Next.js is loaded. Settles as the work given to `startApp` does. */
export function appStarted(): Promise<void> {
  return new Promise((resolve) => (shared.highwaterAppStart = resolve));
}

export async function startApp(work: () => Promise<void>): Promise<void> {
  const outcome = work();
  if (shared.highwaterAppStart) shared.highwaterAppStart(outcome);
  else await outcome;
}
