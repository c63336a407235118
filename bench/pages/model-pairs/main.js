import { Camera, Transform, defineGame } from 'tandem-engine';
import { Environment, ToneMapping, hdrImage, lookAt, meshes, model, spawnModel } from 'tandem-engine/3d';
import { meshRenderer } from 'tandem-engine/3d/page';
import { start } from 'tandem-engine/page';
import { serve } from 'tandem-engine/worker';
import * as THREE from 'three';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const SIDE = 320;
const FOV = 0.7;

function pixelsOf(canvas) {
  const pen = new OffscreenCanvas(SIDE, SIDE).getContext('2d');
  pen.drawImage(canvas, 0, 0);
  return pen.getImageData(0, 0, SIDE, SIDE).data;
}

const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
renderer.setSize(SIDE, SIDE);
renderer.toneMapping = THREE.NeutralToneMapping;
const skies = {};

async function drawInThree(modelUrl, skyUrl) {
  const { scene: object } = await new GLTFLoader().loadAsync(modelUrl);
  const sky = (skies[skyUrl] ??= await new EXRLoader().loadAsync(skyUrl));
  sky.mapping = THREE.EquirectangularReflectionMapping;
  const { center, radius } = new THREE.Box3().setFromObject(object).getBoundingSphere(new THREE.Sphere());
  const camera = new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(FOV), 1, radius / 10, radius * 10);
  camera.position.set(0.5, 0.4, 2.2).multiplyScalar(radius).add(center);
  camera.lookAt(center);
  const scene = Object.assign(new THREE.Scene().add(object), { environment: sky, background: sky });
  renderer.render(scene, camera);
  const picture = pixelsOf(renderer.domElement);
  Object.assign(scene, { background: null, overrideMaterial: new THREE.MeshBasicMaterial() });
  renderer.render(scene, camera);
  return { picture, outline: pixelsOf(renderer.domElement), camera, center };
}

async function drawInTandem(modelUrl, skyUrl, { camera: { position, near, far }, center }) {
  const game = defineGame({
    plugins: [meshes()],
    assets: { thing: model(modelUrl), sky: hdrImage(skyUrl) },
    setup(world) {
      const camera = world.spawn(
        Camera({ projection: 'perspective', fov: FOV, near, far }),
        Transform({ ...position }),
      );
      lookAt(world, camera, center.toArray());
      // three.js has +x in the middle of a panorama.
      world.spawn(Environment({ panorama: 'sky', intensity: 1, rotation: -Math.PI / 2 }));
      world.spawn(ToneMapping({ curve: 'pbrNeutral' }));
      spawnModel(world, 'thing');
    },
  });
  const { port1, port2 } = new MessageChannel();
  serve(game, port2);
  port1.start();
  const worker = () => Object.assign(port1, { terminate: () => port2.close() });
  const canvas = document.body.appendChild(
    Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE }),
  );
  const app = await start({ canvas, worker, renderers: [meshRenderer], paused: true });
  app.redraw();
  const picture = pixelsOf(canvas);
  app.destroy();
  canvas.remove();
  return picture;
}

/** The mean difference in 255 over the pixels that the model covers, and the two pictures side by side as a PNG. */
window.compare = async (modelUrl, skyUrl) => {
  const theirs = await drawInThree(modelUrl, skyUrl);
  const ours = await drawInTandem(modelUrl, skyUrl, theirs);
  let [sum, count] = [0, 0];
  ours.forEach((byte, i) => {
    if (i % 4 === 3 || !theirs.outline[i | 3]) return;
    sum += Math.abs(byte - theirs.picture[i]);
    count++;
  });
  const pair = Object.assign(document.createElement('canvas'), { width: SIDE * 2, height: SIDE });
  [ours, theirs.picture].forEach((data, i) =>
    pair.getContext('2d').putImageData(new ImageData(data, SIDE), i * SIDE, 0),
  );
  return { difference: sum / count, png: pair.toDataURL().split(',')[1] };
};
document.body.dataset.state = 'ready';
