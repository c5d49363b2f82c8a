import pino from 'pino';
import { settings } from './settings';

/** JSON lines on standard error, which leaves standard output to a command's own answer. */
export const log = pino(
  {
    level: settings().logLevel,
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    // The pool hangs its client, connection settings and all, on the errors that it raises.
    redact: { paths: ['err.client'], remove: true },
  },
  pino.destination({ fd: 2, sync: true }),
);
