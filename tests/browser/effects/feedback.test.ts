import { Sprite } from 'tandem-engine';
import {
  Feedback,
  floatTarget,
  passShader,
  restartTarget,
  setUniforms,
  uniform,
} from 'tandem-engine/effects';
import { readTarget } from 'tandem-engine/effects/page';
import { describe, expect, it, vi } from 'vitest';
import { cycleContext, look } from '../../support/stage';
import { BLUE, RED, fragment, run } from './support';

/** Red counts steps, green adds up each step's tick, and blue and alpha hold the texel's place. */
function counter(more = () => {}) {
  const start = passShader(fragment('f.color = vec4(-0.5, 0, floor(f.uv * f.size));'));
  const count = passShader(fragment('f.color.rg += vec2(1, tick);'), { uniforms: { tick: uniform.float() } });
  const field = floatTarget({ width: 3, height: 2, start });
  return run({
    assets: { start, count, field },
    setup: (world) => world.spawn(Feedback({ target: field, shader: count, steps: 2 })),
    systems: [(world) => setUniforms(world, count, { tick: world.tick }), more],
  });
}

const firstTexel = async (app) => [...(await readTarget(app, 'field')).data.subarray(0, 2)];

describe('float targets', () => {
  it('step with ticks and their uniforms, however many frames are drawn', async () => {
    const { app } = await counter();
    await app.step(100);
    for (let i = 0; i < 3; i++) app.redraw();
    await app.step(0);
    const reading = readTarget(app, 'field');
    await app.step(1);
    const { data, width, height, tick } = await reading;
    expect([width, height, tick]).toEqual([3, 2, 100]);
    expect([...data]).toEqual([0, 1].flatMap((y) => [0, 1, 2].flatMap((x) => [199.5, 100 * 101, x, y])));
  });

  it('follow the time scale, start again when asked and after a restore, and outlive a lost context', async () => {
    const { app } = await counter((world) => {
      if (world.tick === 1) world.timeScale = 0.25;
      if (world.tick === 6) restartTarget(world, 'field');
    });
    await app.step(5);
    expect(await firstTexel(app)).toEqual([3.5, 1 + 1 + 3 + 5]);
    await app.step(2);
    expect(await firstTexel(app)).toEqual([0.5, 7]);
    await app.restore(await app.snapshot());
    expect(await firstTexel(app)).toEqual([-0.5, 0]);
    await app.step(2);
    const interrupted = readTarget(app, 'field').catch((error) => error.message);
    await cycleContext(app, () => app.step(2));
    expect(await interrupted).toContain('context was lost');
    expect(await firstTexel(app)).toEqual([1.5, 9 + 11]);
    await app.step(2);
    expect(await firstTexel(app)).toEqual([2.5, 9 + 11 + 13]);
  });

  it('come back from a copy and the steps since, or after too many steps without a context from the copy', async () => {
    const { app } = await counter((world) => {
      world.set(world.single(Feedback), Feedback, { steps: world.tick === 4 || world.tick === 5 ? 1 : 1000 });
    });
    await app.step(3);
    // The page's own copy began before this read, so it has ended before the next one does.
    await readTarget(app, 'field');
    expect((await firstTexel(app))[0]).toBe(2999.5);
    await app.step(1);
    const draws = vi.spyOn(app.canvas.getContext('webgl2'), 'drawArrays');
    await cycleContext(app, () => app.step(1));
    expect((await firstTexel(app))[0]).toBe(3001.5);
    expect(draws.mock.calls.length).toBeLessThan(10);
    await cycleContext(app, () => app.step(20));
    expect((await firstTexel(app))[0]).toBe(2999.5);
  });

  it('read their neighbours round the edge, keep what is discarded, and show upright on a sprite', async () => {
    const start = passShader(fragment('f.color = f.uv.y < 0.25 ? vec4(1, 0, 0, 1) : vec4(0, 0, 1, 1);'));
    const rise = passShader(
      fragment('if (f.uv.x > 0.5) discard; f.color = source(f.uv + vec2(0, 1) / f.size);'),
    );
    const field = floatTarget({ width: 2, height: 4, wrap: 'repeat', start });
    const { app } = await run({
      assets: { start, rise, field },
      setup: (world) => world.spawn(Sprite({ image: field }), Feedback({ target: field, shader: rise })),
    });
    await app.step(1);
    const column = (x) => [1, 0, -1, -2].map((y) => look(app).at(x, y));
    expect(column(-1)).toEqual([BLUE, BLUE, BLUE, RED]);
    expect(column(0)).toEqual([RED, BLUE, BLUE, BLUE]);
  });

  it('refuse a read of an unknown name, outside the target, or after the end', async () => {
    const { app } = await counter();
    await expect(readTarget(app, 'feild')).rejects.toThrow('Use one of: field');
    await expect(readTarget(app, 'field', { x: 2, width: 2 })).rejects.toThrow('within its 3×2');
    const reading = readTarget(app, 'field');
    app.destroy();
    await expect(reading).rejects.toMatchObject({ code: 'destroyed' });
    await expect(readTarget(app, 'field')).rejects.toMatchObject({ code: 'destroyed' });
  });
});
