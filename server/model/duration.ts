import parseWords from 'parse-duration';
import { parse as parseIso } from 'tinyduration';

const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['min', 60],
  ['s', 1],
] as const;

/** The two largest units, as in "4 min 12 s". Rounds up, so a figure never reads better than it is. */
export function formatDuration(seconds: number): string {
  if (seconds > 0 && seconds < 0.9) return `${Math.ceil(seconds * 10) / 10} s`;
  const whole = Math.ceil(Math.round(seconds * 1000) / 1000);
  const index = UNITS.findIndex(([, size]) => whole >= size);
  const step = UNITS[index + 1]?.[1] ?? 1;
  let rest = index < 0 ? 0 : Math.ceil(whole / step) * step;
  const words: string[] = [];
  for (const [unit, size] of UNITS) {
    if (rest >= size) words.push(`${Math.floor(rest / size)} ${unit}`);
    rest %= size;
  }
  return words.join(' ') || '0 s';
}

// The parser skips what it doesn't know, so "15 parsecs" or "1,5h" must be stopped before it.
// Months and years have no fixed length, and a capital M may mean either months or minutes.
const UNIT = '(?:ms|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)';
const WORDS = new RegExp(`^(?:\\d+(?:\\.\\d+)? ?${UNIT} ?)+$`, 'i');
const ISO = /^P(?=.)(?:\d+W)?(?:\d+D)?(?:T(?=.)(?:[\d.]+H)?(?:[\d.]+M)?(?:[\d.]+S)?)?$/;

/** Seconds, or null where the text is not an unambiguous duration. */
export function parseDuration(input: string): number | null {
  const text = input.trim().replace(/\s+/g, ' ');
  if (text === '0') return 0;
  if (text.length > 64) return null;
  if (ISO.test(text.toUpperCase())) return isoSeconds(text.toUpperCase());
  if (!WORDS.test(text) || /M(?![a-zA-Z])/.test(text)) return null;
  return parseWords(text.toLowerCase(), 's');
}

function isoSeconds(text: string): number | null {
  try {
    const { weeks = 0, days = 0, hours = 0, minutes = 0, seconds = 0 } = parseIso(text);
    return (((weeks * 7 + days) * 24 + hours) * 60 + minutes) * 60 + seconds;
  } catch {
    return null;
  }
}
