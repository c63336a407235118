// From a point of the picture, with z = 1, to the direction in which the camera sees it.
uniform mat3 uRays;
in vec2 vClip;
out vec4 fragment;

void main() {
  fragment = vec4(toSrgb(surroundings(normalize(uRays * vec3(vClip, 1.0)), 0.0)), 1.0);
}
