import { runCommand } from './setup/checkout.mjs';
import { build } from './setup/prepare.mjs';

await runCommand(build);
