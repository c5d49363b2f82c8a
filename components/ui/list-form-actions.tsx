import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button';

const WORDS = {
  rule: { add: 'Add rule', save: 'Save rules', saved: 'Rules saved.' },
  route: { add: 'Add route', save: 'Save routes', saved: 'Routes saved.' },
};

interface Props {
  item: keyof typeof WORDS;
  isDirty: boolean;
  save: { isPending: boolean; isSuccess: boolean };
  onAdd: () => void;
  onDiscard: () => void;
}

/** The foot of a form that edits a list and saves it whole. */
export function ListFormActions({ item, isDirty, save, onAdd, onDiscard }: Props): ReactNode {
  const words = WORDS[item];
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Button className="mr-auto" onClick={onAdd}>
        <Plus />
        {words.add}
      </Button>
      {isDirty && (
        <Button variant="ghost" onClick={onDiscard}>
          Discard
        </Button>
      )}
      {save.isSuccess && !isDirty && (
        <span role="status" className="text-muted">
          {words.saved}
        </span>
      )}
      <Button type="submit" variant="primary" busy={save.isPending} disabled={!isDirty}>
        {words.save}
      </Button>
    </div>
  );
}
