// Goes before main() of a pass. docs/shaders.md describes the fields.
#ifdef FRAGMENT
struct Fragment {
  vec4 color;
  vec2 uv;
  vec2 size;
  float time;
  vec3 light;
};

uniform sampler2D uSource;
uniform vec2 uSize;
uniform float uTime;
// A camera's picture has its bottom row first, and an image its top row.
uniform bool uBottomUp;
void userFragment(inout Fragment f);

vec2 upright(vec2 uv) {
  return uBottomUp ? vec2(uv.x, 1.0 - uv.y) : uv;
}

vec4 source(vec2 uv) {
  return textureLod(uSource, upright(uv), 0.0);
}

#ifdef WITH_LIGHT
vec3 sourceLight(vec2 uv) {
  return lightAt(uSource, upright(uv));
}
#endif

vec4 readImage(sampler2D image, vec2 uv) {
  vec4 color = texture(image, uv);
  return vec4(color.rgb / max(color.a, 1e-6), color.a);
}

Fragment hookFragment(vec2 point) {
  // The texel's exact middle, so that a value which a shader leaves alone never drifts.
  vec2 texel = floor(point * uSize);
  Fragment f = Fragment(texelFetch(uSource, ivec2(texel), 0), upright((texel + 0.5) / uSize), uSize, uTime, vec3(0.0));
#ifdef WITH_LIGHT
  f.light = sourceLight(f.uv);
  Fragment given = f;
  userFragment(f);
  vec3 lit = max(f.light, 0.0);
  f.light = recolor(lit, given.color.rgb, f.color.rgb);
  f.color = relight(f.color, given.light, lit);
#else
  userFragment(f);
#endif
  return f;
}
#endif
