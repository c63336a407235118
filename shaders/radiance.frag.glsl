// Unpacks the texels of src/assets/hdr/radiance-map.ts, so that they can be filtered.
out vec4 fragment;

void main() {
  uvec4 bytes = uvec4(texelFetch(uPanorama, ivec2(gl_FragCoord.xy), 0) * 255.0 + 0.5) << uvec4(0, 8, 16, 24);
  uint word = bytes.r | bytes.g | bytes.b | bytes.a;
  fragment = vec4(vec3(uvec3(word, word >> 9, word >> 18) & 511u) * exp2(float(word >> 27) - 24.0), 1.0);
}
