// The light is at half strength.
uniform sampler2D uLight;
uniform sampler2D uLayers;
uniform bool uHasLayers;

in vec2 vClip;
out vec4 fragment;

void main() {
  ivec2 texel = ivec2((vClip * 0.5 + 0.5) * vec2(textureSize(uLight, 0)));
  fragment = vec4(texelFetch(uLight, texel, 0).rgb, 1.0);
  if (uHasLayers) fragment = texelFetch(uLayers, texel, 0) * vec4(fragment.rgb * 2.0, 1.0);
}
