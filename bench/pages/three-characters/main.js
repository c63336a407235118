import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { robotFile } from '../../../sandbox/examples/animation/robot.ts';
import { CAMERA, COUNT, placeOf, runWeight } from '../characters/scene.js';
import { countFrame } from '../peer.js';

const renderer = new THREE.WebGLRenderer({ antialias: false });
renderer.setSize(800, 600);
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(CAMERA.fov), 800 / 600);
camera.position.set(...CAMERA.position);
camera.lookAt(...CAMERA.target);
const sun = new THREE.DirectionalLight('white', 3);
sun.position.set(0.4, 0.56, 0.72);
const scene = new THREE.Scene().add(sun, new THREE.AmbientLight('white', 0.3));

const file = await new GLTFLoader().parseAsync(robotFile().buffer, '');
const clips = ['Walk', 'Run'].map((name) => THREE.AnimationClip.findByName(file.animations, name));
const robots = Array.from({ length: COUNT }, (_, i) => {
  const robot = clone(file.scene);
  Object.assign(robot.position, placeOf(i));
  scene.add(robot);
  const mixer = new THREE.AnimationMixer(robot);
  const [walk, run] = clips.map((clip) => mixer.clipAction(clip).play());
  return { mixer, walk, run };
});

const timer = new THREE.Timer();
renderer.setAnimationLoop((time) => {
  const dt = Math.min(Math.max(timer.update(time).getDelta(), 0), 0.1);
  robots.forEach(({ mixer, walk, run }, i) => {
    run.weight = runWeight(i, timer.getElapsed());
    walk.weight = 1 - run.weight;
    const cycle = walk.weight * clips[0].duration + run.weight * clips[1].duration;
    walk.setDuration(cycle);
    run.setDuration(cycle);
    mixer.update(dt);
  });
  renderer.render(scene, camera);
  countFrame();
});
