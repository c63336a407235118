// One triangle that covers the target, at the far plane.
out vec2 vClip;

void main() {
  vClip = vec2((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1);
  gl_Position = vec4(vClip, 1.0, 1.0);
}
