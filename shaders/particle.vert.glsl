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
// The axes of the plane in which particles are drawn.
uniform vec3 uRight;
uniform vec3 uUp;

// From -1 to 1 across the particle.
out vec2 vPoint;
flat out vec4 vColor;
flat out vec4 vRegion;
flat out float vSoftness;

const float TAU = 6.283185307;
const float RING = 2.0;
const float BOX = 3.0;
const float SPHERE = 4.0;
const float SHELL = 5.0;
#ifdef IN_SPACE
const int COHORT_TEXELS = 8;
#else
const int COHORT_TEXELS = 6;
#endif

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
    if (fetch(uCohorts, middle * COHORT_TEXELS).x <= particle) low = middle;
    else high = middle - 1;
  }
  return low * COHORT_TEXELS;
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

#ifdef IN_SPACE
// A direction, by its turn about y and its y.
vec3 around(float angle, float y) {
  vec2 level = heading(angle) * sqrt(max(1.0 - y * y, 0.0));
  return vec3(level.x, y, level.y);
}

// Evenly within a shape that reaches from -1 to 1.
vec3 spotIn(float shape, vec3 dice) {
  if (shape == BOX) return dice * 2.0 - 1.0;
  if (shape < BOX) return around(dice.x * TAU, 0.0) * (shape == RING ? 1.0 : sqrt(dice.y));
  return around(dice.x * TAU, dice.y * 2.0 - 1.0) * (shape == SHELL ? 1.0 : pow(dice.z, 1.0 / 3.0));
}

// Evenly within a cone, whose middle is tilted from y and then turned about it.
vec3 aimIn(float spread, float tilt, float turn, vec2 dice) {
  // By the sine of a quarter, since a GPU's cosine is too rough for a narrow cone.
  float quarter = sin(min(abs(spread), TAU) * 0.25);
  vec3 aim = around(dice.x * TAU, 1.0 - 2.0 * quarter * quarter * dice.y);
  aim.xy = turned(aim.xy, heading(-tilt));
  aim.xz = turned(aim.xz, heading(turn));
  return aim;
}
#endif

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

#ifdef IN_SPACE
  vec4 third = fetchFloats(uCohorts, cohort + 6);
  vec4 rotation = fetchFloats(uCohorts, cohort + 7);
  vec3 pace = vec3(emitter.zw, third.y);
  vec3 source = vec3(emitter.xy, third.x) - uOrigin + pace * delay;
  vec3 spot = rotate(rotation, spotIn(area.x, chance(id, 2u).xyz) * vec3(area.yz, third.w));
  vec3 aim = rotate(rotation, aimIn(launch.y, area.w, launch.x, dice.xy));
  vec3 gravity = vec3(forces.xy, third.z);
#else
  vec3 pace = vec3(emitter.zw, 0.0);
  vec3 source = vec3(emitter.xy, fetchFloats(uLooks, look + 6).w) - uOrigin + pace * delay;
  vec2 unit = area.x == BOX ? dice.xy * 2.0 - 1.0 : heading(dice.x * TAU) * (area.x == RING ? 1.0 : sqrt(dice.y));
  mat2x3 plane = mat2x3(uRight, uUp);
  vec3 spot = plane * turned(unit * area.yz, heading(area.w));
  vec3 aim = plane * heading(launch.x + launch.y * 0.5 * flight.x);
  vec3 gravity = plane * forces.xy;
#endif
  vec3 velocity = aim * launch.z * (1.0 + launch.w * flight.y) + pace * span.w;

  // The way that a unit of speed and a unit of gravity go against drag. Near none, the exact forms cancel out.
  float x = forces.z * age;
  float fall = x < 0.1 ? 0.5 - x * (1.0 / 6.0 - x / 24.0) : (x - 1.0 + exp(-x)) / (x * x);
  float coast = 1.0 - x * fall;
  vec3 position = source + spot + (velocity * coast + gravity * fall * age) * age;
  velocity = velocity * exp(-x) + gravity * coast * age;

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
    vec3 way = velocity == vec3(0.0) ? aim * 1e-6 : velocity;
#ifdef IN_SPACE
    // In perspective, what flies straight away also closes in on the middle of the picture.
    vec3 back = cross(uRight, uUp);
    float depth = dot(position, back);
    if (!uClampDepth && depth < 0.0) way -= position * dot(way, back) / depth;
#endif
    vec2 seen = vec2(dot(way, uRight), dot(way, uUp));
    float speed = length(seen);
    if (speed > 0.0) facing = turned(facing, seen / speed);
    size.x += speed * turning.w;
  }
  vPoint = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
  vec2 corner = turned(vPoint * size * 0.5, facing);
  gl_Position = uViewProjection * vec4(position + uRight * corner.x + uUp * corner.y, 1.0);
  if (uClampDepth) gl_Position.z = clamp(gl_Position.z, -1.0, 1.0);
}
