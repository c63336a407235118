in vec2 vClip;
#ifndef WITH_LIGHT
out vec4 fragment;
#endif

void main() {
  Fragment f = hookFragment(vClip * 0.5 + 0.5);
#ifdef WITH_LIGHT
  fragment[0] = f.color;
  fragment[1] = vec4(packLight(f.light), 1.0);
#else
  fragment = f.color;
#endif
}
