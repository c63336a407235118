// From a point of the picture, with z = 1, to the direction in which the camera sees it.
uniform mat3 uRays;
// The exposure, the tone curve and the blur.
uniform vec3 uSkyLook;
in vec2 vClip;

void main() {
  vec3 direction = normalize(uRays * vec3(vClip, 1.0));
  vec3 light = uSkyLook.z > 0.0 ? reflectedSurroundings(direction, uSkyLook.z) : surroundings(direction, 0.0);
  light *= uSkyLook.x;
  writeFragment(toSrgb(applyCurve(light, uSkyLook.y)), light, 1.0);
}
