import { formatBytes } from '@/components/format/quantity';

export const MAX_OUTPUT_BYTES = 16 * 1024 ** 2;

/** Sent as bytes, as only the server can tell a file's encoding. */
export function readAsBase64(output: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    if (output.size === 0) throw new Error('It is empty.');
    if (output.size > MAX_OUTPUT_BYTES)
      throw new Error(`It is over the limit of ${formatBytes(MAX_OUTPUT_BYTES)}.`);
    const reader = new FileReader();
    reader.onload = () => {
      const url = String(reader.result);
      resolve(url.slice(url.lastIndexOf(',') + 1));
    };
    reader.onerror = () => reject(new Error('It could not be read. Is it a folder?'));
    reader.readAsDataURL(output);
  });
}
