import { expect, test } from 'vitest';
import { isPublicAddress, webUrlSchema } from './address-rule';

// From IANA's special-purpose address registries. Nothing here is connected to.
test.each([
  ...[
    '0.0.0.0',
    '10.1.2.3',
    '100.64.0.1',
    '127.0.0.1',
    '127.255.255.254',
    '169.254.1.1',
    '172.16.0.1',
    '172.31.255.255',
  ],
  ...['192.0.0.8', '192.0.2.1', '192.168.1.1', '198.18.0.1', '224.0.0.1', '240.0.0.1', '255.255.255.255'],
  ...[
    '::',
    '::1',
    'fe80::1',
    'fe80::1%eth0',
    'fc00::1',
    'fd12::1',
    'fec0::1',
    'ff02::1',
    '2001:db8::1',
    '2001::1',
  ],
  ...[
    '::ffff:127.0.0.1',
    '::ffff:a00:1',
    '::7f00:1',
    '64:ff9b::a00:1',
    '64:ff9b:1::1',
    '2002:a00:1::',
    '',
    'example.com',
  ],
])('%j is not public', (address) => expect(isPublicAddress(address)).toBe(false));

test.each([
  '9.255.255.255',
  '11.0.0.0',
  '100.128.0.0',
  '172.15.255.255',
  '172.32.0.0',
  '::ffff:11.0.0.1',
  '2600::1',
])('%s is public', (address) => expect(isPublicAddress(address)).toBe(true));

test.each(['ftp://example.com/', 'file:///hook', 'javascript:alert(1)', 'example.com/hook', 'https://', ''])(
  '%j is no web URL',
  (url) => expect(webUrlSchema.safeParse(url).error?.issues[0]?.message).toBe('Enter an http or https URL.'),
);

test('a URL pasted with spaces and a line end reads like a clean one', () => {
  expect(webUrlSchema.parse(' https://example.com/a?b=c\r\n')).toBe('https://example.com/a?b=c');
});
