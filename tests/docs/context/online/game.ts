import { Circle, defineGame } from 'tandem-engine';

export default defineGame({
  players: { min: 1, max: 2 },
  setup: (world) => world.spawn(Circle({ radius: 20 })),
});
