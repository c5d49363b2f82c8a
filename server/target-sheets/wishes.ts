import type { CurrentTier } from '../fleet/tiers';
import { defaultScenarios } from '../model/annotations';
import type { Target } from '../model/target';
import { BadRow, fold, quoted, readFigure, readScenarios, saysNothing, unguard } from './cells';
import { figuresOf, markOf, readExported, sameFigure, SLOTS, type Exported } from './figures';
import { cellOf, type Sheet, type SheetRow } from './read-sheet';
import { isByHand, type Targeted } from './targets-in-force';

/** What a sheet asks for one workload. Undefined asks for nothing. */
export interface Wish {
  row: number;
  tier?: CurrentTier | 'none' | 'auto';
  /** For each of `SLOTS`. Null drops the figure. */
  figures: (number | null | undefined)[];
  /** The row of an export had a figure that has been cleared. */
  cleared: boolean;
}

function readTier(cell: string, tiers: CurrentTier[]): Wish['tier'] {
  const name = fold(unguard(cell.trim()));
  const tier =
    tiers.find(({ definition }) => definition.name === unguard(cell)) ??
    tiers.find(({ definition }) => fold(definition.name) === name);
  if (tier || saysNothing(cell)) return tier;
  if (name === 'none' || name === 'auto') return name;
  const names = tiers.map(({ definition }) => definition.name);
  throw new BadRow(`Tier ${quoted(cell.trim())} is not one of ${[...names, 'none'].join(', ')} or auto.`);
}

/** An export that has lost its last column is taken to be of the present. A typed sheet means every cell. */
function exportedOf(sheet: Sheet, row: SheetRow, current: Target): Exported | undefined {
  const { columns } = sheet;
  const recorded = readExported(cellOf(sheet, row, 'exported').trim());
  const isExport = columns.has('source') || SLOTS.every(({ label }) => columns.has(label));
  return (
    recorded ?? (isExport ? { tier: current.tier ?? '', figures: figuresOf(current.scenarios) } : undefined)
  );
}

export function readWish(
  sheet: Sheet,
  row: SheetRow,
  { workload, target }: Targeted,
  tiers: CurrentTier[],
): Wish {
  const figure = (field: string): number | null | undefined => {
    const column = sheet.columns.get(field);
    return column && readFigure(cellOf(sheet, row, field), column.header, column.unit);
  };
  const tier = readTier(cellOf(sheet, row, 'tier'), tiers);
  const plain = { rpo: figure('rpo'), rto: figure('rto') };
  const scope = readScenarios(cellOf(sheet, row, 'scenarios')) ?? defaultScenarios(plain.rpo ?? undefined);
  const exported = exportedOf(sheet, row, target);
  const named = typeof tier === 'object' ? fold(tier.definition.name) : tier === 'none' ? '' : tier;
  const retiered = named !== undefined && named !== fold(exported?.tier ?? '');
  // Tiers, rules and annotations may have moved on since the export, which must not pin their old figures.
  const follows = exported?.mark === markOf(workload.id) && !isByHand(target);
  const own = SLOTS.map(({ label }) => figure(label));
  const figures = SLOTS.map(({ scenario, measure }, slot) => {
    const general = scope.includes(scenario) ? plain[measure] : undefined;
    // A cell that nobody touched gives way to a new tier, and to a plain RPO or RTO.
    const untouched = exported !== undefined && sameFigure(own[slot], exported.figures[slot]);
    return own[slot] === undefined || (untouched && (retiered || follows || general !== undefined))
      ? general
      : own[slot];
  });
  const cleared =
    !retiered &&
    SLOTS.some(
      ({ label }, slot) =>
        sheet.columns.has(label) &&
        own[slot] === undefined &&
        figures[slot] === undefined &&
        exported?.figures[slot] != null,
    );
  const tierCleared = sheet.columns.has('tier') && tier === undefined && Boolean(exported?.tier);
  return {
    row: row.number,
    tier: follows && !retiered ? undefined : tier,
    figures,
    cleared: cleared || tierCleared,
  };
}

/** Rows about one workload add up, as where each is for one scenario, unless they disagree. */
export function addWish(earlier: Wish[], wish: Wish): Wish[] {
  for (const other of earlier) {
    const differ = <T>(a: T, b: T): boolean => a !== undefined && b !== undefined && a !== b;
    const disputed = differ(other.tier, wish.tier)
      ? 'tier'
      : SLOTS.find((_, slot) => differ(other.figures[slot], wish.figures[slot]))?.label;
    if (disputed) throw new BadRow(`Row ${other.row} gives the same workload another ${disputed}.`);
  }
  const { tier, figures } = mergeWishes(earlier);
  const addsSomething =
    (tier === undefined && wish.tier !== undefined) ||
    wish.figures.some((figure, slot) => figure !== undefined && figures[slot] === undefined);
  return addsSomething || earlier.length === 0 ? [...earlier, wish] : earlier;
}

export function mergeWishes(wishes: Wish[]): Wish {
  return {
    row: wishes[0]?.row ?? 0,
    tier: wishes.find(({ tier }) => tier !== undefined)?.tier,
    figures: SLOTS.map((_, slot) =>
      wishes.map(({ figures }) => figures[slot]).find((each) => each !== undefined),
    ),
    cleared: wishes.some(({ cleared }) => cleared),
  };
}
