import { COLOUR } from './theme';

/** Each is drawn in a box of ten by ten. They differ in shape, so they survive a printer without colour. */
const SIGNS = {
  good: 'M2.8 5.2 L4.4 6.8 L7.3 3.5',
  bad: 'M3.3 3.3 L6.7 6.7 M6.7 3.3 L3.3 6.7',
  doubt: 'M3.5 3.9 C3.5 2.1 6.5 2.1 6.5 3.9 C6.5 5 5 4.9 5 5.9 M5 7.6 L5 7.65',
  warn: 'M5 2.6 L5 5.5 M5 7.4 L5 7.45',
  muted: 'M3 5 L7 5',
};
export type Mark = keyof typeof SIGNS;

export function drawMark(pdf: PDFKit.PDFDocument, mark: Mark, x: number, y: number, size: number): void {
  pdf
    .save()
    .translate(x, y)
    .scale(size / 10);
  pdf.circle(5, 5, 5).fill(COLOUR[mark]);
  pdf.path(SIGNS[mark]).lineWidth(1.2).lineCap('round').lineJoin('round').stroke(COLOUR.paper);
  pdf.restore();
}
