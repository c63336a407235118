// For game code. The page's half is in 'tandem-engine/storage/page'.
export * from '../systems/storage/high-scores';
export { type StorageOptions, StorageStatus, nextVisit, storage } from '../systems/storage/plugin';
