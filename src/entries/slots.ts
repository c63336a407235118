// For game code. The page's halves are in 'tandem-engine/slots/page'.
export { SlotDeleted, SlotFailed, type SlotFailure, SlotSaved } from '../frame/features/slots';
export { type SlotOptions, saveSlots } from '../systems/slots/plugin';
export {
  type SaveSlotOptions,
  type Slot,
  deleteSlot,
  getSlot,
  listSlots,
  loadSlot,
  saveSlot,
} from '../systems/slots/requests';
export { SlotStatus, SlotsChanged } from '../systems/slots/state';
