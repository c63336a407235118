out vec4 fragment;

void main() {
#ifdef LIT
  vec3 normal = geometricNormal();
#else
  vec3 normal = vec3(0.0, 0.0, 1.0);
#endif
  vec3 toEye = normalize(uEye.xyz - vPosition * uEye.w);
  Surface surface = readSurface(normal, toEye);
#ifdef USER_SHADER
  hookFragment(surface, toEye);
#endif
#ifdef MASK
  if (surface.alpha < uAlphaCutoff) discard;
#endif
#ifndef BLEND
  surface.alpha = 1.0;
#endif

#ifdef LIT
  vec3 srgb = toSrgb(toneMap(shade(surface, normal, toEye)));
#else
  vec3 srgb = toSrgb(surface.color + surface.emissive);
#endif
#ifdef FOG
  srgb = applyFog(srgb, vPosition);
#endif
  fragment = vec4(srgb, 1.0) * surface.alpha * vTint.a;
}
