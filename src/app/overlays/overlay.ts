// The figures over the canvas. The page loads this when it is first needed.
import type { NetState } from '../../frame/net';
import { createPanel, placePanel } from './panels';
import type { Stats } from './stats';

export class Overlay {
  private readonly panel = createPanel('padding:4px 8px;color:#b9f6ca;background:#000b;pointer-events:none');

  constructor(private readonly canvas: HTMLCanvasElement) {}

  show({ fps, frameTime, tickTime, extractTime, entities, drawCalls }: Stats, net?: NetState): void {
    this.panel.textContent = [
      `${fps.toFixed(0)} fps`,
      `frame ${frameTime.toFixed(2)} ms`,
      `tick ${tickTime.toFixed(2)} ms`,
      `pack ${extractTime.toFixed(2)} ms`,
      `entities ${entities}`,
      `draw calls ${drawCalls}`,
      ...(net ? describeNet(net) : []),
    ].join('\n');
    placePanel(this.panel, this.canvas);
  }

  remove(): void {
    this.panel.remove();
  }
}

function describeNet({
  status,
  roundTrip,
  inputDelay,
  rollbacks,
  desyncs,
  sent,
  received,
}: NetState): string[] {
  return [
    status,
    `round trip ${roundTrip.toFixed(0)} ms`,
    `input delay ${inputDelay}`,
    `rollbacks ${rollbacks}`,
    `desyncs ${desyncs}`,
    `up ${(sent / 1000).toFixed(1)} kB/s, down ${(received / 1000).toFixed(1)} kB/s`,
  ];
}
