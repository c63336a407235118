import { Circle, Velocity, defineGame } from 'tandem-engine';

export default defineGame({ setup: (world) => world.spawn(Circle({ radius: 20 }), Velocity({ x: 10 })) });
