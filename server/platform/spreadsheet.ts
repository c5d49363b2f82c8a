import Papa from 'papaparse';

const BOM = '\uFEFF';
// Papa Parse's own pattern misses text that has a line break in it.
const FORMULA = /^[=+\-@\t\r]/;

/** CSV that a spreadsheet opens as UTF-8. Text that it would run as a formula gets an apostrophe first. */
export function spreadsheetText(rows: (string | number | boolean | null)[][]): string {
  return `${BOM}${Papa.unparse(rows, { newline: '\r\n', escapeFormulae: FORMULA })}\r\n`;
}
