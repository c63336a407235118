import { vec3 } from 'gl-matrix';
import type { HdrTexture } from '../../../assets/hdr/hdr-image';
import type { Component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import type { Schema, Values } from '../../../ecs/schema';
import {
  type Light,
  type LightingSpan,
  MAX_LIGHTS,
  MAX_SHADOW_MAPS,
  type ShadowView,
} from '../../../frame/features/meshes';
import { packColor } from '../../../math/color';
import { type Rgb, linearRgb } from '../../../math/linear-color';
import { cos } from '../../../math/trigonometry';
import type { RenderScene } from '../../core/extraction/scene';
import { lookExtractor } from '../look/look-extractor';
import { createPlacement } from '../space/placement';
import type { SceneRotations } from '../space/rotations';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import {
  AmbientLight,
  AreaLight,
  DirectionalLight,
  Environment,
  Fog,
  PointLight,
  Shadows,
  SpotLight,
  ToneMapping,
} from './lights';
import { type CasterBounds, directionalShadowViews, pointShadowViews, spotShadowView } from './shadow-views';

const SHADOW_MAP_SIZES = { low: 512, medium: 1024, high: 2048 };
const SOURCES = { directional: DirectionalLight, point: PointLight, spot: SpotLight, area: AreaLight };

/** Fields in which Infinity means the same as 0: no limit. */
const REACHES = ['range', 'shadowDistance'];

interface Candidate {
  readonly type: Light['type'];
  readonly entity: Entity;
  readonly importance: number;
}

/** Everything about light for the scene's camera. */
export function gatherLighting(
  scene: RenderScene,
  rotations: SceneRotations,
  shownLayers: readonly boolean[],
  measureCasters: () => CasterBounds,
): { span: LightingSpan; showsSky: boolean } {
  const { world, graph } = scene;
  const isShown = (e: Entity): boolean => graph.opacity[e] > 0 && shownLayers[graph.layer[e]];
  const find = <S extends Schema>(component: Component<S>): Values<S> | undefined => {
    const isFinite = finiteTest(world, component);
    const entity = world.query(component).find((e) => isShown(e) && isFinite(e));
    return entity && world.get(entity, component);
  };
  const findOrDefault = <S extends Schema>(component: Component<S>): Values<S> =>
    find(component) ??
    (Object.fromEntries(
      Object.entries(component.fields).map(([key, { initial }]) => [key, initial]),
    ) as Values<S>);

  const ambient: Rgb = [0, 0, 0];
  const { color, intensity } = world.columns(AmbientLight);
  for (const e of world.query(AmbientLight)) {
    if (isShown(e) && Number.isFinite(intensity[e]))
      vec3.add(ambient, ambient, linearRgb(color[e], intensity[e] * graph.opacity[e]));
  }

  const shadowMapSize = SHADOW_MAP_SIZES[findOrDefault(Shadows).quality];
  const shadowViews: ShadowView[] = [];
  let casters: CasterBounds | undefined;
  const lights = chooseLights(scene, (e) => isShown(e) && rotations.isFinite(e, false)).map(
    ({ type, entity }) => {
      const light = describeLight(scene, rotations, type, entity);
      const firstMap = (shadowViews.at(-1)?.map ?? -1) + 1;
      const room = MAX_SHADOW_MAPS - firstMap;
      const wantsShadows =
        type !== 'area' && world.columns(SOURCES[type] as typeof SpotLight).shadows[entity];
      if (!wantsShadows || room < (type === 'point' ? 2 : 1)) return light;
      casters ??= measureCasters();
      if (!casters.count) return light;
      const distance = world.columns(DirectionalLight).shadowDistance[entity];
      const views =
        type === 'point'
          ? pointShadowViews(light, casters, shadowMapSize)
          : type === 'spot'
            ? [spotShadowView(light, casters, shadowMapSize)]
            : directionalShadowViews(light, casters, scene.camera, distance, shadowMapSize).slice(-room);
      const firstShadow = shadowViews.length;
      views.forEach((view, i) => shadowViews.push({ ...view, map: firstMap + (view.corner ? i >> 2 : i) }));
      return { ...light, firstShadow, shadowCount: views.length };
    },
  );

  const environment = findOrDefault(Environment);
  const [sky, horizon, ground] = [environment.sky, environment.horizon, environment.ground].map((c) =>
    linearRgb(packColor(c)),
  );
  const image = environment.panorama
    ? world.assets.valueOf<Partial<HdrTexture>>(world.assets.code(environment.panorama))
    : undefined;
  const panorama = image?.radiance ?? image?.id ?? 0;
  const { rotation, blur } = environment;
  const fog = find(Fog);
  const { curve, exposure } = findOrDefault(ToneMapping);
  return {
    showsSky: find(Environment)?.showSky ?? false,
    span: {
      ...{ renderer: 'meshes', space: 'world', stage: 'lighting' },
      ...{ lights, shadowViews, shadowMapSize, ambient, exposure },
      surroundings: { sky, horizon, ground, panorama, isHdr: !!image?.radiance, rotation, blur },
      environmentIntensity: environment.intensity,
      fog: fog && { ...fog, color: packColor(fog.color) },
      toneCurve: curve,
    } as LightingSpan,
  };
}

/** Tells whether an entity's numbers are fit for a shader, where one NaN would blacken every mesh. */
function finiteTest<S extends Schema>(world: World, component: Component<S>): (entity: Entity) => boolean {
  const columns = Object.entries(world.columns(component)).flatMap(([name, values]) =>
    values instanceof Float32Array ? { values, isReach: REACHES.includes(name) } : [],
  );
  return (e) => {
    for (let i = 0; i < columns.length; i++) {
      const { values, isReach } = columns[i];
      if (!Number.isFinite(values[e]) && !(isReach && values[e] === Infinity)) return false;
    }
    return true;
  };
}

/** The lights that give the most at the camera, of those that can reach what it sees. */
function chooseLights(scene: RenderScene, isShown: (entity: Entity) => boolean): Candidate[] {
  const { world, graph, frustum, camera } = scene;
  const { x, y, z } = graph.current;
  const [eyeX, eyeY, eyeZ] = camera.pose.position;
  const chosen: Candidate[] = [];
  for (const type of Object.keys(SOURCES) as Light['type'][]) {
    const { color, intensity } = world.columns(SOURCES[type] as typeof PointLight);
    const falloff =
      type === 'point' || type === 'spot' ? world.columns(SOURCES[type] as typeof PointLight) : undefined;
    const { width, height } = world.columns(AreaLight);
    const isFinite = finiteTest(world, SOURCES[type] as typeof PointLight);
    for (const e of world.query(SOURCES[type], Transform)) {
      if (!isShown(e) || !isFinite(e)) continue;
      const brightest = Math.max(color[e] & 255, (color[e] >> 8) & 255, (color[e] >> 16) & 255) / 255;
      let importance = brightest * brightest * Math.abs(intensity[e]) * graph.opacity[e];
      const squared =
        (x[e] - eyeX) * (x[e] - eyeX) + (y[e] - eyeY) * (y[e] - eyeY) + (z[e] - eyeZ) * (z[e] - eyeZ);
      if (falloff) {
        frustum.radius = falloff.range[e];
        const isLimited = frustum.radius > 0 && frustum.radius < Infinity;
        if (isLimited && !frustum.sees(graph.current, graph.previous, e)) continue;
        importance /=
          falloff.constant[e] +
          falloff.linear[e] * Math.sqrt(squared) +
          falloff.quadratic[e] * squared +
          1e-9;
      } else if (type === 'area') importance /= 1 + (Math.PI * squared) / Math.abs(width[e] * height[e]);
      else importance *= Infinity;
      if (!(importance > (chosen[MAX_LIGHTS - 1]?.importance ?? 0))) continue;
      chosen.splice(chosen.findLastIndex((other) => other.importance >= importance) + 1, 0, {
        type,
        entity: e,
        importance,
      });
      chosen.length = Math.min(chosen.length, MAX_LIGHTS);
    }
  }
  return chosen;
}

function describeLight(
  scene: RenderScene,
  rotations: SceneRotations,
  type: Light['type'],
  entity: Entity,
): Light {
  const { world, graph } = scene;
  const values: Partial<Values<NonNullable<(typeof SpotLight & typeof AreaLight)['schema']>>> = world.get(
    entity,
    SOURCES[type] as typeof PointLight,
  );
  const { constant = 1, linear = 0, quadratic = 0, range = 0, width = 0, height = 0 } = values;
  const outer = Math.min(values.outerAngle ?? 0, Math.PI / 2);
  const [pose, previousPose] = [false, true].map((before) =>
    rotations.place(entity, before, createPlacement()),
  );
  return {
    type,
    color: linearRgb(packColor(values.color!), values.intensity! * graph.opacity[entity]),
    pose,
    previousPose,
    attenuation: [constant, linear, quadratic],
    range: range < Infinity ? range : 0,
    shape:
      type === 'area'
        ? [Math.abs(width * pose.scale[0]) / 2, Math.abs(height * pose.scale[1]) / 2]
        : [cos(Math.min(values.innerAngle ?? 0, outer)), cos(outer)],
    firstShadow: 0,
    shadowCount: 0,
    carried: scene.use(lookExtractor).carries(entity),
  };
}
