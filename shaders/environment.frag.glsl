// Blurs the surroundings as a surface of one roughness reflects them, or at a roughness below 0 as a matt one does.
uniform float uRoughness;
uniform int uSamples;
// Radians between the texels that are drawn.
uniform float uTexelAngle;
in vec2 vClip;
out vec4 fragment;

void main() {
  float around = vClip.x * PI;
  float down = (vClip.y * 0.5 + 0.5) * PI;
  vec3 normal = vec3(sin(down) * sin(around), cos(down), -sin(down) * cos(around));
  vec3 tangent = vec3(cos(around), 0.0, sin(around));
  mat3 frame = mat3(tangent, cross(normal, tangent), normal);
  float alphaSquared = pow(abs(uRoughness), 4.0);

  vec4 sum = vec4(0.0);
  for (int i = 0; i < uSamples; i++) {
    // A spiral by the golden angle spreads the samples evenly.
    float share = (float(i) + 0.5) / float(uSamples);
    float turn = float(i) * 2.39996323;
    float cosineSquared = uRoughness < 0.0 ? 1.0 - share : (1.0 - share) / (1.0 + (alphaSquared - 1.0) * share);
    vec3 direction = frame * vec3(sqrt(1.0 - cosineSquared) * vec2(cos(turn), sin(turn)), sqrt(cosineSquared));
    float weight = 1.0;
    // The solid angle over which all the samples would lie, were they everywhere as dense as here.
    float spread = PI / max(sqrt(cosineSquared), 0.5);
    if (uRoughness >= 0.0) {
      direction = reflect(-normal, direction);
      weight = max(dot(direction, normal), 0.0);
      float slope = mix(1.0, alphaSquared, cosineSquared);
      spread = 4.0 * PI * slope * slope / alphaSquared;
    }
    // Each sample stands for all that lies between it and the next, or a small sun would leave specks.
    float level = panoramaLevel(max(1.4 * sqrt(spread / float(uSamples)), uTexelAngle));
    sum += vec4(surroundings(direction, level), 1.0) * weight;
  }
  fragment = vec4(sum.rgb / sum.a, 1.0);
}
