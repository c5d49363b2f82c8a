const SNIFF_BYTES = 2048;

/** Windows PowerShell saves UTF-16. Without a BOM, the zero half of each ASCII character gives it away. */
function encodingOf(body: Uint8Array): string {
  if (body[0] === 0xff && body[1] === 0xfe) return 'utf-16le';
  if (body[0] === 0xfe && body[1] === 0xff) return 'utf-16be';
  const head = body.subarray(0, SNIFF_BYTES);
  const mostlyZero = (parity: number): boolean =>
    head.filter((byte, index) => byte === 0 && index % 2 === parity).length > head.length / 4;
  if (mostlyZero(1) === mostlyZero(0)) return 'utf-8';
  return mostlyZero(1) ? 'utf-16le' : 'utf-16be';
}

/** The text as its author saw it, less the NULs that PostgreSQL cannot store. */
export function decode(body: Uint8Array): string {
  const encoding = encodingOf(body);
  let text = new TextDecoder(encoding).decode(body);
  if (encoding === 'utf-8' && text.includes('\ufffd') && !/[\u0080-\ufffc]/.test(text))
    // Unless it streams, Node 20 reads this encoding as Latin-1.
    text = new TextDecoder('windows-1252').decode(body, { stream: true });
  return text.replaceAll('\0', '');
}
