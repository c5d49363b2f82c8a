import { ensureLabPrograms } from '../../e2e/lab/programs';
import { AppError } from '../../server/platform/errors';
import { GO_MISSING, goSuite, hasGo } from './go';
import { browserSuite, playwrightSuite, vitestSuite } from './javascript';
import { counted, summarise, unavailable, type Outcome } from './outcome';

async function labSuite(): Promise<Outcome> {
  if (!(await hasGo())) return GO_MISSING;
  const { missing, installCommand } = await ensureLabPrograms();
  return missing.length ? unavailable(missing.join(', '), installCommand) : browserSuite('lab');
}

const SUITES = new Map<string, () => Promise<Outcome>>([
  ['unit', () => vitestSuite('unit')],
  ['database', () => vitestSuite('database')],
  ['agent', goSuite],
  ['launcher', () => playwrightSuite('launcher')],
  ['pages', () => browserSuite('pages')],
  ['lab', labSuite],
]);

/** Runs the named suites, or all of them, and says whether they passed. */
export async function runSuites(names: string[]): Promise<boolean> {
  const unknown = names.find((name) => !SUITES.has(name));
  if (unknown) {
    throw new AppError(
      'invalid',
      `There is no suite "${unknown}". Pick from: ${[...SUITES.keys()].join(', ')}.`,
    );
  }
  const outcomes = new Map<string, Outcome>();
  for (const [name, suite] of SUITES) {
    if (names.length && !names.includes(name)) continue;
    console.log(`\n== ${name}`);
    const outcome = await suite().catch((error) => {
      console.error(error);
      return counted(false, {});
    });
    outcomes.set(name, outcome);
  }
  const { text, succeeded } = summarise(outcomes, /^(true|1)$/i.test(process.env.CI ?? ''));
  console.log(`\n${text}`);
  return succeeded;
}
