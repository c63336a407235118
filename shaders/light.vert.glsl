// Follows light-records.glsl. A square around each light, in the plane z = 0.
uniform mat4 uViewProjection;
uniform vec3 uOrigin;

// From the light.
out vec2 vPoint;
// Its place, its radius and its angle.
flat out vec4 vLight;
// Its colour and its height.
flat out vec4 vColor;
// Half its spread, its feather, its falloff and its softness.
flat out vec4 vShape;
// Its slot, and how many edges it reaches.
flat out ivec2 vShadows;

void main() {
  int slot = gl_VertexID / 6;
  vLight = vec4(lightPlace(slot), lightReach(slot));
  vColor = lightNumbers(slot, 2);
  vShape = lightNumbers(slot, 3);
  vShadows = ivec2(slot, lightWords(slot, 4).y);
  vPoint = (quadCorner(gl_VertexID) * 2.0 - 1.0) * vLight.z;
  gl_Position = uViewProjection * vec4(vLight.xy - uOrigin.xy + vPoint, -uOrigin.z, 1.0);
  gl_Position.z = 0.0;
}
