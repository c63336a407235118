// One step of bloom: what is bright is halved again and again, doubled back, and added to the picture.
// With WITH_LIGHT all of that is done in linear light, which may be far brighter than white.
uniform sampler2D uSource;
uniform sampler2D uPicture;
// 0: pick what is bright and halve it; 1: halve; 2: double; 3: double and add to the picture.
uniform int uStep;
// The threshold in step 0, and the intensity in step 3.
uniform float uAmount;
in vec2 vClip;
#ifndef WITH_LIGHT
out vec4 fragment[1];
#endif

vec3 tap(vec2 offset) {
  vec2 point = vClip * 0.5 + 0.5 + offset / vec2(textureSize(uSource, 0));
  if (uStep != 0) return textureLod(uSource, point, 0.0).rgb;
#ifdef WITH_LIGHT
  // Packed light cannot be filtered, so each tap takes one texel.
  vec2 size = vec2(textureSize(uSource, 0));
  vec3 light = lightAt(uSource, (floor(point * size) + 0.5) / size);
  float peak = max(light.r, max(light.g, light.b));
  return light * max(peak - unpackLight(vec3(uAmount)).r, 0.0) / max(peak, 1e-4);
#else
  vec3 color = textureLod(uSource, point, 0.0).rgb;
  float peak = max(color.r, max(color.g, color.b));
  return color * clamp((peak - uAmount) / max(1.0 - uAmount, 1e-3), 0.0, 1.0);
#endif
}

void main() {
  // Four filtered taps make a tent, which neither shows blocks nor flickers as things move.
  float reach = uStep < 2 ? 0.75 : 0.5;
  vec3 glow = 0.25 * (tap(vec2(reach)) + tap(vec2(-reach)) + tap(vec2(reach, -reach)) + tap(vec2(-reach, reach)));
  fragment[0] = vec4(glow, 1.0);
  if (uStep != 3) return;
  vec4 picture = textureLod(uPicture, vClip * 0.5 + 0.5, 0.0);
  glow *= uAmount;
#ifdef WITH_LIGHT
  vec3 light = lightAt(uPicture, vClip * 0.5 + 0.5);
  glow = max(light + glow, 0.0);
  fragment[0] = relight(picture, light, glow);
  fragment[1] = vec4(packLight(glow), 1.0);
#else
  // Over a transparent picture, the glow brings its own alpha.
  fragment[0] = picture + vec4(glow, max(glow.r, max(glow.g, glow.b)) * (1.0 - picture.a));
#endif
}
