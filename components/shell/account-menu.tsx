import { CircleUser, LogOut } from 'lucide-react';
import { startTransition, useState, type ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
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
        <IconButton label={`Account: ${email}`}>
          <CircleUser />
        </IconButton>
      }
    >
      <p className="truncate px-2 py-1.5 font-medium">{email}</p>
      <MenuSeparator />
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
