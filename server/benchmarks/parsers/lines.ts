import { foldJson, wholeFioDocument } from './json-documents';
import { LINE_LENGTH, LINE_LIMIT, refuseOver, SOURCE_LIMIT, TEXT_LINE_LIMIT } from './limits';
import type { Line } from './reader';

const TERMINAL_CODES =
  // eslint-disable-next-line no-control-regex -- colours, cursor moves and window titles
  /\u001b(?:\[[\d;?]{0,40}[@-~]|\][^\u0007\u001b\n]{0,256}(?:\u0007|\u001b\\)|[()][A-Z\d])/g;
const INVISIBLE = /[\u200b-\u200f\u2060\ufeff]/g;
const ODD_SPACES = /[\u00a0\u2000-\u200a\u202f\u3000]/g;
const QUOTING = /^(?:> ?|`){1,8}/;
/** `kubectl logs --prefix`, or Compose. */
const SOURCE = /^(?:\[(pod\/[^\]\s]{1,320})\]|([\w.-]{1,128}) {1,64}\|(?= |$))/;
/** `kubectl logs --timestamps`, or a container runtime's log file. */
const TIMESTAMP =
  /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?(?: std(?:out|err) F)?(?=\s|$)/;

/** Holds the place of a document that was read whole. Decoded text has no NUL of its own. */
const DOCUMENT = '\0';

const without = (pattern: RegExp, text: string): string =>
  pattern.test(text) ? text.replace(pattern, '').trimStart() : text;

/**
 * The lines of each container in a paste, since their logs interleave. What a terminal, a log or a
 * web page added is gone: no line is blank, and words are one space apart.
 */
export function streamsOf(text: string): Line[][] {
  const whole = wholeFioDocument(text);
  const rest = whole ? `${text.slice(0, whole.start)}${DOCUMENT}\n${text.slice(whole.end)}` : text;
  const plain = rest.replace(TERMINAL_CODES, '').replace(INVISIBLE, '').replace(ODD_SPACES, ' ');
  const streams = new Map<string, Line[]>();
  let [at, source] = [0, ''];
  for (const { 0: raw, index } of plain.matchAll(/\S[^\r\n]*/g)) {
    refuseOver(LINE_LIMIT, ++at, 'lines');
    let line = without(TIMESTAMP, without(QUOTING, raw.trimEnd()));
    const prefix = SOURCE.exec(line);
    if (prefix) line = without(TIMESTAMP, line.slice(prefix[0].length).trimStart());
    // A status line redrawn with a carriage return has its prefix only once.
    if (prefix || plain[index - 1] !== '\r') source = prefix?.[1] ?? prefix?.[2] ?? '';
    if (line === '') continue;
    const stream = streams.get(source);
    const entry: Line =
      line === DOCUMENT ? { at, text: '', json: { tool: 'fio', value: whole?.value } } : { at, text: line };
    if (stream) stream.push(entry);
    else streams.set(source, [entry]);
    refuseOver(SOURCE_LIMIT, streams.size, 'containers');
  }

  const folded = [...streams.values()].map(foldJson);
  const count = folded.reduce((sum, lines) => sum + lines.length, 0);
  refuseOver(TEXT_LINE_LIMIT, count, 'lines of text');
  for (const lines of folded)
    for (const line of lines) line.text = line.text.slice(0, LINE_LENGTH).replace(/\s{2,}|[^\S ]/g, ' ');
  return folded;
}
