import Papa from 'papaparse';
import { decode } from '../benchmarks/parsers/decode';
import { AppError } from '../platform/errors';
import { fold, quoted } from './cells';
import { readHeader, type Column } from './columns';

export const SHEET_MIB = 8;
export const SHEET_BYTES = SHEET_MIB * 1024 ** 2;
export const SHEET_ROWS = 20_000;
const SHEET_COLUMNS = 200;
const HEADER_WITHIN = 50;
const DELIMITERS = [',', ';', '\t', '|'];
/** The first bytes of a zip archive (.xlsx, .ods, .numbers) and of an .xls. */
const WORKBOOKS = ['504b0304', 'd0cf11e0'];

export interface SheetRow {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: string[];
  /** Why its cells can't be trusted to lie under their headers. */
  damage?: string;
}

export interface Sheet {
  columns: Map<string, Column>;
  ignoredColumns: string[];
  rows: SheetRow[];
}

const filled = (cell: string): boolean => cell !== '' && fold(cell) !== '';

function findHeader(
  text: string,
  delimiters: string[],
): { delimiter: string; at: number; columns: Column[] } {
  for (const delimiter of delimiters) {
    const { data } = Papa.parse<string[]>(text.slice(0, 256 * 1024), { delimiter, preview: HEADER_WITHIN });
    for (const [at, cells] of data.entries()) {
      const columns = readHeader(cells.slice(0, SHEET_COLUMNS));
      if (!columns) continue;
      if (cells.slice(SHEET_COLUMNS).some(filled))
        throw new AppError('too-large', `The sheet is over the limit of ${SHEET_COLUMNS} columns.`);
      return { delimiter, at, columns };
    }
  }
  throw new AppError(
    'invalid',
    `No header was found in the first ${HEADER_WITHIN} rows. It needs a "Name" column, and one such as "Tier", "RPO" or "Zone RTO".`,
  );
}

function byField(columns: Column[], row: number): Sheet['columns'] {
  const fields: Sheet['columns'] = new Map();
  for (const column of columns) {
    if (!column.field) continue;
    const twin = fields.get(column.field);
    if (twin) {
      const both = `${quoted(twin.header)} and ${quoted(column.header)}`;
      throw new AppError('invalid', `Row ${row}: the columns ${both} mean the same. Remove or rename one.`);
    }
    fields.set(column.field, column);
  }
  return fields;
}

/** The rows under the header, however the file was saved. */
export function readSheet(file: Buffer): Sheet {
  if (file.length > SHEET_BYTES)
    throw new AppError('too-large', `The file is over the limit of ${SHEET_MIB} MiB.`);
  if (WORKBOOKS.includes(file.toString('hex', 0, 4)))
    throw new AppError(
      'unsupported-media',
      'This is a workbook, such as an .xlsx. Save it as CSV, and import that.',
    );
  const whole = decode(file).replace(/\r\n?/g, '\n');
  if (whole.trim() === '') throw new AppError('invalid', 'The file is empty.');
  // Excel obeys this line and does not show it, so it has no row number.
  const [hint = '', hinted] = /^"?sep=(.)"?[,;\t ]*\n/i.exec(whole) ?? [];
  const text = whole.slice(hint.length);
  const { delimiter, at, columns } = findHeader(text, hinted ? [hinted, ...DELIMITERS] : DELIMITERS);

  const rows: SheetRow[] = [];
  let number = 0;
  let empty = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    // Fast mode splits the whole file before the first row is seen.
    fastMode: false,
    step({ data: cells, errors }) {
      number += 1;
      if (number <= at + 1) return;
      if (!cells.some(filled)) empty += 1;
      else if (errors.length > 0)
        rows.push({ number, cells: [], damage: 'A quotation mark is not closed, or has text after it.' });
      else if (cells.slice(columns.length).some(filled))
        rows.push({
          number,
          cells: [],
          damage: `It has more cells than the header. Put quotation marks around text with ${quoted(delimiter)} in it.`,
        });
      else if (!columns.every(({ index, header }) => (cells[index] ?? '').trim() === header))
        rows.push({ number, cells });
      // A spreadsheet may save every empty row down to its last, which is a little past a million.
      if (rows.length > SHEET_ROWS || empty > 2 ** 20)
        throw new AppError(
          'too-large',
          `The sheet is over the limit of ${SHEET_ROWS.toLocaleString('en')} rows. Import it in parts.`,
        );
    },
  });
  if (rows.length === 0)
    throw new AppError('invalid', `There are no rows under the header in row ${at + 1}.`);

  const ignoredColumns = columns
    .filter(
      ({ field, header, index }) =>
        !field && (header || rows.some(({ cells }) => filled(cells[index] ?? ''))),
    )
    .map(({ header, index }) => header.slice(0, 100) || `column ${index + 1}`);
  return { columns: byField(columns, at + 1), ignoredColumns, rows };
}

export function cellOf({ columns }: Sheet, { cells }: SheetRow, field: string): string {
  return cells[columns.get(field)?.index ?? -1] ?? '';
}
