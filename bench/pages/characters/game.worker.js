import { Camera, Transform, defineGame } from 'tandem-engine';
import {
  AmbientLight,
  DirectionalLight,
  Environment,
  Model,
  Orientation,
  euler,
  lookAt,
  meshes,
  model,
  playAnimation,
  spawnModel,
} from 'tandem-engine/3d';
import { serve } from 'tandem-engine/worker';
import { robotFile } from '../../../sandbox/examples/animation/robot.ts';
import { CAMERA, COUNT, placeOf, runWeight } from './scene.js';

function setup(world) {
  const [x, y, z] = CAMERA.position;
  const lens = Camera({ projection: 'perspective', fov: CAMERA.fov, clearColor: 'black' });
  lookAt(world, world.spawn(lens, Transform({ x, y, z })), CAMERA.target);
  world.spawn(Environment({ intensity: 0, showSky: false }), AmbientLight({ intensity: 0.1 }));
  world.spawn(DirectionalLight(), Orientation(euler({ yaw: 0.5, pitch: -0.6 })));
  for (let i = 0; i < COUNT; i++) spawnModel(world, 'robot', Transform(placeOf(i)));
}

function blend(world) {
  world.query(Model).forEach((robot, i) => {
    const Run = runWeight(i, world.time);
    playAnimation(world, robot, { Walk: 1 - Run, Run });
  });
}

serve(defineGame({ plugins: [meshes()], assets: { robot: model(robotFile()) }, setup, systems: [blend] }));
