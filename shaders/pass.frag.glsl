in vec2 vClip;
out vec4 fragment;

void main() {
  fragment = hookFragment(vClip * 0.5 + 0.5);
}
