type Step = () => unknown;

// Shared between the launcher and Next.js's bundles.
const shared = globalThis as { highwaterShutdown?: Step[] };
const steps = (shared.highwaterShutdown ??= []);

export function onShutdown(step: Step): void {
  steps.push(step);
}

/** Undoes start-up, last step first. A step that fails or hangs does not hold up the rest. */
export async function shutDown(onError: (error: unknown) => void, patienceMs: number = 8000): Promise<void> {
  for (let step = steps.pop(); step; step = steps.pop()) {
    let timer: NodeJS.Timeout | undefined;
    const overdue = new Promise((_, reject) => {
      timer = setTimeout(() => reject(new Error('A shutdown step took too long.')), patienceMs);
    });
    await Promise.race([Promise.resolve().then(step), overdue]).catch(onError);
    clearTimeout(timer);
  }
}
