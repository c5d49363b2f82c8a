import { importSource, runCommand } from './setup/checkout.mjs';
import { checkSettings } from './setup/preflight.mjs';
import { generate } from './setup/prepare.mjs';

await runCommand(async () => {
  checkSettings();
  await generate();
  const { main } = await importSource('server/cli/main.ts');
  console.log(await main(process.argv.slice(2)));
});
