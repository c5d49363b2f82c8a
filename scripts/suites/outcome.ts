export interface Outcome {
  passed: number;
  failed: number;
  /** Tests that skipped themselves. */
  skipped: number;
  /** Set if the whole suite could not run: what is missing, and how to get it. */
  unavailable?: string;
}

export function unavailable(missing: string, installCommand: string): Outcome {
  return {
    passed: 0,
    failed: 0,
    skipped: 0,
    unavailable: `needs ${missing}. Install with: ${installCommand}`,
  };
}

/** A runner that fails with no failed test, or that ran nothing, still counts as one failure. */
export function counted(
  succeeded: boolean,
  { passed = 0, failed = 0, skipped = 0 }: Partial<Outcome>,
): Outcome {
  return { passed, skipped, failed: failed || (succeeded && passed > 0 ? 0 : 1) };
}

export function summarise(outcomes: Map<string, Outcome>, ci: boolean): { text: string; succeeded: boolean } {
  const total = { passed: 0, failed: 0 };
  const lines = [...outcomes].map(([name, { passed, failed, skipped, unavailable }]) => {
    total.passed += passed;
    total.failed += unavailable && ci ? 1 : failed;
    if (unavailable) return `${name}: ${ci ? 'FAILED' : 'SKIPPED'}, ${unavailable}`;
    return `${name}: ${failed ? `FAILED (${failed} of ${passed + failed})` : `ok (${passed})`}${skipped ? `, ${skipped} skipped` : ''}`;
  });
  return {
    text: [...lines, `${total.passed} passed, ${total.failed} failed`].join('\n'),
    succeeded: total.failed === 0,
  };
}
