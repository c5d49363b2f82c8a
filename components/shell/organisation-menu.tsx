import { Building2, ChevronsUpDown, FlaskConical, LoaderCircle } from 'lucide-react';
import { startTransition, type ReactNode } from 'react';
import { Failure } from '@/components/api/loaded';
import { Menu, MenuChoices, MenuItem, MenuSeparator } from '@/components/ui/menu';
import { useOpenSample, useSession } from './session';

export function OrganisationMenu(): ReactNode {
  const { organisation, organisations, switchTo } = useSession();
  const openSample = useOpenSample();
  const Icon = organisation.sample ? FlaskConical : Building2;

  function choose(id: string): void {
    // Opening the sample brings its history up to date first.
    if (organisations.find((each) => each.id === id)?.sample) openSample.mutate();
    else startTransition(() => switchTo(id));
  }

  return (
    <div className="ml-auto max-w-44 min-w-0 flex-1 space-y-2">
      <Menu
        trigger={
          <button
            type="button"
            aria-label={`Organisation: ${organisation.name}`}
            className="flex h-8 w-full items-center gap-2 rounded-md border px-2.5 font-medium hover:bg-subtle [&_svg]:size-3.5 [&_svg]:shrink-0 [&_svg]:text-muted"
          >
            {openSample.isPending ? <LoaderCircle className="motion-safe:animate-spin" /> : <Icon />}
            <span className="mr-auto truncate">{organisation.name}</span>
            <ChevronsUpDown />
          </button>
        }
      >
        <MenuChoices
          label="Organisation"
          value={organisation.id}
          choices={organisations.map(({ id, name }) => ({
            value: id,
            label: <span className="truncate">{name}</span>,
          }))}
          onChange={choose}
        />
        {!organisations.some(({ sample }) => sample) && (
          <>
            <MenuSeparator />
            <MenuItem onSelect={() => openSample.mutate()}>
              <FlaskConical />
              Explore a sample fleet
            </MenuItem>
          </>
        )}
      </Menu>
      <Failure error={openSample.error} />
    </div>
  );
}
