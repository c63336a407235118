import type { Vec3 } from '../../../math/rotation';
import type { Plan } from './agents';
import { type RouteOptions, findRoute, goalOn } from './route';
import type { Spot, Surface } from './surface';

/** A new plan for the goal that is cheapest to reach, and which one that is. One that can be reached beats any other. */
export function makePlan(
  surface: Surface,
  from: Spot,
  goals: readonly Vec3[],
  options: RouteOptions,
): [plan: Plan, goal: number] {
  const routes = goals.map((goal) => findRoute(surface, from, goal, options));
  let best = 0;
  routes.forEach((route, i) => {
    const other = routes[best];
    if (route && (!other || (route.reached === other.reached ? route.cost < other.cost : route.reached)))
      best = i;
  });
  const { corridor = [], reached = false } = routes[best] ?? {};
  return [
    {
      digest: surface.digest,
      corridor,
      names: namesOf(surface, corridor),
      reached,
      asked: askedFor(goals[best], options),
      mended: false,
    },
    best,
  ];
}

const namesOf = (surface: Surface, corridor: readonly number[]): string[] =>
  corridor.map((polygon) => surface.nameOf(polygon));

/** The same way over a changed surface, if none of its tiles has changed. A better one may have opened, so it counts as mended. */
export function carryOver(surface: Surface, plan: Plan): Plan | null {
  const corridor = plan.names.flatMap((name) => surface.named(name) ?? []);
  return corridor.length === plan.names.length
    ? { ...plan, digest: surface.digest, corridor, mended: true }
    : null;
}

function askedFor(goal: Readonly<Vec3>, { closest, maxCost }: RouteOptions): number[] {
  return [...goal, Number(closest), maxCost < Infinity ? maxCost : -1].map((value) =>
    Number.isFinite(value) ? value : -1,
  );
}

export function isAskedFor({ asked }: Plan, goal: Readonly<Vec3>, options: RouteOptions): boolean {
  return askedFor(goal, options).every((value, i) => value === asked[i]);
}

/** The plan from where the agent is now, and where it ends. Undefined if the agent or the goal has strayed too far from it. */
export function mendPlan(
  surface: Surface,
  plan: Plan,
  from: Spot,
  goal: Readonly<Vec3>,
): [Plan, Spot] | undefined {
  const end = plan.reached ? goalOn(surface, goal) : surface.on(plan.corridor.at(-1)!, goal);
  if (!end) return undefined;
  if (plan.corridor[0] === from.polygon && plan.corridor.at(-1) === end.polygon) return [plan, end];
  const ahead = joinUp(surface, plan.corridor, from.polygon);
  const corridor = ahead && joinUp(surface, [...ahead].reverse(), end.polygon)?.reverse();
  if (!corridor) return undefined;
  const mended = plan.mended || !plan.corridor.includes(from.polygon) || !plan.corridor.includes(end.polygon);
  return [{ ...plan, corridor, names: namesOf(surface, corridor), mended }, end];
}

/** The corridor from a polygon that is in it or next to it. */
function joinUp(surface: Surface, corridor: readonly number[], polygon: number): number[] | undefined {
  if (corridor.includes(polygon)) return corridor.slice(corridor.indexOf(polygon));
  for (let i = corridor.length - 1; i >= 0; i--)
    if (surface.areNeighbours(polygon, corridor[i])) return [polygon, ...corridor.slice(i)];
  return undefined;
}
