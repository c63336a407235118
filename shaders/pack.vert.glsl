// By texture id, as src/render/core/texture-pack.ts lays them out.
uniform highp usampler2D uCells;
// A packed image's corner and layer, and 1 if it is not filtered.
flat out vec4 vCell;

// Returns the image's width, height and highest mipmap level, which are 0 if it is not packed.
vec3 findCell(uint texture) {
  uvec2 cell = fetch(uCells, int(texture)).xy;
  vCell = vec4(cell.x & 4095u, (cell.x >> 12) & 4095u, cell.x >> 24, cell.y >> 24);
  return vec3((cell.yyy >> uvec3(0, 8, 16)) & 255u);
}
