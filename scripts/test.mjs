// `npm test`. The suites are in suites/, which can be loaded only once the dependencies are installed.
import { importSource, runCommand } from './setup/checkout.mjs';
import { generate } from './setup/prepare.mjs';
import { onStopRequest } from './setup/stop-request.mjs';

onStopRequest(() => process.exit(1));

await runCommand(async () => {
  await generate();
  const { runSuites } = await importSource('scripts/suites/index.ts');
  process.exitCode = (await runSuites(process.argv.slice(2))) ? 0 : 1;
});
