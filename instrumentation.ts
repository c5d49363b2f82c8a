import { startApp } from './server/platform/app-start';

export function register(): Promise<void> {
  return startApp(async () => {
    if (process.env.NEXT_RUNTIME === 'nodejs') {
      const { closeDatabase } = await import('./server/platform/database');
      const { onShutdown } = await import('./server/platform/shutdown');
      const { announceSetupLink } = await import('./server/accounts/first-owner');
      const { startWorkers } = await import('./server/workers');
      onShutdown(closeDatabase);
      onShutdown(await startWorkers());
      await announceSetupLink();
    }
  });
}
