// What meshes and the sky write: a colour for the display, the light before the tone curve, or both.
#ifdef KEEPS_LIGHT
out vec4 fragment[2];
#else
out vec4 fragment;
#endif

void writeFragment(vec3 srgb, vec3 light, float alpha) {
#if defined(KEEPS_LIGHT)
  fragment[0] = vec4(srgb, 1.0) * alpha;
  fragment[1] = vec4(packLight(light), 1.0) * alpha;
#elif defined(BACKDROP)
  fragment = vec4(min(light, 6e4), 1.0);
#else
  fragment = vec4(srgb, 1.0) * alpha;
#endif
}
