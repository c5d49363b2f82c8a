/** A4, in points. */
export const PAGE = { width: 595.28, height: 841.89, left: 46, top: 66, bottom: 784 } as const;
export const BODY_WIDTH = PAGE.width - 2 * PAGE.left;

export const COLOUR = {
  ink: '#171b23',
  muted: '#5a6373',
  line: '#e4e7ec',
  edge: '#aab2bf',
  subtle: '#f1f3f6',
  paper: '#ffffff',
  accent: '#2455c9',
  good: '#136c40',
  warn: '#8a5200',
  bad: '#b9221c',
  doubt: '#6542bd',
} as const;

/** Paints on the current page. Pages are laid out first and painted last, once their numbers are known. */
export type Drawing = (pdf: PDFKit.PDFDocument) => void;
