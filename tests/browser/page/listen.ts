import { sound } from 'tandem-engine';
import { expect } from 'vitest';
import { launch } from '../../support/stage';
import { user } from '../../support/user';
import { spy } from './support';
import { wav } from './wav';

/** A mono sine at half scale, in the middle, has this peak in each ear. */
export const CENTERED = 0.5 * Math.SQRT1_2;

/** A running game whose real output is listened to. `order` runs a function in its next tick. */
export async function listen(options, { assets: more, plugins } = {}) {
  const connected = spy(AudioNode.prototype, 'connect');
  const started = spy(AudioBufferSourceNode.prototype, 'start');
  const orders = [];
  const assets = { tone: sound(wav(30)), blip: sound(wav(0.02)), ...more };
  const systems = [(world) => orders.splice(0).forEach((run) => run(world))];
  const app = await launch({ assets, systems, plugins }, { paused: false, ...options });
  const master =
    connected.mock.contexts[connected.mock.calls.findIndex(([to]) => to instanceof AudioDestinationNode)];
  const { context } = master;
  const splitter = master.connect(new ChannelSplitterNode(context, { numberOfOutputs: 2 }));
  const ears = [0, 1].map((i) => splitter.connect(new AnalyserNode(context, { fftSize: 4096 }), i));
  await user.click(app.canvas);
  await expect.poll(() => context.state).toBe('running');

  const hear = () => {
    const [left, right] = ears.map((ear) => {
      const samples = new Float32Array(ear.fftSize);
      ear.getFloatTimeDomainData(samples);
      return samples;
    });
    const rises = right.filter((sample, i) => sample > 0 && right[i - 1] <= 0).length;
    const hertz = (rises * context.sampleRate) / right.length;
    return { left: Math.max(...left), right: Math.max(...right), kilohertz: hertz / 1000 };
  };
  const order = async (run) => {
    const tick = await new Promise((resolve) => orders.push((world) => (run(world), resolve(world.tick))));
    await expect.poll(() => app.stats.tick).toBeGreaterThanOrEqual(tick);
  };
  const expectToHear = (levels) =>
    expect
      .poll(hear)
      .toMatchObject(
        Object.fromEntries(
          Object.entries(levels).map(([key, value]) => [
            key,
            expect.closeTo(value, key === 'kilohertz' ? 1 : 2),
          ]),
        ),
      );
  return { app, context, started, order, expectToHear };
}
