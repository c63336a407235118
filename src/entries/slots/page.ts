export { browserSlots } from '../../app/extras/slots/browser-slots';
export { thumbnailRenderer } from '../../app/extras/slots/thumbnails';
