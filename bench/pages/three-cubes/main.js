import * as THREE from 'three';
import { CUBE_SIZE, HEIGHT, WIDTH } from '../../../sandbox/stress/scene.ts';
import { between, bounce, bouncer, count, countFrame } from '../peer.js';

const renderer = new THREE.WebGLRenderer({ antialias: false });
// With one material, three.js would sort the cubes by depth, which costs it more than the materials did.
renderer.sortObjects = !count('shared');
renderer.setSize(WIDTH, HEIGHT);
document.body.append(renderer.domElement);
const camera = new THREE.OrthographicCamera(0, WIDTH, HEIGHT, 0, -1000, 1000);
const sun = new THREE.DirectionalLight('white', 3);
sun.position.set(0.4, 0.56, 0.72);
const scene = new THREE.Scene().add(sun, new THREE.AmbientLight('white', 0.3));

const geometry = new THREE.BoxGeometry(CUBE_SIZE, CUBE_SIZE, CUBE_SIZE);
const colors = Array.from({ length: 360 }, (_, hue) => new THREE.Color(`hsl(${hue}, 70%, 60%)`));
const bodies = Array.from({ length: count('meshes') }, () => ({
  ...bouncer(),
  z: between(-100, 100),
  spin: between(1, 3),
  rotation: new THREE.Euler(between(0, 2 * Math.PI), between(0, 2 * Math.PI), 0),
}));

function pose(object, { x, y, z, rotation }) {
  object.position.set(x, y, z);
  object.quaternion.setFromEuler(rotation, false);
}

/** Each returns a function that shows the bodies where they now are. */
function separateMeshes() {
  // A material for each colour, shared as the manual advises, by neighbours so that drawing walks memory in order.
  const materials = colors
    .slice(0, count('shared') ? 1 : undefined)
    .map((color) => new THREE.MeshPhongMaterial({ color }));
  const meshes = bodies.map(
    (_, i) => new THREE.Mesh(geometry, materials[Math.floor((i * materials.length) / bodies.length)]),
  );
  for (const mesh of meshes) scene.add(mesh);
  return () => {
    for (let i = 0; i < bodies.length; i++) pose(meshes[i], bodies[i]);
  };
}

function instancedMesh() {
  const mesh = new THREE.InstancedMesh(geometry, new THREE.MeshPhongMaterial(), bodies.length);
  mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
  mesh.frustumCulled = false;
  bodies.forEach((_, i) => mesh.setColorAt(i, colors[i % colors.length]));
  scene.add(mesh);
  const dummy = new THREE.Object3D();
  return () => {
    for (let i = 0; i < bodies.length; i++) {
      pose(dummy, bodies[i]);
      dummy.updateMatrix();
      mesh.setMatrixAt(i, dummy.matrix);
    }
    mesh.instanceMatrix.needsUpdate = true;
  };
}

const show = count('instanced') ? instancedMesh() : separateMeshes();
const timer = new THREE.Timer();
renderer.setAnimationLoop((time) => {
  const dt = Math.min(Math.max(timer.update(time).getDelta(), 0), 0.1);
  for (let i = 0; i < bodies.length; i++) {
    bounce(bodies[i], dt);
    bodies[i].rotation.z += bodies[i].spin * dt;
  }
  show();
  renderer.render(scene, camera);
  countFrame();
});
