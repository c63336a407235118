// Works a particle out from its cohort, its number and its age. The layouts are in src/frame/features/particles.ts.
uniform highp usampler2D uCohorts;
uniform highp usampler2D uLooks;
// The first and the last cohort of this span.
uniform ivec2 uCohortRange;
uniform int uFirstParticle;
// Game seconds by which the moment being drawn lies before the tick.
uniform float uEarlier;
uniform mat4 uViewProjection;
uniform vec3 uOrigin;
uniform bool uClampDepth;

// From -1 to 1 across the particle.
out vec2 vPoint;
flat out vec4 vColor;
flat out vec4 vRegion;
flat out float vSoftness;

const float TAU = 6.283185307;
const float RING = 2.0;
const float BOX = 3.0;

uvec4 fetch(highp usampler2D records, int texel) {
  return texelFetch(records, ivec2(texel & 2047, texel >> 11), 0);
}

vec4 fetchFloats(highp usampler2D records, int texel) {
  return uintBitsToFloat(fetch(records, texel));
}

// Four numbers from 0 to 1, which depend on nothing but the arguments.
vec4 chance(uint id, uint set) {
  uvec4 bits = id * 0x9e3779b1u + (uvec4(0, 1, 2, 3) + set * 4u) * 0x632be5abu;
  bits = (bits ^ (bits >> 16)) * 0x7feb352du;
  bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
  return vec4((bits ^ (bits >> 16)) >> 8) / 16777216.0;
}

vec2 heading(float angle) {
  angle -= TAU * floor(angle / TAU + 0.5);
  return vec2(cos(angle), sin(angle));
}

vec2 turned(vec2 point, vec2 by) {
  return point.x * by + point.y * vec2(-by.y, by.x);
}

int findCohort(uint particle) {
  int low = uCohortRange.x;
  int high = uCohortRange.y;
  while (low < high) {
    int middle = (low + high + 1) >> 1;
    if (fetch(uCohorts, middle * 6).x <= particle) low = middle;
    else high = middle - 1;
  }
  return low * 6;
}

// The two keys around a share of the life, and how far it is from the first to the second.
vec2 keysAt(float life, float count, int texel, out uvec2 keys) {
  float place = life * (count - 1.0);
  int first = int(place);
  int second = min(first + 1, int(count) - 1);
  keys = uvec2(fetch(uLooks, texel + (first >> 2))[first & 3], fetch(uLooks, texel + (second >> 2))[second & 3]);
  return vec2(1.0 - fract(place), fract(place));
}

vec4 premultiplied(uint word) {
  vec4 color = vec4((uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
  return vec4(color.rgb * color.a, color.a);
}

void main() {
  uint particle = uint(uFirstParticle + (gl_VertexID >> 2));
  int cohort = findCohort(particle);
  uvec4 head = fetch(uCohorts, cohort);
  vec4 emitter = fetchFloats(uCohorts, cohort + 1);
  vec4 launch = fetchFloats(uCohorts, cohort + 2);
  vec4 span = fetchFloats(uCohorts, cohort + 3);
  vec4 area = fetchFloats(uCohorts, cohort + 4);
  uvec4 tail = fetch(uCohorts, cohort + 5);
  vec3 forces = uintBitsToFloat(tail.xyz);
  int look = int(tail.w);

  uint id = head.y + particle - head.x;
  vec4 flight = chance(id, 0u) * 2.0 - 1.0;
  vec4 dice = chance(id, 1u);
  float delay = float(particle - head.x) * uintBitsToFloat(head.w);
  float age = uintBitsToFloat(head.z) - delay - uEarlier;
  float lifetime = span.x * (1.0 + span.y * flight.z);
  // Rounding must not hide one that was born at this very moment.
  if (age < -1e-5 || age >= lifetime) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }
  age = max(age, 0.0);

  vec2 spot = area.x == BOX ? dice.xy * 2.0 - 1.0 : heading(dice.x * TAU) * (area.x == RING ? 1.0 : sqrt(dice.y));
  vec2 start = emitter.xy - uOrigin.xy + emitter.zw * delay + turned(spot * area.yz, heading(area.w));
  vec2 aim = heading(launch.x + launch.y * 0.5 * flight.x);
  vec2 velocity = aim * launch.z * (1.0 + launch.w * flight.y) + emitter.zw * span.w;

  // The way that a unit of speed and a unit of gravity go against drag. Near none, the exact forms cancel out.
  float x = forces.z * age;
  float fall = x < 0.1 ? 0.5 - x * (1.0 / 6.0 - x / 24.0) : (x - 1.0 + exp(-x)) / (x * x);
  float coast = 1.0 - x * fall;
  vec2 position = start + (velocity * coast + forces.xy * fall * age) * age;
  velocity = velocity * exp(-x) + forces.xy * coast * age;

  vec4 counts = fetchFloats(uLooks, look + 4);
  vec4 turning = fetchFloats(uLooks, look + 5);
  vec4 style = fetchFloats(uLooks, look + 6);
  uvec2 keys;
  vec2 weights = keysAt(age / lifetime, counts.x, look, keys);
  vColor = (premultiplied(keys.x) * weights.x + premultiplied(keys.y) * weights.y) * counts.w;
  weights = keysAt(age / lifetime, counts.y, look + 2, keys);
  float width = dot(uintBitsToFloat(keys), weights) * span.z * max(1.0 + counts.z * flight.w, 0.0);
  // An alpha of 0 adds the colour to what is there.
  vColor.a *= 1.0 - style.z;
  vSoftness = style.y;
  vRegion = fetchFloats(uLooks, look + 7);

  vec2 size = vec2(width, width * style.x);
  vec2 facing = heading(turning.z * (dice.z - 0.5) + turning.x * (1.0 + turning.y * (dice.w * 2.0 - 1.0)) * age);
  if (turning.w >= 0.0) {
    float speed = length(velocity);
    facing = turned(facing, speed > 0.0 ? velocity / speed : aim);
    size.x += speed * turning.w;
  }
  vPoint = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
  gl_Position = uViewProjection * vec4(position + turned(vPoint * size * 0.5, facing), style.w - uOrigin.z, 1.0);
  if (uClampDepth) gl_Position.z = clamp(gl_Position.z, -1.0, 1.0);
}
