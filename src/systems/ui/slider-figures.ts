import type { Entity } from '../../ecs/entity';
import type { World } from '../world';
import { Slider } from './widgets';

interface Figure {
  readonly value: number;
  readonly isShare: boolean;
  readonly text: string;
}

/** Keeps each slider's value as text until it changes. */
class SliderFigures {
  private readonly known = new Map<Entity, Figure>();

  constructor(private readonly world: World) {}

  /** A percentage if its range is 0 to 1. */
  of(slider: Entity): string {
    const { value: values, min, max } = this.world.columns(Slider);
    const value = values[slider];
    const isShare = min[slider] === 0 && max[slider] === 1;
    const known = this.known.get(slider);
    if (known && known.value === value && known.isShare === isShare) return known.text;
    const text = isShare ? `${Math.round(value * 100)}%` : String(Math.round(value * 100) / 100);
    this.known.set(slider, { value, isShare, text });
    return text;
  }

  forget(slider: Entity): void {
    this.known.delete(slider);
  }
}

/** For `world.local`. */
export const sliderFigures = (world: World): SliderFigures => new SliderFigures(world);
