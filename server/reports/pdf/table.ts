import type { Sheet } from './sheet';
import { heightOf, setText, type Line, type Style, type Text } from './text';
import { COLOUR } from './theme';

export type Cell = string | Text | (string | Text)[];

export interface Column<Row> {
  title: string;
  /** In points. Columns without one share what is left. */
  width?: number;
  align?: Style['align'];
  cell: (row: Row) => Cell;
}

const SIZE = 7.8;
const PAD = 4;
/** A taller row may be split between pages. */
const TALL = 220;

/** Small grey text under a cell's first line. */
export function aside(text: string): Text {
  return { text, size: 7, colour: COLOUR.muted };
}

function takeLines(lines: Line[], room: number): Line[] {
  let left = room;
  const over = lines.findIndex((line) => (left -= line.height) < 0);
  return lines.splice(0, over < 0 ? lines.length : over);
}

/** Flows over as many pages as it needs, with its header on each. */
export async function table<Row>(sheet: Sheet, columns: Column<Row>[], rows: Row[]): Promise<void> {
  const { left, width } = sheet.frame;
  const spare = width - columns.reduce((sum, column) => sum + (column.width ?? 0), 0);
  const widths = columns.map((column) => column.width ?? spare / columns.filter((c) => !c.width).length);

  const set = async (cells: Cell[]): Promise<Line[][]> => {
    const lines: Line[][] = cells.map(() => []);
    for (const [index, cell] of cells.entries()) {
      for (const part of [cell].flat()) {
        const text = {
          size: SIZE,
          align: columns[index].align,
          ...(typeof part === 'string' ? { text: part } : part),
        };
        lines[index].push(...setText(sheet.fonts, text, widths[index] - 2 * PAD));
        await sheet.pace();
      }
    }
    return lines;
  };
  const tallest = (cells: Line[][]): number => Math.max(...cells.map(heightOf)) + 2 * PAD;
  const put = (cells: Line[][]): void => {
    let x = left;
    for (const [index, lines] of cells.entries()) {
      sheet.place(lines, x + PAD, sheet.y + PAD);
      x += widths[index];
    }
    sheet.y += tallest(cells);
  };

  const header = await set(columns.map(({ title }) => ({ ...aside(title), bold: true })));
  const putHeader = (): void => {
    const top = sheet.y;
    sheet.draw((pdf) => pdf.rect(left, top, width, tallest(header)).fill(COLOUR.subtle));
    put(header);
  };

  for (const [index, row] of rows.entries()) {
    const cells = await set(columns.map((column) => column.cell(row)));
    const needed = tallest(cells) > TALL ? 60 : tallest(cells) + 0.01;
    if (index === 0) {
      sheet.keepTogether(tallest(header) + needed);
      putHeader();
    }
    while (cells.some((lines) => lines.length > 0)) {
      if (sheet.room < needed) {
        sheet.newPage();
        putHeader();
      }
      put(cells.map((lines) => takeLines(lines, sheet.room - 2 * PAD)));
    }
    sheet.rule();
  }
  sheet.y += 9;
}
