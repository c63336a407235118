// One step of the Gray-Scott model. The rate of dying rises to the right, from mazes to spots.
void fragment(inout Fragment f) {
  vec2 dx = vec2(1.0 / f.size.x, 0.0);
  vec2 dy = vec2(0.0, 1.0 / f.size.y);
  vec2 here = f.color.rg;
  vec2 around = (source(f.uv + dx) + source(f.uv - dx) + source(f.uv + dy) + source(f.uv - dy)).rg - 4.0 * here;
  float eaten = here.r * here.g * here.g;
  float feed = 0.034;
  float kill = mix(0.0575, 0.0625, f.uv.x);
  f.color.rg += vec2(0.21, 0.105) * around + vec2(feed * (1.0 - here.r) - eaten, eaten - (feed + kill) * here.g);
  if (length((f.uv - brush.xy) * f.size) < brush.z) f.color.rg = vec2(0.5, 0.25);
}
