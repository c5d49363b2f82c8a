import { runCommand } from './setup/checkout.mjs';
import { generate } from './setup/prepare.mjs';

await runCommand(generate);
