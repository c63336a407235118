vec3 rotate(vec4 q, vec3 v) {
  return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

// The short way round. Over the small turn of one tick, this is as even as a spherical blend.
vec4 blendRotations(vec4 from, vec4 to, float blend) {
  return normalize(mix(dot(from, to) < 0.0 ? -from : from, to, blend));
}
