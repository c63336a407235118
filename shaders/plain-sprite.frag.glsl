in vec2 vUv;
flat in vec2 vLevelAndCover;
#ifdef PACKED
flat in vec2 vSize;
#else
flat in int vSlot;
#endif

out vec4 fragment;

void main() {
  float level = vLevelAndCover.x;
#ifdef PACKED
  fragment = samplePack(vUv, vSize, int(level));
  if (fract(level) > 0.0) fragment = mix(fragment, samplePack(vUv, vSize, int(level) + 1), fract(level));
#else
  fragment = sampleSlot(vSlot, vUv, level);
#endif
  fragment.a *= vLevelAndCover.y;
}
