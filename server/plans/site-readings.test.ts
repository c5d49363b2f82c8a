import { expect, test } from 'vitest';
import { siteReadings } from './site-readings';

const around = { software: [], zones: [], runs: [], worstLag: new Map() };

test.each([
  ['eu-west-1a', 'aws'],
  ['ap-southeast-2', 'aws'],
  ['us-gov-west-1', 'aws'],
  ['europe-west4-b', 'gcp'],
  ['northamerica-northeast1', 'gcp'],
  ['westeurope-2', 'azure'],
  ['southcentralus', 'azure'],
  ['germanywestcentral', 'azure'],
  ['eastus2-1', 'azure'],
  ['dc-a', 'on-prem'],
  ['*', undefined],
])('a zone or region named %s is on %s', (zone, provider) => {
  expect(siteReadings([{ id: 'p', kind: 'primary', place: { zone } }], [], around).provider?.value).toBe(
    provider,
  );
});
