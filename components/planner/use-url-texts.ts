import { parseAsString, useQueryStates } from 'nuqs';
import { useEffect, useState } from 'react';
import { URL_KEYS } from './inputs/fields';
import type { Texts } from './inputs/typed-request';

const KEYS = [...Object.keys(URL_KEYS), 'option'];
const PARSERS = Object.fromEntries([...KEYS, 'interval', 'chart'].map((key) => [key, parseAsString]));
const BLANK = Object.fromEntries(Object.keys(PARSERS).map((key) => [key, null]));

export interface UrlTexts {
  texts: Texts;
  change: (changes: Texts) => void;
  startOver: (texts?: Texts) => void;
}

/** On a busy machine an older URL can arrive after a newer edit, so edits win until the user navigates. */
export function useUrlTexts(): UrlTexts {
  const [inUrl, setInUrl] = useQueryStates(PARSERS, { urlKeys: URL_KEYS });
  const [edits, setEdits] = useState<Texts>({});

  const bare = KEYS.every((key) => inUrl[key] === null);
  const [wasBare, setWasBare] = useState(bare);
  if (bare !== wasBare) {
    setWasBare(bare);
    if (bare) setEdits({});
  }
  useEffect(() => {
    const forget = (): void => setEdits({});
    addEventListener('popstate', forget);
    return () => removeEventListener('popstate', forget);
  }, []);

  return {
    texts: { ...inUrl, ...edits },
    change(changes) {
      const next = { ...edits, ...changes };
      setEdits(next);
      void setInUrl(next);
    },
    startOver(texts) {
      setEdits(Object.fromEntries(KEYS.map((key) => [key, texts?.[key] ?? null])));
      void setInUrl({ ...BLANK, ...texts }, { history: 'push' });
    },
  };
}
