// One step of bloom: what is bright is halved again and again, doubled back, and added to the picture.
uniform sampler2D uSource;
uniform sampler2D uPicture;
// 0: pick what is bright and halve it; 1: halve; 2: double; 3: double and add to the picture.
uniform int uStep;
// The threshold in step 0, and the intensity in step 3.
uniform float uAmount;
in vec2 vClip;
out vec4 fragment;

vec3 tap(vec2 offset) {
  vec3 color = textureLod(uSource, vClip * 0.5 + 0.5 + offset / vec2(textureSize(uSource, 0)), 0.0).rgb;
  if (uStep != 0) return color;
  float peak = max(color.r, max(color.g, color.b));
  return color * clamp((peak - uAmount) / max(1.0 - uAmount, 1e-3), 0.0, 1.0);
}

void main() {
  // Four filtered taps make a tent, which neither shows blocks nor flickers as things move.
  float reach = uStep < 2 ? 0.75 : 0.5;
  vec3 glow = 0.25 * (tap(vec2(reach)) + tap(vec2(-reach)) + tap(vec2(reach, -reach)) + tap(vec2(-reach, reach)));
  fragment = vec4(glow, 1.0);
  if (uStep != 3) return;
  vec4 picture = textureLod(uPicture, vClip * 0.5 + 0.5, 0.0);
  glow *= uAmount;
  // Over a transparent picture, the glow brings its own alpha.
  fragment = picture + vec4(glow, max(glow.r, max(glow.g, glow.b)) * (1.0 - picture.a));
}
