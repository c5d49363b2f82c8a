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

interface SetCell {
  width: number;
  lines: Line[];
}

const SIZE = 7.8;
const PAD = 4;
/** A taller row may be split between pages. */
const TALL = 220;

/** Small grey text under a cell's first line. */
export function aside(text: string): Text {
  return { text, size: 7, colour: COLOUR.muted };
}

function tallest(cells: SetCell[]): number {
  return Math.max(...cells.map((cell) => heightOf(cell.lines))) + 2 * PAD;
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
  const widthOf = (column: Column<Row>): number =>
    column.width ?? spare / columns.filter((other) => !other.width).length;

  const set = async (cellOf: (column: Column<Row>) => Cell): Promise<SetCell[]> => {
    const cells: SetCell[] = [];
    for (const column of columns) {
      const cell: SetCell = { width: widthOf(column), lines: [] };
      for (const part of [cellOf(column)].flat()) {
        const text = typeof part === 'string' ? { text: part } : part;
        cell.lines.push(
          ...setText(sheet.fonts, { size: SIZE, align: column.align, ...text }, cell.width - 2 * PAD),
        );
        await sheet.pace();
      }
      cells.push(cell);
    }
    return cells;
  };
  const put = (cells: SetCell[]): void => {
    let x = left;
    for (const cell of cells) {
      sheet.place(cell.lines, x + PAD, sheet.y + PAD);
      x += cell.width;
    }
    sheet.y += tallest(cells);
  };

  const header = await set(({ title }) => ({ ...aside(title), bold: true }));
  const putHeader = (): void => {
    const top = sheet.y;
    sheet.draw((pdf) => pdf.rect(left, top, width, tallest(header)).fill(COLOUR.subtle));
    put(header);
  };

  for (const [index, row] of rows.entries()) {
    const cells = await set((column) => column.cell(row));
    const needed = tallest(cells) > TALL ? 60 : tallest(cells) + 0.01;
    if (index === 0) {
      sheet.keepTogether(tallest(header) + needed);
      putHeader();
    }
    while (cells.some(({ lines }) => lines.length > 0)) {
      if (sheet.room < needed) {
        sheet.newPage();
        putHeader();
      }
      put(cells.map((cell) => ({ ...cell, lines: takeLines(cell.lines, sheet.room - 2 * PAD) })));
    }
    sheet.rule();
  }
  sheet.y += 9;
}
