uniform sampler2D uImage;
uniform bool uHasImage;

in vec2 vPoint;
flat in vec4 vColor;
flat in vec4 vRegion;
flat in float vSoftness;

out vec4 fragColor;

void main() {
  if (uHasImage) {
    // Half a texel in from the region's edges, so that its neighbours in a sheet do not bleed in.
    vec2 inset = 0.5 / vec2(textureSize(uImage, 0));
    vec2 place = (vec2(vPoint.x, -vPoint.y) * 0.5 + 0.5) * vRegion.zw;
    fragColor = texture(uImage, vRegion.xy + clamp(place, inset, max(vRegion.zw - inset, inset))) * vColor;
    return;
  }
  float inside = 1.0 - length(vPoint);
  float pixel = length(fwidth(vPoint)) * 0.7071;
  float crisp = clamp(inside / pixel + 0.5, 0.0, 1.0);
  float soft = vSoftness > 0.0 ? smoothstep(0.0, vSoftness, inside) : 1.0;
  fragColor = vColor * (vSoftness < 0.0 ? 1.0 : crisp * soft);
}
