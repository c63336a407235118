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
  vec3 light = max(shade(surface, normal, toEye) * uLook.z, 0.0);
  vec3 srgb = toSrgb(applyCurve(light, uLook.w));
#else
  vec3 light = max(surface.color + surface.emissive, 0.0);
  vec3 srgb = toSrgb(light);
#endif
#ifdef FOG
  float fog = fogAt(vPosition);
  // In sRGB, so that the far distance has exactly the fog's colour.
  srgb = mix(srgb, uFogColor.rgb, fog);
  light = unpackLight(mix(packLight(light), uFogColor.rgb, fog));
#endif
  writeFragment(srgb, light, surface.alpha * vTint.a);
}
