import { type Color, type Entity, Transform, type World, childOf } from 'tandem-engine';
import {
  type MaterialAsset,
  Mesh,
  Orientation,
  type Vec3,
  cone,
  cylinder,
  euler,
  geometry,
  phong,
  sphere,
} from 'tandem-engine/3d';
import { textures } from './textures';
import { waterSound } from './water-sound';

const matt = (colorMap: keyof typeof textures, across = 1, down = across): MaterialAsset =>
  phong({ colorMap, uvScale: [across, down], specular: 'black' });

/** A solid's image spans each of its faces once, so there is a material for each size of face. */
export const assets = {
  ...textures,
  waterSound,
  meadow: matt('grassImage', 100),
  turf: matt('grassImage', 14, 7),
  square: matt('cobbleImage', 10),
  lane: matt('cobbleImage', 2, 14),
  ramp: matt('cobbleImage', 1.5, 4),
  terrace: matt('cobbleImage', 9, 6),
  masonry: matt('stoneImage', 2, 5),
  footing: matt('stoneImage', 3, 1 / 3),
  rampart: matt('stoneImage', 8, 1),
  plaster: matt('plasterImage', 2),
  wood: matt('woodImage'),
  tiles: matt('tileImage', 3, 2),
  plain: phong({ specular: 'black' }),
  gloss: phong({ shininess: 90 }),
  post: cylinder({ segments: 12 }),
  spire: cone({ segments: 10 }),
  bush: sphere({ segments: 12 }),
  /** Fits a cube of side 1, with its ridge along x. */
  wedge: geometry({
    positions: [-0.5, 0.5].flatMap((x) => [x, -0.5, -0.5, x, -0.5, 0.5, x, 0.5, 0]),
    uvs: [0, 1, 1, 1, 0.5, 0.5, 0, 1, 1, 1, 0.5, 0.5],
    indices: [0, 1, 2, 3, 5, 4, 1, 4, 5, 1, 5, 2, 0, 2, 5, 0, 5, 3, 0, 3, 4, 0, 4, 1],
  }),
};

type AssetName = keyof typeof assets;

export interface Look {
  readonly shape?: AssetName | 'plane' | 'sphere' | 'cylinder' | 'torus';
  readonly material?: AssetName;
  readonly color?: Color;
  readonly turn?: Parameters<typeof euler>[0];
  readonly castsShadow?: boolean;
}

/** A place to build on, with its own axes. */
export class Site {
  readonly root: Entity;

  constructor(
    readonly world: World,
    [x, y, z]: Vec3,
    yaw = 0,
    parent?: Site,
  ) {
    this.root = world.spawn(Transform({ x, y, z }), Orientation(euler({ yaw })));
    if (parent) world.setParent(this.root, parent.root);
  }

  /** Adds a solid by its centre and size; a box unless the look says otherwise. */
  add([x, y, z]: Vec3, [scaleX, scaleY, scaleZ]: Vec3, look: Look): Entity {
    const { shape, material = 'plain', color, turn = {}, castsShadow } = look;
    return this.world.spawn(
      childOf(this.root),
      Transform({ x, y, z, scaleX, scaleY, scaleZ }),
      Orientation(euler(turn)),
      Mesh({ geometry: shape, material, color, castsShadow }),
    );
  }
}
