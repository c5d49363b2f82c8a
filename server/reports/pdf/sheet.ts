import type { Fonts } from './fonts';
import { heightOf, setText, type Line, type Text } from './text';
import { BODY_WIDTH, COLOUR, PAGE, type Drawing } from './theme';

export interface Section {
  title: string;
  /** Counted from this sheet's first page, which is 0. */
  page: number;
  y: number;
}

/** A column of content that flows down pages. */
export class Sheet {
  readonly pages: Drawing[][] = [[]];
  readonly sections: Section[] = [];
  y: number;

  constructor(
    readonly fonts: Fonts,
    readonly pace: () => Promise<void>,
    readonly frame: { left: number; top: number; bottom: number; width: number } = {
      ...PAGE,
      width: BODY_WIDTH,
    },
  ) {
    this.y = frame.top;
  }

  get room(): number {
    return this.frame.bottom - this.y;
  }

  draw(drawing: Drawing): void {
    this.pages.at(-1)?.push(drawing);
  }

  newPage(): void {
    this.pages.push([]);
    this.y = this.frame.top;
  }

  keepTogether(height: number): void {
    if (height > this.room && this.y > this.frame.top) this.newPage();
  }

  /** Puts lines at a place, without moving down the page. Returns their height. */
  place(lines: Line[], x: number, y: number): number {
    let top = y;
    for (const line of lines) {
      this.draw(line.at(x, top));
      top += line.height;
    }
    return top - y;
  }

  label(text: Text, x: number, y: number, width: number): number {
    return this.place(setText(this.fonts, text, width), x, y);
  }

  rule(colour: string = COLOUR.line, y = this.y): void {
    const { left, width } = this.frame;
    this.draw((pdf) =>
      pdf
        .moveTo(left, y)
        .lineTo(left + width, y)
        .lineWidth(0.5)
        .stroke(colour),
    );
  }

  paragraph(text: Text, spaceAfter = 7): void {
    const lines = setText(this.fonts, text, this.frame.width);
    this.keepTogether(heightOf(lines.slice(0, 4)));
    for (const line of lines) {
      this.keepTogether(line.height);
      this.y += this.place([line], this.frame.left, this.y);
    }
    this.y += spaceAfter;
  }

  /** Starts a numbered part of the report, which the contents list. */
  section(title: string, introduction: string, keepWith = 110): void {
    if (this.y > this.frame.top) this.y += 20;
    this.keepTogether(70 + keepWith);
    const numbered = `${this.sections.length + 1}. ${title}`;
    this.sections.push({ title: numbered, page: this.pages.length - 1, y: this.y });
    this.paragraph({ text: numbered, size: 14, bold: true }, 4);
    this.paragraph({ text: introduction, colour: COLOUR.muted }, 9);
  }

  heading(text: string, keepWith = 80): void {
    if (this.y > this.frame.top) this.y += 5;
    this.keepTogether(18 + keepWith);
    this.paragraph({ text, size: 10, bold: true }, 3);
  }
}
