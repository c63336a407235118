import { Accessor, type GLTF } from '@gltf-transform/core';
import { checkLimit } from '../limits';
import { damaged, item } from './fields';

/** The library would read past the end of a buffer view in silence. Returns the views that are used. */
export function checkAccessors(accessors: GLTF.IAccessor[], bufferViews: GLTF.IBufferView[]): Set<number> {
  const used = new Set<number>();
  let total = 0;
  accessors.forEach((accessor, index) => {
    const { type, componentType, sparse } = accessor;
    const isKnown = (code: number): boolean => Object.values(Accessor.ComponentType).includes(code as never);
    if (
      !Object.values(Accessor.Type).includes(type) ||
      !isKnown(componentType) ||
      (sparse && !isKnown(sparse.indices.componentType))
    )
      throw damaged(`its accessor ${index} has an unknown type or componentType`);
    const size = Accessor.getElementSize(type);
    const checkRange = (view: number, offset: number, count: number, bytes: number): void => {
      const { byteLength, byteStride = bytes } = item(bufferViews, view, 'buffer view');
      used.add(view);
      if (!(offset >= 0 && byteStride >= bytes && offset + (count - 1) * byteStride + bytes <= byteLength))
        throw damaged(`its accessor ${index} does not fit in buffer view ${view}`);
    };
    const { bufferView, byteOffset = 0, count } = accessor;
    if (![count, sparse?.count ?? 0].every((n) => Number.isInteger(n) && n >= 0 && n <= count))
      throw damaged(`its accessor ${index} has a wrong count`);
    checkLimit('numbers in its accessors', (total += count * size));
    const bytes = size * Accessor.getComponentSize(accessor.componentType);
    if (bufferView !== undefined) checkRange(bufferView, byteOffset, count, bytes);
    if (!sparse) return;
    const { indices, values } = sparse;
    // Left out, the library would take these offsets from the accessor itself.
    const indexBytes = Accessor.getComponentSize(indices.componentType);
    checkRange(indices.bufferView, (indices.byteOffset ??= 0), sparse.count, indexBytes);
    checkRange(values.bufferView, (values.byteOffset ??= 0), sparse.count, bytes);
  });

  return used;
}
