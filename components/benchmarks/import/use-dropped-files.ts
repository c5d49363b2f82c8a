import { useEffect, useEffectEvent, useState } from 'react';

/** Takes files dropped anywhere on the page, and tells whether some are being held over it. */
export function useDroppedFiles(onDrop: (files: File[]) => void): boolean {
  const [depth, setDepth] = useState(0);
  const handle = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'dragenter') setDepth((current) => current + 1);
    if (event.type === 'dragleave') setDepth((current) => Math.max(0, current - 1));
    if (event.type === 'drop') {
      setDepth(0);
      onDrop([...event.dataTransfer.files]);
    }
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, (event) => handle(event), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return depth > 0;
}
