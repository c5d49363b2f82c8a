import type { Fonts } from './fonts';
import { drawMark, type Mark } from './marks';
import { COLOUR, type Drawing } from './theme';

export interface Style {
  size?: number;
  bold?: boolean;
  colour?: string;
  align?: 'left' | 'right' | 'centre';
  mark?: Mark;
  /** Past this many, the text ends in an ellipsis. */
  maxLines?: number;
}
export type Text = Style & { text: string };

export interface Line {
  height: number;
  at: (x: number, y: number) => Drawing;
}

const LEADING = 1.42;
// A line may end after a space, a slash, a hyphen or an ideograph. Longer stretches are cut as well.
// A number stays with its unit.
const PIECES =
  /(?:\d{1,5} (?:d|h|min) )?[\d.,]{1,12} (?:d|h|min|s|[KMGT]i?B|[A-Z]{3})\b[.,;:)]? ?|[^ /\-\p{sc=Han}]{0,40}(?:[/\p{sc=Han}]|-(?=\w{3})) ?|[^ ]{1,40} ?| /gu;

function printable(text: string): string {
  return text
    .normalize('NFC')
    .replace(/[^\S\u00a0]+|\p{Cc}+/gu, ' ')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .trim();
}

function withEllipsis(line: string, room: number, measure: (text: string) => number): string {
  const kept = [...line.trimEnd()];
  while (kept.length > 0 && measure(`${kept.join('')}…`) > room) kept.pop();
  return `${kept.join('')}…`;
}

function wrap(text: string, room: number, measure: (text: string) => number, maxLines: number): string[] {
  const lines: string[] = [];
  let [line, used] = ['', 0];
  for (const [piece] of text.matchAll(PIECES)) {
    for (const part of measure(piece.trimEnd()) > room ? [...piece] : [piece]) {
      if (used > 0 && used + measure(part.trimEnd()) > room) {
        if (lines.length + 1 === maxLines) return [...lines, withEllipsis(line, room, measure)];
        lines.push(line.trimEnd());
        [line, used] = ['', 0];
      }
      line += part;
      used += measure(part);
    }
  }
  return [...lines, line];
}

/** Breaks text into lines no wider than `width`. */
export function setText(fonts: Fonts, content: Text, width: number): Line[] {
  const { size = 9, bold = false, align = 'left', mark, maxLines = Infinity } = content;
  const colour = content.colour ?? COLOUR[mark ?? 'ink'];
  const indent = mark ? size * 1.45 : 0;
  const measure = (text: string): number => fonts.width(text, bold) * size;
  return wrap(printable(content.text), width - indent, measure, maxLines).map((text, index) => ({
    height: size * LEADING,
    at: (x, y) => (pdf) => {
      let left = x + indent;
      if (align !== 'left') left += (width - indent - measure(text)) / (align === 'right' ? 1 : 2);
      if (mark && index === 0) drawMark(pdf, mark, left - indent, y + size * 0.18, size);
      pdf.fillColor(colour);
      for (const run of fonts.runs(text, bold)) {
        fonts
          .use(run.face, size)
          .text(run.text, left, y + size * 1.05, { lineBreak: false, baseline: 'alphabetic' });
        left += pdf.widthOfString(run.text);
      }
    },
  }));
}

export function heightOf(lines: Line[]): number {
  return lines.reduce((sum, line) => sum + line.height, 0);
}
