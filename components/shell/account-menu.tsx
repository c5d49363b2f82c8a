import { CircleUser, LogOut } from 'lucide-react';
import { startTransition, useState, type ReactNode } from 'react';
import { Menu, MenuChoices, MenuItem, MenuSeparator } from '@/components/ui/menu';
import { useSession } from './session';
import { applyTheme, currentTheme } from './theme';

const THEMES = [
  { value: 'system', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
];

export function AccountMenu(): ReactNode {
  const { email, signOut } = useSession();
  return (
    <Menu
      trigger={
        <button
          type="button"
          aria-label={`Account: ${email}`}
          className="flex h-8 shrink-0 items-center gap-2 rounded-md px-2 text-muted hover:bg-subtle hover:text-ink lg:px-2.5"
        >
          <CircleUser className="size-4 shrink-0" />
          <span className="truncate max-lg:hidden">{email}</span>
        </button>
      }
    >
      <ThemeChoices />
      <MenuSeparator />
      <MenuItem onSelect={() => startTransition(signOut)}>
        <LogOut />
        Sign out
      </MenuItem>
    </Menu>
  );
}

function ThemeChoices(): ReactNode {
  const [theme] = useState(currentTheme);
  return <MenuChoices label="Theme" value={theme} choices={THEMES} onChange={applyTheme} />;
}
