import { serve } from 'tandem-engine/worker';
import { fused } from './fused';

const harms = {
  loop() {
    for (;;);
  },
  close: () => self.close(),
  crash: () =>
    queueMicrotask(() => {
      throw new Error('out of turn');
    }),
  none() {},
};

serve(fused(harms[self.name]));
