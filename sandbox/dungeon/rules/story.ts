// The three cutscenes, and talking.
import { type Entity, Transform, type World, event, reportResult, worldPose } from 'tandem-engine';
import {
  type Step,
  animate,
  skipSequence,
  thenEmit,
  thenSet,
  unlessSkipped,
  wait,
  waitFor,
  waitUntil,
} from 'tandem-engine/motion';
import { Arrived, WalkTo } from 'tandem-engine/paths';
import { give } from './bag';
import { LINES } from './lines';
import { nearest, roomOf } from './places';
import {
  Answer,
  Door,
  Hero,
  Keep,
  Quest,
  Skip,
  StartingPoint,
  Thing,
  isInPlay,
  standingHeroes,
  tell,
  thingsOf,
} from './state';

/** How a cutscene has the rules do something. */
const Cue = event<'openGate' | 'roar' | 'kindle' | 'win'>('Cue');

export const conditions = { isSilent: (world: World) => !world.resource(Quest).line };

const say = (line: string, skippable = true): Step => [
  thenSet(Quest, { line }),
  waitUntil('isSilent', { skippable }),
];
const show = (focus: Entity | null): Step => thenSet(Quest, { focus });
const gateOf = (world: World): Entity =>
  world.query(Door).find((door) => world.get(door, Door).key === 'none')!;

function play(world: World, ...steps: Step[]): void {
  const end = thenSet(Quest, { cutscene: 0, focus: null });
  world.resource(Quest).cutscene = animate(world, world.single(Keep), [...steps, end]);
}

export function playOpening(world: World): void {
  const [keeper] = thingsOf(world, 'keeper');
  const start = world.single(StartingPoint);
  const beside = ({ x, y }: { x: number; y: number }): { x: number; y: number } => ({ x: x + 38, y: y + 14 });
  play(
    world,
    unlessSkipped(
      show(keeper),
      wait(0.5),
      thenSet(WalkTo, { ...beside(worldPose(world, start)), speed: 45 }, { entity: keeper }),
      waitFor(Arrived, { matching: { entity: keeper }, timeout: 5 }),
      say('welcome'),
    ),
    // After a skip, this puts him on his mark.
    thenSet(Transform, beside(world.get(start, Transform)), { entity: keeper }),
    say('gift', false),
    unlessSkipped(show(gateOf(world)), wait(1)),
    thenEmit(Cue, 'openGate'),
    unlessSkipped(wait(0.9), show(keeper), say('farewell')),
  );
}

export function talkToKeeper(world: World): void {
  world.resource(Quest).line = 'ask';
}

/** Starts the cutscenes that wait for a hero. */
export function watchForScenes(world: World): void {
  if (!isInPlay(world)) return;
  const quest = world.resource(Quest);
  const heroes = standingHeroes(world);
  const [[king], [ember]] = [thingsOf(world, 'king'), thingsOf(world, 'ember')];
  if (king && !quest.isKingAwake && heroes.some((hero) => roomOf(world, hero) === roomOf(world, king))) {
    play(world, unlessSkipped(show(king), wait(1), say('threat')), thenEmit(Cue, 'roar'), wait(0.7));
  } else if (ember && nearest(world, ember, heroes, 12)) {
    tell(world, 'found', ember);
    world.despawn(ember);
    const [hearth] = thingsOf(world, 'hearth');
    const { x, y } = worldPose(world, hearth);
    for (const hero of world.query(Hero)) {
      const { player, health } = world.get(hero, Hero);
      world.set(hero, Hero, { health: Math.max(health, 1) });
      world.teleport(hero, { x: x - 24 + 48 * player, y: y - 12 });
    }
    play(
      world,
      show(hearth),
      wait(1.4),
      thenEmit(Cue, 'kindle'),
      unlessSkipped(wait(1.6), say('thanks')),
      thenEmit(Cue, 'win'),
    );
  }
}

export function followCues(world: World): void {
  const quest = world.resource(Quest);
  for (const cue of world.events(Cue)) {
    if (cue === 'openGate') {
      tell(world, 'open', gateOf(world));
      world.despawn(gateOf(world));
    } else if (cue === 'roar') {
      tell(world, 'roar', thingsOf(world, 'king')[0]);
      quest.isKingAwake = true;
    } else if (cue === 'kindle') {
      tell(world, 'kindle', thingsOf(world, 'hearth')[0]);
      quest.isHearthLit = true;
    } else {
      Object.assign(quest, { phase: 'won', endedAt: world.tick });
      reportResult(world, { won: true, seconds: Math.round(quest.seconds) });
    }
  }
}

export function hearAnswers(world: World): void {
  const quest = world.resource(Quest);
  for (const { line, choice } of world.events(Answer)) {
    const answer = line && line === quest.line && LINES[line].answers[choice];
    if (!answer) continue;
    for (const item of answer.gifts ?? []) give(world, item, thingsOf(world, 'keeper')[0]);
    quest.line = answer.next ?? '';
  }
  if (!world.events(Skip).length || !canSkip(quest.line)) return;
  quest.line = '';
  for (const walker of world.query(Thing, WalkTo)) world.remove(walker, WalkTo);
  if (quest.cutscene) skipSequence(world, quest.cutscene);
}

/** A gift has to be chosen. */
export const canSkip = (line: string): boolean => !LINES[line]?.answers.some(({ gifts }) => gifts);
