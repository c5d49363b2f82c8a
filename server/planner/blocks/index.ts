import type { BlockType, Setting } from './block-type';
import { databaseBlocks } from './database';
import { logFirstBlocks } from './log-first';
import { restorePointBlocks } from './restore-points';
import { storageBlocks } from './storage';

const CATALOGUE = [storageBlocks, databaseBlocks, restorePointBlocks, logFirstBlocks];

export function blockTypesFor(setting: Setting): BlockType[] {
  return CATALOGUE.flatMap((family) => family(setting));
}
