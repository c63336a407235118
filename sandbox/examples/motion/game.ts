import {
  Camera,
  Circle,
  type Entity,
  Line,
  Transform,
  Visibility,
  type World,
  defineGame,
  event,
  tag,
} from 'tandem-engine';
import {
  CameraRig,
  type Easing,
  animate,
  motion,
  parallel,
  sequencesOf,
  shake,
  skipSequence,
  thenDespawn,
  thenEmit,
  tweenTo,
  wait,
} from 'tandem-engine/motion';

const Ball = tag('Ball');
const Landed = event('Landed');
const EASINGS: Easing[] = [
  'linear',
  'sineInOut',
  'cubicInOut',
  'expoOut',
  'backInOut',
  'elasticOut',
  'bounceOut',
];

function setup(world: World): void {
  EASINGS.forEach((ease, i) => {
    const [y, color] = [190 - i * 48, `hsl(${170 + i * 30} 85% 64%)`];
    world.spawn(Transform({ y }), Line({ fromX: -260, toX: 260, width: 6, cap: 'round', color: '#1d2950' }));
    const go = (x: number): ReturnType<typeof wait> => [
      tweenTo(Transform, { x }, { seconds: 2, ease }),
      wait(0.4),
    ];
    for (let echo = 4; echo >= 0; echo--) {
      const dot = world.spawn(
        Transform({ x: -260, y }),
        Circle({ radius: 16 - echo * 2, color }),
        Visibility({ opacity: 1 / (1 + echo) }),
      );
      const [before, after] = [wait(echo * 0.06), wait((4 - echo) * 0.06)];
      animate(world, dot, [before, go(260), go(-260), after], { loop: true });
    }
  });
  const target = world.spawn(Ball, Transform({ y: -180, z: 1 }), Circle({ radius: 26, color: 'white' }));
  world.spawn(
    Camera({ width: 800, height: 500, fit: 'expand', clearColor: '#10162b' }),
    CameraRig({ target, offsetY: 180, deadZoneWidth: 200, deadZoneHeight: 400, left: -900, right: 900 }),
  );
}

function hop(world: World, ball: Entity): void {
  const { x, y } = world.input.pointer;
  for (const id of sequencesOf(world, ball)) skipSequence(world, id);
  animate(world, ball, [
    parallel(
      tweenTo(Transform, { x, y }, { seconds: 0.6 }),
      tweenTo(Transform, { scaleX: 1.8, scaleY: 1.8 }, { seconds: 0.3, ease: 'quadOut', yoyo: true }),
    ),
    thenEmit(Landed),
  ]);
}

function play(world: World): void {
  const ball = world.single(Ball);
  if (world.input.justPressed('hop')) hop(world, ball);
  if (!world.events(Landed).length) return;
  shake(world, world.single(Camera));
  const ring = world.spawn(Transform(world.get(ball, Transform)), Circle({ radius: 26, color: '#ffffff90' }));
  animate(world, ring, [
    tweenTo(Circle, { radius: 120, color: 'transparent' }, { seconds: 0.5, ease: 'cubicOut' }),
    thenDespawn(),
  ]);
}

export default defineGame({
  plugins: [motion()],
  actions: { hop: ['MouseLeft', 'Touch'] },
  setup,
  systems: [play],
});
