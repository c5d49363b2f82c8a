export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME === 'nodejs') {
    const { closeDatabase } = await import('./server/platform/database');
    const { onShutdown } = await import('./server/platform/shutdown');
    const { announceSetupLink } = await import('./server/accounts/first-owner');
    const { startWorkers } = await import('./server/workers');
    onShutdown(closeDatabase);
    onShutdown(await startWorkers());
    await announceSetupLink();
  }
}
