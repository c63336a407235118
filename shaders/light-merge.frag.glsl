// Gives a normal map its image's alpha, premultiplied.
uniform sampler2D uImage;
uniform sampler2D uNormals;
uniform bool uPremultiplied;
uniform bool uGreenDown;

out vec4 fragment;

const float FLAT = 128.0 / 255.0;

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec4 normal = texelFetch(uNormals, texel, 0);
  if (normal.a == 0.0) normal = vec4(FLAT, FLAT, 1.0, 1.0);
  if (uPremultiplied) normal.rgb /= normal.a;
  if (uGreenDown) normal.g = 2.0 * FLAT - normal.g;
  fragment = vec4(normal.rgb, 1.0) * texelFetch(uImage, texel, 0).a;
}
